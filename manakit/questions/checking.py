"""Finding every fault in TOML files, where loading them would stop at the first."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from manakit.errors import REMEDIES
from manakit.settings import Settings
from manakit_core.base.errors import ManakitError, blaming
from manakit_core.base.files import read_toml
from manakit_core.cards.decklist import CardRef
from manakit_core.cards.played import PlayedCard
from manakit_core.definitions import Definitions
from manakit_core.definitions.schema import DefinitionFile, read_file, toml_files
from manakit_core.definitions.spelling import SURELY_MEANT, has_name
from manakit_core.loading.lookup import Lookup, close_names
from manakit_core.plugins.components import CardAccess
from manakit_core.plugins.file_checker import CheckedFile
from manakit_core.plugins.registry import Plugins
from manakit_core.plugins.settings import CONFIG_NAME

_COMPONENTS = {
    "mulligan": "mulligans",
    "strategy": "strategies",
    "objective": "objectives",
    "headline": "objectives",
    "advice": "objectives",
}


class Checker:
    """Definitions are checked together, as one file may use another's families."""

    def __init__(self, plugins: Plugins, access: CardAccess) -> None:
        self.files: list[Path] = []
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self._plugins = plugins
        self._access = access
        self._without_these = Definitions(plugins)
        self._definitions: list[DefinitionFile] = []
        # Each card that a file names, and that file.
        self._card_names: dict[str, Path] = {}
        # The `against` of each file of settings, which any of the definitions may answer to.
        self._against: dict[Path, str] = {}

    def run(self, paths: Iterable[Path]) -> list[PlayedCard]:
        """Fill in `errors` and `warnings`. If there are no errors, return the cards that the files define."""
        for path in paths:
            self._read(path)
        self.errors += self._without_these.faults(self._definitions)
        with self._noting():
            self._check_spellings()
        if self.errors:
            return []
        loaded = Definitions(self._plugins, [file.path for file in self._definitions])
        for path, text in self._against.items():
            with self._noting(f"{path}: "):
                loaded.against(text)
        lookup = self._lookup(loaded)
        cards = lookup.find(CardRef(name=entry.name) for file in self._definitions for entry in file.entries)
        self.warnings += [*loaded.problems, *lookup.warnings]
        return list(dict.fromkeys(cards.values()))

    def _lookup(self, definitions: Definitions) -> Lookup:
        return Lookup(definitions, self._plugins, self._access, REMEDIES)

    def _check_spellings(self) -> None:
        """A name that no card has is a new card, unless it is very like a real one."""
        lookup = self._lookup(self._without_these)
        found = lookup.find(CardRef(name=name) for name in self._card_names)
        for name, path in self._card_names.items():
            card = found.get(CardRef(name=name))
            if card and has_name(card.card, name):
                continue
            close = [card.name] if card else close_names(name, lookup.suggest(name), SURELY_MEANT)
            if close:
                self.warnings.append(f'{path}: no card is known as "{name}" (did you mean {close[0]}?)')

    def _read(self, path: Path, may_be_any_kind: bool = True) -> None:
        with self._noting():
            files = toml_files(path)
            if not files:
                raise ManakitError(f"{path}: this folder holds no TOML files")
            for file in files:
                with self._noting():
                    self._read_file(file, may_be_any_kind)

    def _read_file(self, path: Path, may_be_any_kind: bool) -> None:
        if may_be_any_kind and _holds_settings(path):
            self.files.append(path)
            self._check_settings(path)
        elif may_be_any_kind and (checked := self._checked_by_a_plugin(path)):
            self.files.append(path)
            self.errors += checked.errors
            self._card_names |= dict.fromkeys(checked.card_names, path)
        elif all(path.resolve() != each.path.resolve() for each in self._definitions):
            self._definitions.append(file := read_file(path))
            self.files.append(path)
            self._card_names |= {entry.name: path for entry in file.entries}
            if not (file.entries or file.families or file.phrases or file.irrelevant or file.opponent_cards):
                self.warnings.append(f"{path} defines nothing")

    def _checked_by_a_plugin(self, path: Path) -> CheckedFile | None:
        with suppress(ManakitError):
            if not self._without_these.faults([read_file(path)]):
                return None
        for offer in self._plugins.offers("file_checkers"):
            with blaming(f"file checker {offer.name}"):
                checked: CheckedFile | None = offer.value().check(path, read_toml(path), self._plugins)
            if checked:
                return checked
        return None

    def _check_settings(self, path: Path) -> None:
        settings = Settings.load(path)
        if settings.against:
            self._against[path] = settings.against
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
                self._read(named, may_be_any_kind=False)
            elif named and not self._access.cards_file:
                self._access = replace(self._access, cards_file=named)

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
