"""What a player can ask of `build`."""

from typing import Annotated, Literal

from pydantic import Field

from manakit import Model, limits

_Count = Annotated[int, Field(ge=0, le=limits.DECK_CARDS)]


class BuildOptions(Model):
    """docs/compare-and-build.md explains each, under the flag of the same name."""

    # The fewest and most lands, counting those that are kept.
    lands: tuple[_Count, _Count] | None = None
    swaps: Annotated[int, Field(ge=1, le=20)] | None = None
    # Names, such as `Mutavault`. Those to keep may have a count: `2 Mutavault`.
    keep: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    include: tuple[str, ...] = ()
    keep_utility: bool = True
    # The text of a list of the cards owned, in any format that a deck can have.
    collection: str | None = None
    budget: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    currency: Literal["usd", "eur", "tix"] = "usd"
    min_basics: _Count | None = None
    life_price: Annotated[float, Field(ge=0, le=1)] | None = None
    effort: Annotated[float, Field(gt=0, le=100)] = 1
