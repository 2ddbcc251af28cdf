"""The built-in commands. Each asks the toolkit one thing, and shows the answer."""

from manakit import Command, hookimpl
from manakit_commands.analyze import analyze
from manakit_commands.csv_rows import spreadsheet
from manakit_commands.explain import hand, strategies, trace
from manakit_commands.listings import deck, lands, plugins
from manakit_commands.simulate import simulate
from manakit_commands.wording import conditions, table

__all__ = ["conditions", "spreadsheet", "table"]


@hookimpl
def manakit_commands() -> list[Command]:
    return [
        Command(run.__name__, run)
        for run in (analyze, simulate, strategies, hand, trace, deck, lands, plugins)
    ]
