"""The searches that manakit puts to Scryfall."""

from typing import NamedTuple


class CardSearch(NamedTuple):
    """A search whose results are kept for a day. No user's text goes into one."""

    subject: str
    query: str
    # "cards" for one printing of each, or "prints" for all.
    unique: str

    @property
    def topic(self) -> str:
        return f"search {self.query}"


# Scryfall's guide has no `has:printedname`, so the one set known to need it is named as well.
DIGITAL_NAMES = CardSearch(
    "MTGO's and Arena's own card names", "lang:en (set:om1 or has:printedname)", "prints"
)
LAND_NAMES = CardSearch(
    "the other names of lands", "t:land lang:en (set:om1 or has:printedname or has:flavorname)", "prints"
)


def land_search(currency: str) -> CardSearch:
    """Every land, each in its cheapest printing. Those that have no price come too."""
    return CardSearch(
        f"every land, with legality and {currency} prices", f"t:land prefer:{currency}-low", "cards"
    )
