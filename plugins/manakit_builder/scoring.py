"""Scores with a price on life, and their differences on common draws."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from math import sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from manakit import Deck, Goal, ManakitError, Trial
from manakit_builder.results import Difference, Verdict

Vector = NDArray[np.float64]

# A 95% interval reaches this many standard errors to each side.
Z_95 = 1.959964
# The score that a point of life costs.
_LIFE_PRICE = 0.005
# A whole game is worth about twice the mana of five turns, so the same price is half the share.
_LIFE_PRICE_IN_WORTH = 0.0025
# Games at a time, which bounds the memory.
_BATCH = 200_000
# A fair deck's game takes fewer steps of the engine than this. A combo deck's can take thousands.
_USUAL_STEPS = 100
# A whole game takes about this many times as many.
_LONGER = 2
# However slow games are, so many are played.
_FEWEST_GAMES = 1_000
_GOAL_KEYS = ("cost", "card", "turn", "steps", "drawn")


def price_of_life(asked: float | None, deck: Deck, goal: Goal) -> float:
    """Only an objective for whole hands has a price by default: the others are plain chances."""
    if asked is not None:
        if not 0 <= asked <= 1:
            raise ManakitError(f"the price of life is a share of the score from 0 to 1, not {asked}")
        return asked
    if goal.drawn == "ignored":
        return 0
    price = _LIFE_PRICE_IN_WORTH if goal.worth else _LIFE_PRICE
    # Players in games of four start with twice the life.
    return price / 2 if deck.format.opponents > 1 else price


def without_goal(changes: dict[str, Any]) -> dict[str, Any]:
    """The keywords that are settings. The others say what to cast, which only a trial wants to know."""
    return {key: value for key, value in changes.items() if key not in _GOAL_KEYS}


def usual_games(goal: Goal) -> int:
    """A share of mana varies far less from game to game than a yes or no."""
    if goal.worth:
        return 10_000
    return 20_000 if goal.drawn != "ignored" else 100_000


def affordable_games(trial: Trial, entrant: Any, games: int) -> int:
    """Fewer if its games are slow, so that the wait is about the same. A seed gives one answer on any machine."""
    steps = trial.steps_per_game(entrant)
    usual = _USUAL_STEPS * (_LONGER if entrant[0].goal.worth else 1)
    if steps <= usual:
        return games
    return max(int(round(games * usual / steps, -3)), _FEWEST_GAMES)


def slow_games_note(what: str) -> str:
    return f"slow to play, so judged on fewer games; give --games for more: {what}"


def goal_label(trial: Trial) -> str:
    return trial.goal.label or f"{trial.conditions(0).objective} by turn {trial.goal.turn}"


@dataclass(frozen=True)
class Estimate:
    """A figure worked out from the means in a `ScoreSums`.

    `slopes` has its derivative by each of those means, from which its standard error follows.
    """

    value: float
    slopes: Vector

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.slopes - other.slopes)

    def midway_to(self, other: "Estimate") -> "Estimate":
        return Estimate((self.value + other.value) / 2, (self.slopes + other.slopes) / 2)


class ScoreSums:
    """Running sums of the scores and life of some entrants, and of their products game by game."""

    def __init__(self, entrants: int) -> None:
        self.games = 0
        self._entrants = entrants
        # Every entrant's score comes first, then every entrant's life paid.
        self._sums = np.zeros(2 * entrants)
        self._products = np.zeros((2 * entrants, 2 * entrants))

    def add(self, scores: Vector, life: Vector) -> None:
        figures = np.concatenate([scores, life])
        self.games += figures.shape[1]
        self._sums += figures.sum(axis=1)
        self._products += np.einsum("ig,jg->ij", figures, figures)

    def mean(self, entrant: int) -> float:
        return float(self._sums[entrant] / self.games)

    def life(self, entrant: int) -> float:
        return self.mean(self._entrants + entrant)

    def score(self, entrant: int, life_price: float = 0, yardstick: int | None = None) -> Estimate:
        """The mean score, as a share of the yardstick's if there is one, less the price of the life paid."""
        slopes = np.zeros(len(self._sums))
        scale = 1.0
        if yardstick is not None and self.mean(yardstick):
            scale = 1 / self.mean(yardstick)
            slopes[yardstick] -= self.mean(entrant) * scale**2
        slopes[entrant] += scale
        slopes[self._entrants + entrant] -= life_price
        return Estimate(self.mean(entrant) * scale - life_price * self.life(entrant), slopes)

    def error(self, estimate: Estimate) -> float:
        """The standard error. It is at least one game's worth, as a rare difference may not have come up."""
        slopes = estimate.slopes
        variance = slopes @ self._products @ slopes / self.games - (slopes @ self._sums / self.games) ** 2
        largest = np.abs(slopes[: self._entrants] * self._sums[: self._entrants]).max() / self.games
        return max(sqrt(max(float(variance), 0) / self.games), float(largest) / self.games)

    def difference(self, own: Estimate, first: Estimate, has_verdict: bool = True) -> Difference:
        gap = own - first
        low, high = (gap.value + side * Z_95 * self.error(gap) for side in (-1, 1))
        verdict: Verdict
        if not has_verdict:
            verdict = "no verdict"
        elif low > 0:
            verdict = "better"
        elif high < 0:
            verdict = "worse"
        elif gap.slopes.any():
            verdict = "too close to call"
        else:
            verdict = "the same"
        return Difference(score=own.value, difference=gap.value, ci95=(low, high), verdict=verdict)


def play_and_sum(
    trial: Trial,
    groups: Sequence[Sequence[Any]],
    games: int,
    executor: Executor | None,
    progress: Callable[[float], None],
) -> list[ScoreSums]:
    """Play the seed's first games with each group of entrants."""
    all_sums = [ScoreSums(len(group)) for group in groups]
    entrants = [each for group in groups for each in group]
    if not entrants:
        return all_sums
    batch = max(min(_BATCH, 20 * _BATCH // len(entrants)), 1)
    for start in range(0, games, batch):
        numbers = range(start, min(start + batch, games))
        report = partial_progress(progress, start / games, numbers.stop / games)
        scores, life = trial.play(entrants, numbers, executor, report)
        row = 0
        for sums, group in zip(all_sums, groups, strict=True):
            sums.add(scores[row : row + len(group)], life[row : row + len(group)])
            row += len(group)
    return all_sums


def partial_progress(progress: Callable[[float], None], start: float, end: float) -> Callable[[float], None]:
    """Reports for a step that takes the work from `start` to `end`."""
    return lambda share: progress(start + share * (end - start))
