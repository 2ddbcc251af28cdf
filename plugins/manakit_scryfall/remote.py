"""Asks the API for what the cache lacks, in few requests, and files the answers in the cache."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel, ValidationError

from manakit import name_key
from manakit_scryfall.api import Api, ApiError
from manakit_scryfall.cache import Cache
from manakit_scryfall.names import Rank, front_of, names_of, plain
from manakit_scryfall.objects import ScryfallCard, deck_card, first_fault
from manakit_scryfall.searches import CardSearch, land_search
from manakit_scryfall.store import Store

BATCH = 75  # the most that /cards/collection takes
# The requests of each kind allowed in one look-up. Scryfall wants volume to go through its bulk files.
MOST_BATCHES = 20
MOST_EXACT_MISSES = 6
MOST_FUZZY = 3
# The longest search here fills eight pages. Far more means that Scryfall has misread it.
MOST_PAGES = 20


class _Page(BaseModel):
    data: list[Any]
    has_more: bool
    next_page: str = ""
    # Scryfall drops a term that it does not know, and says so here.
    warnings: list[str] | None = None


class Remote:
    """Methods raise `ApiError`. A question asked in the last day is not asked again."""

    def __init__(self, cache: Cache, tell: Callable[[str], None]) -> None:
        self._api = Api(tell)
        self._tell = tell
        self._cache = cache
        self._batches = self._exact_misses = self._fuzzy = 0
        self._back_faces: set[str] = set()

    def fetch_names(self, names: Iterable[str]) -> None:
        # The endpoint takes one face's name, never `A // B`.
        fronts = filter(None, map(front_of, names))
        self._collect({f"name {front.casefold()}": {"name": front} for front in fronts})

    def refresh_names(self, names: Iterable[str]) -> None:
        """Ask again for cards by their front faces' names, whatever the cache holds of them."""
        self._collect(
            {f"refresh {name.casefold()}": {"name": name} for name in filter(None, map(plain, names))}
        )

    def fetch_lands(self, currency: str) -> None:
        search = land_search(currency)
        if self._cache.recent_note(search.topic) is not None:
            return
        lands, is_understood = self._search(search)
        if not lands:
            raise ApiError(f"Scryfall at {self._api.url} lists no lands")
        if is_understood:
            prices = {land.name: land.priced(currency) for land in lands}
            self._cache.write(partial(Store.write_cheapest, currency=currency, prices=prices))
        self._cache.write(partial(_file_answers, cards=lands, topics=[search.topic]))

    def fetch_aliases(self, search: CardSearch) -> None:
        if self._cache.recent_note(search.topic) is None:
            printings, _ = self._search(search)
            # These printings are often digital, and would make a poor source of prices.
            self._cache.write(partial(_file_answers, cards=printings, topics=[search.topic], replace=False))

    def fetch_printings(self, printings: Iterable[tuple[str, str]]) -> None:
        self._collect(
            {
                f"printing {code} {number}": {"set": code, "collector_number": number}
                for code, number in printings
            }
        )

    def fetch_exactly(self, names: Iterable[str], most_misses: int = MOST_EXACT_MISSES) -> None:
        """One request a name, for those a batch cannot settle: back faces, flavour names, slashes."""
        spellings = dict.fromkeys(filter(None, map(plain, names)))
        for name in sorted(spellings, key=lambda name: (not self.is_back_face(name), "/" not in name)):
            topic = f"exact {name_key(name)}"
            if self._exact_misses >= most_misses or self._cache.recent_note(topic) is not None:
                continue
            if card := self._named(exact=name):
                self._cache.write(partial(_file_under, name=name, card=card))
            else:
                self._exact_misses += 1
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

    def _search(self, search: CardSearch) -> tuple[list[ScryfallCard], bool]:
        """The cards of every page, and whether Scryfall understood the whole query."""
        self._tell(f"Asking Scryfall for {search.subject} (at most once a day)")
        reply = self._api.get("/cards/search", q=search.query, unique=search.unique)
        if reply is None:
            return [], True
        cards: list[ScryfallCard] = []
        for _ in range(MOST_PAGES):
            try:
                page = _Page.model_validate(reply)
                # Only the query of the next page's address is used, so that no reply leads to another host.
                query = dict(parse_qsl(urlsplit(page.next_page).query))
            except ValueError:
                raise ApiError(f"the reply from Scryfall at {self._api.url} holds no list of cards") from None
            cards += filter(None, map(self._parse, page.data))
            if not page.has_more:
                return cards, not page.warnings
            reply = self._api.get("/cards/search", **query)
        raise ApiError(f"the list from Scryfall at {self._api.url} goes on for over {MOST_PAGES} pages")

    def _collect(self, identifiers: dict[str, dict[str, str]]) -> None:
        topics = [topic for topic in identifiers if self._cache.recent_note(topic) is None]
        for start in range(0, len(topics), BATCH):
            if self._batches == MOST_BATCHES:
                raise ApiError("too many cards to ask Scryfall for by name; run `manakit cards update`")
            self._batches += 1
            batch = topics[start : start + BATCH]
            reply = self._api.post(
                "/cards/collection", {"identifiers": [identifiers[each] for each in batch]}
            )
            if not isinstance(reply.get("data"), list):
                raise ApiError(f"the reply from Scryfall at {self._api.url} holds no list of cards")
            # Replies come in any order, so the cards are filed and then looked up by name.
            cards = list(filter(None, map(self._parse, reply["data"])))
            # Only an exact look-up files the name of a back face.
            self._back_faces.update(name_key(face.name) for card in cards for face in card.faces[1:])
            self._cache.write(partial(_file_answers, cards=cards, topics=batch))

    def _parse(self, item: Any) -> ScryfallCard | None:
        try:
            return deck_card(ScryfallCard.model_validate(item))
        except ValidationError as error:
            raise ApiError(f"the reply from Scryfall at {self._api.url} is {first_fault(error)}") from None


def _file_answers(store: Store, cards: list[ScryfallCard], topics: list[str], replace: bool = True) -> None:
    store.add_answers(cards, replace)
    store.write_notes(dict.fromkeys(topics, ""))


def _file_under(store: Store, name: str, card: ScryfallCard) -> None:
    ranks = [rank for known, rank in names_of(card) if name_key(known) == name_key(name)]
    store.add_answers([card])
    store.add_name(name, min(ranks, default=Rank.REPORTED), card)
