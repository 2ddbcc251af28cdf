"""Loads plugins and keeps what they offer. One that fails is named and left out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module, metadata
from inspect import ismodule
from pathlib import Path
from typing import Any

import pluggy
from pydantic import ValidationError

from manakit_core import hooks
from manakit_core.components import CardSource, Command, DecklistReader, LandBehavior, Tag
from manakit_core.errors import ManakitError, explain
from manakit_core.playing import Mulligan, Objective, Strategy
from manakit_core.reports import ReportWriter

# What each hook offers: its noun in messages, and the class that an offer must be or extend.
KINDS: dict[str, tuple[str, type]] = {
    "land_behaviors": ("land behaviour", LandBehavior),
    "strategies": ("strategy", Strategy),
    "objectives": ("objective", Objective),
    "mulligans": ("mulligan", Mulligan),
    "decklist_readers": ("decklist reader", DecklistReader),
    "card_sources": ("card source", CardSource),
    "report_writers": ("report writer", ReportWriter),
    "tags": ("tag", Tag),
    "commands": ("command", Command),
}


@dataclass(frozen=True)
class Offer:
    name: str
    plugin: str
    value: Any


class Plugins:
    """The plugins in the `manakit` entry-point group, then any `extra` ones (modules or objects).

    manakit's own load first. When two offer the same name the later one is used, and `problems` says so.
    """

    def __init__(self, extra: Iterable[object] = ()) -> None:
        self._extra = tuple(extra)
        self.problems: list[str] = []
        self.origins: dict[str, str] = {}
        self.definition_paths: list[tuple[str, Path]] = []
        self._offers: dict[str, dict[str, Offer]] = {kind: {} for kind in KINDS}
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        for point in sorted(metadata.entry_points(group=hooks.PROJECT), key=_load_order):
            origin = f"{point.dist.name} {point.dist.version}" if point.dist else "an unknown package"
            try:
                self._register(point.load(), point.value, origin)
            except (Exception, SystemExit) as error:
                self._report(f"{point.value} ({point.name}, from {origin})", error)
        for plugin in self._extra:
            name = getattr(plugin, "__name__", type(plugin).__name__)
            try:
                self._register(plugin, name, "the calling program")
            except Exception as error:
                self._report(name, error)
        self._collect()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads its own plugins. A module goes there by name."""
        return _load, (tuple(each.__name__ if ismodule(each) else each for each in self._extra),)

    @property
    def hook(self) -> pluggy.HookRelay:
        """Calls hooks, such as those that plugins add."""
        return self._manager.hook

    def offers(self, kind: str) -> list[Offer]:
        return list(self._offers[kind].values())

    def find(self, kind: str, name: str) -> Any:
        offers = self._offers[kind]
        if name not in offers:
            raise ManakitError(f"no {KINDS[kind][0]} is called {name!r}; choose from {', '.join(offers)}")
        return offers[name].value

    def create(self, kind: str, name: str, options: Mapping[str, Any]) -> Any:
        """Make the named component, with its options checked."""
        component = self.find(kind, name)
        try:
            return component(component.Options.model_validate(options))
        except ValidationError as error:
            raise ManakitError(f"{KINDS[kind][0]} {name}: {explain(error)}") from None

    def _register(self, plugin: object, name: str, origin: str) -> None:
        if self._manager.has_plugin(name):
            raise ValueError("a plugin with this name is already loaded")
        try:
            self._manager.register(plugin, name)
        except pluggy.PluginValidationError:
            self._manager.unregister(name=name)
            raise
        self.origins[name] = origin

    def _collect(self) -> None:
        for plugin, specs in self._ask("manakit_hookspecs"):
            try:
                self._manager.add_hookspecs(specs)
            except Exception as error:
                self._report(plugin, error)
        for name, caller in vars(self.hook).items():
            for impl in caller.get_hookimpls() if not caller.has_spec() else ():
                if not impl.optionalhook:
                    self.problems.append(f"plugin {impl.plugin_name} implements {name}, which is not a hook")
        for plugin, path in self._ask("manakit_card_definitions"):
            if isinstance(path, Path | str):
                self.definition_paths.append((plugin, Path(path)))
            else:
                self.problems.append(f"plugin {plugin} offers {path!r}, which is not a path")
        for kind in KINDS:
            for plugin, value in self._ask(f"manakit_{kind}"):
                self._add(kind, plugin, value)

    def _ask(self, hook: str) -> list[tuple[str, Any]]:
        """Call a hook plugin by plugin, so that each answer has a name and a failure stays its own."""
        answers = []
        for impl in getattr(self.hook, hook).get_hookimpls():
            try:
                answers += [(impl.plugin_name, item) for item in impl.function() or ()]
            except (Exception, SystemExit) as error:
                self._report(f"{impl.plugin_name} ({hook})", error)
        return answers

    def _add(self, kind: str, plugin: str, value: Any) -> None:
        noun, base = KINDS[kind]
        if base in (Tag, Command):
            fits = isinstance(value, base)
        else:
            fits = isinstance(value, type) and issubclass(value, base)
        name = getattr(value, "name", None)
        if not (fits and isinstance(name, str) and re.fullmatch(r"\S+", name)):
            self.problems.append(f"plugin {plugin} offers {value!r}, which is not a named {base.__name__}")
            return
        if earlier := self._offers[kind].get(name):
            self.problems.append(
                f"plugins {earlier.plugin} and {plugin} both offer the {noun} {name!r}; using {plugin}'s"
            )
        self._offers[kind][name] = Offer(name, plugin, value)

    def _report(self, plugin: str, error: BaseException) -> None:
        self.problems.append(f"plugin {plugin} failed and is left out: {type(error).__name__}: {error}")


def _load(extra: tuple[object, ...]) -> Plugins:
    return Plugins(import_module(each) if isinstance(each, str) else each for each in extra)


def _load_order(point: metadata.EntryPoint) -> tuple[bool, str, str]:
    package = point.dist.name if point.dist else ""
    return package != hooks.PROJECT, package, point.name
