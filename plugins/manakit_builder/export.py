"""A deck as text that Arena and MTGO import."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Literal, assert_never

from manakit import Card, Copies, Deck, Toolkit

_Zone = list[Copies]

_ACCENTS = re.compile("[\u0300-\u036f]")


def decklist(deck: Deck, client: Literal["arena", "mtgo"] = "arena") -> str:
    """Spells in the list's order, then lands. Arena has headings for a commander and a companion; MTGO has none."""
    lands = [each for each in deck.main if each.card.faces[0].face.is_land]
    main = [each for each in deck.main if each not in lands]
    main += sorted(lands, key=lambda each: (-each.count, each.card.name))
    commanders = [Copies(card, 1) for card in deck.commanders]
    companion = [Copies(deck.companion, 1)] if deck.companion else []
    # Both clients count a companion among the sideboard's cards.
    sideboard = list(deck.sideboard)
    sideboard += [one for one in companion if all(each.card.name != one.card.name for each in sideboard)]
    match client:
        case "arena":
            blocks = _arena_blocks(commanders, companion, main, sideboard)
        case "mtgo":
            blocks = _mtgo_blocks(commanders, companion, main, sideboard)
        case _:
            assert_never(client)
    return "\n\n".join("\n".join(lines) for lines in blocks if lines) + "\n"


def reading_notes(kit: Toolkit, deck: Deck, text: str) -> list[str]:
    """MTGO's layout tells zones apart by position alone, which is not enough for a deck of an odd size."""
    entries = kit.read_list(text).entries
    main = sum(entry.count for entry in entries if entry.section == "main")
    if main == deck.size and any(entry.section == "commander" for entry in entries) == bool(deck.commanders):
        return []
    return [
        "the exported list has no headings, and manakit would not tell its zones apart again; "
        "to keep a copy that it can read, use --client arena"
    ]


def _arena_blocks(commanders: _Zone, companion: _Zone, main: _Zone, sideboard: _Zone) -> list[list[str]]:
    zones = {"Commander": commanders, "Companion": companion, "Deck": main, "Sideboard": sideboard}
    blocks = [[heading, *_lines(cards, _arena_name)] for heading, cards in zones.items() if cards]
    # The main deck needs its heading only when another section stands before it.
    if blocks[0][0] == "Deck":
        del blocks[0][0]
    return blocks


def _mtgo_blocks(commanders: _Zone, companion: _Zone, main: _Zone, sideboard: _Zone) -> list[list[str]]:
    """To MTGO, all after the first blank line is the sideboard. The command zone ends it, and stands apart."""
    if commanders:
        commanders = [*commanders, *companion]
        sideboard = [each for each in sideboard if each not in companion]
    return [_lines(cards, _mtgo_name) for cards in (main, sideboard, commanders)]


def _lines(cards: Iterable[Copies], name: Callable[[Card], str]) -> list[str]:
    return [f"{copies.count} {name(copies.card.card)}" for copies in cards]


def _arena_name(card: Card) -> str:
    has_aftermath = (card.faces[-1].oracle_text or "").startswith("Aftermath")
    return _name(card, " /// " if has_aftermath else " // ")


def _mtgo_name(card: Card) -> str:
    """MTGO's import has refused names with accents."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", _name(card, "/")))


def _name(card: Card, between_halves: str) -> str:
    """The clients know a split card by both halves, and any other by its front."""
    return card.name.replace(" // ", between_halves) if card.layout == "split" else card.faces[0].name
