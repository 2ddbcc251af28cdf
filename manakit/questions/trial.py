"""Playing several libraries on the same draws, and keeping each game's result."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil

import numpy as np
from numpy.typing import NDArray

from manakit import results
from manakit.questions.goldfish import SEARCH_SECONDS, Goldfish, too_large_for
from manakit.questions.perfect_lands import with_perfect_lands
from manakit.settings import Settings
from manakit_core.base.errors import ManakitError
from manakit_core.cards.deck_spells import DeckSpell
from manakit_core.cards.played import PlayedCard
from manakit_engine.packing.question import Question
from manakit_engine.running.jobs import Job, Setup
from manakit_engine.running.runner import Runner
from manakit_engine.running.segments import FULL_SCORE
from manakit_engine.running.tasks import run_tasks
from manakit_engine.running.workers import LEAST_SAMPLED, Workers, default_workers

Figures = NDArray[np.float64]
_PILOT_GAMES = 100


class Trial:
    """One deck's objective and seed, to try libraries against. `Toolkit.trial` makes one.

    A game's number and the seed fix which places in a library are drawn. So two libraries that hold the
    same cards in the same places differ only in the games that reach the other places.
    """

    def __init__(self, goldfish: Goldfish, problems: Sequence[str]) -> None:
        if goldfish.settings.exact:
            raise ManakitError("decks are set side by side on sampled games; leave out --exact")
        self._against_share = goldfish.settings.against_share if goldfish.against else 1
        self._goldfish = goldfish = goldfish.but(against_share=1)
        self._problems = tuple(problems)
        self.goal = goldfish.goal()
        self.seed = goldfish.seed
        self.mulligan = goldfish.players.mulligan
        self._for_spells = goldfish
        if not goldfish.objective.judges_spells():
            self._for_spells = goldfish.but(objective=Settings().objective.name)

    def conditions(self, games: int, spells: Sequence[DeckSpell] = ()) -> results.Conditions:
        """`spells` are any that are also judged one by one, so that the warnings cover them."""
        goals = (self._for_spells.objective.goal_for_spell(each.spell, each.turn) for each in spells)
        fields = self._goldfish.conditions(games, self.goal, *goals)
        fields["warnings"] = (*self._problems, *fields["warnings"])
        return results.Conditions(**fields, against_share=self._against_share)

    def entrant(self, library: Sequence[PlayedCard], perfect_lands: bool = False) -> Setup:
        """A library, one card for each place, that plays for the deck's objective."""
        question = self._goldfish.question(self.goal, library=tuple(library), counts_life=True)
        return with_perfect_lands(question) if perfect_lands else question, self._goldfish.players

    def on_usual_turns(self, spells: Sequence[DeckSpell]) -> list[DeckSpell]:
        """The deck's spells, each with the turn that `analyze` judges it on."""
        return self._goldfish.on_usual_turns(spells)

    def spell_entrant(self, library: Sequence[PlayedCard], spell: DeckSpell) -> Setup:
        """A library that plays for one spell on curve, as in a row of `analyze`."""
        goldfish = self._for_spells
        goal = goldfish.objective.goal_for_spell(spell.spell, spell.turn)
        return goldfish.question(goal, library=tuple(library)), goldfish.players

    def steps_per_game(self, entrant: Setup) -> float:
        """How slow its games are, from a few of them, in plays tried: a measure that is the same on every machine."""
        job = _Recording(entrant, self.seed, range(_PILOT_GAMES))
        _play([job], replace(self._goldfish.workers(), progress=lambda share: None))
        return job.steps / _PILOT_GAMES

    def play(
        self,
        entrants: Sequence[Setup],
        games: range,
        executor: Executor | None = None,
        progress: Callable[[float], None] = lambda share: None,
    ) -> tuple[Figures, Figures]:
        """The scores and the life paid, with a row for each entrant and a column for each game.

        A score is a share of its goal's par. Any games against an opponent's card are the first ones.
        `progress` gets the share played so far; if it raises, the run stops.
        """
        settings = self._goldfish.settings
        threads = settings.workers or default_workers()
        # Each entrant's games are split into enough parts to keep every thread busy.
        parts = max(min(ceil(threads / len(entrants)), len(games)), 1)
        cut = round(self._against_share * len(games))
        jobs = [
            _Recording((own, players), self.seed, share)
            for question, players in entrants
            for own, numbers in ((question, games[:cut]), (replace(question, against=None), games[cut:]))
            if numbers or own is question
            for share in _split(numbers, parts)
        ]
        if executor:
            played = _play_on(executor, jobs, progress)
        else:
            played = _play(jobs, replace(self._goldfish.workers(), progress=progress))
        scores, life = np.concatenate(played, axis=1).reshape(2, len(entrants), len(games))
        pars = np.array([[question.goal.par] for question, _ in entrants])
        return scores / FULL_SCORE / pars, life.astype(float)


def _split(games: range, parts: int) -> list[range]:
    return [games[len(games) * n // parts : len(games) * (n + 1) // parts] for n in range(parts)]


@dataclass
class _Recording(Job):
    setup: Setup
    seed: int
    numbers: range
    batches: list[NDArray[np.int32]] = field(default_factory=list)
    steps: int = 0

    @property
    def question(self) -> Question:
        return self.setup[0]

    def _prepare(self) -> Callable[[int], None]:
        (runner,) = self._runners = [Runner(*self.setup, self.seed, len(self.numbers))]

        def play(count: int) -> None:
            done = int(runner.sums["games"])
            numbers = self.numbers[done : done + count]
            endings = runner.play(numbers)
            self.batches.append(np.array([endings["score"], endings["life"]], np.int32))
            self.steps = int(runner.table.packed.steps)
            self.share_done = (done + len(numbers)) / len(self.numbers) if self.numbers else 1

        return play


def _play(jobs: Sequence[_Recording], workers: Workers) -> list[NDArray[np.int32]]:
    strategy = jobs[0].setup[1].strategy
    with too_large_for(f"strategy {strategy.name}"):
        workers.run(jobs, LEAST_SAMPLED if strategy.exhaustive else None)
    return [np.concatenate(job.batches, axis=1) for job in jobs]


def _play_alone(job: _Recording) -> NDArray[np.int32]:
    """A task for any executor. It starts its own thread, as the engine needs a deep stack."""
    try:
        return _play([job], Workers(1, SEARCH_SECONDS, lambda message: None, lambda share: None))[0]
    except ManakitError as error:
        # A subclass may not survive the way back from another process.
        raise ManakitError(str(error)) from None


def _play_on(
    executor: Executor, jobs: Sequence[_Recording], progress: Callable[[float], None]
) -> list[NDArray[np.int32]]:
    played: dict[int, NDArray[np.int32]] = {}
    tasks = enumerate(partial(_play_alone, job) for job in jobs)
    with closing(run_tasks(executor, tasks, lambda: progress(len(played) / len(jobs)))) as finished:
        for place, future in finished:
            played[place] = future.result()
    return [played[place] for place in range(len(jobs))]
