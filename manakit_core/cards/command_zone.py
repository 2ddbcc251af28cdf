"""What a card's text says about it in the command zone."""

import re

from manakit_core.cards.printed import Card


def text_of(card: Card) -> str:
    return "\n".join(face.oracle_text or "" for face in card.faces)


def can_command(card: Card) -> bool:
    """Whether a card might be a commander. An unknown one gets the benefit of the doubt."""
    types = card.faces[0].types
    return (
        not types
        or ("Legendary" in types and not card.faces[0].is_land)
        or "be your commander" in text_of(card)
    )


def is_companion(card: Card) -> bool:
    return bool(re.search(r"^Companion\b", text_of(card), re.MULTILINE))


def is_signature_spell(card: Card) -> bool:
    """Whether a card in the command zone is there as Oathbreaker's spell, and not as a commander."""
    return not {"Instant", "Sorcery"}.isdisjoint(card.faces[0].types)


def chooses_a_color(card: Card) -> bool:
    """Whether its player chooses its colour before the game, which adds that colour to its identity."""
    return "is your commander, choose a color before the game begins" in text_of(card)
