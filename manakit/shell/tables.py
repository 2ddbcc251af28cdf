"""The look that every command's results share."""

from typing import TYPE_CHECKING

from manakit import results
from manakit.shell.terminal import plain

if TYPE_CHECKING:
    from rich.table import Table


def table(*columns: str, numbers: tuple[int, ...] = ()) -> "Table":
    """A quiet table. `numbers` lists the columns that are figures, which never wrap."""
    from rich import box
    from rich.table import Table

    made = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    for index, column in enumerate(columns):
        figure = index in numbers
        made.add_column(plain(column), justify="right" if figure else "left", no_wrap=figure, overflow="fold")
    return made


def conditions(result: results.Conditions) -> str:
    """The line under a result that says how its games were played."""
    games = "1 game" if result.games == 1 else f"{result.games:,} games"
    deals = max(getattr(each, "deals", 0) for each in (result, *getattr(result, "cards", ())))
    if deals > result.games:
        games += f", picked from {deals:,} deals"
    how = "Exact, over every draw" if result.exact else f"{games}, seed {result.seed}"
    if any(card.games < result.games for card in getattr(result, "cards", ())):
        how = f"Up to {how}"
    start = f"On the {'play' if result.on_the_play else 'draw'}, mulligan {result.mulligan}"
    play = f"strategy {result.strategy}, lands only" if result.lands_only else f"strategy {result.strategy}"
    if result.against:
        share = f" in {100 * result.against_share:.3g}% of games" if result.against_share < 1 else ""
        play += f", against {result.against}{share}"
    return f"Format: {result.format} ({result.format_reason}). {start}, {play}. {how}."
