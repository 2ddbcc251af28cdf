"""A spell to pay for, and what a player can say about how it is cast."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from manakit_core.base.model import Model
from manakit_core.cards.costs import Cost
from manakit_core.cards.fields import CostText, Turn, X
from manakit_core.cards.played import PlayedFace
from manakit_core.cards.rules import Discount, Rules
from manakit_core.cards.ways import PaidWith, WayToCast


@dataclass(frozen=True)
class Spell:
    """Something to pay for. Its lower-case `tags` decide which restricted mana can be spent on it.

    It can be paid for if its own cost can, or that of any of its `other_ways` from the hand.
    """

    name: str
    cost: Cost
    tags: frozenset[str] = frozenset()
    type_line: str = field(default="", repr=False, compare=False)
    # These three are the card's rules of the same names.
    discounts: tuple[Discount, ...] = field(default=(), repr=False)
    paid_with: tuple[PaidWith, ...] = field(default=(), repr=False)
    mana_from: tuple[str, ...] | None = field(default=None, repr=False)
    # None for the printed cost.
    way: WayToCast | None = field(default=None, repr=False)
    other_ways: tuple["Spell", ...] = field(default=(), repr=False)
    # True if it is not taken as at hand, so that casting it takes its card from among those really drawn.
    must_draw: bool = field(default=False, repr=False)
    # What games leave out of casting it this way, in its deck. It is only for results to repeat.
    caveat: str | None = field(default=None, repr=False, compare=False)

    @property
    def ways_from_hand(self) -> tuple["Spell", ...]:
        """A spell for each way that counts as casting this one, with its own cost first."""
        if not self.other_ways:
            return (self,)
        others = (each for each in self.other_ways if not each.way or each.way.zone == "hand")
        return tuple(replace(each, other_ways=(), must_draw=self.must_draw) for each in (self, *others))

    @property
    def is_plain(self) -> bool:
        """Whether there is no more to paying for it than its cost."""
        return (
            not (self.discounts or self.paid_with or self.way or self.other_ways) and self.mana_from is None
        )

    @cached_property
    def rules(self) -> Rules:
        """All that paying for it asks about the game, in any of its ways from the hand."""
        ways = self.ways_from_hand
        return Rules.model_construct(
            discounts=tuple(dict.fromkeys(discount for each in ways for discount in each.discounts)),
            paid_with=tuple(dict.fromkeys(cards for each in ways for cards in each.paid_with)),
            mana_from=self.mana_from,
            ways=tuple(each.way for each in ways if each.way),
        )


def ways_to_cast(face: PlayedFace, x: int = 1, more_tags: frozenset[str] = frozenset()) -> list[Spell]:
    """A spell for the printed cost, if that can be paid, and one for each other way.

    Raises `ManakitError` for a cost that cannot be read.
    """
    printed, rules = face.face, face.rules or Rules.model_construct()
    plain = Spell(
        printed.name,
        Cost.parse(printed.mana_cost or "0", x),
        face.tags | more_tags,
        printed.type_line,
        rules.own_discounts,
        rules.paid_with,
        rules.mana_from,
    )
    spells = [plain] if printed.mana_cost and not any(way.required for way in rules.ways) else []
    for way in rules.ways:
        cost = Cost.parse(way.cost, x)
        if way.is_spell:
            tags = plain.tags - {word.lower() for word in way.loses}
            spells.append(replace(plain, cost=cost, tags=tags, way=way))
        else:
            spells.append(Spell(printed.name, cost, way=way))
    return spells


class SpellSettings(Model):
    """How one spell is really cast, where its printed cost misleads."""

    cost: CostText | None = None
    turn: Turn | None = None
    x: X | None = None
    # Whether the deck casts it at all. By default that is judged from the rest of the deck.
    cast: bool | None = None
