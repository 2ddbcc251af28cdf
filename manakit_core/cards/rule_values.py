"""The values that rules are written with: mana, prices, and matches on cards' tags."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import COLORS, MANA_TYPES, Cost

MOST_MANA = 8
MOST_EFFECTS = 6
# The largest X that an ability is activated with.
MOST_X = 10
# In `only_for`, the phrase that lets mana pay for any ability.
FOR_AN_ABILITY = "ability"
# The match for the permanent that this one is attached to.
ENCHANTED = ("enchanted",)
# The match that every card fits.
ANY_CARD = ("land", "non-land")
_UNIT = re.compile(
    r"\{(any|chosen|identity|generic|[WUBRGC](?:/[WUBRGC])*)\}|(any|chosen|identity|generic|[WUBRGC])"
)


def mana_units(text: str) -> tuple[str, ...]:
    """Split `WW` or `{W/U}{chosen}` into single mana: a string of colours, or one of the words."""
    text = text.replace(" ", "")
    units = tuple((braced or bare).replace("/", "") for braced, bare in _UNIT.findall(text))
    if not 0 < len(units) <= MOST_MANA or _UNIT.sub("", text):
        raise ValueError(
            f"{text[:40]!r} is not 1 to {MOST_MANA} mana; use {', '.join(MANA_TYPES)}, {{W/U}}, "
            "any, chosen, identity or generic"
        )
    return tuple(COLORS if unit == "any" else unit for unit in units)


def matches(match: tuple[str, ...], tags: Collection[str]) -> bool:
    """Whether a card with these lower-case tags fits every word of one of the phrases."""
    for wanted, barred in _phrases(match):  # noqa: SIM110 (packing calls this most of all)
        if wanted.issubset(tags) and barred.isdisjoint(tags):
            return True
    return False


@lru_cache(4096)
def _phrases(match: tuple[str, ...]) -> list[tuple[frozenset[str], frozenset[str]]]:
    """For each phrase, the words that a card must have and those that it must not."""
    phrases = [frozenset(phrase.lower().replace("’", "'").split()) for phrase in match]
    negated = [{word for word in words if word.startswith("non-")} for words in phrases]
    return [
        (words - no, frozenset(word[4:] for word in no)) for words, no in zip(phrases, negated, strict=True)
    ]


def listed(value: Any) -> Any:
    return (value,) if isinstance(value, str | dict) else value


def _mana(text: str) -> str:
    mana_units(text)
    return text


def _price(text: str) -> str:
    try:
        ways = Cost.parse(text).ways() if text else [()]
    except ManakitError as error:
        raise ValueError(str(error)) from None
    if len(ways) > 1 or len(ways[0]) > MOST_MANA:
        raise ValueError(f"an ability's cost is at most {MOST_MANA} mana, with no {{2/W}} symbols")
    return text


Words = Annotated[tuple[str, ...], BeforeValidator(listed)]
Match = Annotated[Words, Field(min_length=1)]
"""Which cards: phrases such as `["basic Plains", "non-Lair land"]`. A card must fit one of them."""
Output = Annotated[str, AfterValidator(_mana)]
Price = Annotated[str, AfterValidator(_price)]
Amount = Annotated[int, Field(ge=0, le=30)]
Count = Annotated[int, Field(ge=1, le=10)]
CardZone = Literal["battlefield", "hand", "graveyard"]
