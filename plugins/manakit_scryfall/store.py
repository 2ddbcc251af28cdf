"""One SQLite file of cards, indexed by name and by printing."""

import os
import sqlite3
import time
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from manakit import ManakitError, name_key
from manakit_scryfall.names import Rank, names_of, printing_of
from manakit_scryfall.objects import PricedPrinting, ScryfallCard

# Raise this when the tables or `name_key` change. A new note or optional field harms no other version.
FORMAT_VERSION = 1
DAY = 24 * 60 * 60
_LOCK_SECONDS = 2.0

_TABLES = (
    "cards (name TEXT PRIMARY KEY, legal INTEGER NOT NULL, json TEXT NOT NULL)",
    "names (key TEXT, rank INTEGER, card TEXT, PRIMARY KEY (key, rank, card)) WITHOUT ROWID",
    "printings (code TEXT, number TEXT COLLATE NOCASE, card TEXT, PRIMARY KEY (code, number)) WITHOUT ROWID",
    "notes (topic TEXT PRIMARY KEY, note TEXT NOT NULL, written REAL NOT NULL)",
)
# Of two cards with one name, the one that is legal somewhere is the one meant.
_ADD_CARD = """INSERT INTO cards VALUES (?, ?, ?) ON CONFLICT (name)
    DO UPDATE SET legal = excluded.legal, json = excluded.json WHERE excluded.legal >= legal"""
_PRICE: TypeAdapter[PricedPrinting | None] = TypeAdapter(PricedPrinting | None)


class StoreError(Exception):
    """A store cannot be read or written. `damaged` tells a bad file from a locked or full one."""

    def __init__(self, cause: object, damaged: bool) -> None:
        super().__init__(str(cause))
        self.damaged = damaged


class Match(NamedTuple):
    rank: Rank
    card: ScryfallCard


class Cheapest(NamedTuple):
    """`priced` is None if no printing had a price."""

    priced: PricedPrinting | None
    written: float


@contextmanager
def _as_store_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StoreError(error.strerror or error, damaged=False) from None
    except (ValidationError, UnicodeDecodeError):
        raise StoreError("a stored card is garbled", damaged=True) from None
    except sqlite3.Error as error:
        kind = getattr(error, "sqlite_errorname", "SQLITE_CORRUPT")
        damaged = kind.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR"))
        raise StoreError(error, damaged) from None


class Store:
    """Methods raise `StoreError` if the file fails, and `ManakitError` if a newer manakit wrote it."""

    def __init__(self, path: Path | None) -> None:
        """With no path, the store lives in memory. A file is opened, or made, on first use."""
        self.path = path
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def check_version(self) -> None:
        with _as_store_errors():
            self._open()

    def named(self, key: str) -> list[Match]:
        query = "SELECT rank, json FROM names JOIN cards ON card = name WHERE key = ?"
        with _as_store_errors():
            rows = self._rows(query, key)
            return [Match(Rank(rank), ScryfallCard.model_validate_json(text)) for rank, text in rows]

    def card(self, name: str) -> list[ScryfallCard]:
        with _as_store_errors():
            rows = self._rows("SELECT json FROM cards WHERE name = ?", name)
            return [ScryfallCard.model_validate_json(text) for (text,) in rows]

    def printed(self, printing: tuple[str, str]) -> list[ScryfallCard]:
        query = "SELECT json FROM printings JOIN cards ON card = name WHERE code = ? AND number = ?"
        with _as_store_errors():
            return [ScryfallCard.model_validate_json(text) for (text,) in self._rows(query, *printing)]

    def lands(self) -> list[ScryfallCard]:
        with _as_store_errors():
            rows = self._rows("SELECT json FROM cards WHERE instr(json, 'Land')")
            cards = [ScryfallCard.model_validate_json(text) for (text,) in rows]
        return [card for card in cards if card.is_land]

    def aliases(self) -> list[tuple[str, str]]:
        """The key of each flavour or translated name, with its card's name."""
        return self._rows("SELECT key, card FROM names WHERE rank >= ?", int(Rank.ALIAS))

    def cheapest(self, currency: str, name: str) -> list[Cheapest]:
        with _as_store_errors():
            rows = self._rows(
                "SELECT note, written FROM notes WHERE topic = ?", f"cheapest {currency} {name}"
            )
            return [Cheapest(_PRICE.validate_json(note), written) for note, written in rows]

    def write_cheapest(self, currency: str, prices: Mapping[str, PricedPrinting | None]) -> None:
        self.write_notes(
            {
                f"cheapest {currency} {name}": _PRICE.dump_json(priced).decode()
                for name, priced in prices.items()
            }
        )

    def names(self) -> list[str]:
        return [str(name) for (name,) in self._rows("SELECT name FROM cards")]

    def note(self, topic: str, since: float = 0.0) -> list[str]:
        query = "SELECT note FROM notes WHERE topic = ? AND written >= ?"
        return [note for (note,) in self._rows(query, topic, since)]

    def write_notes(self, notes: dict[str, str]) -> None:
        with _as_store_errors(), self._open() as db:
            rows = [(topic, note, time.time()) for topic, note in notes.items()]
            db.executemany("INSERT OR REPLACE INTO notes VALUES (?, ?, ?)", rows)

    def add(self, cards: Iterable[ScryfallCard], as_of: float | None = None) -> None:
        """Store all of a bulk file's cards or none."""
        with _as_store_errors(), self._open() as db:
            for card in cards:
                db.execute(_ADD_CARD, _row(card, as_of))
                _index(db, card, names_of(card))

    def add_answers(self, cards: list[ScryfallCard], replace: bool = True) -> None:
        """Store what the API has just said. Without `replace`, a card that is here already only gains names.

        A back face may share its name with a whole card that the cache has not met (Emeritus of
        Conflict // Lightning Bolt), so those names are left for `add_name`.
        """
        statement = f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO cards VALUES (?, ?, ?)"
        with _as_store_errors(), self._open() as db:
            # Of two cards with one name, the legal one is written last.
            for card in sorted(cards, key=lambda card: bool(card.legal_in)):
                db.execute(statement, _row(card, time.time()))
                _index(db, card, [(name, rank) for name, rank in names_of(card) if rank != Rank.BACK])

    def add_name(self, name: str, rank: Rank, card: ScryfallCard) -> None:
        with _as_store_errors(), self._open() as db:
            db.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", (name_key(name), int(rank), card.name))

    def _rows(self, query: str, *values: object) -> list[Any]:
        with _as_store_errors():
            return self._open().execute(query, values).fetchall()

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            if self.path:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            db = sqlite3.connect(self.path or ":memory:", _LOCK_SECONDS, check_same_thread=False)
            try:
                self._prepare(db)
            except BaseException:
                db.close()
                raise
            self._connection = db
        return self._connection

    def _prepare(self, db: sqlite3.Connection) -> None:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise ManakitError(
                f"{self.path}: this card cache has format version {version}, and this manakit reads version "
                f"{FORMAT_VERSION}; upgrade manakit, or point MANAKIT_CACHE_DIR at another folder"
            )
        if version == 0:
            # Two processes may both get here, so the tables are made under one write lock.
            tables = "".join(f"CREATE TABLE IF NOT EXISTS {table};" for table in _TABLES)
            db.executescript(f"BEGIN IMMEDIATE; {tables} PRAGMA user_version = {FORMAT_VERSION}; COMMIT;")
        elif version < FORMAT_VERSION:
            raise StoreError(f"its format version is {version}", damaged=True)


def _row(card: ScryfallCard, as_of: float | None) -> tuple[str, bool, str]:
    card.manakit_as_of = as_of
    return card.name, bool(card.legal_in), card.model_dump_json(exclude_none=True)


def _index(db: sqlite3.Connection, card: ScryfallCard, names: Iterable[tuple[str, Rank]]) -> None:
    rows = [(name_key(name), int(rank), card.name) for name, rank in names]
    db.executemany("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", rows)
    if printing := printing_of(card.set, card.collector_number):
        db.execute("INSERT OR IGNORE INTO printings VALUES (?, ?, ?)", (*printing, card.name))


@contextmanager
def replacing(path: Path) -> Iterator[Store]:
    """A new store that takes the place of `path` in one step, and only if the block completes."""
    _delete_leftovers(path.parent)
    unfinished_path = path.with_name(f"{path.stem}-{uuid.uuid4().hex}.part")
    unfinished = Store(unfinished_path)
    try:
        yield unfinished
        unfinished.close()
        with _as_store_errors():
            os.replace(unfinished_path, path)
    finally:
        unfinished.close()
        with suppress(OSError):
            unfinished_path.unlink()


def _delete_leftovers(folder: Path) -> None:
    """Delete the unfinished stores of processes that were killed outright. A recent one may still be in use."""
    with suppress(OSError):
        for leftover in folder.glob("*.part*"):
            if leftover.stat().st_mtime < time.time() - DAY:
                leftover.unlink()
