"""What a player can ask of `build`."""

import re
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from manakit import ManakitError, Model, limits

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
    client: Literal["arena", "mtgo"] = "arena"
    effort: Annotated[float, Field(gt=0, le=100)] = 1


def options_from_flags(lands: str | None, **flags: Any) -> BuildOptions:
    """Options from the command line. A fault is reported under its flag."""
    counts = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:(?:-|–|\.\.|:|to)\s*([0-9]{1,9})\s*)?", lands or "")
    if lands is not None and not counts:
        raise ManakitError(f"--lands takes a count or a range, such as 24 or 24-26, not {lands!r}")
    try:
        return BuildOptions(**flags, lands=(int(counts[1]), int(counts[2] or counts[1])) if counts else None)
    except ValidationError as error:
        fault = error.errors()[0]
        raise ManakitError(f"--{str(fault['loc'][0]).replace('_', '-')}: {fault['msg']}") from None
