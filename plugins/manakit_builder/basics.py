"""Basic lands for a deck's spells, shared out by their coloured symbols."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from manakit import BASIC_LAND_TYPES, Deck, Toolkit
from manakit_builder.library_layout import Library, laid_out
from manakit_builder.real_costs import cast_spells


def shared_out(deck: Deck, colors: Collection[str], count: int) -> Counter[str]:
    """How many of so many lands go to each of these colours."""
    pips = Counter(
        color for each in cast_spells(deck) for pip in each.spell.cost.ways()[0] * each.count for color in pip
    )
    added = Counter[str]()
    for _ in range(count if colors else 0):
        added[max(colors, key=lambda color: pips[color] / (added[color] + 0.5))] += 1
    return added


def basics_for(kit: Toolkit, deck: Deck, count: int) -> Library:
    names = {color: name for name, color in BASIC_LAND_TYPES.items()} | {"C": "Wastes"}
    wanted = ", ".join(
        f"+{copies} {names[color]}" for color, copies in shared_out(deck, names, count).items()
    )
    return laid_out(kit.edit(replace(deck, main=()), wanted).main)
