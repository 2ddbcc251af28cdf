"""What a deck's spells really ask of its lands, for the quick models. Games play the full rules."""

from manakit import Cost, Deck, DeckSpell, Spell

# Discounts and other cards are taken to leave this much generic mana to pay.
_GENERIC_LEFT = 1


def cast_spells(deck: Deck) -> list[DeckSpell]:
    """Those that the deck casts. The rest get no lands."""
    return [each for each in deck.spells()[0] if not each.uncast]


def costs_for_lands(spell: Spell) -> list[Cost]:
    """Its own cost, and then that of its cheapest way, if that is cheaper and asks for mana alone.

    There are none if lands may not pay for it.
    """
    if spell.mana_from == ():
        return []
    cheaper = [
        each.cost
        for each in spell.ways_from_hand
        if each.way and each.way.is_playable and not (each.way.give_up or each.way.when)
        if 0 < each.cost.mana_value < spell.cost.mana_value
    ]
    return [spell.cost, *sorted(cheaper, key=lambda cost: cost.mana_value)[:1]]


def mana_paid(spell: Spell, cost: Cost) -> int:
    """About how much mana one of its costs takes."""
    pips = cost.ways()[0]
    if spell.discounts or spell.paid_with:
        return len(pips) - max(pips.count("") - _GENERIC_LEFT, 0)
    return len(pips)
