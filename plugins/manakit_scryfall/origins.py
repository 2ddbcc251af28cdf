"""Dating what the card data says of legality and prices."""

import os
import re
import stat
from datetime import UTC, datetime
from pathlib import Path

from manakit import Card, Origin, Quote
from manakit_scryfall.objects import CURRENCIES, PricedPrinting, ScryfallCard

# Scryfall names its files as in `oracle-cards-20260908090157.jsonl.gz`.
_TIME_IN_NAME = re.compile(r"-(20[0-9]{2})(0[1-9]|1[0-2])([0-3][0-9])[0-9]{6}\b")


def from_scryfall(as_of: float | None) -> Origin:
    return Origin(source="Scryfall", date=None if as_of is None else _day(as_of))


def from_file(file: Path, status: os.stat_result) -> Origin:
    """A bulk file holds no date of its own."""
    if named := _TIME_IN_NAME.search(file.name):
        return Origin(source=file.name, date="-".join(named.groups()), date_basis="going by its name")
    if not stat.S_ISREG(status.st_mode):
        return Origin(source=file.name)
    basis = "when the file last changed; its data may be older"
    return Origin(source=file.name, date=_day(status.st_mtime), date_basis=basis)


def dated(card: ScryfallCard, origin: Origin, cheapest: dict[str, tuple[PricedPrinting, Origin]]) -> Card:
    """The card with its origin. In a currency that `cheapest` lacks, it has its own printing's price."""
    prices = []
    quotes = []
    for currency in CURRENCIES:
        priced, priced_by = cheapest.get(currency) or (card.priced(currency), origin)
        if priced:
            prices.append((currency, priced.price))
            quotes.append(
                Quote(
                    currency=currency,
                    origin=priced_by,
                    printing=priced.printing,
                    is_cheapest=currency in cheapest,
                )
            )
    legality_origin = None if card.legalities is None else origin
    return card.to_card().model_copy(
        update={"legality_origin": legality_origin, "prices": tuple(prices), "quotes": tuple(quotes)}
    )


def _day(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()
