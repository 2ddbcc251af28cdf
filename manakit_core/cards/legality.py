"""What is wrong or inexact about a deck. None of it stops a run; all of it is said."""

import re
from collections.abc import Iterator

from manakit_core.cards.deck import Deck, card_named
from manakit_core.cards.printed import Card


def _text(card: Card) -> str:
    return "\n".join(face.oracle_text or "" for face in card.faces)


def any_number_allowed(card: Card) -> bool:
    return "Basic" in card.faces[0].types or "A deck can have" in _text(card)


def can_command(card: Card) -> bool:
    """Whether a card might be a commander. An unknown one gets the benefit of the doubt."""
    types = card.faces[0].types
    return (
        not types
        or ("Legendary" in types and not card.faces[0].is_land)
        or "be your commander" in _text(card)
    )


def is_companion(card: Card) -> bool:
    return bool(re.search(r"^Companion\b", _text(card), re.MULTILINE))


def deck_warnings(deck: Deck) -> Iterator[str]:
    yield from _construction(deck)
    yield from _command_zone(deck)
    cards = [copies.card for copies in deck.main]
    yield from (
        f"{card.name} is approximated: {card.approximate}"
        for card in cards
        if card.approximate and card.is_land
    )
    cards += [*deck.commanders, *(copies.card for copies in deck.sideboard), *filter(None, [deck.companion])]
    for name in deck.overrides:
        if not card_named(cards, name):
            yield f"there are settings for {name}, which is not in the list"


def _construction(deck: Deck) -> Iterator[str]:
    rules = deck.format
    size = deck.size + len(deck.commanders)
    unmarked = rules.has_commander and not deck.commanders and size >= rules.deck_size - 2
    if (size < rules.deck_size and not unmarked) or (size > rules.deck_size and rules.has_commander):
        least = "" if rules.has_commander else "at least "
        yield f"the deck has {size} cards, and a {rules.name} deck has {least}{rules.deck_size}"
    over = [
        f"{copies.count} {copies.card.name}"
        for copies in deck.main
        if rules.copies and copies.count > rules.copies and not any_number_allowed(copies.card.card)
    ]
    if over:
        yield f"more copies than the {rules.copies} that {rules.name} allows: {'; '.join(over)}"


def _command_zone(deck: Deck) -> Iterator[str]:
    if not deck.format.has_commander:
        if deck.commanders:
            yield f"{deck.format.name} has no command zone, but the list's commander is kept out of the library"
        return
    if not deck.commanders:
        yield (
            "no commander is marked, so every card is in the library and the deck's colours stand in for its "
            "identity; list it under a `Commander` line to change that"
        )
        return
    pairing = re.compile("partner|friends forever|choose a background|doctor's companion", re.IGNORECASE)
    texts = [_text(card.card) for card in deck.commanders]
    if len(texts) > 2 or (len(texts) == 2 and all(texts) and not any(map(pairing.search, texts))):
        yield f"these cannot be commanders together: {'; '.join(card.name for card in deck.commanders)}"
    identity = set(deck.identity)
    if any(card.name in deck.unknown for card in deck.commanders):
        yield "the commander is unknown, so the deck's colours stand in for its identity"
    elif outside := [copies.card.name for copies in deck.main if set(copies.card.card.identity) - identity]:
        yield f"outside the commander's colour identity: {'; '.join(outside)}"
