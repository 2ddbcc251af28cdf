"""Casting a card other than for its printed cost in mana: other ways, and the cards that help to pay."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from manakit_core.base.model import Model
from manakit_core.cards.effects import Effects, GiveUp
from manakit_core.cards.fields import CostText, Turn
from manakit_core.cards.quantities import Condition
from manakit_core.cards.rule_values import Amount, Match, Words, listed


class PaidWith(Model):
    """Cards that each pay one generic mana: tapped on the battlefield, or exiled from the graveyard."""

    what: Match
    zone: Literal["battlefield", "graveyard"] = "battlefield"
    # Whether each may pay for a symbol of its own colours instead, as with convoke.
    pays_colors: bool = False

    @model_validator(mode="after")
    def _only_permanents_pay_colors(self) -> Self:
        if self.pays_colors and self.zone != "battlefield":
            raise ValueError("only permanents can pay for colours")
        return self


class WayToCast(Model):
    """One more way to cast a card, such as evoke. `cost` is all the mana that it takes."""

    name: Annotated[str, Field(min_length=1, max_length=40)]
    cost: CostText = "0"
    life: Amount = 0
    give_up: Annotated[tuple[GiveUp, ...], BeforeValidator(listed), Field(max_length=3)] = ()
    when: Condition | None = None
    zone: Literal["hand", "graveyard"] = "hand"
    # True if the printed cost cannot be paid alone, as with spree.
    required: bool = False
    # False for what only stands in for casting, such as suspend: no discount or restricted mana applies.
    is_spell: bool = True
    # The first turn on which it makes sense, for a way that follows an attack or an earlier casting.
    earliest: Turn = 1
    # What it needs that a goldfish lacks. Such a way is judged at its cost, and is never played in a game.
    caveat: Annotated[str, Field(min_length=1)] | None = None

    # Its result, where that differs: more effects, tags that the card lacks, and turns until it resolves.
    effects: Effects = ()
    loses: Words = ()
    delay: Amount = 0

    @model_validator(mode="after")
    def _gives_up_other_cards(self) -> Self:
        if any(not each.what or each.or_else or each.on != "enter" or each.when for each in self.give_up):
            raise ValueError("give_up is a cost: say what cards it takes, with no or_else, on or when")
        return self

    @property
    def is_playable(self) -> bool:
        """Whether a goldfish can really cast a card from its hand this way."""
        return self.zone == "hand" and not self.caveat
