"""Playing a range of land counts on common draws, and the curve through their scores."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from manakit import PlayedCard, Trial
from manakit_builder.library_layout import Library
from manakit_builder.results import LandsForRamp
from manakit_builder.scaled_libraries import in_proportion, with_lands
from manakit_builder.scoring import Z_95, Vector, partial_progress

# Each count is played in this many libraries, which round its cards differently. Every other one is on the draw.
_ROUNDINGS = 4
# The counts go this far to each side of the best, at first and at least. A Commander deck's go further.
_REACH, _LEAST_REACH = 4, 2
# A deck's lands are taken to be this share of it, at least and at most.
_FEWEST_LANDS, _MOST_LANDS = 0.1, 0.7
_RAMP_COUNTS = (4, 8, 12, 16)


@dataclass
class Curve:
    """Scores by count, with a row for each count and a column for each game.

    Neighbours differ by little more than their noise, so one smooth curve is fitted through them all. It is a
    parabola in the logarithm of the count, as a land too few costs more than a land too many.
    """

    counts: Sequence[int]
    scores: NDArray[np.float64]
    best: int = field(init=False)

    def __post_init__(self) -> None:
        self._fit = np.linalg.pinv(self._terms(self.counts)) @ self.scores
        each = range(self.counts[0], self.counts[-1] + 1)
        self.best = each[int((self._terms(each) @ self._fit.mean(axis=1)).argmax())]

    @property
    def games(self) -> int:
        return int(self.scores.shape[1])

    def figures(self, count: int) -> dict[str, Any]:
        own, best = self._terms([count, self.best]) @ self._fit
        gap = own - best
        # A few games may all go alike, so the spread is at least one game's worth.
        least = abs(float(best.mean())) / self.games * (count != self.best)
        spread = Z_95 * max(float(gap.std()) / self.games**0.5, least)
        difference = float(gap.mean())
        return {
            "score": float(own.mean()),
            "difference": difference,
            "ci95": (difference - spread, difference + spread),
        }

    def _terms(self, counts: Sequence[int]) -> Vector:
        return np.vander(np.log(np.array(counts) / self.counts[0]), 3)


# Gives the spells of a library that has so many lands, for a shift of `in_proportion`.
_Spells = Callable[[int, float], Library]


@dataclass(frozen=True)
class Counting:
    trials: Sequence[Trial]
    lands: Library
    size: int
    is_perfect: bool
    games: int
    executor: Executor | None
    progress: Callable[[float], None]

    def around_the_best(self, spells: _Spells, start: int) -> Curve:
        """Play the counts about `start`, and go on outwards for as long as the best is near an end."""
        low, high = max(round(_FEWEST_LANDS * self.size), 1), round(_MOST_LANDS * self.size)
        reach = round(_REACH * (self.size / 60) ** 0.5)
        played: dict[int, Vector] = {}
        best, progress = start, self.progress
        while True:
            counts = range(max(best - reach, low), min(best + reach, high) + 1)
            new = [count for count in counts if count not in played]
            if new:
                played |= zip(new, self._play(spells, new, self.games, progress), strict=True)
            curve = Curve(counts, np.array([played[count] for count in counts]))
            if not new or abs(curve.best - best) <= reach - _LEAST_REACH:
                return curve
            best, progress = curve.best, lambda share: self.progress(1)

    def for_each_ramp(
        self, own: Sequence[PlayedCard], more: PlayedCard, others: Sequence[PlayedCard], best: int
    ) -> tuple[LandsForRamp, ...]:
        """Pieces of ramp take the places of the other spells. Those that the deck does not have are `more`."""
        found = []
        for nth, pieces in enumerate(_RAMP_COUNTS):

            def spells(count: int, shift: float, pieces: int = pieces) -> Library:
                ramp = (*in_proportion(own, min(pieces, len(own)), shift), *[more] * (pieces - len(own)))
                return (*ramp, *in_proportion(others, self.size - count - pieces, shift))

            # A piece of ramp stands in for about half a land.
            middle = min(max(best - (pieces - len(own)) // 2, 7), self.size - pieces - 7)
            counts = [middle - 6, middle, middle + 6]
            report = partial_progress(self.progress, nth / len(_RAMP_COUNTS), (nth + 1) / len(_RAMP_COUNTS))
            curve = Curve(counts, self._play(spells, counts, self.games, report))
            found.append(
                LandsForRamp(ramp=pieces, lands=curve.best, score=curve.figures(curve.best)["score"])
            )
        return tuple(found)

    def _play(
        self, spells: _Spells, counts: Sequence[int], games: int, progress: Callable[[float], None]
    ) -> NDArray[np.float64]:
        parts: list[Vector] = []
        for nth in range(min(_ROUNDINGS, games)):
            trial, shift = self.trials[nth % len(self.trials)], nth / _ROUNDINGS
            libraries = (with_lands(spells(count, shift), self.lands, count, shift) for count in counts)
            entrants = [trial.entrant(library, self.is_perfect) for library in libraries]
            first = sum(part.shape[1] for part in parts)
            numbers = range(first, first + len(range(nth, games, _ROUNDINGS)))
            report = partial_progress(progress, nth / _ROUNDINGS, (nth + 1) / _ROUNDINGS)
            parts.append(trial.play(entrants, numbers, self.executor, report)[0])
        return np.hstack(parts)
