"""The built-in commands. Each asks the toolkit one thing, and shows the answer."""

from typing import TYPE_CHECKING

from manakit import Command, hookimpl, lazy_names

if TYPE_CHECKING:
    from manakit.shell import conditions, spreadsheet, table
else:
    __getattr__ = lazy_names(__name__)

# These are `manakit.shell`'s. They were released under this name too.
__all__ = ["conditions", "spreadsheet", "table"]

# Each command, the module that holds its function, and its help.
_COMMANDS = (
    (
        "analyze",
        "analyze",
        "The chance of casting each spell on time, and why it fails, for one deck or many.",
    ),
    ("simulate", "simulate", "The chance of paying one cost by one turn, or of meeting another objective."),
    ("strategies", "explain", "Every strategy on one objective, and the points that each gives up."),
    ("hand", "explain", "An opening hand: its chance, keep or mulligan, and the best first land."),
    ("trace", "explain", "One game, turn by turn."),
    ("deck", "listings", "How a decklist was read."),
    ("lands", "listings", "How each land is played, and whether that is exact."),
    ("spells", "listings", "How each spell is played, and what is left out."),
    ("check", "listings", "Find the faults in your TOML: card definitions or manakit.toml."),
    ("plugins", "listings", "What is loaded, and from where."),
)


@hookimpl
def manakit_commands() -> list[Command]:
    return [Command(name, f"{__name__}.{module}:{name}", text) for name, module, text in _COMMANDS]
