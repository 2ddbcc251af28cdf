"""Comparing manabases, and building the best one. See docs/compare-and-build.md.

Every run loads this module, so its names are imported on first use.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from manakit import Command, hookimpl

if TYPE_CHECKING:
    from manakit_builder.comparing import compare
    from manakit_builder.options import BuildOptions
    from manakit_builder.results import (
        Build,
        BuiltLand,
        ComparedDeck,
        ComparedSpell,
        Comparison,
        Difference,
        Swap,
    )

__all__ = [
    "Build",
    "BuildOptions",
    "BuiltLand",
    "ComparedDeck",
    "ComparedSpell",
    "Comparison",
    "Difference",
    "Swap",
    "compare",
]

_MODULES = {"compare": "comparing", "BuildOptions": "options"}


@hookimpl
def manakit_commands() -> list[Command]:
    from manakit_builder import commands

    return [Command(run.__name__, run) for run in (commands.compare,)]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'results')}"), name)
