"""What a list that may lack its lands is for: its format, its colours and how many lands it has room for."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from manakit import Deck, Goal, ManakitError, Spell, Toolkit
from manakit_builder import traits
from manakit_builder.options import BuildOptions

_STATED = ("as asked", "the file says so")
# Below this share of lands, a list is taken to be waiting for them.
_FEW = 0.2
# The shares of lands to try when the spells alone fill the deck, and the share that is too many.
_USUAL, _MANY = (0.35, 0.43), 0.55


def with_format(kit: Toolkit, deck: Deck) -> Deck:
    """A list's size tells its format only if the lands are in it. Otherwise its spells must tell."""
    counts = [copies.count for copies in deck.main if not copies.card.faces[0].face.is_land]
    spells = sum(counts)
    waiting = deck.size - spells < _FEW * deck.size
    name, singles = deck.format.name, counts.count(1) >= 0.9 * len(counts)
    if deck.format_reason not in _STATED and waiting:
        if deck.commanders:
            name, reason = "commander", deck.format_reason
        elif len(counts) >= 45 and singles:
            name, reason = "commander", f"{spells} spells, one of each"
        elif 18 <= spells <= 27 and (len(counts) >= spells / 2 or max(counts) > 4):
            name, reason = "limited", f"{spells} spells"
        else:
            name, reason = "constructed", f"{spells} spells"
        deck = replace(deck, format_reason=reason)
    deck = kit.edit(deck, format=name)
    apart = [copies.card for copies in deck.sideboard for _ in range(copies.count)]
    legends = all(card.faces[0].matches(("legendary non-land",)) for card in apart)
    if waiting and deck.format.has_commander and not deck.commanders and 1 <= len(apart) <= 2 and legends:
        stale = [note for note in deck.warnings if not note.startswith("no commander is marked")]
        note = f"standing apart from the list, so taken as its commander: {'; '.join(c.name for c in apart)}"
        # Editing takes out the warnings that the deck as it stands would give, so they go first.
        deck = replace(
            deck, warnings=(*(each for each in stale if not each.startswith("the deck has")), note)
        )
        deck = kit.edit(replace(deck, commanders=tuple(apart), sideboard=()))
    return deck


def land_range(deck: Deck, options: BuildOptions) -> tuple[int, int, list[str]]:
    """The fewest and most lands that make a legal deck, and what the player should know of that."""
    rules, lands = deck.format, sum(copies.count for copies in deck.lands)
    if options.swaps:
        if options.lands:
            raise ManakitError("--swaps trades one land for another, so it does not go with --lands")
        if not lands:
            raise ManakitError(
                "--swaps changes a manabase, and this list has no lands; leave it out to build one"
            )
        return lands, lands, []
    others = deck.size - lands + len(deck.commanders)
    size, fixed = _least_size(deck), rules.has_commander or rules.copies == 1
    if rules.has_commander and not deck.commanders and size - 2 <= deck.size < size and lands:
        size = deck.size  # A whole list that leaves its commanders out.
    room = size - others
    fits = f"{others} other cards leave room for {max(room, 0)} lands in a {rules.name} deck of {size}"
    if fixed and room <= 0:
        raise ManakitError(f"{fits}; cut some spells")
    if options.lands:
        low, high = options.lands
        if not 0 < low <= high:
            raise ManakitError(f"--lands: {low} to {high} is not a range of one land or more")
        if high < room or (fixed and low > room):
            raise ManakitError(f"--lands: {fits}, and build neither adds nor cuts spells")
        most = room if fixed else high
        return max(low, room), most, [f"--lands is narrowed, as {fits}"] * (low < room or most < high)
    if not fixed and lands and lands >= room:
        return lands, lands, []
    if not fixed and room < _FEW * size:
        low, high = (ceil(others * share / (1 - share)) for share in _USUAL)
        return low, high, [f"{fits}, so {low} to {high} were tried and the deck is larger; see --lands"]
    odd = "many" if room > _MANY * size else "few" if room < (_FEW + 0.05 * fixed) * size else None
    hint = "; build adds no spells, so give each its count" * (odd == "many")
    return room, room, [f"{fits}, which is very {odd}{hint}"] if odd and room != lands else []


def needed_symbols(deck: Deck, goal: Goal) -> tuple[set[str], list[str]]:
    """The mana symbols to find lands for, and the spells whose other symbols are left out, as they come free."""

    def symbols_of(spells: Iterable[Spell]) -> set[str]:
        """A hybrid symbol adds its colours only if no other symbol needs one of them."""
        pips = {pip for spell in spells for way in spell.cost.ways() for pip in way}
        plain = {pip for pip in pips if len(pip) == 1}
        return plain.union(*(pip for pip in pips if plain.isdisjoint(pip)))

    free = {each.card.name for each in deck.main if traits.comes_free(each.card)}
    spells = deck.spells()[0]
    wanted = symbols_of(each.spell for each in spells)
    asked = goal.spells if goal.drawn == "ignored" else ()
    paid, faces = [each for each in spells if each.card not in free], Counter(each.card for each in spells)
    symbols = symbols_of([*asked, *(each.spell for each in paid if faces[each.card] == 1)])
    # An adventure or a split card that has one half in the deck's colours may be there for that half.
    served = {each.card for each in paid if symbols_of([each.spell]) <= symbols}
    symbols |= symbols_of(each.spell for each in paid if faces[each.card] > 1 and each.card not in served)
    symbols = symbols or wanted
    symbols |= {color for each in deck.lands for color in traits.shown_colors(each.card)} & wanted
    uncast = [each for each in spells if each.card in free]
    return symbols, [each.card for each in uncast if symbols_of([each.spell]) & wanted - symbols]


def _least_size(deck: Deck) -> int:
    text = deck.companion and deck.companion.faces[0].face.oracle_text
    return deck.format.deck_size + (20 if re.search("at least twenty cards more", text or "") else 0)
