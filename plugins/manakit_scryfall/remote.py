"""Asks the API for what the cache lacks, in few requests, and files the answers in the cache."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from pydantic import ValidationError

from manakit import name_key
from manakit_scryfall.api import Api, ApiError
from manakit_scryfall.cache import Cache
from manakit_scryfall.names import Rank, front_of, names_of, plain
from manakit_scryfall.objects import ScryfallCard, deck_card, first_fault
from manakit_scryfall.store import Store

_BATCH = 75  # the most that /cards/collection takes
# The requests of each kind allowed in one look-up. Scryfall wants volume to go through its bulk files.
MOST_BATCHES = 20
MOST_EXACT = 6
MOST_FUZZY = 3


class Remote:
    """Methods raise `ApiError`. A question asked in the last day is not asked again."""

    def __init__(self, cache: Cache, tell: Callable[[str], None]) -> None:
        self._api = Api(tell)
        self._cache = cache
        self._batches = self._exact = self._fuzzy = 0
        self._back_faces: set[str] = set()

    def fetch_names(self, names: Iterable[str]) -> None:
        # The endpoint takes one face's name, never `A // B`.
        fronts = filter(None, map(front_of, names))
        self._collect({f"name {front.casefold()}": {"name": front} for front in fronts})

    def fetch_printings(self, printings: Iterable[tuple[str, str]]) -> None:
        self._collect(
            {
                f"printing {code} {number}": {"set": code, "collector_number": number}
                for code, number in printings
            }
        )

    def fetch_exactly(self, names: Iterable[str]) -> None:
        """One request a name, for those a batch cannot settle: back faces, flavour names, slashes."""
        spellings = dict.fromkeys(filter(None, map(plain, names)))
        for name in sorted(spellings, key=lambda name: not self.is_back_face(name) and "/" not in name):
            topic = f"exact {name_key(name)}"
            if self._exact == MOST_EXACT or self._cache.recent_note(topic) is not None:
                continue
            self._exact += 1
            if card := self._named(exact=name):
                self._cache.write(partial(_file_under, name=name, card=card))
            self._cache.write(partial(Store.write_notes, notes={topic: ""}))

    def is_back_face(self, name: str) -> bool:
        """Whether a batch has returned a card with this name on its back."""
        return name_key(name) in self._back_faces

    def guess(self, name: str) -> str | None:
        """Scryfall's idea of what was meant. It may be another card altogether, so it only suggests."""
        topic = f"fuzzy {name_key(name)}"
        guess = self._cache.recent_note(topic)
        if guess is None and plain(name) and self._fuzzy < MOST_FUZZY:
            self._fuzzy += 1
            card = self._named(fuzzy=plain(name))
            guess = card.name if card else ""
            self._cache.write(partial(Store.write_notes, notes={topic: guess}))
        return guess or None

    def _named(self, **query: str) -> ScryfallCard | None:
        reply = self._api.get("/cards/named", **query)
        return None if reply is None else self._parse(reply)

    def _collect(self, identifiers: dict[str, dict[str, str]]) -> None:
        topics = [topic for topic in identifiers if self._cache.recent_note(topic) is None]
        for start in range(0, len(topics), _BATCH):
            if self._batches == MOST_BATCHES:
                raise ApiError("too many cards to ask Scryfall for by name; run `manakit cards update`")
            self._batches += 1
            batch = topics[start : start + _BATCH]
            reply = self._api.post(
                "/cards/collection", {"identifiers": [identifiers[each] for each in batch]}
            )
            if not isinstance(reply.get("data"), list):
                raise ApiError(f"the reply from Scryfall at {self._api.url} holds no list of cards")
            # Replies come in any order, so the cards are filed and then looked up by name.
            cards = list(filter(None, map(self._parse, reply["data"])))
            # A back face may share its name with a whole card that the cache has not met
            # (Emeritus of Conflict // Lightning Bolt), so only an exact look-up files it.
            self._back_faces.update(name_key(face.name) for card in cards for face in card.faces[1:])
            self._cache.write(partial(_file_batch, cards=cards, topics=batch))

    def _parse(self, item: Any) -> ScryfallCard | None:
        try:
            return deck_card(ScryfallCard.model_validate(item))
        except ValidationError as error:
            raise ApiError(f"the reply from Scryfall at {self._api.url} is {first_fault(error)}") from None


def _file_batch(store: Store, cards: list[ScryfallCard], topics: list[str]) -> None:
    store.add(cards, back_faces=False)
    store.write_notes(dict.fromkeys(topics, ""))


def _file_under(store: Store, name: str, card: ScryfallCard) -> None:
    ranks = [rank for known, rank in names_of(card) if name_key(known) == name_key(name)]
    store.add([card], back_faces=False)
    store.add_name(name, min(ranks, default=Rank.REPORTED), card)
