"""Finding every fault in TOML files, where loading them would stop at the first."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from manakit.settings import Settings
from manakit_core.base.errors import ManakitError
from manakit_core.base.files import read_toml
from manakit_core.cards.played import PlayedCard
from manakit_core.definitions import Definitions
from manakit_core.definitions.schema import DefinitionFile, read_file, toml_files
from manakit_core.plugins.registry import Plugins
from manakit_core.plugins.settings import CONFIG_NAME

_COMPONENTS = {
    "mulligan": "mulligans",
    "strategy": "strategies",
    "objective": "objectives",
    "headline": "objectives",
}


class Checker:
    """Definitions are checked together, as one file may use another's families."""

    def __init__(self, plugins: Plugins) -> None:
        self.files: list[Path] = []
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self._plugins = plugins
        self._definitions: list[DefinitionFile] = []

    def run(self, paths: Iterable[Path]) -> list[PlayedCard]:
        """Fill in `errors`. If there are none, return the cards that the files name."""
        for path in paths:
            self._read(path)
        self.errors += Definitions(self._plugins).faults(self._definitions)
        if self.errors:
            return []
        loaded = Definitions(self._plugins, [file.path for file in self._definitions])
        named = (loaded.card(entry.name) for file in self._definitions for entry in file.entries)
        cards = [loaded.play(card) for card in dict.fromkeys(named) if card]
        self.warnings += loaded.problems
        return cards

    def _read(self, path: Path, may_be_settings: bool = True) -> None:
        with self._noting():
            files = toml_files(path)
            if not files:
                raise ManakitError(f"{path}: this folder holds no TOML files")
            for file in files:
                with self._noting():
                    self._read_file(file, may_be_settings)

    def _read_file(self, path: Path, may_be_settings: bool) -> None:
        if may_be_settings and _holds_settings(path):
            self.files.append(path)
            self._check_settings(path)
        elif all(path.resolve() != each.path.resolve() for each in self._definitions):
            self._definitions.append(file := read_file(path))
            self.files.append(path)
            if not (file.entries or file.families or file.phrases or file.irrelevant):
                self.warnings.append(f"{path} defines nothing")

    def _check_settings(self, path: Path) -> None:
        settings = Settings.load(path)
        for key, kind in _COMPONENTS.items():
            with self._noting(f"{path}: {key}: "):
                choice = getattr(settings, key)
                self._plugins.create(kind, choice.name, choice.options)
        for key, named in [
            ("cards", settings.cards),
            *(("definitions", each) for each in settings.definitions),
        ]:
            if named and not named.exists():
                self.errors.append(f"{path}: {key}: there is no {named}")
            elif named and key == "definitions":
                self._read(named, may_be_settings=False)

    @contextmanager
    def _noting(self, place: str = "") -> Iterator[None]:
        try:
            yield
        except ManakitError as error:
            self.errors.append(f"{place}{error}")


def _holds_settings(path: Path) -> bool:
    # Both kinds of file have `cards`: a table of them, or the path of a bulk file.
    keys = {key for key, value in read_toml(path).items() if key != "cards" or isinstance(value, str)}
    return path.name == CONFIG_NAME or bool(keys & Settings.model_fields.keys() and "families" not in keys)
