"""Phrases and table styles that the commands share."""

from rich import box
from rich.table import Table

from manakit import results
from manakit.shell import plain


def conditions(result: results.Conditions) -> str:
    how = (
        "Exact, over every draw"
        if result.exact
        else f"{result.games:,} game{'s' * (result.games > 1)}, seed {result.seed}"
    )
    if any(card.games < result.games for card in getattr(result, "cards", ())):
        how = f"Up to {how}"
    start = f"On the {'play' if result.on_the_play else 'draw'}, mulligan {result.mulligan}"
    play = f"strategy {result.strategy}{', lands only' * result.lands_only}"
    return f"Format: {result.format} ({result.format_reason}). {start}, {play}. {how}."


def margin(share: float, ci95: tuple[float, float]) -> str:
    """The interval in points, or nothing for an exact figure."""
    points = 100 * max(ci95[1] - share, share - ci95[0])
    return f"±{max(points, 0.01):.{1 if points >= 0.05 else 2}f}" if points else ""


def table(*columns: str, numbers: tuple[int, ...] = ()) -> Table:
    """A quiet table. `numbers` lists the columns that are figures, which never wrap."""
    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for index, column in enumerate(columns):
        figure = index in numbers
        made.add_column(plain(column), justify="right" if figure else "left", no_wrap=figure, overflow="fold")
    return made
