"""Importing on first use, which is what keeps start-up quick."""

import ast
import inspect
import sys
from collections.abc import Callable
from functools import cache, reduce
from importlib import import_module
from typing import Any


def resolve(reference: Any) -> Any:
    """What `"module:name"` refers to. Anything but a string is itself."""
    if not isinstance(reference, str):
        return reference
    module, _, name = reference.partition(":")
    return reduce(getattr, name.split("."), import_module(module))


def lazy_names(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module, which makes the imports under its `if TYPE_CHECKING:` on first use.

    So each name is written once, where type checkers and editors see it too.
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
    from importlib.util import resolve_name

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
