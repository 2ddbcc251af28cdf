"""Phrases and table styles that the commands share."""

from rich import box
from rich.table import Table

from manakit import results


def conditions(result: results.Conditions) -> str:
    how = "Exact, over every draw" if result.exact else f"{result.games:,} games, seed {result.seed}"
    return (
        f"Format: {result.format} ({result.format_reason}). On the {'play' if result.on_the_play else 'draw'}, "
        f"mulligan {result.mulligan}, strategy {result.strategy}. {how}."
    )


def margin(chance: results.Chance) -> str:
    low, high = chance.ci95
    points = 100 * max(high - chance.probability, chance.probability - low)
    return f"±{max(points, 0.01):.{1 if points >= 0.05 else 2}f}"


def table(*columns: str, numbers: tuple[int, ...] = ()) -> Table:
    """A quiet table. `numbers` lists the columns that are figures, which never wrap."""
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for index, column in enumerate(columns):
        figure = index in numbers
        made.add_column(column, justify="right" if figure else "left", no_wrap=figure, overflow="fold")
    return made
