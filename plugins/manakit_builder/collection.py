"""What the player owns, and what the rest would cost."""

from collections import Counter
from collections.abc import Iterable, Iterator

from manakit import Decklist, PlayedCard, Toolkit, name_key
from manakit_builder.options import BuildOptions
from manakit_builder.traits import is_basic


class Collection:
    def __init__(self, kit: Toolkit, options: BuildOptions) -> None:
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

    def owned(self, card: PlayedCard) -> int:
        return sum(self._owned[key] for key in {name_key(card.name), name_key(card.faces[0].face.name)})

    def warnings(self, lands: Iterable[PlayedCard]) -> Iterator[str]:
        if self._list is None:
            return
        yield from (f"the collection: {note}" for note in self._list.notes)
        for each in self._list.unread:
            where = f", line {each.line}" if each.line else ""
            yield f"the collection{where}: skipped, {each.reason}: {each.text}"
        if not any(self.owned(card) for card in lands if not is_basic(card)):
            yield "the collection holds no nonbasic land that suits this deck"
