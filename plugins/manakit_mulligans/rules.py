"""Which opening hands to keep."""

from collections.abc import Sequence
from itertools import product
from math import exp, prod
from typing import Annotated, Self

from pydantic import Field, model_validator

from manakit import ByValue, Keep, Model, Mulligan

_Lands = Annotated[int, Field(ge=0)]
# Of this many shuffles Arena is taken to pick one, by a bell curve of this width about the deck's share of lands.
_ARENA_SHUFFLES = 3
_ARENA_WIDTH = 0.015


class Never(Mulligan):
    """Keeps any hand."""

    name = "none"

    def decide(self, lands: int, cards: int, mulligans: int, first_is_free: bool) -> Keep | None:
        return Keep()


class London(Mulligan):
    """Draws a full hand each time, and bottoms a card for each mulligan."""

    name = "london"

    class Options(Model):
        # The fewest and most lands to keep: in a full hand, after bottoming, and before a free mulligan.
        keep: tuple[_Lands, _Lands] = (2, 5)
        keep_after_bottoming: tuple[_Lands, _Lands] = (2, 4)
        keep_before_free: tuple[_Lands, _Lands] = (3, 5)
        always_keep: Annotated[int, Field(ge=1)] = 4
        spells_wanted: _Lands = 4

        @model_validator(mode="after")
        def _ranges_run_upward(self) -> Self:
            if any(low > high for low, high in (self.keep, self.keep_after_bottoming, self.keep_before_free)):
                raise ValueError("a range of lands is [fewest, most]")
            return self

    def decide(self, lands: int, cards: int, mulligans: int, first_is_free: bool) -> Keep | None:
        options = self.options
        spells = cards - lands
        paid_mulligans = mulligans - 1 if first_is_free else mulligans
        bottom = min(max(paid_mulligans, 0), cards)
        # A land goes to the bottom for each spell that the hand is short of. The rest are spells, while they last.
        bottom_lands = min(bottom, max(0, options.spells_wanted - spells), lands)
        bottom_lands = max(bottom_lands, bottom - spells)
        if first_is_free and mulligans == 0:
            fewest, most = options.keep_before_free
        elif bottom:
            fewest, most = options.keep_after_bottoming
        else:
            fewest, most = options.keep
        if cards - bottom <= options.always_keep or fewest <= lands - bottom_lands <= most:
            return Keep(bottom_lands, bottom - bottom_lands)
        return None


class Best(Mulligan):
    """Keeps a hand that is worth a further mulligan to the objective, and bottoms the cards that it needs least."""

    name = "best"

    class Options(Model):
        always_keep: Annotated[int, Field(ge=1)] = 4
        games: Annotated[int, Field(ge=100, le=10**7)] = 40_000

    def by_value(self) -> ByValue:
        return ByValue(self.options.always_keep, self.options.games)


class Arena(London):
    """As london, with an outside estimate of how Arena smooths best-of-one hands."""

    name = "arena"

    def smoothed(self, odds: Sequence[float], land_share: float) -> Sequence[float]:
        """The estimate is from github.com/vonbeschwitz/mulligan_coach."""
        cards = len(odds) - 1
        weights = [exp(-((lands / cards - land_share) ** 2) / _ARENA_WIDTH) for lands in range(cards + 1)]
        chances = [0.0] * len(odds)
        for hands in product(range(cards + 1), repeat=_ARENA_SHUFFLES):
            chance = prod(odds[lands] for lands in hands) / sum(weights[lands] for lands in hands)
            for lands in hands:
                chances[lands] += chance * weights[lands]
        return chances

    def result_notes(self) -> Sequence[str]:
        return (
            "hands are smoothed by an outside estimate of Arena's best-of-one, whose real method is not public",
        )
