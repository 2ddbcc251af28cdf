"""Downloads Scryfall's bulk file straight into a new cache."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import requests

from manakit import ManakitError
from manakit_scryfall import bulk
from manakit_scryfall.api import CONNECT_SECONDS, NETWORK_ERRORS, Api, ApiError, cause_of, open_session
from manakit_scryfall.cache import bulk_path
from manakit_scryfall.store import Store, StoreError, replacing

Progress = Callable[[int, int | None], None]

_STALL_SECONDS = 20.0


def update(cache_dir: Path, progress: Progress, tell: Callable[[str], None] = lambda message: None) -> int:
    path = bulk_path(cache_dir)
    if os.path.exists(path):
        # A newer format is refused here. A damaged file is what an update is for.
        with closing(Store(path)) as old, suppress(StoreError):
            old.check_version()
    try:
        with replacing(path) as new:
            new.check_version()  # an unwritable folder should fail before the download, not after
            address, size = _locate(Api(tell))
            with _download(address, size, progress) as stream:
                new.add(bulk.read_stream(stream, address))
            return len(new.names())
    except StoreError as error:
        cause = f"cannot write to {path.parent} ({error})"
    except (ApiError, ManakitError) as error:
        cause = str(error)
    raise ManakitError(f"{cause}; the card cache is unchanged")


def _locate(api: Api) -> tuple[str, int | None]:
    """The bulk file's address, which changes with every rebuild, and its size."""
    entry = api.get("/bulk-data/oracle_cards") or {}
    # `download_uri` is the older key, for a JSON array.
    address = entry.get("jsonl_download_uri") or entry.get("download_uri")
    if not isinstance(address, str):
        raise ApiError(f"Scryfall at {api.url} offers no bulk file of cards")
    size = entry.get("compressed_size")
    return address, size if isinstance(size, int) and size > 0 else None


@contextmanager
def _download(address: str, size: int | None, progress: Progress) -> Iterator[io.BufferedReader]:
    with open_session() as session:
        try:
            reply = session.get(address, stream=True, timeout=(CONNECT_SECONDS, _STALL_SECONDS))
        except NETWORK_ERRORS as error:
            raise ApiError(f"cannot download {address} ({cause_of(error)})") from None
        with reply:
            if reply.status_code != 200:
                raise ApiError(f"cannot download {address} (HTTP {reply.status_code})")
            yield io.BufferedReader(_Body(reply, size, progress))


class _Body(io.RawIOBase):
    """A reply's body as a file, which reports progress and refuses to end early."""

    def __init__(self, reply: requests.Response, size: int | None, progress: Progress) -> None:
        length = reply.headers.get("Content-Length", "")
        self._total = int(length) if length.isdecimal() else size
        if "Content-Encoding" in reply.headers:
            self._total = None  # requests unpacks the body, so the stated size is not what arrives
        self._address = reply.url
        self._chunks = reply.iter_content(65_536)
        self._progress = progress
        self._pending = b""
        self._received = 0
        self._gzipped = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._pending or self._next_chunk()
        count = min(len(buffer), len(data))
        buffer[:count] = data[:count]
        self._pending = data[count:]
        return count

    def _next_chunk(self) -> bytes:
        try:
            chunk: bytes = next(self._chunks, b"")
        except NETWORK_ERRORS as error:
            raise ApiError(f"the download of {self._address} broke off ({cause_of(error)})") from None
        if not self._received:
            self._gzipped = chunk.startswith(bulk.GZIP_MARK)
        self._received += len(chunk)
        # gzip marks its own end, but plain lines that stop between two cards would look complete.
        if not chunk and not self._gzipped and self._received < (self._total or 0):
            raise ApiError(f"the download of {self._address} broke off after {self._received:,} bytes")
        self._progress(self._received, self._total)
        return chunk
