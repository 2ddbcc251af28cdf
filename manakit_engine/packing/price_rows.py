"""Turning mana costs, and all else that casting a spell asks for, into prices."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from manakit_core.cards.costs import COLOR_WORDS, Cost
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Discount
from manakit_core.cards.spells import Spell
from manakit_engine.packing.question import Question
from manakit_engine.packing.rows import Row
from manakit_engine.packing.tables import Tables, pips
from manakit_engine.packing.taps import mask_of
from manakit_engine.packing.variants import NO_OWNER
from manakit_engine.rules import layout
from manakit_engine.rules.layout import ALWAYS, FOR_ABILITIES, GENERIC, NOTHING

_COUNTED_IN = {"battlefield": layout.ON_BOARD, "hand": layout.IN_HAND, "graveyard": layout.IN_GRAVEYARD}


def name_tag(name: str) -> str:
    """The tag that packing gives to a card that the goal wants drawn."""
    return "named-" + re.sub(r"\W", "-", name.lower())


def source_tag(mana_from: Sequence[str]) -> str:
    """The tag of mana that was added, not tapped for, by a card that fits a spell's `mana_from`."""
    return "mana-from-" + re.sub(r"\W", "-", " ".join(mana_from).lower())


def add_goal_prices(tables: Tables) -> None:
    """The goal's spells take the first places, so their other ways come after them all."""
    spells = tables.question.goal.spells
    places = [_add_price(tables, spell.cost, spell) for spell in spells]
    for place, spell in zip(places, spells, strict=True):
        _add_other_ways(tables, place, spell)


def shared_price(tables: Tables, cost: Cost, spell: Spell | None) -> int:
    """The price of a spell, or with None, of an ability."""
    if (cost, spell) not in tables.price_places:
        place = tables.price_places[cost, spell] = _add_price(tables, cost, spell)
        if spell:
            _add_other_ways(tables, place, spell)
    return tables.price_places[cost, spell]


def _add_other_ways(tables: Tables, place: int, spell: Spell) -> None:
    for other in spell.ways_from_hand[1:]:
        before, place = place, _add_price(tables, other.cost, other)
        tables.prices[before][1]["otherwise"] = place


def _add_price(tables: Tables, cost: Cost, spell: Spell | None) -> int:
    shift, ways = 0 if spell else FOR_ABILITIES, cost.ways()
    rows = []
    for way in ways:
        owed = pips(way, shift)
        demands = tables.span("demands", _demands(owed, GENERIC << shift))
        rows.append((*tables.span("pips", owed), *demands, way.count("")))
    fields: dict[str, Any] = {"least_mana": len(ways[0]), "when": ALWAYS, "otherwise": NOTHING}
    fields["first_way"], fields["end_way"] = tables.span("ways", rows)
    if spell:
        fields |= _sources(tables, spell) | {"when": _condition(tables, spell)}
    if spell and not tables.question.lands_only:
        discounts = [*spell.discounts, *_eminence(tables.question, spell)]
        fields["first_discount"], fields["end_discount"] = tables.discounts(discounts, NO_OWNER)
    tables.prices.append((spell, fields))
    return len(tables.prices) - 1


def _eminence(question: Question, spell: Spell) -> Iterator[Discount]:
    """A commander's eminence holds all game, so it is as good as the other spells' own discount."""
    for rules in (face.rules for card in question.commanders for face in card.faces if face.rules):
        for discount in rules.discounts:
            fits = "changeling" in spell.tags or matches(discount.spells or (), spell.tags)
            if discount.eminence and fits and "commander" not in spell.tags:
                yield discount.model_copy(update={"spells": None})


def _sources(tables: Tables, spell: Spell) -> dict[str, Any]:
    """The fields that say what may pay besides mana, and whose mana may."""
    fields: dict[str, Any] = {"exiles": 0}
    helpers = []
    for cards in () if tables.question.lands_only else spell.paid_with:
        if cards.zone == "graveyard":
            fields["exiles"] |= tables.zone_tag("graveyard", cards.what, NO_OWNER)
            continue
        helpers.append((tables.tag("board", cards.what, NO_OWNER), GENERIC))
        for color in spell.cost.colors if cards.pays_colors else "":
            of_that_color = [f"{COLOR_WORDS[color]} {phrase}" for phrase in cards.what]
            helpers.append((tables.tag("board", of_that_color, NO_OWNER), mask_of(color) | GENERIC))
    fields["first_helper"], fields["end_helper"] = tables.span("helpers", helpers)
    if spell.mana_from is not None:
        fields["limits_mana"] = 1
    if spell.mana_from:
        fields["mana_from"] = tables.tag("board", (*spell.mana_from, source_tag(spell.mana_from)), NO_OWNER)
    return fields | {"changes_sources": any(fields.values())}


def _condition(tables: Tables, spell: Spell) -> int:
    """That its way's own condition holds, and that there are the cards that it takes."""
    condition = tables.condition(spell.way.when if spell.way else None, NO_OWNER)
    if spell.must_draw and spell.name in tables.question.names_to_draw:
        itself = tables.tag("cards", (name_tag(spell.name),), NO_OWNER)
        condition = tables.at_least(1, layout.IN_HAND, itself, condition)
    # One card cannot pay two costs, so those of a zone must also have enough cards between them.
    phrases: dict[str, tuple[str, ...]] = {}
    counts = Counter[str]()
    for cost in spell.way.give_up if spell.way else ():
        zone, what = cost.taken_from, cost.what or ()
        phrases[zone] = phrases.get(zone, ()) + what
        counts[zone] += cost.count
        for match, count in dict.fromkeys([(what, cost.count), (phrases[zone], counts[zone])]):
            is_among_them = zone == "hand" and spell.must_draw and matches(match, spell.tags)
            needs_untapped = match == what and (cost.untapped or cost.do == "tap")
            counted = layout.UNTAPPED_ON_BOARD if needs_untapped else _COUNTED_IN[zone]
            tag = tables.zone_tag(zone, match, NO_OWNER)
            condition = tables.at_least(count + is_among_them, counted, tag, condition)
    return condition


def _demands(owed: Sequence[int], generic: int) -> list[Row]:
    """Hall's condition: for each union of the pips' colours, how many pips only such mana can pay."""
    unions: set[int] = set()
    for pip in set(owed) - {generic}:
        unions |= {pip} | {pip | union for union in unions}
    colored = [(union, sum(pip | union == union for pip in owed)) for union in sorted(unions, key=_by_size)]
    return [(generic, len(owed)), *colored]


def _by_size(mask: int) -> tuple[int, int]:
    return mask.bit_count(), mask
