"""Loads plugins and keeps what they offer. One that fails is named and left out."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from importlib import import_module, metadata
from inspect import ismodule
from pathlib import Path
from threading import RLock
from typing import Any

import pluggy

from manakit_core.base.errors import ManakitError, blaming, explain
from manakit_core.base.lazy import resolve
from manakit_core.plugins import hooks

Kinds = dict[str, tuple[str, Any]]


@dataclass(frozen=True)
class Offer:
    name: str
    plugin: str
    value: Any


class Plugins:
    """The plugins in the `manakit` entry-point group, then any `extra` ones (modules or objects).

    manakit's own load first. When two offer the same name the later one is used, and `problems` says so.
    Each hook is called once, when what it offers is first needed.
    """

    def __init__(self, extra: Iterable[object] = ()) -> None:
        self._extra = tuple(extra)
        self.origins: dict[str, str] = {}
        self._outsiders: set[str] = set()
        self._problems: set[str] = set()
        self._kinds: Kinds | None = None
        self._paths: list[tuple[str, Path]] | None = None
        self._offers: dict[str, dict[str, Offer]] = {}
        self._lock = RLock()
        self._manager = pluggy.PluginManager(hooks.PROJECT)
        self._manager.add_hookspecs(hooks)
        for package, version, point in _entry_points():
            origin = f"{package} {version}" if package else "an unknown package"
            try:
                self._register(point.load(), point.value, origin, package != hooks.PROJECT)
            except (Exception, SystemExit) as error:
                self.report(f"{point.value} ({point.name}, from {origin})", error)
        for plugin in self._extra:
            name = getattr(plugin, "__name__", type(plugin).__name__)
            try:
                self._register(plugin, name, "the calling program", True)
            except Exception as error:
                self.report(name, error)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads its own plugins. A module goes there by name."""
        return _load, (tuple(each.__name__ if ismodule(each) else each for each in self._extra),)

    @property
    def problems(self) -> list[str]:
        """Broken and clashing plugins. Outsiders are asked for all they offer, so that no fault stays hidden."""
        with self._lock:
            if self._outsiders:
                self._definition_paths()
                for kind in self.kinds:
                    caller = getattr(self._manager.hook, f"manakit_{kind}")
                    if any(impl.plugin_name in self._outsiders for impl in caller.get_hookimpls()):
                        self._offered(kind)
            return sorted(self._problems)

    @property
    def hook(self) -> pluggy.HookRelay:
        """Calls hooks, such as those that plugins add."""
        self._add_hookspecs()
        return self._manager.hook

    @property
    def kinds(self) -> Kinds:
        """The core's kinds of offer, and those that plugins add."""
        return self._add_hookspecs()

    @property
    def definition_paths(self) -> list[tuple[str, Path]]:
        return self._definition_paths()

    def offers(self, kind: str) -> list[Offer]:
        return list(self._offered(kind).values())

    def find(self, kind: str, name: str) -> Any:
        offers = self._offered(kind)
        if name not in offers:
            raise ManakitError(
                f"no {self._kind(kind)[0]} is called {name!r}; choose from {', '.join(offers)}"
            )
        return offers[name].value

    def create(self, kind: str, name: str, options: Mapping[str, Any]) -> Any:
        """Make the named component, with its options checked."""
        from pydantic import ValidationError

        component = self.find(kind, name)
        who = f"{self._kind(kind)[0]} {name}"
        with blaming(who):
            try:
                return component(component.Options.model_validate(options))
            except ValidationError as error:
                known = component.Options.model_fields
                message = f"{who}: {explain(error)}"
                if options.keys() - known.keys():
                    message += f" (it takes {', '.join(known) or 'no options'})"
                raise ManakitError(message) from None

    def report(self, plugin: str, error: BaseException) -> None:
        """Name a plugin, or a part of one, among the `problems`."""
        self._problems.add(f"plugin {plugin} failed and is left out: {type(error).__name__}: {error}")

    def _register(self, plugin: object, name: str, origin: str, is_outsider: bool) -> None:
        if self._manager.has_plugin(name):
            raise ValueError("a plugin with this name is already loaded")
        try:
            self._manager.register(plugin, name)
        except pluggy.PluginValidationError:
            self._manager.unregister(name=name)
            raise
        self.origins[name] = origin
        if is_outsider:
            self._outsiders.add(name)

    def _add_hookspecs(self) -> Kinds:
        with self._lock:
            if self._kinds is not None:
                return self._kinds
            self._kinds = dict(hooks.KINDS)
            for plugin, specs in self._ask("manakit_hookspecs"):
                try:
                    self._manager.add_hookspecs(specs)
                    for kind, (noun, base) in getattr(specs, "KINDS", {}).items():
                        if kind in self._kinds or not hasattr(specs, f"manakit_{kind}"):
                            raise ValueError(f"the kind {kind!r} needs a new hook, manakit_{kind}")
                        self._kinds[kind] = noun, resolve(base)
                except Exception as error:
                    self.report(plugin, error)
            for name, caller in vars(self._manager.hook).items():
                for impl in caller.get_hookimpls():
                    if not caller.has_spec() and not impl.optionalhook:
                        self._problems.add(
                            f"plugin {impl.plugin_name} implements {name}, which is not a hook"
                        )
            return self._kinds

    def _definition_paths(self) -> list[tuple[str, Path]]:
        with self._lock:
            if self._paths is None:
                self._paths = []
                for plugin, path in self._ask("manakit_card_definitions"):
                    if isinstance(path, Path | str):
                        self._paths.append((plugin, Path(path)))
                    else:
                        self._problems.add(f"plugin {plugin} offers {path!r}, which is not a path")
            return self._paths

    def _kind(self, kind: str) -> tuple[str, Any]:
        return hooks.KINDS.get(kind) or self.kinds[kind]

    def _offered(self, kind: str) -> dict[str, Offer]:
        with self._lock:
            if kind not in self._offers:
                noun, base = self._kind(kind)
                offers: dict[str, Offer] = {}
                for plugin, value in self._ask(f"manakit_{kind}"):
                    self._add(offers, noun, resolve(base), plugin, value)
                self._offers[kind] = offers
            return self._offers[kind]

    def _ask(self, hook: str) -> list[tuple[str, Any]]:
        """Call a hook plugin by plugin, so that each answer has a name and a failure stays its own."""
        answers = []
        for impl in getattr(self._manager.hook, hook).get_hookimpls():
            try:
                answers += [(impl.plugin_name, item) for item in impl.function() or ()]
            except (Exception, SystemExit) as error:
                self.report(f"{impl.plugin_name} ({hook})", error)
        return answers

    def _add(self, offers: dict[str, Offer], noun: str, base: Any, plugin: str, value: Any) -> None:
        fits = isinstance(value, type) and issubclass(value, base)
        if is_dataclass(base):
            fits = base in type(value).__mro__
        name = getattr(value, "name", None)
        if not (fits and isinstance(name, str) and re.fullmatch(r"\S+", name)):
            self._problems.add(f"plugin {plugin} offers {value!r}, which is not a named {base.__name__}")
            return
        if earlier := offers.get(name):
            self._problems.add(
                f"plugins {earlier.plugin} and {plugin} both offer the {noun} {name!r}; using {plugin}'s"
            )
        offers[name] = Offer(name, plugin, value)


def _load(extra: tuple[object, ...]) -> Plugins:
    if not extra:
        return _installed()
    return Plugins(import_module(each) if isinstance(each, str) else each for each in extra)


@cache
def _installed() -> Plugins:
    """A worker gets many tasks, and loads its plugins for the first."""
    return Plugins()


def _entry_points() -> list[tuple[str, str, metadata.EntryPoint]]:
    """Each with its package's name and version, manakit's own first."""
    points = metadata.entry_points(group=hooks.PROJECT)
    # A package's metadata is parsed anew each time that it is asked for.
    about = {dist: dist.metadata for dist in {point.dist for point in points} if dist}
    found = [
        (about[point.dist]["Name"], about[point.dist]["Version"], point) if point.dist else ("", "", point)
        for point in points
    ]
    return sorted(found, key=lambda each: (each[0] != hooks.PROJECT, each[0] or "", each[2].name))
