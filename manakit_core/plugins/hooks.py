"""The hooks that plugins implement. Each is called at most once, and returns what the plugin offers."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import pluggy

if TYPE_CHECKING:
    from manakit_core.plugins.command import Command
    from manakit_core.plugins.components import CardSource, DecklistReader, LandBehavior, ReportWriter, Tag
    from manakit_core.plugins.playing import Mulligan, Objective, Strategy

PROJECT = "manakit"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)

# What each `manakit_KIND` hook offers: its noun in messages, and its class. An offer is an instance of a
# dataclass, and a subclass of any other class.
KINDS = {
    "land_behaviors": ("land behaviour", "manakit_core.plugins.components:LandBehavior"),
    "rule_kinds": ("kind of rule", "manakit_core.cards.rule_kind:RuleKind"),
    "strategies": ("strategy", "manakit_core.plugins.playing:Strategy"),
    "objectives": ("objective", "manakit_core.plugins.playing:Objective"),
    "mulligans": ("mulligan", "manakit_core.plugins.playing:Mulligan"),
    "decklist_readers": ("decklist reader", "manakit_core.plugins.components:DecklistReader"),
    "card_sources": ("card source", "manakit_core.plugins.components:CardSource"),
    "report_writers": ("report writer", "manakit_core.plugins.components:ReportWriter"),
    "file_checkers": ("file checker", "manakit_core.plugins.file_checker:FileChecker"),
    "tags": ("tag", "manakit_core.plugins.components:Tag"),
    "commands": ("command", "manakit_core.plugins.command:Command"),
}


@hookspec
def manakit_land_behaviors() -> "Iterable[type[LandBehavior]] | None":
    """Behaviours that TOML families and cards can name."""


@hookspec
def manakit_rule_kinds() -> Iterable[type] | None:
    """Subclasses of `EffectKind` and `QuantityKind`, which add to the rule language."""


@hookspec
def manakit_strategies() -> "Iterable[type[Strategy]] | None":
    """Ways to choose plays."""


@hookspec
def manakit_objectives() -> "Iterable[type[Objective]] | None":
    """Ways to judge a game."""


@hookspec
def manakit_mulligans() -> "Iterable[type[Mulligan]] | None":
    """Ways to settle on an opening hand."""


@hookspec
def manakit_decklist_readers() -> "Iterable[type[DecklistReader]] | None":
    """Readers for kinds of decklist file."""


@hookspec
def manakit_card_sources() -> "Iterable[type[CardSource]] | None":
    """Places to look cards up."""


@hookspec
def manakit_report_writers() -> "Iterable[type[ReportWriter]] | None":
    """Writers of reports, each named for its file format."""


@hookspec
def manakit_file_checkers() -> Iterable[type] | None:
    """Subclasses of `FileChecker`, for kinds of TOML file that the plugin reads itself."""


@hookspec
def manakit_card_definitions() -> Iterable[Path] | None:
    """TOML files, or folders of them, that define families and cards."""


@hookspec
def manakit_tags() -> "Iterable[Tag] | None":
    """Words that rules can match cards on."""


@hookspec
def manakit_commands() -> "Iterable[Command] | None":
    """Subcommands of `manakit`."""


@hookspec
def manakit_hookspecs() -> Iterable[object] | None:
    """Modules or classes with hook specs of the plugin's own. Call those through `Plugins.hook`.

    One with a `KINDS` table like the one above has those kinds checked, found by name and listed.
    """
