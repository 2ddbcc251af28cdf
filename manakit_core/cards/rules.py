"""All the rules of one face of a card, as data. docs/rule-language.md is their manual."""

from typing import Annotated, Literal, Self, cast

from pydantic import BeforeValidator, Field, model_validator

from manakit_core.base.model import Model
from manakit_core.cards.costs import COLORS
from manakit_core.cards.effects import ActivatedAbility, Effects
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.quantities import Condition, Quantity
from manakit_core.cards.rule_values import ENCHANTED, Amount, Match, Price, Words, listed
from manakit_core.cards.ways import PaidWith, WayToCast


class Grant(Model):
    """Gives permanents types or mana abilities, or lets them enter untapped, while this one is in play."""

    to: Match = ("land",)
    other: bool = False
    types: Words = ()
    mana: Annotated[tuple[Mana, ...], BeforeValidator(listed)] = ()
    enter_untapped: bool = False
    when: Condition | None = None
    # Whether they lose their other land types, and all their own rules.
    replaces: bool = False

    @model_validator(mode="after")
    def _gives_the_enchanted_only_mana(self) -> Self:
        if self.to == ENCHANTED and (self.types or self.enter_untapped or self.replaces):
            raise ValueError("an enchanted permanent can be granted only mana")
        return self


class Discount(Model):
    """Matching `spells` cost less generic mana while this permanent is in play. With none, this spell does."""

    spells: Match | None = None
    amount: Amount = 1
    times: Quantity | None = None
    when: Condition | None = None
    # Whether it also holds while its card is in the command zone.
    eminence: bool = False


class Cycling(Model):
    """Landcycling: pay, and discard this card from hand, to put a land from the library into hand."""

    cost: Annotated[Price, Field(min_length=1)]
    find: Match


class Rules(Model):
    """What one face of a card does. A basic land type brings its own mana ability."""

    # Unlike a field, it is left out of copies, pickles and comparisons.
    __slots__ = ("_hash",)

    tags: Words = ()
    choose: Literal["color", "basic_land_type", "creature_type"] | None = None
    choose_from: Words = ()
    enters_tapped: bool = False
    unless: Condition | None = None
    unless_life: Amount = 0
    counters: Amount = 0
    mana: Annotated[tuple[Mana, ...], BeforeValidator(listed), Field(max_length=12)] = ()
    effects: Effects = ()
    grants: Annotated[tuple[Grant, ...], BeforeValidator(listed), Field(max_length=2)] = ()
    cycling: Annotated[tuple[Cycling, ...], BeforeValidator(listed), Field(max_length=3)] = ()
    abilities: Annotated[tuple[ActivatedAbility, ...], BeforeValidator(listed), Field(max_length=8)] = ()
    discounts: Annotated[tuple[Discount, ...], BeforeValidator(listed), Field(max_length=4)] = ()
    # More lands that may be played on each turn.
    land_drops: Amount = 0
    # Whether it is left as it is in the untap step.
    never_untaps: bool = False
    ways: Annotated[tuple[WayToCast, ...], BeforeValidator(listed), Field(max_length=6)] = ()
    paid_with: Annotated[tuple[PaidWith, ...], BeforeValidator(listed), Field(max_length=3)] = ()
    # The permanents whose mana alone may be spent to cast it. With none listed, no mana may.
    mana_from: Words | None = None

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if (self.unless or self.unless_life) and not self.enters_tapped:
            raise ValueError("unless and unless_life need enters_tapped = true")
        allowed = {"color": set(COLORS), "basic_land_type": set(BASIC_LAND_TYPES)}.get(self.choose or "")
        if allowed and not allowed >= set(self.choose_from):
            raise ValueError(f"choose_from takes {', '.join(sorted(allowed))}")
        return self

    def __hash__(self) -> int:
        """Worked out once, as rules run deep and are the key of many caches."""
        if not hasattr(self, "_hash"):
            object.__setattr__(self, "_hash", hash(tuple(vars(self).values())))
        return cast(int, self._hash)  # type: ignore[attr-defined]

    @property
    def all_mana(self) -> tuple[Mana, ...]:
        """Its own mana abilities, and those that it grants."""
        return (*self.mana, *(mana for grant in self.grants for mana in grant.mana))

    @property
    def own_discounts(self) -> tuple[Discount, ...]:
        return tuple(each for each in self.discounts if not each.spells)

    @property
    def changes_casting(self) -> bool:
        """Whether there is more to paying for the card than its printed cost."""
        return bool(self.own_discounts or self.ways or self.paid_with) or self.mana_from is not None

    @property
    def but_casting(self) -> "Rules":
        """All but the rules on paying for the card itself."""
        if not self.changes_casting:
            return self
        discounts = tuple(each for each in self.discounts if each.spells)
        return self.model_copy(
            update={"discounts": discounts, "ways": (), "paid_with": (), "mana_from": None}
        )

    @property
    def when_played(self) -> "Rules":
        """What is left once the card has been played: all but what works from the hand or the graveyard."""
        rules = self.but_casting
        kept = {
            "cycling": (),
            "abilities": tuple(each for each in self.abilities if each.zone == "battlefield"),
        }
        return rules.model_copy(update=kept) if self.cycling or self.abilities else rules

    @property
    def acts_in_play(self) -> bool:
        """Whether playing the card does anything that rules follow."""
        own = self.when_played
        return bool(own.mana or own.effects or own.grants or own.abilities or own.discounts or own.land_drops)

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
            abilities=self.abilities + more.abilities,
            discounts=self.discounts + more.discounts,
            land_drops=self.land_drops + more.land_drops,
            never_untaps=self.never_untaps or more.never_untaps,
            ways=self.ways + more.ways,
            paid_with=self.paid_with + more.paid_with,
            mana_from=self.mana_from if more.mana_from is None else more.mana_from,
        )
