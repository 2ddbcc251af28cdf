"""The rows of an analysis as a table that fits the terminal, with its footnotes and its legend."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from manakit import results
from manakit.shell import percent, plain, table
from manakit_commands.wording import margin, side_margin

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

# A share of games that is worth a player's attention, if better lands could win them back.
_NOTABLE = 0.05
# The room that names need so as not to wrap much. Columns are dropped to leave that.
_ROOM_FOR_NAMES = 24
# Between two columns of a wide table, and of a narrow one.
_WIDE_GAP = 2
_NARROW_GAP = 1


@dataclass(frozen=True)
class _Column:
    header: str
    cells: list[Text]
    legend: str = ""
    # Where room is short, the columns that have this are dropped, the highest first.
    spare: int = 0

    @property
    def width(self) -> int:
        return max(*map(len, self.header.split("\n")), *(cell.cell_len for cell in self.cells))


class SpellTable:
    def __init__(self, rows: Sequence[results.SpellChance], out: Console) -> None:
        self._rows = rows
        self._caveats = list(dict.fromkeys(row.caveat for row in rows if row.caveat))
        self.footnotes = [
            f"[{nth}] {text[:1].upper()}{text[1:]}." for nth, text in enumerate(self._caveats, 1)
        ]
        names = _Column("Spell", list(self._names()))
        costs = _Column("Cost", [plain(_cost(row)) for row in rows])
        figures = list(self._figures())
        if sum(each.width + _WIDE_GAP for each in (names, costs, *figures)) <= out.width:
            self.table = _table([names, costs], figures)
        else:
            # A narrow table leaves room for whole words in 80 columns: the cost follows the name.
            both = zip(names.cells, costs.cells, strict=True)
            names = _Column("Spell", [name + plain(f" {cost}", "dim") for name, cost in both])
            figures = _fitted(figures, out.width - min(names.width, _ROOM_FOR_NAMES))
            self.table = _table([names], figures)
            self.table.padding = 0
        self.legend = " ".join(dict.fromkeys(each.legend for each in figures if each.legend))

    def _names(self) -> Iterator[Text]:
        for above, row in zip([None, *self._rows], self._rows, strict=False):
            follows = above and (above.zone, above.card) == (row.zone, row.card)
            marks = [] if row.zone == "main" or follows else [f"({row.zone})"]
            if not row.cast:
                marks.append("(not cast)")
            if row.caveat:
                marks.append(f"[{self._caveats.index(row.caveat) + 1}]")
            name = plain(f"  {row.label}" if follows else row.label, "" if row.cast else "dim")
            yield name + plain("".join(f" {mark}" for mark in marks), "dim")

    def _figures(self) -> Iterator[_Column]:
        rows = self._rows

        def column(
            header: str, cell: Callable[[results.SpellChance], Text], legend: str = "", spare: int = 0
        ) -> _Column:
            return _Column(header, list(map(cell, rows)), legend, spare)

        has_commander = any(row.zone == "commander" for row in rows)
        yield column("Turn", lambda row: plain(row.turn))
        for early in (2, 1):
            if any(each.probability for row in rows for each in row.earlier[early - 1 : early]):
                legend = f"Earlier turns are each played for anew{_within(rows)}."
                yield column(
                    _turns(-early),
                    partial(_earlier, early),
                    legend,
                    spare=0 if early == 1 or has_commander else 2,
                )
        yield column(
            "On curve", _on_curve, "On curve: the chance of casting it by that turn, ± the 95% interval."
        )
        legend = "Given lands: the same, counting only games with that many lands."
        yield column("Given\nlands", lambda row: plain(percent(row.probability_given_lands)), legend, spare=3)
        for late in range(1, len(rows[0].later) + 1):
            yield column(_turns(late), partial(_later, late), spare=1 if late == 1 else 4)
        legend = "The last columns are the games that fail, by cause."
        if within := side_margin(*rows):
            legend += f" They and any later turns are good to {within}."
        yield column("Too\nlittle\nmana", partial(_cause, "too_few_lands"), legend)
        yield column("Wrong\ncolour", partial(_cause, "wrong_colors"))
        yield column("Tapped\nlands", partial(_cause, "tapped_lands"))
        if any(row.failures and row.failures.missing_cards for row in rows):
            yield column("Missing\ncards", partial(_cause, "missing_cards"))


def _fitted(figures: list[_Column], room: int) -> list[_Column]:
    while sum(each.width + _NARROW_GAP for each in figures) > room and any(each.spare for each in figures):
        least_needed = max(figures, key=lambda each: each.spare)
        figures = [each for each in figures if each is not least_needed]
    return figures


def _table(words: list[_Column], figures: list[_Column]) -> Table:
    columns = [*words, *figures]
    made = table(*(each.header for each in columns), numbers=tuple(range(len(words), len(columns))))
    for cells in zip(*(each.cells for each in columns), strict=True):
        made.add_row(*cells)
    return made


def _within(rows: Sequence[results.SpellChance]) -> str:
    widest = max(
        (each.ci95[1] - each.ci95[0] for row in rows for each in row.earlier if each.ci95), default=0
    )
    return f", and are good to ±{ceil(50 * widest)}" if widest else ""


def _turns(count: int) -> str:
    return f"{count:+}\nturn{'s' if abs(count) > 1 else ''}"


def _cost(row: results.SpellChance) -> str:
    return re.sub(r"\{(\w+)\}", r"\1", row.cost) + ("" if row.x is None else f" (X={row.x})")


def _on_curve(row: results.SpellChance) -> Text:
    return plain(percent(row.probability), "bold") + plain(f" {margin(row.probability, row.ci95)}", "dim")


def _earlier(turns: int, row: results.SpellChance) -> Text:
    """In whole points, as these come from fewer games."""
    if turns > len(row.earlier):
        return plain("")
    share = row.earlier[turns - 1].probability
    return plain("<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}")


def _later(turns: int, row: results.SpellChance) -> Text:
    return plain(percent(row.later[turns - 1].probability))


def _cause(key: str, row: results.SpellChance) -> Text:
    """Only the causes that better lands could mend are shown in red."""
    share = getattr(row.failures, key) if row.failures else None
    if key == "missing_cards" and not share:
        return plain("")
    is_notable = row.cast and key in ("wrong_colors", "tapped_lands") and (share or 0) >= _NOTABLE
    return plain(percent(share), "red" if is_notable else "")
