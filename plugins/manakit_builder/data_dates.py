"""Saying where the legality and prices behind a build came from, and how old they are."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from manakit import Origin, PlayedCard, Quote

# For a source that does not say.
_UNSTATED = Origin(source="the card data")


def legality_origins(cards: Iterable[PlayedCard]) -> list[Origin]:
    return [card.card.legality_origin or _UNSTATED for card in cards if card.card.legal_in is not None]


def quote_of(card: PlayedCard, currency: str) -> Quote | None:
    """None if the card has no price."""
    if currency not in dict(card.card.prices):
        return None
    stated = (quote for quote in card.card.quotes if quote.currency == currency)
    return next(stated, Quote(currency=currency, origin=_UNSTATED))


def oldest_date(origins: Iterable[Origin]) -> str | None:
    """None if any date is unknown, or there is none."""
    return min((origin.date or "" for origin in origins), default="") or None


def in_words(origins: Iterable[Origin]) -> str:
    """Each source once, with its oldest date."""
    groups = defaultdict[tuple[str, bool], set[Origin]](set)
    for origin in origins:
        groups[origin.source, origin.date is None].add(origin)
    phrases = []
    for _, group in sorted(groups.items()):
        oldest = min(group, key=lambda origin: origin.date or "")
        phrases.append(f"{oldest} or later" if len(group) > 1 else str(oldest))
    return " and ".join(phrases)


def price_notes(quotes: list[Quote]) -> Iterator[str]:
    if origins := [quote.origin for quote in quotes if quote.is_cheapest]:
        yield f"Prices for the cheapest printing are from {in_words(origins)}."
    if origins := [quote.origin for quote in quotes if not quote.is_cheapest]:
        yield f"Prices for one printing, which may not be the cheapest, are from {in_words(origins)}."
