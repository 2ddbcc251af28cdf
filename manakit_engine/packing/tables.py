"""Writing conditions, prices, abilities and effects into a `Packed` record, each distinct one once."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import Cost
from manakit_core.cards.quantities import Condition
from manakit_core.cards.rule_values import MOST_MANA
from manakit_core.cards.spells import Spell
from manakit_engine.packing.variants import Tap, Variant, mask_of
from manakit_engine.rules import layout
from manakit_engine.rules.layout import ALWAYS, FOR_ABILITIES, GENERIC, NEVER, Packed

# Tags are the bits of one integer.
_MAX_TAGS = 62
_COUNTS = {
    "turn": layout.TURN,
    "counters": layout.OWN_COUNTERS,
    "entered_this_turn": layout.ENTERED_THIS_TURN,
    "land_played": layout.LAND_PLAYED,
}
_SACRIFICE = {"never": layout.KEEPS, "always": layout.SACRIFICES, "when_empty": layout.SACRIFICES_WHEN_EMPTY}

Row = tuple[Any, ...]


def row(record: type[Any], **values: Any) -> Row:
    """A record's fields in order, with 0 for those not given."""
    return tuple([values.get(name, 0) for name in record.dtype.names])


def too_complex(what: str) -> ManakitError:
    return ManakitError(f"this deck has more {what} than the engine holds; see docs/limits.md")


@dataclass
class Tables:
    """The rows so far. `facts` holds the counts that stay the same all game."""

    facts: dict[str, int]
    rows: dict[str, list[Any]] = field(default_factory=dict)
    # The bit of each match, in each place where cards are matched: "board", "cards" or "spell".
    tags: dict[str, dict[tuple[str, ...], int]] = field(default_factory=dict)
    _known: dict[Hashable, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rows["tests"] = [row(layout.Test)] * 2  # The places of NEVER and ALWAYS.

    def write(self, packed: Packed, tags_of: Callable[[Spell | None], int]) -> None:
        prices = [(tags_of(spell), *rest) for spell, *rest in self.rows.get("prices", ())]
        for name, rows in (self.rows | {"prices": prices}).items():
            table = packed[name]  # type: ignore[index]
            if len(rows) > len(table):
                raise too_complex(f"distinct {name}")
            if rows:
                table[: len(rows)] = rows

    def span(self, table: str, rows: Sequence[Any]) -> tuple[int, int]:
        """Where these rows stand together in a table, adding them if they do not yet."""
        if not rows:
            return 0, 0
        key, existing = (table, *rows), self.rows.setdefault(table, [])
        if key not in self._known:
            self._known[key] = len(existing)
            existing += rows
        return self._known[key], self._known[key] + len(rows)

    def tag(self, place: str, match: Sequence[str] | None, owner: Variant) -> int:
        if not match:
            return 0
        bits = self.tags.setdefault(place, {})
        bit = bits.setdefault(owner.fill(match), 1 << len(bits))
        if len(bits) > _MAX_TAGS:
            raise too_complex("different card types in its rules")
        return bit

    def condition(
        self, rule: Condition | None, owner: Variant, then: int = ALWAYS, otherwise: int = NEVER
    ) -> int:
        """Chain a condition's tests so that they lead to `then` if it holds, and to `otherwise` if not."""
        if rule is None:
            return then
        if rule.all_of:
            return reduce(lambda rest, part: self.condition(part, owner, rest, otherwise), rule.all_of, then)
        if rule.any_of:
            return reduce(lambda rest, part: self.condition(part, owner, then, rest), rule.any_of, otherwise)
        if rule.none_of:
            return reduce(lambda rest, part: self.condition(part, owner, otherwise, rest), rule.none_of, then)
        least, most = rule.bounds
        most = 1 << 30 if most is None else most
        if rule.fact in self.facts:
            return then if least <= self.facts[rule.fact] <= most else otherwise
        if rule.fact:
            count, tag = _COUNTS[rule.fact], 0
        elif rule.control:
            count = layout.OTHERS_ON_BOARD if rule.other else layout.ON_BOARD
            tag = self.tag("board", rule.control, owner)
        elif rule.in_hand:
            count, tag = layout.IN_HAND, self.tag("cards", rule.in_hand, owner)
        else:
            raise ManakitError(f"{owner.name} has a condition that the engine does not know: {rule}")
        return self.span("tests", [(count, tag, least, most, then, otherwise)])[0]

    def abilities(self, taps: Sequence[Tap], owner: Variant) -> tuple[int, int]:
        rows = []
        for nth, tap in enumerate(sorted(taps, key=lambda tap: (tap.rule.life, len(tap.made), tap.made))):
            rule = tap.rule
            owed = pips(Cost.parse(rule.cost).ways()[0], FOR_ABILITIES) if rule.cost else ()
            values = row(
                layout.Ability,
                simple=tap.is_simple,
                when=self.condition(rule.when, owner),
                only_for=self.tag("spell", rule.only_for, owner),
                for_each=self.tag("board", rule.for_each, owner),
                others=rule.other,
                like=self.tag("board", rule.could_be_made_by, owner),
                life=rule.life,
                counters=rule.counters,
                sacrifice=_SACRIFICE[rule.sacrifice],
                rests=rule.skips_untap,
                primed=1 << layout.PRIMED_AT + nth % 20 if can_fade(rule.when) else 0,
                n_made=len(tap.made),
                made=_padded(tap.made),
                n_owed=len(owed),
                owed=_padded(owed),
            )
            rows.append(values)
        return self.span("abilities", rows)

    def price(self, cost: Cost, spell: Spell | None) -> int:
        """The price of a spell, or with None, of an ability."""
        shift, ways = 0 if spell else FOR_ABILITIES, cost.ways()
        rows = []
        for way in ways:
            owed = pips(way, shift)
            rows.append((*self.span("pips", owed), *self.span("demands", _demands(owed, GENERIC << shift))))
        # The spell stands in for its tags until every match is known.
        self.rows.setdefault("prices", []).append((spell, len(ways[0]), *self.span("ways", rows)))
        return len(self.rows["prices"]) - 1

    def shared_price(self, cost: Cost, spell: Spell | None) -> int:
        key = ("price", cost, spell)
        if key not in self._known:
            self._known[key] = self.price(cost, spell)
        return self._known[key]


def pips(way: Sequence[str], shift: int) -> tuple[int, ...]:
    """What each pip accepts, with the pickiest last: the search pays from the end."""
    masks = [(mask_of(pip) or GENERIC) << shift for pip in way]
    return tuple(sorted(masks, key=lambda mask: (mask != GENERIC << shift, -mask.bit_count(), mask)))


def _demands(owed: Sequence[int], generic: int) -> list[Row]:
    """Hall's condition: for each union of the pips' colours, how many pips only such mana can pay."""
    unions: set[int] = set()
    for pip in set(owed) - {generic}:
        unions |= {pip} | {pip | union for union in unions}
    colored = [(union, sum(pip | union == union for pip in owed)) for union in sorted(unions, key=_by_size)]
    return [(generic, len(owed)), *colored]


def _by_size(mask: int) -> tuple[int, int]:
    return mask.bit_count(), mask


def _padded(values: Sequence[int]) -> tuple[int, ...]:
    return (*values, *[0] * (MOST_MANA - len(values)))


def can_fade(rule: Condition | None) -> bool:
    """Whether a land drop could turn this condition off."""
    if rule is None:
        return False
    if rule.none_of or rule.in_hand or rule.at_most is not None:
        return True
    return any(map(can_fade, rule.all_of or rule.any_of or ()))
