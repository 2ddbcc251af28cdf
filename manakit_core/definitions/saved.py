"""Keeps on disk what the bundled definitions make of each card, as reading its text is the slow part of a run.

Only manakit's own files decide those answers, so a stamp of those files says whether they still hold. With a
user's definitions or anyone else's plugin, nothing is read from the disk or saved there.
"""

import hashlib
import json
import os
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

import pydantic

from manakit_core.base import IMPORTED_AT
from manakit_core.base.paths import bundled_definitions
from manakit_core.base.writing import replace_file
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.printed import Card
from manakit_core.definitions.definitions import Definitions
from manakit_core.definitions.plain_data import from_data, to_data
from manakit_core.plugins.hooks import PROJECT
from manakit_core.plugins.registry import Plugins

T = TypeVar("T")

_FORMAT_VERSION = 1
# Every run reads the whole file, so only the latest answers are kept. A Commander list needs about 400.
_MOST_ANSWERS = 4000
# The coarsest clock that file systems date their files by.
_FILE_CLOCK_SECONDS = 2


def definitions_for(plugins: Plugins, user_paths: Sequence[Path], cache_dir: Path) -> Definitions:
    """Definitions that use the cache folder if they safely can."""
    is_own = all(origin.partition(" ")[0] == PROJECT for origin in plugins.origins.values())
    if is_own and not user_paths and not plugins.definition_paths:
        packages = (PROJECT, "manakit_core", *plugins.origins)
        if stamp := _stamp(packages):
            return _SavedDefinitions(plugins, cache_dir, stamp, packages)
    return Definitions(plugins, user_paths)


class _SavedDefinitions(Definitions):
    """The file has a header, then a line for each question: its key, a space, and the answer in JSON."""

    def __init__(self, plugins: Plugins, cache_dir: Path, stamp: str, packages: tuple[str, ...]) -> None:
        super().__init__(plugins)
        # Each installed copy has a file of its own, so that two can share the folder.
        self._path = cache_dir / "rules" / f"{_digest(__file__)}.txt"
        self._stamp = stamp
        self._packages = packages
        self._saved = self._read()
        self._unsaved: dict[str, tuple[Any, tuple[object, ...]]] = {}
        self._lock = Lock()

    def needs_lookup(self, name: str) -> bool:
        return False  # Only a user's or a plugin's entry can lack a type.

    def is_loose(self, name: str) -> bool:
        return self._answer(f"loose {name}", super().is_loose, name)

    def _card(self, name: str) -> Card | None:
        return self._answer(f"card {name}", super()._card, name)

    def _play(self, card: Card) -> PlayedCard:
        return self._answer(f"play {card.model_dump_json()}", super()._play, card, (card, *card.faces))

    def save(self) -> None:
        with self._lock:
            if self.problems or not self._unsaved:
                return
            # Another run may have saved meanwhile. If two save at once, one's answers are worked out again.
            saved = self._read()
            for key, (answer, given) in self._unsaved.items():
                saved[key] = json.dumps(to_data(answer, given), separators=(",", ":"))
            self._saved = dict(list(saved.items())[-_MOST_ANSWERS:])
            self._unsaved = {}
            body = "".join(f"{key} {text}\n" for key, text in self._saved.items())
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                replace_file(self._path, f"{self._header(body)}\n{body}")

    def _answer(
        self, question: str, work_out: Callable[[Any], T], subject: object, given: tuple[object, ...] = ()
    ) -> T:
        key = _digest(question)
        answer: T
        if text := self._saved.get(key):
            with suppress(ValueError):
                answer = from_data(text, given, self._packages)
                return answer
        answer = work_out(subject)
        with self._lock:
            if len(self._unsaved) < _MOST_ANSWERS:
                self._unsaved[key] = answer, given
        return answer

    def _read(self) -> dict[str, str]:
        """A file that is missing, damaged or from other code counts as empty."""
        with suppress(OSError, ValueError):
            header, _, body = self._path.read_text(encoding="ascii").partition("\n")
            if header == self._header(body):
                return dict(line.split(" ", 1) for line in body.splitlines())
        return {}

    def _header(self, body: str) -> str:
        return f"{_FORMAT_VERSION} {self._stamp} {zlib.crc32(body.encode())}"


@cache
def _stamp(packages: tuple[str, ...]) -> str | None:
    """Changes with any file of these packages. None if this process may be running what the files were before."""
    try:
        folders = [Path(sys.modules[name].__path__[0]) for name in packages]
        files = [file for folder in (*folders, bundled_definitions()) for file in _files(folder)]
    except (OSError, KeyError, AttributeError):  # They are not plain folders.
        return None
    # Copying can keep a file's size and modification time, but not its change time.
    facts = sorted((path, found.st_size, found.st_mtime, found.st_ctime) for path, found in files)
    if any(max(times) > IMPORTED_AT - _FILE_CLOCK_SECONDS for _, _, *times in facts):
        return None
    return _digest(repr((sys.version, pydantic.VERSION, facts)))


def _files(folder: Path | str) -> Iterator[tuple[str, os.stat_result]]:
    for entry in list(os.scandir(folder)):
        if not entry.is_dir():
            yield entry.path, entry.stat()
        elif entry.name != "__pycache__":
            yield from _files(entry.path)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="surrogatepass"), digest_size=12).hexdigest()
