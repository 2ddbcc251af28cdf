"""Finding the decklists in folders."""

import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

# A file's kind is told from its content, so every file is tried but for those that are never decklists.
_OTHER_FILE = re.compile(
    r"(readme|license)(\..*)?|.*~|.*\.(7z|bak|db|docx?|gif|gz|html?|ini|jpe?g|m?js|jsonl|log|md|pdf|png|pyc?|sh"
    r"|sqlite|svg|tar|tmp|toml|webp|ya?ml|zip)",
    re.IGNORECASE,
)


@dataclass
class DeckFiles:
    """The paths in order, with each folder replaced by the files in it and below it."""

    paths: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    # The folders that gave nothing, and why.
    faults: dict[str, str] = field(default_factory=dict)

    def add(self, path: str) -> None:
        if path == "-" or not os.path.isdir(path):
            self.paths.append(path)
            return
        before = len(self.paths), len(self.faults)
        for file in self._walk(Path(path)):
            # Opening a pipe would wait for ever. A broken link is tried, so that it is reported.
            is_special = os.path.exists(file) and not os.path.isfile(file)
            if is_special or _OTHER_FILE.fullmatch(file.name):
                self.skipped.append(str(file))
            else:
                self.paths.append(str(file))
        if (len(self.paths), len(self.faults)) == before:
            self.faults[path] = f"{path}: this folder holds no decklists"

    def _walk(self, top: Path) -> Iterator[Path]:
        def note(error: OSError) -> None:
            self.faults[str(error.filename)] = f"{error.filename}: cannot read it: {error.strerror}"

        for folder, inner, files in os.walk(top, onerror=note):
            inner[:] = _visible(inner)
            self.skipped += [str(Path(folder, name)) for name in inner if Path(folder, name).is_symlink()]
            yield from (Path(folder, name) for name in _visible(files))


def _visible(names: Iterable[str]) -> list[str]:
    shown = (name for name in names if not name.startswith((".", "~$", "__MACOSX")))
    return sorted(shown, key=lambda name: (name.casefold(), name))
