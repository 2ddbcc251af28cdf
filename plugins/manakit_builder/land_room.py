"""How many lands a list has room for."""

import re
from math import ceil

from manakit import Deck, ManakitError
from manakit_builder.options import BuildOptions

# Below this share of lands, a list is taken to be waiting for them.
FEW_LANDS = 0.2
# A deck of fixed size is warned about when it has room for less than this share of lands.
_FEW_LANDS_IN_FIXED_SIZE = 0.25
# Any deck is warned about when it has room for more than this share of lands.
_MANY_LANDS = 0.55
# The lowest and highest share of lands to try when the spells alone fill the deck.
_USUAL_SHARES = (0.35, 0.43)


def land_range(deck: Deck, options: BuildOptions) -> tuple[int, int, list[str]]:
    """The fewest and most lands that make a legal deck, and what the player should know of that."""
    rules = deck.format
    lands = sum(copies.count for copies in deck.lands)
    if options.swaps:
        if options.lands:
            raise ManakitError("--swaps trades one land for another, so it does not go with --lands")
        if not lands:
            raise ManakitError(
                "--swaps changes a manabase, and this list has no lands; leave it out to build one"
            )
        return lands, lands, []
    others = deck.size - lands + len(deck.commanders)
    size = least_size(deck)
    is_size_fixed = rules.has_commander or rules.copies == 1
    if rules.has_commander and not deck.commanders and size - 2 <= deck.size < size and lands:
        size = deck.size  # A whole list that leaves its commanders out.
    room = size - others
    fits = f"{others} other cards leave room for {max(room, 0)} lands in a {rules.name} deck of {size}"
    if is_size_fixed and room <= 0:
        raise ManakitError(f"{fits}; cut some spells")
    if options.lands:
        low, high = options.lands
        if not 0 < low <= high:
            raise ManakitError(f"--lands: {low} to {high} is not a range of one land or more")
        if high < room or (is_size_fixed and low > room):
            raise ManakitError(f"--lands: {fits}, and build neither adds nor cuts spells")
        most = room if is_size_fixed else high
        if low < room or most < high:
            return max(low, room), most, [f"--lands is narrowed, as {fits}"]
        return low, high, []
    if not is_size_fixed and lands and lands >= room:
        return lands, lands, []
    if not is_size_fixed and room < FEW_LANDS * size:
        low, high = (ceil(others * share / (1 - share)) for share in _USUAL_SHARES)
        return low, high, [f"{fits}, so {low} to {high} were tried and the deck is larger; see --lands"]
    if room == lands:
        return room, room, []
    if room > _MANY_LANDS * size:
        return room, room, [f"{fits}, which is very many; build adds no spells, so give each its count"]
    if is_size_fixed and room < _FEW_LANDS_IN_FIXED_SIZE * size:
        return room, room, [f"{fits}, which is very few"]
    return room, room, []


def least_size(deck: Deck) -> int:
    """The format's deck size, or more if the companion asks for that."""
    text = deck.companion and deck.companion.faces[0].face.oracle_text
    if re.search("at least twenty cards more", text or ""):
        return deck.format.deck_size + 20
    return deck.format.deck_size
