"""One worker's share of the work: sampling a range of games, or enumerating them all."""

import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import comb
from typing import Any

from manakit_core.base.errors import ManakitError
from manakit_engine.jit.records import zeroed
from manakit_engine.packing.question import Question
from manakit_engine.packing.tables import too_complex
from manakit_engine.running import exact
from manakit_engine.running.opening import MULLIGAN
from manakit_engine.running.runner import Players, Runner
from manakit_engine.running.sampling import LONGEST_BATCH, RECORDED
from manakit_engine.running.segments import FULL_SCORE
from manakit_engine.running.totals import Totals

_BATCH_SECONDS = 0.05
_MOST_OUTLOOKS = 1 << 23
_POWERS = {"score": 1, "score_with_lands": 1, "score_squared": 2, "score_times_first": 2}

Setup = tuple[Question, Players]


class GivenUp(ManakitError):
    """An exhaustive job got too little done in `seconds`, or, if that is None, ran out of memory."""

    def __init__(self, seconds: float | None = None) -> None:
        super().__init__("this question is too large to answer exhaustively")
        self.seconds = seconds


@dataclass
class Job:
    share_done: float = field(default=0, init=False)
    # When play began, after any compiling; None before that and once it is over.
    playing_since: float | None = field(default=None, init=False)
    _runners: list[Runner] = field(default_factory=list, init=False)
    _stopped: bool = field(default=False, init=False)

    def run(self) -> None:
        play = self._prepare()
        play(0)
        self.playing_since, batch = time.monotonic(), 4
        while self.share_done < 1 and not self._stopped:
            started = time.perf_counter()
            play(batch)
            pace = _BATCH_SECONDS / max(time.perf_counter() - started, 1e-6)
            batch = max(1, min(int(batch * min(pace, 8)), LONGEST_BATCH))
        self.playing_since, self._runners = None, []

    def stop(self) -> None:
        self._stopped = True
        for runner in self._runners:
            runner.run.seat.stop = 1

    def _prepare(self) -> Callable[[int], None]:
        """Set up the runners, and return a function that does a batch of about this size."""
        raise NotImplementedError


@dataclass(frozen=True)
class Effort:
    """Once the fewest games are played, stop at this standard error, or after this many steps of the engine."""

    error: float
    steps: int
    fewest_games: int

    def batch(self, games: int, steps: int) -> int:
        """A size that depends on no clock, so that every run stops at the same game."""
        return max(min(games, games * self.steps // (16 * steps + 1), 4096), 32)

    def share_done(self, sums: Counter[str], steps: int) -> float:
        games = int(sums["games"])
        mean = sums["score"] / FULL_SCORE / max(games, 1)
        needed = max(mean * (1 - mean) / self.error**2, 1)
        return min(games / self.fewest_games, max(games / needed, steps / self.steps), 1)


@dataclass
class Sampling(Job):
    """Plays a group of setups in step, so that their scores can be paired game by game."""

    group: Sequence[Setup]
    seed: int
    numbers: range
    effort: Effort | None = None
    sums: list[Counter[str]] = field(default_factory=list)

    def _prepare(self) -> Callable[[int], None]:
        runners = self._runners = [Runner(*setup, self.seed, len(self.numbers)) for setup in self.group]
        self.sums, packed = [runner.sums for runner in runners], runners[-1].table.packed

        def play(count: int) -> None:
            done = int(self.sums[0]["games"])
            if count and self.effort:
                count = self.effort.batch(done, int(packed.steps))
            numbers = self.numbers[done : done + (count if len(runners) == 1 else min(count, RECORDED))]
            scores = [runner.play(numbers)[0] for runner in runners]
            for sums, own in zip(self.sums[1:], scores[1:], strict=True):
                sums["score_times_first"] += int(own @ scores[0])
            self.share_done = (done + len(numbers)) / len(self.numbers)
            if self.effort:
                spent = self.effort.share_done(self.sums[-1], int(packed.steps))
                self.share_done = max(self.share_done, spent)

        return play


def add_up(jobs: Sequence[Sampling]) -> list[Totals]:
    """The totals for each setup of a group whose games these jobs shared."""
    totals = []
    for parts in zip(*(job.sums for job in jobs), strict=True):
        games = sum(part["games"] for part in parts)
        means: dict[str, Any] = {
            name: sum(part[name] for part in parts) / (games * FULL_SCORE ** _POWERS.get(name, 0))
            for name in Totals.__annotations__
        }
        means |= {"games": games} | {key: list(means[key]) for key in ("why_not", "met_on")}
        totals.append(Totals(**means))
    return totals


@dataclass
class Enumerating(Job):
    setup: Setup
    totals: Totals | None = None

    def _prepare(self) -> Callable[[int], None]:
        (runner,) = self._runners = [Runner(*self.setup)]
        table, opening = runner.table, runner.opening
        work = exact.Enumeration.new(remembers_last_turn=runner.callbacks.is_slow)
        # A table no larger than needed keeps easy questions from touching memory all over.
        work.n_slots = min(_MOST_OUTLOOKS, 1 << max((256 * table.situations).bit_length(), 16))
        library = table.question.library
        slots = sorted(range(len(library)), key=lambda slot: (library[slot].is_land, opening.worth[slot]))
        work.slots[: len(slots)], end = slots, 0
        for _, group in groupby(table.slots[slot] for slot in slots):
            start, end = end, end + len(list(group))
            work.group_end[start:end] = [end] * (end - start)
        work.places[: opening.cards] = range(opening.cards)
        reached = _chances_of_reaching(runner)
        work.reached[: len(reached)] = reached
        memory = [zeroed(work.n_slots * exact.Outlook.dtype.itemsize)]

        def play(count: int) -> None:
            work.memo = memory[0].ctypes.data
            exact.expect_from_hands(table.packed, opening, runner.run.seat, work, count)
            runner.callbacks.check()
            if work.trouble == exact.OVERFLOWED:
                raise too_complex("cards in play at once")
            if work.trouble and work.n_slots == _MOST_OUTLOOKS:
                raise GivenUp
            if work.trouble:
                work.n_slots, work.used, work.trouble, work.finished, work.covered = (
                    _MOST_OUTLOOKS,
                    0,
                    0,
                    0,
                    0,
                )
                work.places[: opening.cards] = range(opening.cards)
                work.total.figures[:] = [0] * exact.FIGURES
                memory[0] = zeroed(work.n_slots * exact.Outlook.dtype.itemsize)
            self.share_done = 1 if work.finished else min(work.covered, 0.999)
            if work.finished:
                self.totals = _exact_totals(work.total, table.question.goal.turn, sum(reached[1:2]))

        return play


def _exact_totals(outlook: exact.Outlook, turn: int, mulliganed: float) -> Totals:
    figures = [max(float(figure), 0) for figure in outlook.figures]
    score = min(figures[exact.SCORE], 1)
    return Totals(
        games=0,
        score=score,
        score_squared=score**2,
        games_with_lands=figures[exact.WITH_LANDS],
        score_with_lands=min(figures[exact.SCORE_WITH_LANDS], figures[exact.WITH_LANDS]),
        mulliganed=mulliganed,
        life=figures[exact.LIFE],
        count=figures[exact.COUNT],
        screwed=figures[exact.SCREWED],
        flooded=figures[exact.FLOODED],
        why_not=figures[exact.WHY_NOT : exact.MET_LATER],
        met_on=[0] * turn + [score, *figures[exact.MET_LATER :]],
    )


def _chances_of_reaching(runner: Runner) -> list[float]:
    """For each number of mulligans, the chance of taking at least that many."""
    size, cards = len(runner.table.slots), int(runner.opening.cards)
    lands = sum(card.is_land for card in runner.table.question.library)
    odds = [comb(lands, n) * comb(size - lands, cards - n) / comb(size, cards) for n in range(cards + 1)]
    reached = [1.0]
    for attempt in runner.opening.attempts:
        again = sum(chance for n, chance in enumerate(odds) if attempt.by_lands[n].lands == MULLIGAN)
        if not again:
            break
        reached.append(reached[-1] * again)
    return reached
