"""The file that `--html` names: checked before any game is played, and written after the result is shown."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from manakit.reports import Report
from manakit_core.base.errors import ManakitError
from manakit_core.plugins.components import ReportWriter
from manakit_core.plugins.registry import Plugins

_OPENING = b"<!doctype html"


class ReportFile:
    def __init__(self, path: Path, plugins: Plugins, used: list[Any], options: Mapping[str, Any]) -> None:
        """`used` is all else that the command was given. A file among it is never written over."""
        self.path = path
        self.options = options
        self._writer: ReportWriter = plugins.create("report_writers", "html", {})
        if path.is_dir():
            raise ManakitError(f"--html: {path} is a folder; name a file, such as report.html")
        if not path.parent.is_dir():
            raise ManakitError(f"--html: there is no folder {path.parent}")
        if any(_is_same(path, other) for other in _names(used)):
            raise ManakitError(f"--html: this command also uses {path}; name another file for the report")
        if _holds_something_else(path):
            raise ManakitError(
                f"--html: {path} exists and is not a web page; name a file such as report.html"
            )

    def write(self, report: Report) -> None:
        text = self._writer.write(report)
        try:
            self.path.write_bytes(text.encode(errors="replace"))
        except OSError as error:
            raise ManakitError(f"--html: cannot write {self.path}: {error.strerror or error}") from None


def _names(value: Any) -> Iterator[str | Path]:
    if isinstance(value, str | Path):
        yield value
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _names(each)


def _is_same(path: Path, other: str | Path) -> bool:
    with suppress(OSError, ValueError):
        if other == "-":
            return os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno()))
        return os.path.realpath(path) == os.path.realpath(other) or path.samefile(other)
    return False


def _holds_something_else(path: Path) -> bool:
    """Whether it is a file other than a web page, as when `--html` lacks a name and takes a deck's."""
    if path.suffix.lower() in (".html", ".htm") or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_OPENING)).lower() not in (b"", _OPENING)
