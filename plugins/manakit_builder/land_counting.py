"""`land-count`: a deck played with each number of lands, on common draws."""

from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from manakit import Copies, Deck, ManakitError, PlayedCard, Toolkit, Trial, is_lasting_ramp
from manakit_builder.basics import basics_for
from manakit_builder.karsten import karstens_lands
from manakit_builder.land_room import least_size
from manakit_builder.library_layout import Library, laid_out
from manakit_builder.results import CountOfLands, LandCount, LandsForRamp
from manakit_builder.scaled_libraries import in_proportion, with_lands
from manakit_builder.scoring import Z_95, Vector, goal_label, partial_progress, slow_games_note, without_goal
from manakit_builder.screw_and_flood import screw_and_flood

# Each count is played in this many libraries, which round its cards differently. Every other one is on the draw.
_ROUNDINGS = 4
# The games for each count, and the fewest if they are slow.
_GAMES = 4_000
_FEWEST_GAMES = 800
# The steps of the engine in a fair deck's game.
_USUAL_STEPS = 150
# The counts go this far to each side of the best, at first and at least. A Commander deck's go further.
_REACH, _LEAST_REACH = 4, 2
# A deck's lands are taken to be this share of it, at least and at most.
_FEWEST_LANDS, _MOST_LANDS = 0.1, 0.7
# A list with less than this share of lands has not chosen them yet.
_UNCHOSEN = 0.15
# A score that is less than this behind is too close to call, however many games are played.
_CLOSE = 0.001
_RAMP_COUNTS = (4, 8, 12, 16)
_MORE_RAMP = "Arcane Signet"


def land_count(
    kit: Toolkit,
    deck: Deck,
    *,
    executor: Executor | None = None,
    progress: Callable[[float], None] = lambda share: None,
    **changes: Any,
) -> LandCount:
    """How many lands the deck's spells do best with. Other keywords are settings, as for `Toolkit`."""
    settings = kit.settings.changed(**without_goal(changes))
    spells = laid_out(each for each in deck.main if not each.card.is_land)
    if not spells:
        raise ManakitError(f"{deck.name} has no spells to count lands for")
    own = laid_out(deck.lands)
    has_lands = len(own) >= _UNCHOSEN * deck.size
    size = least_size(deck) - len(deck.commanders)
    size = max(size, deck.size) if has_lands else size
    lands = own if has_lands else basics_for(kit, deck, size)
    is_perfect = not has_lands and deck.format.name != "limited" and len(set(lands)) > 1

    dealable = kit.edit(deck, {spells[0]: max(settings.hand_size - deck.size, 0)})
    trials = [kit.trial(dealable, for_advice=True, **changes)]
    changes = changes | {"seed": trials[0].seed}
    if "draw" not in settings.model_fields_set and not deck.format.draws_on_turn_one:
        trials.append(kit.trial(dealable, for_advice=True, **changes | {"draw": True}))
    karsten = karstens_lands(deck, size)
    start = round(min(max(karsten, 0.25 * size), 0.5 * size))
    games = settings.games or _affordable_games(trials[0], with_lands(spells, lands, start, size, 0))
    ramp = [card for card in spells if is_lasting_ramp(card)]
    share = 0.5 if deck.format.has_commander else 1
    counting = _Counting(
        trials, lands, size, is_perfect, games, executor, partial_progress(progress, 0, share)
    )
    curve = counting.around_the_best(lambda count, shift: in_proportion(spells, size - count, shift), start)

    for_ramp: tuple[LandsForRamp, ...] = ()
    if deck.format.has_commander and len(ramp) < len(spells):
        others = [card for card in spells if card not in ramp]
        rest = replace(counting, progress=partial_progress(progress, share, 1))
        for_ramp = rest.for_each_ramp(ramp, _card(kit, deck, _MORE_RAMP), others, curve.best)

    best = with_lands(spells, lands, curve.best, size, 0)
    at_best = replace(
        deck, main=tuple(Copies(card, count) for card, count in Counter(best).items()), warnings=()
    )
    conditions = kit.trial(at_best, for_advice=True, **changes).conditions(curve.games)
    notes = [*(deck.warnings if has_lands else _of_reading(deck)), *conditions.warnings]
    if curve.best in (curve.counts[0], curve.counts[-1]):
        notes.append(
            f"{curve.best} is the last count that was tried, so the score finds no best for this deck"
        )
    if games < _GAMES and not settings.games:
        notes.append(slow_games_note("every count"))
    draws, drawn_by = screw_and_flood(kit, deck, curve.counts, size, trials, without_goal(changes))
    counts = tuple(
        CountOfLands(lands=count, **curve.figures(count), screw=screw, flood=flood)
        for count, (screw, flood) in zip(curve.counts, draws, strict=True)
    )
    return LandCount(
        **conditions.model_copy(update={"warnings": tuple(dict.fromkeys(notes))}).model_dump(),
        goal=goal_label(trials[0]),
        half_on_the_draw=len(trials) > 1,
        size=size,
        own=len(own) if has_lands else None,
        played_with="its own" if has_lands else "perfect" if is_perfect else "basic",
        best=curve.best,
        close=tuple(each.lands for each in counts if each.lands != curve.best and _is_close(each)),
        counts=counts,
        screw_and_flood=drawn_by,
        karsten=karsten,
        ramp=len(ramp),
        for_ramp=for_ramp,
    )


def _is_close(count: CountOfLands) -> bool:
    return count.ci95[1] >= 0 or count.difference > -_CLOSE


def _affordable_games(trial: Trial, library: Library) -> int:
    slowness = trial.steps_per_game(trial.entrant(library)) / _USUAL_STEPS
    return min(max(int(round(_GAMES / max(slowness, 1), -2)), _FEWEST_GAMES), _GAMES)


def _card(kit: Toolkit, deck: Deck, name: str) -> PlayedCard:
    return kit.edit(replace(deck, main=()), f"+1 {name}").main[0].card


def _of_reading(deck: Deck) -> list[str]:
    """A list of spells alone is meant to be too small."""
    return [
        each
        for each in deck.warnings
        if not each.startswith(f"the deck has {deck.size + len(deck.commanders)} ")
    ]


@dataclass
class _Curve:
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
        spread = Z_95 * float(gap.std()) / self.games**0.5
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
class _Counting:
    trials: Sequence[Trial]
    lands: Library
    size: int
    is_perfect: bool
    games: int
    executor: Executor | None
    progress: Callable[[float], None]

    def around_the_best(self, spells: _Spells, start: int) -> _Curve:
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
            curve = _Curve(counts, np.array([played[count] for count in counts]))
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
            curve = _Curve(counts, self._play(spells, counts, self.games, report))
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
            libraries = (
                (*spells(count, shift), *reversed(in_proportion(self.lands, count, shift)))
                for count in counts
            )
            entrants = [trial.entrant(library, self.is_perfect) for library in libraries]
            first = sum(part.shape[1] for part in parts)
            numbers = range(first, first + len(range(nth, games, _ROUNDINGS)))
            report = partial_progress(progress, nth / _ROUNDINGS, (nth + 1) / _ROUNDINGS)
            parts.append(trial.play(entrants, numbers, self.executor, report)[0])
        return np.hstack(parts)
