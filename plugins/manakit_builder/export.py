"""A deck as text that Arena and MTGO import."""

from collections.abc import Iterable
from typing import Literal

from manakit import Copies, Deck, PlayedCard


def decklist(deck: Deck, client: Literal["arena", "mtgo"] = "arena") -> str:
    """Spells in the list's order, then lands. Arena has headings for a commander and a companion; MTGO has none."""
    lands = [each for each in deck.main if each.card.faces[0].face.is_land]
    main = [each for each in deck.main if each not in lands]
    main += sorted(lands, key=lambda each: (-each.count, each.card.name))
    sideboard = list(deck.sideboard)
    if deck.companion and all(each.card.name != deck.companion.name for each in sideboard):
        sideboard.append(Copies(deck.companion, 1))
    if client == "mtgo":
        apart = [*(Copies(card, 1) for card in deck.commanders), *sideboard]
        text = "\n\n".join("\n".join(_lines(cards)) for cards in (main, apart) if cards)
        return text.replace(" // ", "/") + "\n"
    sections = {
        "Commander": [Copies(card, 1) for card in deck.commanders],
        "Companion": [Copies(deck.companion, 1)] if deck.companion else [],
        "Deck": main,
        "Sideboard": sideboard,
    }
    blocks = []
    for name, cards in sections.items():
        if not cards:
            continue
        lines = _lines(cards)
        # The main deck needs its heading only when another section stands before it.
        if name != "Deck" or deck.commanders or deck.companion:
            lines.insert(0, name)
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def _lines(cards: Iterable[Copies]) -> list[str]:
    return [f"{copies.count} {_name(copies.card)}" for copies in cards]


def _name(card: PlayedCard) -> str:
    """The clients know a split card by both halves, and any other by its front."""
    return card.name if card.card.layout == "split" else card.card.faces[0].name
