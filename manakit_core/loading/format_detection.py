"""Telling which game format a list is for."""

from collections.abc import Sequence

from manakit_core.cards.command_zone import is_signature_spell
from manakit_core.cards.deck import Copies
from manakit_core.cards.decklist import Decklist
from manakit_core.cards.formats import (
    BRAWL,
    COMMANDER,
    CONSTRUCTED,
    LIMITED,
    OATHBREAKER,
    STANDARD_BRAWL,
    Format,
    known_format,
    most_copies,
)
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.printed import Card, oldest_origin


def detect_format(
    decklist: Decklist, main: Sequence[Copies], commanders: Sequence[PlayedCard]
) -> tuple[Format, str]:
    """The format that the list is plainly for, and the reason."""
    size = sum(copies.count for copies in main) + len(commanders)
    if stated := known_format(decklist.format or ""):
        # Players, and some sites, call both sizes of the format Brawl.
        is_small_brawl = stated == BRAWL and size == STANDARD_BRAWL.deck_size
        return STANDARD_BRAWL if is_small_brawl else stated, "the file says so"
    if any(is_signature_spell(card.card) for card in commanders):
        return OATHBREAKER, "the list has a signature spell"
    if commanders and size == STANDARD_BRAWL.deck_size:
        return STANDARD_BRAWL, "the list has a commander"
    if commanders and decklist.client == "arena":
        return _brawl_or_commander([*commanders, *(copies.card for copies in main)])
    if commanders:
        return COMMANDER, "the list has a commander"
    if COMMANDER.deck_size - 2 <= size <= COMMANDER.deck_size + 1 and all(map(_is_singleton, main)):
        return COMMANDER, f"{size} cards, one of each"
    if LIMITED.deck_size <= size < 50:
        return LIMITED, f"{size} cards"
    return CONSTRUCTED, "the default"


def needs_legality(decklist: Decklist, asked: str | None) -> bool:
    """Whether telling the list's format, or checking its copies, takes every card's legality."""
    stated = known_format(asked or decklist.format or "")
    if stated:
        return stated.has_restricted_list
    return decklist.client == "arena" and any(entry.section == "commander" for entry in decklist.entries)


def _brawl_or_commander(cards: Sequence[PlayedCard]) -> tuple[Format, str]:
    """Arena has only Brawl, but deck sites write Commander lists in Arena's layout too."""
    nonbasic = [card.card for card in cards if "basic" not in card.faces[0].tags]
    legal_in = {card.name: card.legal_in for card in nonbasic if card.legal_in is not None}
    if outside := [card for card in nonbasic if BRAWL.name not in legal_in.get(card.name, [BRAWL.name])]:
        return (
            COMMANDER,
            f"the list has a commander, and {outside[0].name} is not legal in Brawl{_dated(outside[:1])}",
        )
    if 2 * len(legal_in) <= len(nonbasic):
        return COMMANDER, "the list has a commander"
    return BRAWL, f"the list is Arena's, has a commander, and is legal in Brawl{_dated(nonbasic)}"


def _dated(cards: Sequence[Card]) -> str:
    origin = oldest_origin(cards)
    return f" according to {origin}" if origin else ""


def _is_singleton(copies: Copies) -> bool:
    most = most_copies(copies.card.card, COMMANDER)
    return most is None or copies.count <= most
