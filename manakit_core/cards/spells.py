"""A spell to pay for, and what a player can say about how it is cast."""

from dataclasses import dataclass, field

from manakit_core.base.model import Model
from manakit_core.cards.costs import Cost
from manakit_core.cards.fields import CostText, Turn, X
from manakit_core.cards.rules import Discount


@dataclass(frozen=True)
class Spell:
    """Something to pay for. Its lower-case `tags` decide which restricted mana can be spent on it."""

    name: str
    cost: Cost
    tags: frozenset[str] = frozenset()
    type_line: str = field(default="", repr=False, compare=False)
    # What comes off its own cost.
    discounts: tuple[Discount, ...] = field(default=(), repr=False)


class SpellSettings(Model):
    """How one spell is really cast, where its printed cost misleads."""

    cost: CostText | None = None
    turn: Turn | None = None
    x: X | None = None
