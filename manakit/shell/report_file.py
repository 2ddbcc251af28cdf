"""The file that `--html` names: checked before any game is played, and written after the result is shown."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from manakit.reports import Report
from manakit_core.base.errors import ManakitError
from manakit_core.base.writing import standard_stream, write_text
from manakit_core.plugins.components import ReportWriter
from manakit_core.plugins.registry import Plugins

_OPENING = b"<!doctype html"


class ReportFile:
    def __init__(self, path: Path, plugins: Plugins, options: Mapping[str, Any]) -> None:
        self.path = path
        self.options = options
        self._writer: ReportWriter = plugins.create("report_writers", "html", {})
        if _holds_something_else(path):
            raise ManakitError(
                f"--html: {path} exists and is not a web page; name a file such as report.html"
            )

    def write(self, report: Report) -> None:
        write_text(self.path, self._writer.write(report))


def _holds_something_else(path: Path) -> bool:
    """Whether it is a file other than a web page, as when `--html` lacks a name and takes a deck's."""
    if path.suffix.lower() in (".html", ".htm") or not path.is_file() or standard_stream(path):
        return False
    with path.open("rb") as file:
        return file.read(len(_OPENING)).lower() not in (b"", _OPENING)
