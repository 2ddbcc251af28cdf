"""Libraries that have more or fewer lands than a deck, and are otherwise as like it as can be."""

from collections.abc import Sequence
from itertools import cycle, islice

from manakit import PlayedCard, is_lasting_ramp
from manakit_builder.karsten import mana_value
from manakit_builder.library_layout import Library

# Steps of this much around a circle spread any run of them evenly.
_GOLDEN = (5**0.5 - 1) / 2


def in_proportion(cards: Sequence[PlayedCard], count: int, shift: float) -> Library:
    """So many cards, in the proportions of these. One more or one fewer changes only the last.

    No whole number of cards keeps the proportions. Shifts that are spread from 0 to 1 round them in different ways,
    so that on average the card that is added or cut is the average card.
    """
    ordered = sorted(
        cards, key=lambda card: (mana_value(card), card.card.identity, is_lasting_ramp(card), card.name)
    )
    places = sorted(range(len(ordered)), key=lambda place: (shift + place * _GOLDEN) % 1)
    return tuple(islice(cycle(ordered[place] for place in places), count))


def with_lands(spells: Library, lands: Sequence[PlayedCard], count: int, shift: float) -> Library:
    """Libraries one land apart differ in one place, and so in few games."""
    return (*spells, *reversed(in_proportion(lands, count, shift)))
