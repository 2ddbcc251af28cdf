"""manakit's public API: these names, and those in `manakit.kernels`. See docs/api.md."""

from manakit_core.cards import BASIC_LAND_TYPES, Card, Face, name_key
from manakit_core.components import (
    CardAccess,
    CardSource,
    Command,
    DecklistReader,
    Found,
    LandBehavior,
    Tag,
)
from manakit_core.costs import Cost
from manakit_core.decklist import CardRef, Decklist, Entry, Section, UnreadLine
from manakit_core.errors import ManakitError
from manakit_core.hooks import hookimpl, hookspec
from manakit_core.model import Model
from manakit_core.paths import cache_dir
from manakit_core.playing import Goal, Keep, Mulligan, Objective, Spell, Strategy
from manakit_core.registry import Plugins
from manakit_core.rules import (
    AddCounters,
    AddMana,
    Condition,
    Create,
    GiveUp,
    Grant,
    Look,
    Mana,
    Pay,
    Rules,
    Search,
)

__version__ = "0.1.0"
