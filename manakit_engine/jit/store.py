"""Keeping machine code on disk. numba's own cache would cost most of a second a run.

A file's name says all that went into it, so its contents never change. That lets any number of processes, and of
versions of manakit, share the folder without locks.
"""

import hashlib
import os
import time
import uuid
from contextlib import suppress
from pathlib import Path

from manakit_core.base.paths import cache_dir

# Only files with this ending are ever deleted, as the folder may be one that holds other things too.
_SUFFIX = ".manakit-code"
_CHECKSUM_BYTES = hashlib.sha256().digest_size
_KEEP_UNUSED_SECONDS = 30 * 24 * 60 * 60


def folder() -> Path:
    """It holds a folder for each kind of processor. `MANAKIT_COMPILED_DIR` moves it."""
    return Path(os.environ.get("MANAKIT_COMPILED_DIR") or cache_dir() / "compiled").expanduser()


def path_for(processor: str, name: str) -> Path:
    return folder() / processor / f"{name}{_SUFFIX}"


def read(path: Path) -> bytes | None:
    """The code in a file, which now counts as used. A damaged file counts as missing."""
    try:
        data = path.read_bytes()
    except OSError:
        return None
    checksum, code = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if hashlib.sha256(code).digest() != checksum:
        return None
    # Many systems do not record when a file was read, so the time of its last change stands for its last use.
    with suppress(OSError):
        os.utime(path)
    return code


def write(path: Path, code: bytes) -> None:
    """Other processes see the whole file or none of it. Raises OSError if the code could not be saved."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # Not `tempfile`: on Windows it answers "access denied" by trying other names, almost without end.
    draft = path.with_name(f"{uuid.uuid4().hex}{_SUFFIX}")
    try:
        draft.write_bytes(hashlib.sha256(code).digest() + code)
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
