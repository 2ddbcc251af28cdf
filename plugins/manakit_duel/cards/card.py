"""Cards, creatures and decks, as a duel plays them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from manakit import Model, PlayedCard, Spell, parts_of
from manakit_duel.cards.card_effect import CardEffect

Keyword = Literal[
    "can't block", "flying", "reach", "haste", "vigilance", "defender", "first strike", "trample",
    "deathtouch", "lifelink", "menace",
]  # fmt: skip


class Script(Model):
    """What a card does in a duel: one entry of a TOML file. Each effect is named by its `do` key."""

    power: Annotated[int, Field(ge=0, le=100)] | None = None
    toughness: Annotated[int, Field(ge=0, le=100)] | None = None
    keywords: tuple[Keyword, ...] = ()
    effects: tuple[dict[str, Any], ...] = ()


@dataclass(eq=False, repr=False)
class DuelCard:
    """A card in a deck. Its copies are all this one object. `spell` is None if it cannot be cast."""

    name: str
    printed: PlayedCard
    script: Script
    spell: Spell | None = None
    effects: tuple[CardEffect, ...] = ()

    def __post_init__(self) -> None:
        self.is_land = self.printed.is_land
        self.is_creature = self.script.toughness is not None
        self.mana_value = self.spell.cost.mana_value if self.spell else 0
        self.colors = self.spell.cost.colors if self.spell else ""
        self.targeted = tuple(effect for effect in self.effects if effect.is_targeted)
        self._creatures: dict[tuple[int, int], Creature] = {}

    def __repr__(self) -> str:
        return self.name

    def creature(self, seat: int, number: int) -> "Creature":
        """A seat's nth copy in play. It is one object in every game, so that a move fits any copy of a game."""
        key = seat, number
        # `setdefault` keeps it one object even if two threads ask at once.
        return self._creatures.get(key) or self._creatures.setdefault(key, Creature(self, seat, number))


def land_rules(card: DuelCard) -> list[Model]:
    """Every part of the rules of its land faces."""
    faces = card.printed.faces
    return [part for each in faces if each.rules and each.face.is_land for part in parts_of(each.rules)]


class Creature:
    """A creature on the battlefield. Its player knows what changes: whether it is tapped, sick or damaged."""

    __slots__ = ("card", "keywords", "name", "power", "seat", "toughness")

    def __init__(self, card: DuelCard, seat: int, number: int) -> None:
        self.card = card
        self.seat = seat
        self.name = card.name if number == 1 else f"{card.name} #{number}"
        self.power = card.script.power or 0
        self.toughness = card.script.toughness or 0
        self.keywords: frozenset[Keyword] = frozenset(card.script.keywords)

    def __repr__(self) -> str:
        return self.name

    def can_block(self, attacker: "Creature") -> bool:
        if "flying" in attacker.keywords and not self.keywords & {"flying", "reach"}:
            return False
        return "can't block" not in self.keywords


@dataclass(frozen=True, eq=False)
class DuelDeck:
    """`cards` has one item for each card. `warnings` names all that a duel plays only in part."""

    name: str
    cards: tuple[DuelCard, ...] = field(repr=False)
    warnings: tuple[str, ...] = ()
    # For lands that read a commander's colours.
    identity: str = ""
    # Whether some of its lands play as they did when games were saved as version 1.
    has_version_1_lands: bool = False

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[DuelCard]:
        return iter(self.cards)

    def __getitem__(self, name: str) -> DuelCard:
        return {card.name: card for card in self.cards}[name]
