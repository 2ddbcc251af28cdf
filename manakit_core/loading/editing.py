"""Changing a deck that has been read."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.cards.deck import Copies, Deck, card_named
from manakit_core.cards.decklist import CardRef
from manakit_core.cards.formats import format_named
from manakit_core.cards.legality import deck_warnings
from manakit_core.cards.played import PlayedCard
from manakit_core.loading.assemble import read_swaps
from manakit_core.loading.lookup import Lookup, did_you_mean


def read_changes(deck: Deck, text: str, lookup: Lookup) -> dict[PlayedCard, int]:
    """The cards and counts that `-1 Island, +1 Plains` stands for."""
    cards = [copies.card for copies in deck.main]
    changes = Counter[PlayedCard]()
    for name, count in read_swaps(text):
        card = card_named(cards, name)
        if card is None and count < 0:
            hint = did_you_mean(name, (card.name for card in cards))
            raise ManakitError(f"{name} is not in the main deck{hint}")
        card = card or next(iter(lookup.find([CardRef(name=name)]).values()), None)
        if card is None:
            raise ManakitError(" ".join([f"{name} could not be found{lookup.hint(name)}.", *lookup.troubles]))
        cards.append(card)
        changes[card] += count
    return changes


def edited(deck: Deck, changes: Mapping[PlayedCard, int], game_format: str | None) -> Deck:
    main = {copies.card.name: copies for copies in deck.main}
    for card, change in changes.items():
        old = main.get(card.name, Copies(card, 0))
        if old.count + change < 0:
            raise ManakitError(f"the main deck has {old.count} {card.name}, not {-change}")
        main[card.name] = replace(old, count=old.count + change)
    new = replace(
        deck,
        main=tuple(copies for copies in main.values() if copies.count),
        format=format_named(game_format) if game_format else deck.format,
    )
    if new.size > limits.DECK_CARDS:
        raise ManakitError(f"the deck would hold {new.size:,} cards, over the limit of {limits.DECK_CARDS:,}")
    stale = set(deck_warnings(deck))
    notes = [note for note in deck.warnings if note not in stale]
    return replace(new, warnings=tuple(dict.fromkeys([*notes, *deck_warnings(new)])))
