"""The stores of one run, read as one. A failing store costs a warning, never the result."""

import hashlib
import os
import stat
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TypeVar

from manakit import BASIC_LAND_TYPES, Card, CardAccess, ManakitError, Origin
from manakit_scryfall import bulk, origins
from manakit_scryfall.names import Rank, keys_of, plain
from manakit_scryfall.objects import CURRENCIES, ScryfallCard
from manakit_scryfall.prices import CheapestLands
from manakit_scryfall.store import DAY, Match, Store, StoreError, replacing

T = TypeVar("T")

# Raise this when an index gains a fact, so that older ones are rebuilt.
_INDEX_EDITION = 2


def bulk_path(cache_dir: Path) -> Path:
    return cache_dir / "scryfall" / "bulk.sqlite"


def answers_path(cache_dir: Path) -> Path:
    return cache_dir / "scryfall" / "answers.sqlite"


def index_path(cache_dir: Path, cards_file: Path) -> Path:
    """Each `--cards` file has an index of its own, so its cards reach only the runs that name it."""
    digest = hashlib.sha256(os.fsencode(cards_file.resolve())).hexdigest()
    return cache_dir / "scryfall" / f"file-{digest[:16]}.sqlite"


class Cache:
    """In order: the `--cards` index, the bulk download, and the API's earlier answers."""

    def __init__(self, access: CardAccess) -> None:
        self.warnings: list[str] = []
        self._access = access
        # One look-up asks about a name several times. These hold until a store is written or closed.
        self._matches: dict[str, Match | None] = {}
        self._file_origin: Origin | None = None
        self._index = self._open_index(access.cards_file) if access.cards_file else None
        self._answers = Store(answers_path(access.cache_dir))
        # Reading must not create a cache, which may be on a read-only disk.
        saved = [Store(bulk_path(access.cache_dir)), self._answers]
        self._stores = [store for store in saved if store.path and os.path.exists(store.path)]
        if self._index:
            self._stores.insert(0, self._index)

    def close(self) -> None:
        """Let go of the files; they reopen on use. A store in memory would be lost, so it stays."""
        self._matches = {}
        for store in self._stores:
            if store.path:
                store.close()

    def named(self, name: str) -> Match | None:
        if name not in self._matches:
            self._matches[name] = self._match(name)
        return self._matches[name]

    def _match(self, name: str) -> Match | None:
        for key in keys_of(name):
            matches: list[Match] = []
            for rows in self._read(Store.named, key):
                # Keys drop underscores, but `Goblin` is a token and not the card `_____ Goblin`.
                matches += [match for match in rows if "_" in name or "_" not in match.card.name]
                if any(match.rank <= Rank.FRONT for match in matches):
                    break
            if matches:
                return _best(matches, name)
        return None

    def printed(self, printing: tuple[str, str]) -> ScryfallCard | None:
        return next((cards[0] for cards in self._read(Store.printed, printing) if cards), None)

    def lands(self) -> list[Card]:
        lands = {card.name: card for cards in self._read(Store.lands) for card in cards}
        owners = defaultdict[str, set[str]](set)
        for key, name in chain.from_iterable(self._read(Store.aliases)):
            owners[key].add(name)
        alias_keys = defaultdict[str, list[str]](list)
        for key, (name, *rivals) in sorted(owners.items()):
            if not rivals:
                alias_keys[name].append(key)
        return [
            self.latest(card).model_copy(update={"alias_keys": tuple(alias_keys[name])})
            for name, card in lands.items()
        ]

    def latest(self, card: ScryfallCard) -> Card:
        """A card as the `--cards` file has it, or else as Scryfall last gave it."""
        in_file = self._in_file(Store.card, card.name)
        file_origin = self._file_origin if in_file else None
        read = self._in_file if in_file else self._from_scryfall
        # Only lands have their printings compared.
        currencies = CURRENCIES if card.is_land else ()
        cheapest = {
            currency: (each.priced, file_origin or origins.from_scryfall(each.written))
            for currency in currencies
            for each in read(Store.cheapest, currency, card.name)
            if each.priced
        }
        card = in_file[0] if in_file else self._newest(card)
        return origins.dated(card, file_origin or origins.from_scryfall(card.manakit_as_of), cheapest)

    def is_old(self, card: ScryfallCard) -> bool:
        """Whether Scryfall should be asked again. The `--cards` file is the user's own choice, and stands."""
        as_of = self._newest(card).manakit_as_of or 0
        return as_of < time.time() - DAY and not self._in_file(Store.card, card.name)

    def _newest(self, card: ScryfallCard) -> ScryfallCard:
        copies = self._from_scryfall(Store.card, card.name)
        return max(copies, key=lambda copy: copy.manakit_as_of or 0, default=card)

    def names(self) -> list[str]:
        return [name for names in self._read(Store.names) for name in names]

    def recent_note(self, topic: str) -> str | None:
        """What the API said to a question in the last day. After that, a miss may be a new card."""
        return next(iter(self._from_scryfall(Store.note, topic, time.time() - DAY)), None)

    def has_note(self, topic: str) -> bool:
        return bool(self._from_scryfall(Store.note, topic))

    def has_download(self) -> bool:
        return any(store.path == bulk_path(self._access.cache_dir) for store in self._stores)

    def has_bulk_file(self) -> bool:
        """Whether the `--cards` file is meant as all the cards there are. One without the basics only adds some."""
        return all(self._in_file(Store.card, name) for name in BASIC_LAND_TYPES)

    def write(self, change: Callable[[Store], None]) -> None:
        """Record something that the API said: on disk if possible, otherwise for this run alone."""
        self._matches = {}
        try:
            change(self._answers)
        except StoreError as error:
            if error.damaged:
                self._recover(self._answers, error)
            else:
                self.warnings.append(
                    f"cannot save to the card cache {self._answers.path} ({error}); "
                    "the next run will ask Scryfall again"
                )
            self._answers = Store(None)
            change(self._answers)
        if self._answers not in self._stores:
            self._stores.append(self._answers)

    def _in_file(self, query: Callable[..., list[T]], *values: object) -> list[T]:
        index = [store for store in self._stores if store is self._index]
        return [row for rows in self._read(query, *values, among=index) for row in rows]

    def _from_scryfall(self, query: Callable[..., list[T]], *values: object) -> list[T]:
        saved = [store for store in self._stores if store is not self._index]
        return [row for rows in self._read(query, *values, among=saved) for row in rows]

    def _read(
        self, query: Callable[..., list[T]], *values: object, among: list[Store] | None = None
    ) -> Iterator[list[T]]:
        for store in list(self._stores if among is None else among):
            try:
                yield query(store, *values)
            except StoreError as error:
                if replacement := self._recover(store, error):
                    yield query(replacement, *values)

    def _recover(self, store: Store, error: StoreError) -> Store | None:
        """Stop using a store that failed, and return its replacement if it can have one."""
        store.close()
        if store in self._stores:
            self._stores.remove(store)
        problem = f"the card cache {store.path} is {'damaged' if error.damaged else 'unreadable'} ({error})"
        if store is self._index and self._access.cards_file:
            self.warnings.append(f"{problem}; it was rebuilt")
            self._index = self._open_index(self._access.cards_file, rebuild=True)
            self._stores.insert(0, self._index)
            return self._index
        if store.path == bulk_path(self._access.cache_dir):
            self.warnings.append(f"{problem}; run `manakit cards update` to replace it")
            return None
        self.warnings.append(f"{problem}; going on without it")
        if error.damaged and store.path:
            with suppress(OSError):
                store.path.unlink()
        elif store is self._answers:
            self._answers = Store(None)
        return None

    def _open_index(self, file: Path, rebuild: bool = False) -> Store:
        try:
            status = file.stat()
        except (OSError, ValueError) as error:
            raise bulk.unreadable(file, error) from None
        self._file_origin = origins.from_file(file, status)
        if not stat.S_ISREG(status.st_mode):
            return _index_in_memory(file)  # a pipe has no identity to find an index by
        # Copying can keep a file's size and modification time, but not its change time.
        stamp = f"{_INDEX_EDITION} {status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
        path = index_path(self._access.cache_dir, file)
        if not rebuild and _is_current(path, stamp):
            return Store(path)
        self._access.tell(f"Indexing {file} (once only)")
        try:
            with replacing(path) as index:
                _fill_index(index, file)
                index.write_notes({"stamp": stamp})
        except StoreError as error:
            self.warnings.append(f"cannot save the index of {file} in {path.parent} ({error})")
            return _index_in_memory(file)
        return Store(path)


def _fill_index(index: Store, file: Path) -> None:
    cheapest = CheapestLands()
    index.add(cheapest.watching(bulk.read_file(file)))
    for currency, prices in cheapest.by_currency().items():
        index.write_cheapest(currency, prices)


def _index_in_memory(file: Path) -> Store:
    store = Store(None)
    try:
        _fill_index(store, file)
    except StoreError as error:
        raise ManakitError(f"{file}: cannot index it: {error}") from None
    return store


def _is_current(path: Path, stamp: str) -> bool:
    index = Store(path)
    try:
        return os.path.exists(path) and index.note("stamp") == [stamp]
    except StoreError:
        return False
    finally:
        index.close()


def _best(matches: list[Match], name: str) -> Match | None:
    """Choose among the cards that share a key, as `Wasteland` and `Waste Land` do."""
    rank = min(match.rank for match in matches)
    rivals = [match for match in matches if match.rank == rank]
    if rank >= Rank.ALIAS and len({match.card.name for match in rivals}) > 1:
        return None  # two cards translate alike: only a set and number can tell which is meant
    spelt = plain(name).casefold()
    return min(rivals, key=lambda match: (match.card.name.casefold() != spelt, not match.card.legal_in))
