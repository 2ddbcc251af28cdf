"""The rule vocabulary: how a card makes mana, as data. docs/card-definitions.md is its manual."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from manakit_core.base.errors import ManakitError
from manakit_core.base.model import Model
from manakit_core.cards.costs import COLORS, MANA_TYPES, Cost
from manakit_core.cards.printed import BASIC_LAND_TYPES

MOST_MANA = 8
MOST_EFFECTS = 6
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


def _listed(value: Any) -> Any:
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


Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Match = Annotated[Words, Field(min_length=1)]
"""Which cards: phrases such as `["basic Plains", "non-Lair land"]`. A card must fit one of them."""
Output = Annotated[str, AfterValidator(_mana)]
Price = Annotated[str, AfterValidator(_price)]
Amount = Annotated[int, Field(ge=0, le=30)]
Count = Annotated[int, Field(ge=1, le=4)]
Fact = Literal["turn", "opponents", "on_the_play", "counters", "entered_this_turn", "land_played"]


class Condition(Model):
    """One count within bounds (at least 1 if none is given), or a combination of conditions."""

    control: Match | None = None
    in_hand: Match | None = None
    fact: Fact | None = None
    other: bool = False
    at_least: Annotated[int, Field(ge=0, le=1000)] | None = None
    at_most: Annotated[int, Field(ge=0, le=1000)] | None = None
    all_of: tuple["Condition", ...] | None = Field(default=None, min_length=1)
    any_of: tuple["Condition", ...] | None = Field(default=None, min_length=1)
    none_of: tuple["Condition", ...] | None = Field(default=None, min_length=1)

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        counts, groups = (self.control, self.in_hand, self.fact), (self.all_of, self.any_of, self.none_of)
        if sum(subject is not None for subject in counts + groups) != 1:
            raise ValueError("give exactly one of control, in_hand, fact, all_of, any_of and none_of")
        if any(groups) and (self.other or self.at_least is not None or self.at_most is not None):
            raise ValueError("other, at_least and at_most go with control, in_hand or fact")
        return self

    @property
    def bounds(self) -> tuple[int, int | None]:
        if self.at_least is None and self.at_most is None:
            return 1, None
        return self.at_least or 0, self.at_most


class Mana(Model):
    """A mana ability that taps its permanent. It makes one of the choices in `add`."""

    add: Annotated[tuple[Output, ...], BeforeValidator(_listed), Field(min_length=1, max_length=15)]
    for_each: Match | None = None
    other: bool = False
    could_be_made_by: Match | None = None
    cost: Price = ""
    life: Amount = 0
    counters: Amount = 0
    sacrifice: Literal["never", "always", "when_empty"] = "never"
    skips_untap: bool = False
    when: Condition | None = None
    only_for: Match | None = None

    @property
    def choices(self) -> list[tuple[str, ...]]:
        """Each choice in `add` as single mana: a string of colours, or `chosen`, `identity` or `generic`."""
        return [mana_units(choice) for choice in self.add]

    @model_validator(mode="after")
    def _reads_the_board_for_one_mana(self) -> Self:
        if (self.for_each or self.could_be_made_by) and any(len(mana_units(add)) > 1 for add in self.add):
            raise ValueError("with for_each or could_be_made_by, each choice in add is a single mana")
        return self


class _Effect(Model):
    on: Literal["enter", "land_drop", "turn", "end_step"] = "enter"
    when: Condition | None = None


class Search(_Effect):
    """Find lands in the library. With `crack` it is optional, and taps and sacrifices this permanent."""

    do: Literal["search"] = "search"
    find: Match
    count: Count = 1
    to: Literal["battlefield", "hand"] = "battlefield"
    tapped: bool = False
    untap_if: Condition | None = None
    crack: bool = False
    cost: Price = ""
    life: Amount = 0

    @model_validator(mode="after")
    def _only_cracking_costs(self) -> Self:
        if (self.cost or self.life) and not self.crack:
            raise ValueError("cost and life are the price of cracking: set crack = true")
        return self


class GiveUp(_Effect):
    """Sacrifice, return to hand, tap or discard cards that match `what`; with no `what`, this permanent.

    With `or_else` the player may refuse, and must if there are too few such cards.
    """

    do: Literal["sacrifice", "return", "tap", "discard"]
    what: Match | None = None
    count: Count = 1
    untapped: bool = False
    or_else: Literal["sacrifice", "never_enters", "nothing"] | None = None
    earns_counters: Amount = 0

    @model_validator(mode="after")
    def _discards_from_hand(self) -> Self:
        if self.do == "discard" and not self.what:
            raise ValueError("say what to discard")
        return self


class Pay(_Effect):
    """Pay mana, or sacrifice this permanent."""

    do: Literal["pay"] = "pay"
    cost: Price


class AddMana(_Effect):
    """Add mana once, without tapping. It lasts for the turn."""

    do: Literal["add"] = "add"
    mana: Output


class AddCounters(_Effect):
    do: Literal["counter"] = "counter"
    count: Count = 1


class Look(_Effect):
    """Draw, scry or surveil."""

    do: Literal["draw", "scry", "surveil"]
    count: Count = 1


class Create(_Effect):
    """Put tokens that make mana onto the battlefield."""

    do: Literal["create"] = "create"
    token: str
    types: Words = ()
    mana: Annotated[tuple[Mana, ...], BeforeValidator(_listed)]
    count: Count = 1
    tapped: bool = False


Effect = Annotated[Search | GiveUp | Pay | AddMana | AddCounters | Look | Create, Field(discriminator="do")]


class Grant(Model):
    """Gives permanents types or mana abilities, or lets them enter untapped, while this one is in play."""

    to: Match = ("land",)
    other: bool = False
    types: Words = ()
    mana: Annotated[tuple[Mana, ...], BeforeValidator(_listed)] = ()
    enter_untapped: bool = False
    when: Condition | None = None


class Cycling(Model):
    """Landcycling: pay, and discard this card from hand, to put a land from the library into hand."""

    cost: Annotated[Price, Field(min_length=1)]
    find: Match


class Rules(Model):
    """What one face of a card does. A basic land type brings its own mana ability."""

    tags: Words = ()
    choose: Literal["color", "basic_land_type", "creature_type"] | None = None
    choose_from: Words = ()
    enters_tapped: bool = False
    unless: Condition | None = None
    unless_life: Amount = 0
    counters: Amount = 0
    mana: Annotated[tuple[Mana, ...], BeforeValidator(_listed), Field(max_length=12)] = ()
    effects: Annotated[tuple[Effect, ...], BeforeValidator(_listed), Field(max_length=MOST_EFFECTS)] = ()
    grants: Annotated[tuple[Grant, ...], BeforeValidator(_listed), Field(max_length=2)] = ()
    cycling: Annotated[tuple[Cycling, ...], BeforeValidator(_listed), Field(max_length=3)] = ()

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if (self.unless or self.unless_life) and not self.enters_tapped:
            raise ValueError("unless and unless_life need enters_tapped = true")
        allowed = {"color": set(COLORS), "basic_land_type": set(BASIC_LAND_TYPES)}.get(self.choose or "")
        if allowed and not allowed >= set(self.choose_from):
            raise ValueError(f"choose_from takes {', '.join(sorted(allowed))}")
        return self

    @property
    def all_mana(self) -> tuple[Mana, ...]:
        """Its own mana abilities, and those that it grants."""
        return (*self.mana, *(mana for grant in self.grants for mana in grant.mana))

    def plus(self, more: "Rules") -> "Rules":
        """Both sets of rules on one card. It enters untapped only if neither would have it tapped."""
        gates = [part for part in (self, more) if part.enters_tapped]
        unless, life = (gates[0].unless, gates[0].unless_life) if gates else (None, 0)
        if len(gates) == 2 and (unless, life) != (more.unless, more.unless_life):
            both = (self.unless, more.unless) if self.unless and more.unless else None
            unless, life = both and Condition(all_of=both), 0
        return Rules(
            tags=self.tags + more.tags,
            choose=more.choose or self.choose,
            choose_from=more.choose_from or self.choose_from,
            enters_tapped=bool(gates),
            unless=unless,
            unless_life=life,
            counters=self.counters + more.counters,
            mana=tuple(dict.fromkeys(self.mana + more.mana)),
            effects=self.effects + more.effects,
            grants=self.grants + more.grants,
            cycling=self.cycling + more.cycling,
        )
