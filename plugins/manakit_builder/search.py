"""The search: rounds in which the score model's proposals race the leader on the same draws.

The leader is the best manabase so far. A race has heats, and after each only the best rivals play on.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from manakit import Trial
from manakit_builder.library_layout import Library, aligned
from manakit_builder.score_model import ScoreModel
from manakit_builder.scoring import ScoreSums, partial_progress
from manakit_builder.space import Counts, Space


class _Heat(NamedTuple):
    rivals: int
    # Its games, as a share of those for the final score.
    share_of_games: float


_ROUND = (_Heat(rivals=6, share_of_games=0.1), _Heat(rivals=2, share_of_games=0.15))
_FINAL = (_Heat(rivals=4, share_of_games=0.4), _Heat(rivals=2, share_of_games=0.6))
# No heat has fewer games than this.
_FEWEST_GAMES = 100
# The games from 0 are left for the final score, so the search has never seen them.
_FIRST_GAME = 1 << 40

# This many rounds at the start, and every third after them, try whole new manabases.
# The others mostly try single changes to the leader.
_EXPLORING_ROUNDS = 4
_FEWEST_ROUNDS = 7
_MOST_ROUNDS = 16
# A round that gains less score than this is calm.
_CALM_GAIN = 0.001
# The search ends after this many calm rounds in a row.
_CALM_ROUNDS = 3
# The share of the progress that is reported for the rounds. The rest is the final's.
_BEFORE_FINAL = 0.8

# A rival that is expected to be this far behind the leader is not worth a place in a round.
_HOPELESS = 0.02
# A former leader that is expected to be less than this far behind may run in the final.
_CLOSE = 0.005
# A penalty this much above the leader's is more than any score could make up for.
_FAULTY = 0.05


@dataclass
class ManabaseSearch:
    """`best` is the best manabase so far, whenever `run` ends and for whatever reason."""

    trial: Trial
    space: Space
    model: ScoreModel
    baseline: Counts
    library_of: Callable[[Counts], Library]
    life_price: float
    games: float
    executor: Executor | None

    def __post_init__(self) -> None:
        # Manabases of different styles. Each is improved in every round, whichever of them leads.
        self._styles = [self.model.best(self.baseline)]
        if not self.model.may_settle_for(self._styles[0]):
            self._styles += self.model.best_with_and_without_fetches(self.baseline)
        starts = np.array(self._styles)
        self.leader = self._styles[(self.model.expected(starts) - self.model.penalties(starts)).argmax()]
        # Until a race says more, that is the model's guess.
        self.best = self.leader
        is_whole = (self.baseline == self.space.own).all() and not self.space.broken(self.baseline)
        self._may_keep_the_list = is_whole and not self._is_faulty(self.baseline, self.leader)
        self.played = 0
        self.has_raced = False
        self._next_game = _FIRST_GAME
        # Scores are multiplied by this, to make them a share of what perfect lands score if the goal asks for that.
        self._scale = 1.0
        self._former_leaders: list[Counts] = []
        self._tried: set[bytes] = set()

    def run(self, progress: Callable[[float], None]) -> None:
        model = self.model
        # The list's own lands lead until something beats them in real games.
        if self._may_keep_the_list:
            self.leader = self.baseline
        if self.trial.goal.against_perfect_lands:
            perfect = self.trial.entrant(self.library_of(self.baseline), perfect_lands=True)
            scores, _ = self._play([perfect], _ROUND[0].share_of_games, lambda share: progress(0))
            self._scale = 1 / (scores.mean() or 1)
        start = self.leader
        calm = 0
        done = 0.0
        # With few games, further rounds would only chase noise.
        rounds = min(max(round(self.games / _FEWEST_GAMES), 2), _MOST_ROUNDS)
        for nth in range(rounds):
            left = min(max(_FEWEST_ROUNDS - nth, _CALM_ROUNDS - calm), rounds - nth)
            if left <= 0:
                break
            best = model.best(self.leader)
            self._styles = [model.best(each) for each in self._styles]
            is_exploring = nth < _EXPLORING_ROUNDS or nth % 3 == 0
            guess_count = _ROUND[0].rivals - 1 if is_exploring else 1
            guesses = [model.guess(best) for _ in range(guess_count)]
            progress(done)  # The time may have run out on those.
            # Once the model is sure, its guesses repeat, and single changes that are untried fill the field.
            near = model.neighbours(self.leader)
            field = [best, *self._untried([*self._styles, *guesses, *near]), *near]
            share = (_BEFORE_FINAL - done) / (left + 1)
            gain = self._race(field, _ROUND, partial_progress(progress, done, done + share))
            calm = calm + 1 if gain < _CALM_GAIN else 0
            done += share
        near = model.neighbours(self.leader)
        former = np.array([start, *self._former_leaders])
        behind = model.expected(self.leader[None]) - model.expected(former)
        finalists = [model.best(self.leader), *former[behind < _CLOSE][:1], *near]
        self._race(finalists, _FINAL, partial_progress(progress, done, 1))
        self.best = self.leader

    def _untried(self, rivals: Sequence[Counts]) -> list[Counts]:
        """Those that have a chance, and are a change to the leader that no race has tried."""
        own, *expected = self.model.expected(np.array([self.leader, *rivals]))
        return [
            rival
            for rival, score in zip(rivals, expected, strict=True)
            if own - score < _HOPELESS and (rival - self.leader).tobytes() not in self._tried
        ]

    def _race(
        self, field: Iterable[Counts], heats: Sequence[_Heat], progress: Callable[[float], None]
    ) -> float:
        """Each heat drops the rivals that do worst. One that ends ahead takes the lead; its gain is returned."""
        leader = self.leader
        rivals: dict[bytes, Counts] = {}
        for rival in field:
            if len(rivals) == heats[0].rivals:
                break
            if (rival != leader).any() and not self._is_faulty(rival, leader):
                rivals[rival.tobytes()] = rival
        if not rivals:
            return 0.0
        template = self.library_of(leader)
        done = 0.0
        gain = 0.0
        self._tried |= {(rival - leader).tobytes() for rival in rivals.values()}
        pairs = [(rival, ScoreSums(2)) for rival in rivals.values()]
        for size, share in heats:
            pairs = pairs[:size]
            libraries = [template, *(aligned(self.library_of(rival), template) for rival, _ in pairs)]
            work = (size + 1) * share / _work(heats)
            scores, life = self._play(
                [*map(self.trial.entrant, libraries)], share, partial_progress(progress, done, done + work)
            )
            done += work
            self.has_raced = True
            for row, (rival, sums) in enumerate(pairs, 1):
                heat = ScoreSums(2)
                for each in (heat, sums):
                    each.add(scores[[0, row]] * self._scale, life[[0, row]])
                self.model.learn(rival, leader, *self._gain(heat))
            pairs.sort(key=lambda pair: -self._merit(pair[0], pair[1], leader))
            # The lead changes with each heat, as the search may be stopped before the next.
            gain = self._merit(*pairs[0], leader)
            self.best = self.leader = pairs[0][0] if gain > 0 else leader
        if gain > 0:
            self._former_leaders.append(leader)
        return gain

    def _play(self, entrants: Sequence[Any], share: float, progress: Callable[[float], None]) -> Any:
        numbers = range(self._next_game, self._next_game + max(round(share * self.games), _FEWEST_GAMES))
        figures = self.trial.play(entrants, numbers, self.executor, progress)
        self._next_game = numbers.stop
        self.played += len(entrants) * len(numbers)
        return figures

    def _gain(self, sums: ScoreSums) -> tuple[float, float]:
        """The rival's lead over the leader, and its standard error."""
        gap = sums.score(1, self.life_price) - sums.score(0, self.life_price)
        return gap.value, max(sums.error(gap), 1e-6)

    def _merit(self, rival: Counts, sums: ScoreSums, leader: Counts) -> float:
        """Its lead in this race, weighed against what all the races lead us to expect, less any penalty."""
        pair = np.array([rival, leader])
        gain, error = self._gain(sums)
        doubt = 2 * self.model.model_error(*pair)
        trust = doubt**2 / (doubt**2 + error**2)
        expected = np.subtract(*self.model.expected(pair))
        penalty = np.subtract(*self.model.penalties(pair))
        return float(trust * gain + (1 - trust) * expected - penalty)

    def _is_faulty(self, manabase: Counts, against: Counts) -> bool:
        """Whether no score could make up for what is wrong with it."""
        return bool(np.subtract(*self.model.penalties(np.array([manabase, against]))) > _FAULTY)


def _work(heats: Sequence[_Heat]) -> float:
    return sum((rivals + 1) * share for rivals, share in heats)
