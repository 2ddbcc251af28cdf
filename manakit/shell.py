"""For plugins that add commands: the shared flags, and safe output. See docs/plugins.md."""

from manakit_core.files import read_text
from manakit_core.shell.flags import (
    CLUSTER_FLAGS,
    DECK_FLAGS,
    GAME_FLAGS,
    GOAL_FLAGS,
    GOLDFISH_FLAGS,
    REPORT_FLAGS,
    SPELL_FLAGS,
    DeckPath,
    with_flags,
)
from manakit_core.shell.session import Shell
from manakit_core.shell.terminal import percent, plain

__all__ = [
    "CLUSTER_FLAGS",
    "DECK_FLAGS",
    "GAME_FLAGS",
    "GOAL_FLAGS",
    "GOLDFISH_FLAGS",
    "REPORT_FLAGS",
    "SPELL_FLAGS",
    "DeckPath",
    "Shell",
    "percent",
    "plain",
    "read_text",
    "with_flags",
]
