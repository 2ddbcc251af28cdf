"""`manakit analyze` for one deck: the headline, what stands out, and the rows worth a player's attention."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from manakit import results
from manakit.shell import conditions, percent, plain
from manakit_commands.spell_table import SpellTable
from manakit_commands.wording import margin, mulligans, side_margin

if TYPE_CHECKING:
    from rich.console import Console

_MOST_SUFFERING = 3
# A spell that better lands would help in fewer games than this is not said to suffer.
_SLIGHT = 0.01
# A table in brief has this many rows besides the commanders', unless that would leave out only a few.
_BRIEF_ROWS = 10
_FEW_ROWS = 5


def render_analysis(out: Console, result: results.Analysis, in_brief: bool) -> None:
    out.print(plain(result.deck, "bold") + plain(f": {result.size} cards, {result.land_count} lands"))
    if not result.cards:
        out.print("This deck has no spells to cast.")
        return
    if result.headline:
        _render_headline(out, result.headline)
    ranked = _most_held_up(result.main_rows)
    _render_suffering(out, [row for row in ranked[:_MOST_SUFFERING] if row.held_up >= _SLIGHT])
    _render_sources(out, result)
    rows = _rows_that_matter(result.cards, ranked) if in_brief else result.cards
    spells = SpellTable(rows, out)
    out.print()
    out.print(spells.table)
    if left_out := len(result.cards) - len(rows):
        out.print(f"These are the spells that the lands hold up most. --all adds the other {left_out} rows.")
    out.print()
    for note in spells.footnotes:
        out.print(plain(note))
    out.print(plain(spells.legend, "dim"))
    out.print(plain(conditions(result), "dim"))


def _most_held_up(rows: Sequence[results.SpellChance]) -> list[results.SpellChance]:
    """Of spells with the same cost, turn and chance, one stands for all."""
    distinct = {(row.cost, row.turn, row.probability): row for row in reversed(rows)}
    return sorted(distinct.values(), key=lambda row: (-row.held_up, row.turn, row.name))


def _rows_that_matter(
    rows: Sequence[results.SpellChance], ranked: Sequence[results.SpellChance]
) -> Sequence[results.SpellChance]:
    """Every row from outside the library, and those of the library that are held up most."""
    worst = [row for row in ranked if row.zone == "main"][:_BRIEF_ROWS]
    kept = [row for row in rows if row.zone != "main" or row in worst]
    return kept if len(kept) + _FEW_ROWS < len(rows) else rows


def _render_suffering(out: Console, rows: Sequence[results.SpellChance]) -> None:
    if rows and rows[0].failures:
        spells = "; ".join(f"{row.label} {percent(row.held_up)}" for row in rows)
        out.print(
            plain("Suffer most", "bold") + plain(f", in games lost to colours and tapped lands: {spells}.")
        )


def _render_sources(out: Console, result: results.Analysis) -> None:
    def counted(each: results.ColorSources) -> str:
        spells = 0 if result.lands_only else each.spells
        more = {"conditional": each.conditional, "spell" if spells == 1 else "spells": spells}
        besides = ", ".join(f"+{count} {what}" for what, count in more.items() if count)
        return f"{each.color} {each.lands} ({besides})" if besides else f"{each.color} {each.lands}"

    if result.sources:
        out.print(plain("Sources", "bold") + plain(f", in lands: {'; '.join(map(counted, result.sources))}."))


def _render_headline(out: Console, result: results.Simulation) -> None:
    average = result.average
    figure, ci95 = (average and average.lost) or (result.probability, result.ci95)
    interval = margin(figure, ci95)
    within = f" ({interval} points)" if interval else ""
    if average and average.with_perfect_lands:
        verb = "cost" if figure >= 0 else "gain"
        line = f"Your lands {verb} you {percent(abs(figure))} of your mana through turn {result.turn}"
        detail = f"{within}: you spend {average.value:.1f}, and {average.with_perfect_lands:.1f} with perfect lands."
    elif average and average.with_perfect_lands == 0:
        line = f"This deck spends no mana through turn {result.turn}"
        detail = ", even with perfect lands."
    else:
        line = f"{result.goal}: {percent(result.probability)}"
        detail = within
    out.print(plain(line, "bold") + plain(detail))
    few, many = result.screw_lands, result.flood_lands
    screw = f" Screw ({few} or fewer lands) {percent(result.screw)}." if few >= 0 else ""
    figures = f"Life paid {result.life_paid:.1f}. Mulligans {mulligans(result)}.{screw}"
    out.print(
        plain(f"{figures} Flood ({many} or more) {percent(result.flood)}.")
        + plain(f" Each {within}." if (within := side_margin(result)) else "", "dim")
    )
