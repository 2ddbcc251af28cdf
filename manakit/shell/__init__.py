"""The command line. Its public names are for plugins that add commands: see docs/plugins.md."""

from typing import TYPE_CHECKING

from manakit_core.base.lazy import lazy_names

# Every run imports this package, and the list of commands needs none of these, so they load on first use.
if TYPE_CHECKING:
    from manakit.shell.csv_rows import spreadsheet
    from manakit.shell.flags import (
        CLUSTER_FLAGS,
        DECK_FLAGS,
        GAME_FLAGS,
        GOAL_FLAGS,
        GOLDFISH_FLAGS,
        MARGIN_FLAGS,
        REPORT_FLAGS,
        SPELL_FLAGS,
        DeckPath,
        with_flags,
    )
    from manakit.shell.session import Shell
    from manakit.shell.tables import conditions, table
    from manakit.shell.terminal import percent, plain
    from manakit_core.base.files import read_stream, read_text
else:
    __getattr__ = lazy_names(__name__)

__all__ = [
    "CLUSTER_FLAGS",
    "DECK_FLAGS",
    "GAME_FLAGS",
    "GOAL_FLAGS",
    "GOLDFISH_FLAGS",
    "MARGIN_FLAGS",
    "REPORT_FLAGS",
    "SPELL_FLAGS",
    "DeckPath",
    "Shell",
    "conditions",
    "percent",
    "plain",
    "read_stream",
    "read_text",
    "spreadsheet",
    "table",
    "with_flags",
]
