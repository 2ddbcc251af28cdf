"""Importing on first use, which is what keeps start-up quick."""

import ast
import inspect
import pkgutil
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from typing import Any


def resolve(reference: Any) -> Any:
    """What `"module:name"` refers to. Anything but a string is itself."""
    return pkgutil.resolve_name(reference) if isinstance(reference, str) else reference


def lazy_names(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module, which makes the imports under its `if TYPE_CHECKING:` on first use.

    So each name is written once, where type checkers and editors see it too. Plugins are promised
    that this reads their own block, with any form of `from` import, and no library for lazy imports does that.
    """

    def get(name: str) -> Any:
        holder = sys.modules[module]
        if name not in getattr(holder, "__all__", ()) or name not in _deferred(module):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        home, original = _deferred(module)[name]
        # A package's own submodule is imported by its path: asking the package would come back here.
        if home == module or not hasattr(import_module(home), original):
            value = import_module(f"{home}.{original}")
        else:
            value = getattr(import_module(home), original)
        setattr(holder, name, value)
        return value

    return get


@cache
def _deferred(module: str) -> dict[str, tuple[str, str]]:
    """Each name's module, and its name there."""
    holder = sys.modules[module]
    return {
        alias.asname or alias.name: (
            resolve_name("." * line.level + (line.module or ""), holder.__package__),
            alias.name,
        )
        for block in ast.parse(inspect.getsource(holder)).body
        if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING")
        for line in block.body
        if isinstance(line, ast.ImportFrom)
        for alias in line.names
    }
