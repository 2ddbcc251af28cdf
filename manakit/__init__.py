"""manakit's public API: the names here, in `manakit.shell` and in `manakit.kernels`. See docs/api.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from manakit_core import limits, results
from manakit_core.cards import BASIC_LAND_TYPES, Card, Face, name_key
from manakit_core.components import CardAccess, CardSource, Command, DecklistReader, Found, LandBehavior, Tag
from manakit_core.costs import Cost
from manakit_core.deck import Copies, Deck, DeckSpell
from manakit_core.decklist import CardRef, Decklist, Entry, Section, UnreadLine
from manakit_core.errors import ManakitError, TooLarge
from manakit_core.hooks import hookimpl, hookspec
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
)
from manakit_core.settings import Settings
from manakit_core.toolkit import Toolkit

if TYPE_CHECKING:
    from manakit_core.engine.situation import Permanent, Play, Situation
    from manakit_core.trial import Trial
    from manakit_scryfall import update_cards

__version__ = "0.1.0"

# These load on first use: the engine imports numba, and plugins import this module.
_LAZY = dict.fromkeys(("Permanent", "Play", "Situation"), "manakit_core.engine.situation")
_LAZY["Trial"] = "manakit_core.trial"
_LAZY["update_cards"] = "manakit_scryfall"

__all__ = [
    "BASIC_LAND_TYPES",
    "AddCounters",
    "AddMana",
    "Card",
    "CardAccess",
    "CardRef",
    "CardSource",
    "Command",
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
    "hookimpl",
    "hookspec",
    "limits",
    "name_key",
    "results",
    "update_cards",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'manakit' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
