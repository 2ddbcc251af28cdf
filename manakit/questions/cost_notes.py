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
    if any(goal.counts == "spells" for goal in goals) and (names := "; ".join(_helping_commanders(deck))):
        yield f"this objective casts no commander, so what these do for mana is left out: {names}"
    spent = [
        way
        for goal in goals
        if goal.counts in ("mana", "worth")
        for spell in goal.spells
        for way in spell.ways_from_hand
    ]
    if names := _names(filter(_is_paid_otherwise, spent)):
        yield f"as mana spent, a discounted spell counts its mana value, and another way its own cost: {names}"
    if names := _names(way for way in spent if way.way and way.way.give_up and not way.way.required):
        yield f"whole games give up cards only for a spell that helps with mana, and otherwise pay in full: {names}"


def uncast_notes(deck: Deck) -> Iterator[str]:
    if names := "; ".join(dict.fromkeys(each.card for each in deck.spells()[0] if each.uncast)):
        yield f"taken as never cast, and left out of whole games (--cast NAME overrules that): {names}"


def is_unfed(spell: Spell, deck: Deck) -> bool:
    """Whether playing lands only takes away some of what pays for it."""
    return is_fed_by_spells(spell, (copies.card for copies in deck.main))


def _helping_commanders(deck: Deck) -> Iterator[str]:
    for card in deck.commanders:
        if any(face.rules and face.rules.acts_in_play for face in card.faces):
            yield card.name


def _caveats(ways: Sequence[Spell]) -> Iterator[str]:
    # Under each caveat, a spell goes by the first of its ways that has it.
    labels: dict[str, dict[str, str]] = {}
    for way in ways:
        if way.caveat:
            label = f"{way.name} ({way.way.name})" if way.way else way.name
            labels.setdefault(way.caveat, {}).setdefault(way.name, label)
    if len(labels) <= _MOST_IN_FULL or len({name for named in labels.values() for name in named}) == 1:
        yield from (f"{'; '.join(named.values())}: {caveat}" for caveat, named in labels.items())
    else:
        names = "; ".join(dict.fromkeys(label for named in labels.values() for label in named.values()))
        yield f"the cost of these is not modelled in full, as their rows of `manakit analyze` say: {names}"


def _is_paid_otherwise(way: Spell) -> bool:
    """Whether a game can cast it for other mana than its mana value."""
    other = way.way
    return bool(
        way.discounts
        or way.paid_with
        or (other and other.is_playable and not (other.required or other.give_up))
    )


def _names(spells: Iterable[Spell]) -> str:
    return "; ".join(dict.fromkeys(spell.name or str(spell.cost) for spell in spells))
