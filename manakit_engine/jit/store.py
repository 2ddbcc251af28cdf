"""Keeping machine code on disk. numba's own cache would cost most of a second a run.

A file's name says all that went into it, and that includes this module and so the file's format. That lets any
number of processes, and of versions of manakit, share the folder without locks.
"""

import hashlib
import json
import os
import re
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from manakit_core.base.paths import cache_dir

# Only files with this ending are ever deleted, as the folder may be one that holds other things too.
_SUFFIX = ".manakit-code"
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEEP_UNUSED_SECONDS = 30 * 24 * 60 * 60


@dataclass(frozen=True)
class Part:
    """An object file, and the symbols of the other parts that it calls."""

    code: bytes
    needs: tuple[str, ...]


def folder() -> Path:
    """It holds a folder for each kind of processor. `MANAKIT_COMPILED_DIR` moves it."""
    return Path(os.environ.get("MANAKIT_COMPILED_DIR") or cache_dir() / "compiled").expanduser()


def path_for(processor: str, symbol: str) -> Path:
    """A symbol ends in the function's name and its fingerprint."""
    name = re.sub(r"\W", "", symbol.split(".")[-2])
    return folder() / processor / f"{name}-{hashlib.sha256(symbol.encode()).hexdigest()[:16]}{_SUFFIX}"


def read(path: Path) -> Part | None:
    """The part in a file, which now counts as used. A damaged file counts as missing."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    checksum, contents = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if hashlib.sha256(contents).digest() != checksum:
        return None
    # Many systems do not record when a file was read, so the time of its last change stands for its last use.
    with suppress(OSError):
        os.utime(path)
    needs, _, code = contents.partition(b"\n")
    return Part(code, tuple(json.loads(needs)))


def write(path: Path, part: Part) -> None:
    """Other processes see the whole file or none of it. Raises OSError if the code could not be saved."""
    contents = json.dumps(part.needs).encode() + b"\n" + part.code
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not `tempfile`: on Windows it answers "access denied" by trying other names, almost without end.
    draft = path.with_name(f"{uuid.uuid4().hex}{_SUFFIX}")
    try:
        draft.write_bytes(hashlib.sha256(contents).digest() + contents)
        draft.replace(path)
    except OSError:
        draft.unlink(missing_ok=True)
        # Windows will not replace a file that is open, as when another process saved the same code first.
        if read(path) is None:
            raise


def prune() -> None:
    """Delete the code, for any processor, that has long gone unused."""
    cutoff = time.time() - _KEEP_UNUSED_SECONDS
    for path in folder().glob(f"*/*{_SUFFIX}"):
        # Another process may be pruning too.
        with suppress(OSError):
            if path.stat().st_mtime < cutoff:
                path.unlink()
