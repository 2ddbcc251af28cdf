"""For plugins that add compiled kernels: the engine's records and steps. See docs/kernels.md.

Importing this imports the engine, so do it inside `kernel`, not at the top of a plugin.
"""

from manakit_engine.jit.functions import Kernel, compiled
from manakit_engine.jit.intrinsics import local, record_at
from manakit_engine.jit.records import Record, Short, address, zeroed
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question, Table
from manakit_engine.rules import layout
from manakit_engine.rules.board import can_tap, holds, land_drops_left, quantity, refresh_grants, tags_of
from manakit_engine.rules.discounts import least_mana
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.land_destruction import land_to_destroy
from manakit_engine.rules.layout import NOBODY, GameState, Packed, PackedPlay, Plays, PluginRule
from manakit_engine.rules.mana_options import ManaOptions, add_options, mana_made
from manakit_engine.rules.paid_with import help_from
from manakit_engine.rules.payment import can_pay, mana_at_hand, mana_in_reach
from manakit_engine.rules.permanents import (
    add_counters,
    add_to_pool,
    attach,
    become_copy,
    entering_flags,
    give_haste,
    give_up,
    untap,
)
from manakit_engine.rules.plugin_steps import SeenCards, look
from manakit_engine.rules.preview import preview
from manakit_engine.rules.steps import PATIENCE, apply_play, legal_plays, list_plays, settle, wants_card
from manakit_engine.rules.zones import add_to_hand, bury, copy_game, findable, key_of, new_game, reveal
from manakit_engine.running.dealing import roll
from manakit_engine.running.foresight import Foresight, foresee, look_ahead
from manakit_engine.running.segments import Seat, score_of
from manakit_engine.running.stepper import Position, Stepper, StepResult

# The names under which these were released. Each has another meaning elsewhere in manakit.
Game = GameState
Options = ManaOptions
Play = PackedPlay

__all__ = [
    "NOBODY",
    "PATIENCE",
    "Foresight",
    "Game",
    "GameState",
    "Kernel",
    "ManaOptions",
    "Options",
    "Packed",
    "PackedPlay",
    "Play",
    "Plays",
    "PluginRule",
    "Position",
    "Question",
    "Record",
    "Seat",
    "SeenCards",
    "Short",
    "StepResult",
    "Stepper",
    "Table",
    "add_counters",
    "add_options",
    "add_to_hand",
    "add_to_pool",
    "address",
    "apply_play",
    "attach",
    "become_copy",
    "bury",
    "can_pay",
    "can_tap",
    "compiled",
    "copy_game",
    "entering_flags",
    "findable",
    "foresee",
    "give_haste",
    "give_up",
    "help_from",
    "holds",
    "key_of",
    "land_drops_left",
    "land_to_destroy",
    "layout",
    "least_mana",
    "legal_plays",
    "list_plays",
    "local",
    "look",
    "look_ahead",
    "mana_at_hand",
    "mana_in_reach",
    "mana_made",
    "mix",
    "new_game",
    "pack",
    "preview",
    "quantity",
    "record_at",
    "refresh_grants",
    "reveal",
    "roll",
    "score_of",
    "settle",
    "tags_of",
    "untap",
    "wants_card",
    "zeroed",
]
