"""The job of playing, in rounds that grow, until an answer is precise enough or a set amount of work is done."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil, inf

import numpy as np

from manakit_engine.packing.question import Question
from manakit_engine.running.deals import Deals
from manakit_engine.running.effort import SIDE_MARGIN, Effort, Figures, Z
from manakit_engine.running.jobs import Job, Setup
from manakit_engine.running.runner import Integers, Runner
from manakit_engine.running.sampling import LONGEST_BATCH
from manakit_engine.running.sampling_job import averages, play_in_step
from manakit_engine.running.strata import Strata, load_machine_code
from manakit_engine.running.totals import Totals

# The first round is small, as one game may be a long search.
_FIRST_GAMES = 8
# After the fewest games, a round has at most as many again, for at most this many times the deals so far.
_MORE_DEALS = 2.5
# It goes for this share of the deals that seem to be lacking, since each forecast is better than the last.
_OF_THE_REST = 0.8
_LEAST_ROUND = 0.03
# Deals are picked if playing them all would still take this many steps.
_STEPS_WORTH_PICKING = 250_000
# About how many games are played, for sizing the cache.
_USUAL_GAMES = 20_000
# A round is played in slices of about this many steps, between which the job can be stopped.
_STEPS_PER_SLICE = 100_000


@dataclass
class Estimating(Job):
    """Plays a group of setups in step. Given `deals`, a lone setup may play only some of them."""

    group: Sequence[Setup]
    seed: int
    effort: Effort
    deals: Deals | None = None
    totals: list[Totals] = field(default_factory=list)

    @property
    def question(self) -> Question:
        return self.group[0][0]

    def _prepare(self) -> Callable[[int], None]:
        games = _USUAL_GAMES if self.effort.margin else self.effort.games
        self._set_up(self.group, self.seed, int(games))
        if self.deals:
            self.deals.offer(self._runners[0])
            load_machine_code()
        slices = self._play_rounds(_Rounds(self._runners, self.effort, self.deals))

        def play(count: int) -> None:
            # The size that is asked for comes from a clock, so it must not decide where the games stop.
            if count:
                next(slices, None)
            else:
                play_in_step(self._runners, range(0))

        return play

    def _play_rounds(self, rounds: "_Rounds") -> Iterator[None]:
        while self.share_done < 1:
            yield from rounds.play_next()
            self.share_done = min(max(self.share_done, rounds.share_done), 1)
        self.totals = rounds.final_totals()


class _Rounds:
    """What the games so far say, and which to play next."""

    def __init__(self, runners: Sequence[Runner], effort: Effort, deals: Deals | None) -> None:
        self._runners, self._effort = runners, effort
        self._deals = deals if deals and deals.are_cheap else None
        self._strata: Strata | None = None
        # The figures of the first games, for a forecast to start from.
        self._first_figures: list[Figures] = []
        self._games = self._dealt = 0
        self._steps = 0.0
        self._steps_per_game = 1.0
        # For each figure: its weighted sum, and that of its square.
        self._sums: Figures = np.zeros((2, 1))
        # For each figure: how many times its present precision is wanted, as a ratio of variances.
        self._shortfalls: Figures = np.array([inf])

    @property
    def share_done(self) -> float:
        effort, enough = self._effort, self._games / self._effort.fewest_games
        precise = 1 / max(self._shortfalls.max(), 1e-9)
        limited = max(self._steps / effort.steps, self._games / effort.games)
        return float(max(min(max(precise, self._steps / effort.usual_steps), enough), limited))

    def play_next(self) -> Generator[None, None, None]:
        """Play one round, pausing after each slice."""
        numbers, weights = self._next_games()
        size = max(int(_STEPS_PER_SLICE / self._steps_per_game), 1) if self._games else 1
        endings, steps_before = [], self._engine_steps()
        for start in range(0, len(numbers), size):
            part = slice(start, start + size)
            endings.append(play_in_step(self._runners, numbers[part], weights[part]))
            yield
        # A game that is only looked up takes no steps, but about as long as one.
        played = self._engine_steps() - steps_before + len(numbers)
        self._steps_per_game = played / len(numbers)
        self._steps += played + (self._strata.steps_per_deal * weights.sum() if self._strata else 0)
        self._games += len(numbers)
        self._dealt += int(weights.sum())
        question = self._runners[-1].table.question
        self._take_in(
            self._effort.figures(np.concatenate(endings), question.goal, question.later_turns), weights
        )

    def final_totals(self) -> list[Totals]:
        totals = self._totals()
        if self._strata and self._deals and self._effort.shows == "all":
            # Every deal shows its mulligans, played or not.
            by_number, free = self._deals.mulligans(self._dealt), int(self._runners[0].opening.free_mulligans)
            any_, paid = (sum(by_number[least:]) / self._dealt for least in (1, 1 + free))
            return [replace(totals[0], mulliganed=any_, paid_mulligan=paid)]
        return totals

    def _engine_steps(self) -> int:
        return sum(int(runner.table.packed.steps) for runner in self._runners)

    def _take_in(self, figures: Figures, weights: Integers) -> None:
        self._sums = self._sums + np.array([weights @ figures, weights @ figures**2])
        if self._strata:
            self._strata.learn(figures)
        elif self._deals and self._games <= LONGEST_BATCH:
            self._first_figures.append(figures)
        if self._effort.margin and self._games >= self._effort.fewest_games:
            reaches = Z * np.sqrt(self._errors()) / SIDE_MARGIN
            reaches[0] = self._effort.reach(self._totals())
            self._shortfalls = (reaches / self._effort.margin) ** 2

    def _variances(self) -> Figures:
        """Of each figure over all deals. One game that went the other way is never ruled out."""
        means, squares = self._sums / self._dealt
        return np.maximum(squares - means**2, 0) + 1 / self._dealt  # type: ignore[no-any-return]

    def _errors(self) -> Figures:
        """The square of each figure's standard error."""
        added = self._strata.added_variance() / self._dealt if self._strata else 0
        return (self._variances() + added) / self._dealt

    def _totals(self) -> list[Totals]:
        totals = [averages([runner.sums]) for runner in self._runners]
        if not self._strata:
            return totals
        errors = self._errors()
        weighed = replace(
            totals[0],
            score_squared=float(self._sums[1, 0]) / self._dealt,
            # Without the unseen deals, a figure near 0 or 1 would count as very few games.
            like_games=((self._variances() + self._strata.unseen() / self._dealt) / errors).tolist(),
            side_error=float(np.sqrt(errors[1:].max(initial=0))),
        )
        return [weighed]

    def _next_games(self) -> tuple[Integers, Integers]:
        """The numbers of the next round's games, and how many deals each stands for."""
        effort, games, dealt = self._effort, self._games, self._dealt
        most = min(effort.games - games, LONGEST_BATCH)
        if games < effort.fewest_games:
            # Slow games are taken a few at a time, so as not to go far beyond the limit.
            affordable = (effort.steps - self._steps) / self._steps_per_game
            wanted = min(7 * games or _FIRST_GAMES, effort.fewest_games - games, affordable)
        else:
            affordable = (min(effort.steps, effort.usual_steps) - self._steps) / self._steps_per_game
            most = min(most, games, affordable)
            lacking = self._shortfalls.max() - 1
            wanted = dealt * min(_OF_THE_REST * lacking + _LEAST_ROUND, _MORE_DEALS)
            steps_left = games * lacking * self._steps_per_game
            if (
                self._deals
                and not self._strata
                and games <= LONGEST_BATCH
                and steps_left > _STEPS_WORTH_PICKING
            ):
                self._strata = Strata(
                    self._runners[0].table, self._deals, np.concatenate(self._first_figures)
                )
            if self._strata:
                self._strata.regrow(self._steps_per_game, steps_left)
                self._strata.allocate(self._urgencies(), self._variances(), self._steps_per_game)
                return self._strata.pick(range(dealt, dealt + ceil(wanted)), ceil(most))
        numbers = np.arange(dealt, dealt + ceil(min(wanted, most)))
        return numbers, np.ones_like(numbers)

    def _urgencies(self) -> Figures:
        """What a unit of each figure's variance matters, up to 1: most for that which is furthest from its margin."""
        urgencies = self._shortfalls**2
        urgencies[1:] /= SIDE_MARGIN**2
        return urgencies / urgencies.max()  # type: ignore[no-any-return]
