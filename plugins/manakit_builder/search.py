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
# The search goes on until some rounds in a row gain next to nothing. The first rounds and every third
# try whole manabases, and the others mostly single changes.
_EXPLORING, _FEWEST_ROUNDS, _MOST_ROUNDS, _CALM_ROUNDS, _NEXT_TO_NOTHING = 4, 7, 16, 3, 0.001
# The share of the work that is reported for the rounds. The rest is the final's.
_BEFORE_FINAL = 0.8
# How far behind the leader a rival may be expected to be, and still be worth a round, or the final.
_HOPELESS, _CLOSE = 0.02, 0.005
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
        self._schools = [self.guide.best(self.baseline), *self.guide.schools(self.baseline)]
        starts = np.array(self._schools)
        self.leader = self._schools[(self.guide.expected(starts) - self.guide.objections(starts)).argmax()]
        self.played, self._next_game, self._scale = 0, _FIRST_GAME, 1.0
        self._former: list[Counts] = []
        self._tried: set[bytes] = set()

    def run(self, progress: Callable[[float], None]) -> None:
        guide = self.guide
        # The list's own lands lead until something beats them on the table.
        is_whole = (self.baseline == self.space.own).all() and not self.space.broken(self.baseline)
        if is_whole and not self._is_faulty(self.baseline, self.leader):
            self.leader = self.baseline
        if self.trial.goal.against_perfect_lands:
            perfect = self.trial.entrant(self.library_of(self.baseline), perfect_lands=True)
            self._scale = 1 / (self._play([perfect], _ROUND[0][1], lambda share: progress(0))[0].mean() or 1)
        start, calm, done = self.leader, 0, 0.0
        # With few games, further rounds would only chase noise.
        rounds = min(max(round(self.games / _FEWEST_GAMES), 2), _MOST_ROUNDS)
        for nth in range(rounds):
            if (left := min(max(_FEWEST_ROUNDS - nth, _CALM_ROUNDS - calm), rounds - nth)) <= 0:
                break
            best = guide.best(self.leader)
            self._schools = [guide.best(each) for each in self._schools]
            guesses = [
                guide.guess(best) for _ in range(_ROUND[0][0] - 1 if nth < _EXPLORING or nth % 3 == 0 else 1)
            ]
            # Neighbours fill the field once the guide is sure. Each round tries others.
            near = guide.neighbours(self.leader)
            field = [best, *self._untried([*self._schools, *guesses, *near]), *near]
            share = (_BEFORE_FINAL - done) / (left + 1)
            gain = self._race(field, _ROUND, part_of(progress, done, done + share))
            calm, done = calm + 1 if gain < _NEXT_TO_NOTHING else 0, done + share
        near, former = guide.neighbours(self.leader), np.array([start, *self._former])
        behind = guide.expected(self.leader[None]) - guide.expected(former)
        finalists = [guide.best(self.leader), *former[behind < _CLOSE][:1], *near]
        self._race(finalists, _FINAL, part_of(progress, done, 1))

    def _untried(self, rivals: Sequence[Counts]) -> list[Counts]:
        """Those that have a chance, and are a change to the leader that no race has tried."""
        own, *expected = self.guide.expected(np.array([self.leader, *rivals]))
        return [
            rival
            for rival, score in zip(rivals, expected, strict=True)
            if own - score < _HOPELESS and (rival - self.leader).tobytes() not in self._tried
        ]

    def _race(
        self, field: Iterable[Counts], heats: Sequence[tuple[int, float]], progress: Callable[[float], None]
    ) -> float:
        """Each heat drops the rivals that do worst. One that ends ahead takes the lead; its gain is returned."""
        leader, rivals = self.leader, dict[bytes, Counts]()
        for rival in field:
            if len(rivals) == heats[0][0]:
                break
            if (rival != leader).any() and not self._is_faulty(rival, leader):
                rivals[rival.tobytes()] = rival
        model, done, gain = self.library_of(leader), 0.0, 0.0
        self._tried |= {(rival - leader).tobytes() for rival in rivals.values()}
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
            pairs.sort(key=lambda pair: -self._merit(pair[0], pair[1], leader))
            # The lead changes with each heat, as the search may be stopped before the next.
            gain = self._merit(*pairs[0], leader)
            self.leader = pairs[0][0] if gain > 0 else leader
        self._former += [leader] * (gain > 0)
        return gain

    def _play(self, entrants: Sequence[Any], share: float, progress: Callable[[float], None]) -> Any:
        numbers = range(self._next_game, self._next_game + max(round(share * self.games), _FEWEST_GAMES))
        figures = self.trial.play(entrants, numbers, self.executor, progress)
        self._next_game, self.played = numbers.stop, self.played + len(entrants) * len(numbers)
        return figures

    def _gain(self, tally: Tally) -> tuple[float, float]:
        gap = tally.score(1, self.life_price) - tally.score(0, self.life_price)
        return gap.value, max(tally.error(gap), 1e-6)

    def _merit(self, rival: Counts, tally: Tally, leader: Counts) -> float:
        """Its lead in this race, weighed against what all the races lead us to expect, less any objections."""
        pair, (gain, error) = np.array([rival, leader]), self._gain(tally)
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
