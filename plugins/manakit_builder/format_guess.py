"""Telling the format of a list that may lack its lands."""

from dataclasses import replace

from manakit import Deck, Toolkit
from manakit_builder.land_room import FEW_LANDS

# The reasons for a deck's format that mean that the player stated it.
_STATED = ("as asked", "the file says so")


def with_guessed_format(kit: Toolkit, deck: Deck) -> Deck:
    """A list's size tells its format only if the lands are in it. Otherwise its spells must tell."""
    counts = [copies.count for copies in deck.main if not copies.card.faces[0].face.is_land]
    lacks_lands = deck.size - sum(counts) < FEW_LANDS * deck.size
    name = deck.format.name
    if lacks_lands and deck.format_reason not in _STATED:
        name, reason = _format_of_spells(deck, counts)
        deck = replace(deck, format_reason=reason)
    deck = kit.edit(deck, format=name)
    if lacks_lands and deck.format.has_commander and not deck.commanders:
        return _with_commanders_from_sideboard(kit, deck)
    return deck


def _format_of_spells(deck: Deck, counts: list[int]) -> tuple[str, str]:
    """The format and the reason for it. `counts` has the copies of each spell."""
    spells = sum(counts)
    if deck.commanders:
        # Only this one was told from the list's size, which says nothing while the lands are missing.
        return "commander" if deck.format.name == "standardbrawl" else deck.format.name, deck.format_reason
    if len(counts) >= 45 and counts.count(1) >= 0.9 * len(counts):
        return "commander", f"{spells} spells, one of each"
    if 18 <= spells <= 27 and (len(counts) >= spells / 2 or max(counts) > 4):
        return "limited", f"{spells} spells"
    return "constructed", f"{spells} spells"


def _with_commanders_from_sideboard(kit: Toolkit, deck: Deck) -> Deck:
    """One or two legends that stand apart from the list are its commanders."""
    apart = [copies.card for copies in deck.sideboard for _ in range(copies.count)]
    are_legends = all(card.faces[0].matches(("legendary non-land",)) for card in apart)
    if not (1 <= len(apart) <= 2 and are_legends):
        return deck
    # These warnings describe the deck without its commanders. Editing adds any that still hold.
    stale = ("no commander is marked", "the deck has")
    warnings = [warning for warning in deck.warnings if not warning.startswith(stale)]
    names = "; ".join(card.name for card in apart)
    warnings.append(f"standing apart from the list, so taken as its commander: {names}")
    return kit.edit(replace(deck, commanders=tuple(apart), sideboard=(), warnings=tuple(warnings)))
