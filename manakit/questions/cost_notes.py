"""What a result must say of how its spells are paid for."""

from collections.abc import Iterable, Iterator, Sequence

from manakit_core.cards.caveats import is_fed_by_spells
from manakit_core.cards.deck import Deck
from manakit_core.cards.spells import Spell
from manakit_core.plugins.playing import Goal

UNFED = "with lands only, no spells are cast to help pay"
# With more caveats than this, one line names their spells, and the rows of an analysis give the reasons.
_MOST_IN_FULL = 2


def cost_notes(deck: Deck, goals: Sequence[Goal], lands_only: bool) -> Iterator[str]:
    ways = [way for goal in goals for spell in goal.spells for way in spell.ways_from_hand]
    if names := _names(way for way in ways if way.cost.phyrexian):
        yield f"Phyrexian mana is taken as paid with life: {names}"
    yield from _caveats(ways)
    if lands_only and (names := _names(way for way in ways if is_unfed(way, deck))):
        yield f"{UNFED} for: {names}"
    spent = [
        way
        for goal in goals
        if goal.counts == "mana"
        for spell in goal.spells
        for way in spell.ways_from_hand
    ]
    yield from _mana_counted(spent)


def uncast_notes(deck: Deck) -> Iterator[str]:
    if names := "; ".join(dict.fromkeys(each.card for each in deck.spells()[0] if each.uncast)):
        yield f"taken as never cast, and left out of whole games (--cast NAME overrules that): {names}"


def is_unfed(spell: Spell, deck: Deck) -> bool:
    """Whether playing lands only takes away some of what pays for it."""
    return is_fed_by_spells(spell, (copies.card for copies in deck.main))


def _caveats(ways: Sequence[Spell]) -> Iterator[str]:
    first: dict[tuple[str, str], str] = {}
    for way in ways:
        if way.caveat:
            first.setdefault((way.name, way.caveat), f"{way.name} ({way.way.name})" if way.way else way.name)
    if len(first) <= _MOST_IN_FULL or len({name for name, _ in first}) == 1:
        yield from (f"{label}: {caveat}" for (_, caveat), label in first.items())
    else:
        labels = "; ".join(dict.fromkeys(first.values()))
        yield f"the cost of these is not modelled in full, as their rows of `manakit analyze` say: {labels}"


def _mana_counted(ways: Sequence[Spell]) -> Iterator[str]:
    if names := _names(way for way in ways if way.discounts or way.paid_with):
        yield f"these count as their mana value, however little mana they take: {names}"
    if names := _names(way for way in ways if way.way and way.way.is_playable and not way.way.required):
        yield f"when cast another way, these count as the mana of that way: {names}"


def _names(spells: Iterable[Spell]) -> str:
    return "; ".join(dict.fromkeys(spell.name or str(spell.cost) for spell in spells))
