"""Comparing manabases, and building the best one. See docs/compare-and-build.md.

Every run loads this module, so its names are imported on first use.
"""

from typing import TYPE_CHECKING

from manakit import Command, hookimpl, lazy_names

if TYPE_CHECKING:
    from manakit_builder.building import build
    from manakit_builder.comparing import compare
    from manakit_builder.export import decklist
    from manakit_builder.land_counting import land_count
    from manakit_builder.options import BuildOptions
    from manakit_builder.results import (
        Build,
        BuiltLand,
        BuiltSpell,
        ComparedDeck,
        ComparedSpell,
        Comparison,
        CountOfLands,
        Difference,
        LandCount,
        LandsForRamp,
        Sources,
        SourcesNeeded,
        Swap,
    )
    from manakit_builder.source_counts import sources
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "Build",
    "BuildOptions",
    "BuiltLand",
    "BuiltSpell",
    "ComparedDeck",
    "ComparedSpell",
    "Comparison",
    "CountOfLands",
    "Difference",
    "LandCount",
    "LandsForRamp",
    "Sources",
    "SourcesNeeded",
    "Swap",
    "build",
    "compare",
    "decklist",
    "land_count",
    "sources",
]

_COMMANDS = {
    "compare": "Play decks on the same draws, and say which manabase is better.",
    "build": "Choose the best lands for a list of spells, or improve a deck's own.",
    "land-count": "How many lands a deck's spells do best with.",
    "sources": "How many sources of each colour a cost needs.",
}


@hookimpl
def manakit_commands() -> list[Command]:
    return [
        Command(name, f"manakit_builder.commands:{name.replace('-', '_')}", text)
        for name, text in _COMMANDS.items()
    ]
