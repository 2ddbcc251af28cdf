"""What spells and abilities cost."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from manakit import Cost, GiveUp, ManakitError, Model, Spell
from manakit_duel.cards.conditions import listed
from manakit_duel.cards.selector import ANY_CARD


class ManaCost:
    """Mana for the engine to pay. It is known by its identity, which makes it a quick key for the lands' answers."""

    def __init__(self, spell: Spell) -> None:
        self.spell = spell
        self.generic = spell.cost.generic
        self._cheaper: dict[int, ManaCost] = {0: self}

    def __repr__(self) -> str:
        return str(self.spell.cost)

    def less(self, generic: int) -> "ManaCost":
        generic = min(generic, self.generic)
        if generic not in self._cheaper:
            cost = replace(self.spell.cost, generic=self.generic - generic)
            self._cheaper[generic] = ManaCost(replace(self.spell, cost=cost))
        return self._cheaper[generic]


def can_be_given_up(parts: Sequence[GiveUp]) -> bool:
    """Whether a duel knows how to pay these. Two parts from one zone could want the same card."""
    zones = [part.taken_from for part in parts if part.what]
    return len(set(zones)) == len(zones) and all(map(_is_known, parts))


def _is_known(part: GiveUp) -> bool:
    is_plain = not (part.untapped or part.or_else or part.earns_counters or part.when)
    return is_plain and (
        part.do in ("sacrifice", "discard") or (part.do == "exile" and part.zone != "battlefield")
    )


class DuelCost(Model):
    """The keys are those of the rule language's activated abilities, and `energy`."""

    cost: str = ""
    tap: bool = False
    life: Annotated[int, Field(ge=0, le=100)] = 0
    energy: Annotated[int, Field(ge=0, le=100)] = 0
    give_up: Annotated[tuple[GiveUp, ...], BeforeValidator(listed), Field(max_length=3)] = ()

    @model_validator(mode="after")
    def _can_be_paid(self) -> Self:
        try:
            if self.cost and Cost.parse(self.cost).has_x:
                raise ValueError("a duel pays no cost with X in it")
        except ManakitError as error:
            raise ValueError(str(error)) from None
        if not can_be_given_up(self.give_up):
            raise ValueError(
                "a duel's costs can sacrifice, discard, or exile from the hand or graveyard, once a zone"
            )
        return self

    @cached_property
    def mana(self) -> ManaCost | None:
        return ManaCost(Spell("", Cost.parse(self.cost))) if self.cost else None

    @cached_property
    def sacrifices_itself(self) -> bool:
        return any(not part.what for part in self.give_up)

    @cached_property
    def of_other_cards(self) -> tuple[GiveUp, ...]:
        """Its parts but that for its own permanent, which cannot then serve for one of these too."""
        parts = (part for part in self.give_up if part.what)
        return tuple(
            part.model_copy(update={"other": True}) if self.sacrifices_itself else part for part in parts
        )

    @cached_property
    def single_cards(self) -> tuple[GiveUp, ...]:
        """A part for each single card to give up, other than its own."""
        return tuple(part for part in self.of_other_cards for _ in range(part.count))

    def __str__(self) -> str:
        parts = [str(self.mana or ""), "{T}" if self.tap else ""]
        parts += [
            f"pay {self.life} life" if self.life else "",
            "pay " + "{E}" * self.energy if self.energy else "",
        ]
        return ", ".join(filter(None, [*parts, *map(_given_up, self.give_up)])) or "{0}"


def _given_up(part: GiveUp) -> str:
    if not part.what:
        return f"{part.do} it"
    what = "card" if part.what == ANY_CARD else " or ".join(part.what)
    where = f" from your {part.zone}" if part.do == "exile" else ""
    return f"{part.do} {part.count} {'other ' if part.other else ''}{what}{where}"
