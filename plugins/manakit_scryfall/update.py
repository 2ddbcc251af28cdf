"""Downloads Scryfall's bulk file straight into a new cache, and then what that file lacks."""

import io
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import requests

from manakit import CardAccess, ManakitError
from manakit_scryfall import bulk
from manakit_scryfall.api import (
    CONNECT_SECONDS,
    NETWORK_ERRORS,
    SESSION,
    Api,
    ApiError,
    TooSlow,
    cause_of,
    within,
)
from manakit_scryfall.cache import Cache, bulk_path
from manakit_scryfall.objects import CURRENCIES
from manakit_scryfall.remote import Remote
from manakit_scryfall.searches import DIGITAL_NAMES, LAND_NAMES
from manakit_scryfall.store import Store, StoreError, replacing

Progress = Callable[[int, int | None], None]

# The download is read in pieces of this size.
_PIECE_BYTES = 65_536
# It is given up if one takes longer than this, a rate at which the whole would take over an hour.
PIECE_SECONDS = 12.0


def update(cache_dir: Path, progress: Progress, tell: Callable[[str], None] = lambda message: None) -> int:
    count = _replace_download(bulk_path(cache_dir), progress, tell)
    # The bulk file has one printing of each card, so it lacks the cheapest prices and the other names.
    with closing(Cache(CardAccess(cache_dir))) as cache:
        remote = Remote(cache, tell)
        try:
            for currency in CURRENCIES:
                remote.fetch_lands(currency)
            for search in (LAND_NAMES, DIGITAL_NAMES):
                remote.fetch_aliases(search)
        except ApiError as error:
            tell(f"The cards are stored, but not every cheapest price and other name: {error}")
        for warning in cache.warnings:
            tell(warning)
    return count


def _replace_download(path: Path, progress: Progress, tell: Callable[[str], None]) -> int:
    if os.path.exists(path):
        # A newer format is refused here. A damaged file is what an update is for.
        with closing(Store(path)) as old, suppress(StoreError):
            old.check_version()
    try:
        with replacing(path) as new:
            new.check_version()  # an unwritable folder should fail before the download, not after
            address, size, as_of = _locate(Api(tell))
            with _download(address, size, progress) as stream:
                new.add(bulk.read_stream(stream, address), as_of)
            return len(new.names())
    except StoreError as error:
        cause = f"cannot write to {path.parent} ({error})"
    except (ApiError, ManakitError) as error:
        cause = str(error)
    raise ManakitError(f"{cause}; the card cache is unchanged")


def _locate(api: Api) -> tuple[str, int | None, float]:
    """The bulk file's address, which changes with every rebuild, its size, and when it was made."""
    entry = api.get("/bulk-data/oracle_cards") or {}
    # `download_uri` is the older key, for a JSON array.
    address = entry.get("jsonl_download_uri") or entry.get("download_uri")
    if not isinstance(address, str):
        raise ApiError(f"Scryfall at {api.url} offers no bulk file of cards")
    size = entry.get("compressed_size")
    as_of = time.time()
    with suppress(ValueError):
        as_of = min(as_of, datetime.fromisoformat(str(entry.get("updated_at"))).timestamp())
    return address, size if isinstance(size, int) and size > 0 else None, as_of


@contextmanager
def _download(address: str, size: int | None, progress: Progress) -> Iterator[io.BufferedReader]:
    request = partial(SESSION.get, address, stream=True, timeout=(CONNECT_SECONDS, 2 * PIECE_SECONDS))
    try:
        reply = within(PIECE_SECONDS, request)
    except NETWORK_ERRORS as error:
        raise ApiError(f"cannot download {address} ({cause_of(error)})") from None
    try:
        if reply.status_code != 200:
            raise ApiError(f"cannot download {address} (HTTP {reply.status_code})")
        yield io.BufferedReader(_Body(reply, size, progress))
    finally:
        # Closing waits for any read that is still stuck.
        threading.Thread(target=reply.close, daemon=True).start()


class _Body(io.RawIOBase):
    """A reply's body as a file, which reports progress and refuses to end early."""

    def __init__(self, reply: requests.Response, size: int | None, progress: Progress) -> None:
        length = reply.headers.get("Content-Length", "")
        self._total = int(length) if length.isdecimal() else size
        if "Content-Encoding" in reply.headers:
            self._total = None  # requests unpacks the body, so the stated size is not what arrives
        self._address = reply.url
        self._chunks = reply.iter_content(_PIECE_BYTES)
        self._progress = progress
        self._pending = b""
        self._received = 0
        self._gzipped = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._pending or self._next_piece()
        count = min(len(buffer), len(data))
        buffer[:count] = data[:count]
        self._pending = data[count:]
        return count

    def _next_piece(self) -> bytes:
        try:
            piece = within(PIECE_SECONDS, self._gather)
        except TooSlow:
            raise ApiError(
                f"the download of {self._address} is too slow "
                f"(under {_PIECE_BYTES // 1024} KB in {PIECE_SECONDS:g} s)"
            ) from None
        except NETWORK_ERRORS as error:
            raise ApiError(f"the download of {self._address} broke off ({cause_of(error)})") from None
        if not self._received:
            self._gzipped = piece.startswith(bulk.GZIP_MARK)
        self._received += len(piece)
        # gzip marks its own end, but plain lines that stop between two cards would look complete.
        if not piece and not self._gzipped and self._received < (self._total or 0):
            raise ApiError(f"the download of {self._address} broke off after {self._received:,} bytes")
        self._progress(self._received, self._total)
        return piece

    def _gather(self) -> bytes:
        """A whole piece, or what is left. A server may send its chunks a byte at a time."""
        piece = bytearray()
        while len(piece) < _PIECE_BYTES and (chunk := next(self._chunks, b"")):
            piece += chunk
        return bytes(piece)
