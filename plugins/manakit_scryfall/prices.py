"""Finding each land's cheapest printing."""

from collections.abc import Iterable, Iterator

from manakit_scryfall.objects import CURRENCIES, PricedPrinting, ScryfallCard


class CheapestLands:
    """Watches a file's printings go by."""

    def __init__(self) -> None:
        self._cheapest: dict[str, dict[str, PricedPrinting | None]] = {
            currency: {} for currency in CURRENCIES
        }
        self._names: set[str] = set()
        self._printings = 0

    def watching(self, printings: Iterable[ScryfallCard]) -> Iterator[ScryfallCard]:
        for printing in printings:
            if printing.is_land:
                self._compare(printing)
            yield printing

    def by_currency(self) -> dict[str, dict[str, PricedPrinting | None]]:
        """Nothing if the file has just one printing of each, as that one need not be the cheapest."""
        return self._cheapest if self._printings > len(self._names) else {}

    def _compare(self, printing: ScryfallCard) -> None:
        self._names.add(printing.name)
        self._printings += 1
        for currency, cheapest in self._cheapest.items():
            priced = printing.priced(currency)
            best = cheapest.get(printing.name)
            if priced and _can_be_played(printing, currency) and (best is None or priced.price < best.price):
                cheapest[printing.name] = priced


def _can_be_played(printing: ScryfallCard, currency: str) -> bool:
    """Gold-bordered and oversized copies are cheap because no event allows them. Only tix buy digital ones."""
    if printing.oversized or printing.set_type == "memorabilia":
        return False
    return currency == "tix" or not printing.digital
