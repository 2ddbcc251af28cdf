"""manakit's public API, with `manakit.shell`, `manakit.testing` and `manakit.kernels`. See docs/api.md."""

# Every plugin imports this module on every run, so these names load on first use. It imports nothing at all, not
# even `typing`, as it runs before the command line can take charge of Ctrl-C.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from manakit import results
    from manakit.card_data import update_cards
    from manakit.errors import TooLarge
    from manakit.questions.statistics import wilson_interval
    from manakit.questions.trial import Trial
    from manakit.reports import Report
    from manakit.settings import Settings
    from manakit.toolkit import Toolkit
    from manakit_core.base import limits
    from manakit_core.base.errors import ManakitError, explain
    from manakit_core.base.files import read_toml
    from manakit_core.base.lazy import lazy_names
    from manakit_core.base.model import Model
    from manakit_core.base.paths import cache_dir
    from manakit_core.base.writing import write_text
    from manakit_core.cards.costs import Cost
    from manakit_core.cards.deck import Copies, Deck
    from manakit_core.cards.deck_spells import DeckSpell
    from manakit_core.cards.decklist import CardRef, Decklist, Entry, Section, UnreadLine
    from manakit_core.cards.effects import (
        ActivatedAbility,
        AddCounters,
        AddMana,
        Create,
        Dig,
        EffectKind,
        GiveUp,
        Look,
        Pay,
        PutCard,
        Search,
    )
    from manakit_core.cards.mana_ability import Mana
    from manakit_core.cards.played import PlayedCard, PlayedFace
    from manakit_core.cards.printed import BASIC_LAND_TYPES, Card, Face, Origin, Quote, name_key
    from manakit_core.cards.quantities import Condition, Quantity, QuantityKind
    from manakit_core.cards.ramp import is_lasting_ramp
    from manakit_core.cards.rule_values import matches
    from manakit_core.cards.rules import Cycling, Discount, Grant, Rules
    from manakit_core.cards.sight import parts_of
    from manakit_core.cards.spells import Spell
    from manakit_core.cards.summary import ManaOutput, RuleSummary
    from manakit_core.cards.ways import PaidWith, WayToCast
    from manakit_core.plugins.command import Command
    from manakit_core.plugins.components import (
        CardAccess,
        CardSource,
        Component,
        DecklistReader,
        Found,
        LandBehavior,
        ReportWriter,
        Tag,
    )
    from manakit_core.plugins.file_checker import CheckedFile, FileChecker
    from manakit_core.plugins.hooks import hookimpl, hookspec
    from manakit_core.plugins.playing import (
        ByValue,
        Goal,
        Keep,
        Mulligan,
        Objective,
        Permanent,
        Play,
        Strategy,
        Worth,
    )
    from manakit_core.plugins.registry import Plugins
    from manakit_engine.rules.rule_game import RuleGame, SeenCard
    from manakit_engine.running.situation import Situation
    from manakit_engine.running.tasks import run_tasks
else:

    def __getattr__(name):
        from manakit_core.base.lazy import lazy_names

        return lazy_names(__name__)(name)


__version__ = "0.1.0"

__all__ = [
    "BASIC_LAND_TYPES",
    "ActivatedAbility",
    "AddCounters",
    "AddMana",
    "ByValue",
    "Card",
    "CardAccess",
    "CardRef",
    "CardSource",
    "CheckedFile",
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
    "Dig",
    "Discount",
    "EffectKind",
    "Entry",
    "Face",
    "FileChecker",
    "Found",
    "GiveUp",
    "Goal",
    "Grant",
    "Keep",
    "LandBehavior",
    "Look",
    "Mana",
    "ManaOutput",
    "ManakitError",
    "Model",
    "Mulligan",
    "Objective",
    "Origin",
    "PaidWith",
    "Pay",
    "Permanent",
    "Play",
    "PlayedCard",
    "PlayedFace",
    "Plugins",
    "PutCard",
    "Quantity",
    "QuantityKind",
    "Quote",
    "Report",
    "ReportWriter",
    "RuleGame",
    "RuleSummary",
    "Rules",
    "Search",
    "Section",
    "SeenCard",
    "Settings",
    "Situation",
    "Spell",
    "Strategy",
    "Tag",
    "TooLarge",
    "Toolkit",
    "Trial",
    "UnreadLine",
    "WayToCast",
    "Worth",
    "cache_dir",
    "explain",
    "hookimpl",
    "hookspec",
    "is_lasting_ramp",
    "lazy_names",
    "limits",
    "matches",
    "name_key",
    "parts_of",
    "read_toml",
    "results",
    "run_tasks",
    "update_cards",
    "wilson_interval",
    "write_text",
]


def __dir__() -> list[str]:
    return __all__
