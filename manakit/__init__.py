"""manakit's public API, with `manakit.shell`, `manakit.testing` and `manakit.kernels`. See docs/api.md."""

from typing import TYPE_CHECKING

from manakit_core.command import Command
from manakit_core.hooks import hookimpl, hookspec
from manakit_core.lazy import lazy_names

# Every plugin imports this module on every run, so these names load on first use.
if TYPE_CHECKING:
    from manakit_core import limits, results
    from manakit_core.cards import BASIC_LAND_TYPES, Card, Face, name_key
    from manakit_core.components import (
        CardAccess,
        CardSource,
        Component,
        DecklistReader,
        Found,
        LandBehavior,
        Tag,
    )
    from manakit_core.costs import Cost
    from manakit_core.deck import Copies, Deck, DeckSpell
    from manakit_core.decklist import CardRef, Decklist, Entry, Section, UnreadLine
    from manakit_core.engine.situation import Permanent, Play, Situation
    from manakit_core.errors import ManakitError, TooLarge, explain
    from manakit_core.files import read_toml
    from manakit_core.model import Model
    from manakit_core.paths import cache_dir
    from manakit_core.playing import Goal, Keep, Mulligan, Objective, Spell, Strategy
    from manakit_core.registry import Plugins
    from manakit_core.reports import Report, ReportWriter
    from manakit_core.resolved import PlayedCard, PlayedFace
    from manakit_core.rules import (
        AddCounters,
        AddMana,
        Condition,
        Create,
        Cycling,
        GiveUp,
        Grant,
        Look,
        Mana,
        Pay,
        Rules,
        Search,
        matches,
    )
    from manakit_core.settings import Settings
    from manakit_core.toolkit import Toolkit
    from manakit_core.trial import Trial
    from manakit_scryfall import update_cards
else:
    __getattr__ = lazy_names(__name__)

__version__ = "0.1.0"

__all__ = [
    "BASIC_LAND_TYPES",
    "AddCounters",
    "AddMana",
    "Card",
    "CardAccess",
    "CardRef",
    "CardSource",
    "Command",
    "Component",
    "Condition",
    "Copies",
    "Cost",
    "Create",
    "Cycling",
    "Deck",
    "DeckSpell",
    "Decklist",
    "DecklistReader",
    "Entry",
    "Face",
    "Found",
    "GiveUp",
    "Goal",
    "Grant",
    "Keep",
    "LandBehavior",
    "Look",
    "Mana",
    "ManakitError",
    "Model",
    "Mulligan",
    "Objective",
    "Pay",
    "Permanent",
    "Play",
    "PlayedCard",
    "PlayedFace",
    "Plugins",
    "Report",
    "ReportWriter",
    "Rules",
    "Search",
    "Section",
    "Settings",
    "Situation",
    "Spell",
    "Strategy",
    "Tag",
    "TooLarge",
    "Toolkit",
    "Trial",
    "UnreadLine",
    "cache_dir",
    "explain",
    "hookimpl",
    "hookspec",
    "lazy_names",
    "limits",
    "matches",
    "name_key",
    "read_toml",
    "results",
    "update_cards",
]


def __dir__() -> list[str]:
    return __all__
