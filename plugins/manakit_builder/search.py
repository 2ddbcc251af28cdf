"""The search: rounds in which the guide's proposals race the leader on common draws."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np

from manakit import Trial
from manakit_builder.guide import Guide
from manakit_builder.scoring import Tally, part_of
from manakit_builder.slots import Library, aligned
from manakit_builder.space import Counts, Space

# The games from 0 are left for the final score, so the search has never seen them.
_FIRST_GAME = 1 << 40
_ROUNDS = 7
# For each heat, how many rivals are in it, and its games as a share of those for the final score.
_ROUND = ((6, 0.1), (2, 0.15))
_FINAL = ((4, 0.4), (2, 0.6))
_FEWEST_GAMES = 100


@dataclass
class Search:
    """`leader` is the best manabase so far, whenever `run` ends and for whatever reason."""

    trial: Trial
    space: Space
    guide: Guide
    baseline: Counts
    library_of: Callable[[Counts], Library]
    life_price: float
    games: float
    executor: Executor | None

    def __post_init__(self) -> None:
        self.leader = self.guide.best(self.baseline)
        self.played, self._next_game, self._scale = 0, _FIRST_GAME, 1.0
        self._former: list[Counts] = []

    def run(self, progress: Callable[[float], None]) -> None:
        guide, first = self.guide, self.leader
        if not self.space.broken(self.baseline) and not self._is_faulty(self.baseline, first):
            self.leader = self.baseline
        if self.trial.goal.against_perfect_lands:
            perfect = self.trial.entrant(self.library_of(self.baseline), perfect_lands=True)
            self._scale = 1 / (self._play([perfect], _ROUND[0][1], lambda share: progress(0))[0].mean() or 1)
        start, share = self.leader, _work(_ROUND) / (_ROUNDS * _work(_ROUND) + _work(_FINAL))
        for nth in range(_ROUNDS):
            best = guide.best(self.leader if nth else first)
            guesses = [guide.guess(best) for _ in range(_ROUND[0][0] - 1)]
            # Neighbours fill the field once the guide is sure. Each round tries others.
            near = guide.neighbours(self.leader)
            field = [best, *guesses, *near[2 * nth :], *near]
            self._race(field, _ROUND, part_of(progress, nth * share, (nth + 1) * share))
        finalists = [guide.best(self.leader), guide.best(start), start, *reversed(self._former)]
        self._race(
            [*finalists, *guide.neighbours(self.leader)], _FINAL, part_of(progress, _ROUNDS * share, 1)
        )

    def _race(
        self, field: Iterable[Counts], heats: Sequence[tuple[int, float]], progress: Callable[[float], None]
    ) -> None:
        """Each heat drops the rivals that do worst. One that ends ahead of the leader takes its place."""
        leader, rivals = self.leader, dict[bytes, Counts]()
        for rival in field:
            if len(rivals) < heats[0][0] and (rival != leader).any() and not self._is_faulty(rival, leader):
                rivals[rival.tobytes()] = rival
        model, done = self.library_of(leader), 0.0
        pairs = [(rival, Tally(2)) for rival in rivals.values()]
        for size, share in heats if pairs else ():
            pairs = pairs[:size]
            libraries = [model, *(aligned(self.library_of(rival), model) for rival, _ in pairs)]
            work = (size + 1) * share / _work(heats)
            scores, life = self._play(
                [*map(self.trial.entrant, libraries)], share, part_of(progress, done, done + work)
            )
            done += work
            for row, (rival, tally) in enumerate(pairs, 1):
                heat = Tally(2)
                for each in (heat, tally):
                    each.add(scores[[0, row]] * self._scale, life[[0, row]])
                self.guide.learn(rival, leader, *self._gain(heat))
            pairs.sort(key=lambda pair: -self._merit(*pair))
        if pairs and self._merit(*pairs[0]) > 0:
            self._former.append(leader)
            self.leader = pairs[0][0]

    def _play(self, entrants: Sequence[Any], share: float, progress: Callable[[float], None]) -> Any:
        numbers = range(self._next_game, self._next_game + max(round(share * self.games), _FEWEST_GAMES))
        figures = self.trial.play(entrants, numbers, self.executor, progress)
        self._next_game, self.played = numbers.stop, self.played + len(entrants) * len(numbers)
        return figures

    def _gain(self, tally: Tally) -> tuple[float, float]:
        gap = tally.score(1, self.life_price) - tally.score(0, self.life_price)
        return gap.value, max(tally.error(gap), 1e-6)

    def _merit(self, rival: Counts, tally: Tally) -> float:
        """Its lead in this race, weighed against what all the races lead us to expect, less any objections."""
        pair, (gain, error) = np.array([rival, self.leader]), self._gain(tally)
        doubt = 2 * self.guide.misfit(*pair)
        trust = doubt**2 / (doubt**2 + error**2)
        expected, objections = (
            np.subtract(*each(pair)) for each in (self.guide.expected, self.guide.objections)
        )
        return float(trust * gain + (1 - trust) * expected - objections)

    def _is_faulty(self, manabase: Counts, against: Counts) -> bool:
        """Whether no score could make up for what is wrong with it."""
        return bool(np.subtract(*self.guide.objections(np.array([manabase, against]))) > 0.05)


def _work(heats: Sequence[tuple[int, float]]) -> float:
    return sum((rivals + 1) * share for rivals, share in heats)
