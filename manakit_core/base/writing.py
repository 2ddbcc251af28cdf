"""Writing a file whole or not at all."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from manakit_core.base.errors import ManakitError
from manakit_core.base.run_files import check_unused


def write_text(path: Path | str, text: str) -> None:
    """Write UTF-8. An older file stays as it was unless the new one is whole, which then takes its mode.

    A link is followed, and a pipe or a device is written to directly. While a command runs, a file that it
    reads is refused.
    """
    path = Path(path)
    check_unused(path)
    check_writable(path)
    try:
        if stream := standard_stream(path):
            # Opening it again would write over what has been printed, if it leads to a file.
            stream.flush()
            _write(stream.fileno(), text)
        elif _is_pipe_or_device(path):
            _write(path, text)
        else:
            replace_file(Path(os.path.realpath(path)), text)
    except OSError as error:
        raise ManakitError(f"{path}: cannot write it: {error.strerror or error}") from None


def check_writable(path: Path) -> None:
    """Raise what `write_text` would, as far as that can be known without writing."""
    try:
        cause = _obstacle(path)
    except OSError as error:
        cause = error.strerror
    if cause:
        raise ManakitError(f"{path}: cannot write it: {cause}")


def _obstacle(path: Path) -> str | None:
    if standard_stream(path):
        return None
    if path.is_dir():
        return "it is a folder"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    if _is_pipe_or_device(path):
        return None
    folder = Path(os.path.realpath(path)).parent
    if not folder.is_dir():
        return "no such folder"
    return None if os.access(folder, os.W_OK) else "its folder is read-only"


def standard_stream(path: Path) -> TextIO | None:
    for stream in (sys.stdout, sys.stderr):
        # A program may have none, or have put something in its place that is no file.
        with suppress(AttributeError, OSError, ValueError):
            if os.path.samestat(path.stat(), os.fstat(stream.fileno())):
                return stream
    return None


def _is_pipe_or_device(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return False


def _write(file: Path | int, text: str) -> None:
    with open(file, "w", encoding="utf-8", errors="replace", closefd=isinstance(file, Path)) as stream:
        stream.write(text)


def replace_file(path: Path, text: str) -> None:
    """Others see the old file or the whole new one. A link is replaced, not followed. Raises `OSError`."""
    draft = path.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("x", encoding="utf-8", errors="replace") as stream:
            if path.exists():
                # Before the text goes in, so that a private file is never open to others.
                _take_permissions(draft, path.stat())
            stream.write(text)
            stream.flush()
            os.fsync(stream.fileno())  # Some file systems report a full disk only now.
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _take_permissions(draft: Path, old: os.stat_result) -> None:
    if sys.platform != "win32":
        # Only root may give a file away, and others only to a group of their own.
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    # A file system with no modes, such as a memory stick's, refuses this.
    with suppress(PermissionError):
        draft.chmod(stat.S_IMODE(old.st_mode))
