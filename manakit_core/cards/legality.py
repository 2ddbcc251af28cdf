"""What is wrong or inexact about a deck. None of it stops a run; all of it is said."""

import re
from collections import Counter
from collections.abc import Iterator

from manakit_core.cards.command_zone import is_signature_spell, text_of
from manakit_core.cards.costs import COLOR_WORDS
from manakit_core.cards.deck import Deck, card_named
from manakit_core.cards.formats import OATHBREAKER, most_copies
from manakit_core.cards.printed import Card, oldest_origin

_PAIRING = re.compile("partner|friends forever|choose a background|doctor's companion", re.IGNORECASE)


def deck_warnings(deck: Deck) -> Iterator[str]:
    yield from _wrong_size(deck)
    yield from _too_many_copies(deck)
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


def _wrong_size(deck: Deck) -> Iterator[str]:
    rules = deck.format
    size = deck.size + len(deck.commanders)
    unmarked = rules.has_commander and not deck.commanders and size >= rules.deck_size - 2
    if (size < rules.deck_size and not unmarked) or (size > rules.deck_size and rules.has_commander):
        least = "" if rules.has_commander else "at least "
        yield f"the deck has {size} cards, and a {rules.name} deck has {least}{rules.deck_size}"


def _too_many_copies(deck: Deck) -> Iterator[str]:
    rules = deck.format
    # Where there is a command zone there is no sideboard, and what a list has there is only being considered.
    zones = deck.main if rules.has_commander else deck.main + deck.sideboard
    counts = Counter[Card]()
    for copies in zones:
        counts[copies.card.card] += copies.count
    in_main = {copies.card.card: copies.count for copies in deck.main}
    over: dict[int, list[str]] = {}
    for card, count in counts.items():
        most = most_copies(card, rules)
        if most is not None and count > most:
            where = "" if in_main.get(card) == count else " with the sideboard"
            over.setdefault(most, []).append(f"{count} {card.name}{where}")
    for most, named in over.items():
        yield f"more copies than the {most} that {rules.name} allows: {'; '.join(named)}"
    restricted = [card for card, count in counts.items() if count > 1 and rules.name in card.restricted_in]
    if origin := oldest_origin(restricted):
        yield f"the restricted list is from {origin}"
    if rules.has_restricted_list:
        several = (
            card for card, count in counts.items() if count > 1 and most_copies(card, rules) == rules.copies
        )
        if unchecked := [card.name for card in several if card.legal_in is None]:
            yield f"there is no card data on whether {rules.name} restricts these: {'; '.join(unchecked)}"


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
    if not _may_command_together(deck):
        yield f"these cannot be commanders together: {'; '.join(card.name for card in deck.commanders)}"
    if any(card.name in deck.unknown for card in deck.commanders):
        yield "the commander is unknown, so the deck's colours stand in for its identity"
        return
    for name, color in deck.chosen_colors.items():
        if color:
            yield f"{name}'s chosen colour is taken to be {COLOR_WORDS[color]}, which the deck has most use for"
        else:
            yield f"no colour is chosen for {name}, as no card in the list needs one"
    identity = set(deck.identity)
    cards = [*deck.commanders, *(copies.card for copies in deck.main)]
    if outside := [card.name for card in cards if set(card.card.identity) - identity]:
        yield f"outside the commander's colour identity: {'; '.join(outside)}"


def _may_command_together(deck: Deck) -> bool:
    """One commander, or two if their text pairs them. In Oathbreaker each has a signature spell as well."""
    cards = [card.card for card in deck.commanders]
    if deck.format == OATHBREAKER:
        leaders = [card for card in cards if not is_signature_spell(card)]
        if len(cards) > 2 * len(leaders):
            return False
        cards = leaders
    texts = list(map(text_of, cards))
    # A card whose text is not known gets the benefit of the doubt.
    return len(cards) == 1 or (len(cards) == 2 and (not all(texts) or any(map(_PAIRING.search, texts))))
