"""What the player owns, and what the rest would cost."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from manakit import Decklist, PlayedCard, Quote, Toolkit, name_key
from manakit_builder.data_dates import quote_of
from manakit_builder.options import BuildOptions
from manakit_builder.traits import is_basic

# A row this many wrong letters from a land's name may be meant for it.
_MOST_SLIPS = 2


class Collection:
    def __init__(self, kit: Toolkit, options: BuildOptions, changes: dict[str, Any]) -> None:
        self._kit = kit
        self._changes = changes
        self._currency = options.currency
        self._owned = Counter[str]()
        self._list: Decklist | None = None
        if options.collection is not None:
            self._list = kit.read_list(options.collection, "the collection")
            for entry in self._list.entries:
                if entry.section != "maybeboard":
                    self._owned[name_key(entry.card.name)] += entry.count

    def price(self, card: PlayedCard) -> float | None:
        return dict(card.card.prices).get(self._currency)

    def quotes(self, cards: Iterable[PlayedCard]) -> list[Quote]:
        return list(filter(None, (quote_of(card, self._currency) for card in cards)))

    def printing(self, card: PlayedCard) -> str | None:
        quote = quote_of(card, self._currency)
        return quote.printing if quote else None

    def owned(self, card: PlayedCard) -> int:
        """The collection's rows are matched against the lands, so that no other row needs a look-up."""
        faces = [face.name for face in card.card.faces]
        # Exports write a card that has the same face on both sides as `Steam Vents // Steam Vents`.
        names = [card.name, *faces, f"{card.name} // {card.name}"]
        return sum(self._owned[key] for key in {*map(name_key, names), *card.card.alias_keys})

    def warnings(self, lands: Iterable[PlayedCard]) -> Iterator[str]:
        if self._list is None:
            return
        yield from (f"the collection: {note}" for note in self._list.notes)
        for each in self._list.unread:
            where = f", line {each.line}" if each.line else ""
            yield f"the collection{where}: skipped, {each.reason}: {each.text}"
        nonbasic = [card for card in lands if not is_basic(card)]
        yield from self._misspelt(nonbasic, self._list)
        if not any(map(self.owned, nonbasic)):
            yield "the collection holds no nonbasic land that suits this deck"

    def _misspelt(self, lands: list[PlayedCard], rows: Decklist) -> Iterator[str]:
        """The rows that are nearly the name of one of these lands, and are no card's name."""
        written = {name_key(entry.card.name): entry.card.name for entry in rows.entries}
        keys = list(self._owned.keys() - {name_key(card.name) for card in lands})
        meant: dict[str, str] = {}
        for card in lands:
            near = process.extract(name_key(card.name), keys, scorer=OSA.distance, score_cutoff=_MOST_SLIPS)
            meant |= {written[key]: card.name for key, _, _ in near if key not in card.card.alias_keys}
        if not meant:
            return
        _, real, _ = self._kit.current_cards(
            lambda land: False, sorted(meant), self._currency, **self._changes
        )
        for name in sorted(meant.keys() - real.keys()):
            yield f"the collection: {name} is not a known card, and is not counted (did you mean {meant[name]}?)"
