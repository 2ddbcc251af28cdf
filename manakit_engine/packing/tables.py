"""Writing conditions, discounts and abilities into a `Packed` record, each distinct one once."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from manakit_core.base.errors import ManakitError
from manakit_core.cards.costs import Cost
from manakit_core.cards.quantities import Condition, Quantity
from manakit_core.cards.rule_kind import RuleKind
from manakit_core.cards.rule_values import FOR_AN_ABILITY, MOST_MANA, CardZone
from manakit_core.cards.rules import Discount
from manakit_core.cards.spells import Spell
from manakit_engine.packing.plugin_rules import PluginRules
from manakit_engine.packing.question import Question
from manakit_engine.packing.rows import row, too_complex
from manakit_engine.packing.taps import Tap, mask_of
from manakit_engine.packing.variants import Variant
from manakit_engine.rules import layout
from manakit_engine.rules.layout import ALWAYS, FOR_ABILITIES, GENERIC, NEVER, Packed

# Tags are the bits of one integer.
_MAX_TAGS = 62
_NO_BOUND = 1 << 30
_COUNTS = {
    "turn": layout.TURN,
    "counters": layout.OWN_COUNTERS,
    "entered_this_turn": layout.ENTERED_THIS_TURN,
    "tapped": layout.IS_TAPPED,
    "land_played": layout.LAND_PLAYED,
}
_SACRIFICE = {"never": layout.KEEPS, "always": layout.SACRIFICES, "when_empty": layout.SACRIFICES_WHEN_EMPTY}


@dataclass
class Tables:
    """The rows so far."""

    question: Question
    rows: dict[str, list[Any]] = field(default_factory=dict)
    # The bit of each match, in each place where cards are matched: "board", "cards" or "spell".
    tags: dict[str, dict[tuple[str, ...], int]] = field(default_factory=dict)
    # Those of the bits of "cards" that are looked for in the graveyard.
    graveyard_tags: int = 0
    plugin_rules: PluginRules = field(default_factory=PluginRules)
    # Each price's spell, which stands in for its tags until every match is known, and its other fields.
    prices: list[tuple[Spell | None, dict[str, Any]]] = field(default_factory=list)
    price_places: dict[tuple[Cost, Spell | None], int] = field(default_factory=dict)
    _known: dict[Hashable, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.rows["tests"] = [row(layout.Test)] * 2  # The places of NEVER and ALWAYS.

    def write(self, packed: Packed, tags_of: Callable[[Spell | None], int]) -> None:
        packed.has_discounts = bool(self.rows.get("discounts")) or self._any_price_has("changes_sources")
        packed.limits_mana = self._any_price_has("limits_mana")
        packed.helping = self._helping() if self.rows.get("helpers") else layout.NOTHING
        prices = [row(layout.Price, tags=tags_of(spell), **fields) for spell, fields in self.prices]
        for name, rows in (self.rows | {"prices": prices, "plugin_rules": self.plugin_rules.rows}).items():
            table = packed[name]  # type: ignore[index]
            if len(rows) > len(table):
                raise too_complex(f"distinct {name}")
            if rows:
                table[: len(rows)] = rows

    def _any_price_has(self, name: str) -> bool:
        return any(fields.get(name) for _, fields in self.prices)

    def _helping(self) -> int:
        """Being tapped to help is like a mana ability of any colour, whose mana is only for the one spell."""
        made, owed = _padded((layout.ANY_COLOR,)), _padded(())
        ability = row(layout.Ability, simple=1, when=ALWAYS, only_for=-1, n_made=1, made=made, owed=owed)
        return self.span("abilities", [ability])[0]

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
        most = _NO_BOUND if most is None else most
        if rule.fact == "opponent_colors":
            return self._opponents_have_colors(least <= 1 <= most, least == 0, then, otherwise)
        count, tag = self._subject(rule, owner)
        if count == layout.CONSTANT:
            return then if least <= tag <= most else otherwise
        return self.span("tests", [(count, tag, least, most, then, otherwise)])[0]

    def at_least(self, least: int, count: int, tag: int, then: int) -> int:
        """A condition that there are so many cards, as a test's `count` and `tag` say, and that `then` holds."""
        return self.span("tests", [(count, tag, least, _NO_BOUND, then, NEVER)])[0]

    def _opponents_have_colors(self, if_so: bool, if_not: bool, then: int, otherwise: int) -> int:
        """`if_so` and `if_not` say whether the condition holds when they have, and when they have not."""
        ends = (then if if_so else otherwise), (then if if_not else otherwise)
        lands = self.question.opponent_colors_from
        if lands is None:
            return ends[1]
        return self.span("tests", [(layout.OPPONENT_LANDS, 1, lands, _NO_BOUND, *ends)])[0]

    def quantity(self, rule: Quantity | None, owner: Variant) -> int:
        """The place of a test that counts it, or 0 for none."""
        if rule is None:
            return 0
        return self.span("tests", [(*self._subject(rule, owner), 0, 0, NEVER, NEVER)])[0]

    def _subject(self, rule: Quantity, owner: Variant) -> tuple[int, int]:
        """The `count` and `tag` of a test."""
        if rule.control:
            return layout.OTHERS_ON_BOARD if rule.other else layout.ON_BOARD, self.tag(
                "board", rule.control, owner
            )
        if rule.in_hand:
            return layout.IN_HAND, self.tag("cards", rule.in_hand, owner)
        if rule.in_graveyard:
            return layout.IN_GRAVEYARD, self.zone_tag("graveyard", rule.in_graveyard, owner)
        if rule.count:
            return layout.COUNTED_BY_PLUGIN, self.plugin_rule(rule.count, owner)
        question = self.question
        facts = {
            "opponents": (layout.CONSTANT, question.opponents),
            "on_the_play": (layout.CONSTANT, int(question.on_the_play)),
            "opponent_lands": (layout.OPPONENT_LANDS, 1),
            "all_opponent_lands": (layout.OPPONENT_LANDS, question.opponents),
            **{fact: (count, 0) for fact, count in _COUNTS.items()},
        }
        if rule.fact not in facts:
            raise ManakitError(f"{owner.name} has a quantity that the engine cannot count: {rule.fact}")
        return facts[rule.fact]

    def zone_tag(self, zone: CardZone, match: Sequence[str] | None, owner: Variant) -> int:
        """The bit of a match on the cards in a zone."""
        bit = self.tag("board" if zone == "battlefield" else "cards", match, owner)
        if zone == "graveyard":
            self.graveyard_tags |= bit
        return bit

    def plugin_rule(self, kind: RuleKind, owner: Variant) -> int:
        return self.plugin_rules.place_of(kind, lambda phrase: self.zone_tag(kind.zone, (phrase,), owner))

    def discounts(self, rules: Sequence[Discount], owner: Variant) -> tuple[int, int]:
        rows = [
            (
                self.condition(each.when, owner),
                self.tag("spell", each.spells, owner),
                each.amount,
                self.quantity(each.times, owner),
            )
            for each in rules
        ]
        return self.span("discounts", rows)

    def abilities(self, taps: Sequence[Tap], owner: Variant) -> tuple[int, int]:
        rows = []
        # Abilities with one condition share its bit.
        fading = list(dict.fromkeys(tap.rule.when for tap in taps if can_fade(tap.rule.when)))
        if len(fading) > layout.PRIMED.bit_count():
            raise too_complex("conditions on one card's mana")
        for tap in sorted(taps, key=lambda tap: (tap.rule.life, len(tap.made), tap.made)):
            rule = tap.rule
            owed = pips(Cost.parse(rule.cost).ways()[0], FOR_ABILITIES) if rule.cost else ()
            values = row(
                layout.Ability,
                simple=tap.is_simple,
                when=self.condition(rule.when, owner),
                only_for=self.tag("spell", rule.only_for, owner),
                for_abilities=FOR_AN_ABILITY in (rule.only_for or ()),
                for_each=self.quantity(rule.quantity, owner),
                others=rule.other,
                like=self.tag("board", rule.could_be_made_by, owner),
                life=rule.life,
                counters=rule.counters,
                sacrifice=_SACRIFICE[rule.sacrifice],
                rests=rule.skips_untap,
                primed=1 << layout.PRIMED_AT + fading.index(rule.when) if rule.when in fading else 0,
                n_made=len(tap.made),
                made=_padded(tap.made),
                n_owed=len(owed),
                owed=_padded(owed),
            )
            rows.append(values)
        return self.span("abilities", rows)


def pips(way: Sequence[str], shift: int) -> tuple[int, ...]:
    """What each pip accepts, with the pickiest last: the search pays from the end."""
    masks = [(mask_of(pip) or GENERIC) << shift for pip in way]
    return tuple(sorted(masks, key=lambda mask: (mask != GENERIC << shift, -mask.bit_count(), mask)))


def _padded(values: Sequence[int]) -> tuple[int, ...]:
    return (*values, *[0] * (MOST_MANA - len(values)))


def can_fade(rule: Condition | None) -> bool:
    """Whether a land drop could turn this condition off."""
    if rule is None:
        return False
    if rule.none_of or rule.in_hand or rule.count or rule.at_most is not None:
        return True
    return any(map(can_fade, rule.all_of or rule.any_of or ()))
