"""For plugins that add compiled kernels: the engine's records and steps. See docs/kernels.md.

Importing this imports the engine, so do it inside `kernel`, not at the top of a plugin.
"""

from manakit_core.engine import layout
from manakit_core.engine.board import (
    NOBODY,
    Options,
    add_options,
    can_tap,
    holds,
    mana_made,
    refresh_grants,
    tags_of,
)
from manakit_core.engine.chance import mix, roll
from manakit_core.engine.foresight import Foresight, foresee, look_ahead
from manakit_core.engine.jit import Kernel, compiled, local, record_at
from manakit_core.engine.layout import Game, Packed, Play, Plays
from manakit_core.engine.pack import pack
from manakit_core.engine.payment import can_pay, mana_in_reach
from manakit_core.engine.permanents import entering_flags
from manakit_core.engine.preview import preview
from manakit_core.engine.question import Question, Table
from manakit_core.engine.records import Record, Short, address, zeroed
from manakit_core.engine.steps import apply_play, legal_plays, settle, wants_card
from manakit_core.engine.stretches import Seat, score_of
from manakit_core.engine.zones import copy_game, findable, key_of, new_game, reveal

__all__ = [
    "NOBODY",
    "Foresight",
    "Game",
    "Kernel",
    "Options",
    "Packed",
    "Play",
    "Plays",
    "Question",
    "Record",
    "Seat",
    "Short",
    "Table",
    "add_options",
    "address",
    "apply_play",
    "can_pay",
    "can_tap",
    "compiled",
    "copy_game",
    "entering_flags",
    "findable",
    "foresee",
    "holds",
    "key_of",
    "layout",
    "legal_plays",
    "local",
    "look_ahead",
    "mana_in_reach",
    "mana_made",
    "mix",
    "new_game",
    "pack",
    "preview",
    "record_at",
    "refresh_grants",
    "reveal",
    "roll",
    "score_of",
    "settle",
    "tags_of",
    "wants_card",
    "zeroed",
]  # fmt: skip
