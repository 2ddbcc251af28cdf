"""`manakit analyze`."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from manakit import Deck, ManakitError, results
from manakit.shell import (
    CLUSTER_FLAGS,
    DECK_FLAGS,
    GAME_FLAGS,
    GOLDFISH_FLAGS,
    REPORT_FLAGS,
    SPELL_FLAGS,
    Shell,
    conditions,
    percent,
    plain,
    spreadsheet,
    table,
    with_flags,
)
from manakit_commands.batch_table import render_batch
from manakit_commands.wording import margin

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

# A share of games that is worth a player's attention, if better lands could win them back.
_NOTABLE = 0.05
# A space on each side of a rule.
_MOST_BETWEEN_COLUMNS = 3


@with_flags(DECK_FLAGS, SPELL_FLAGS, GAME_FLAGS, GOLDFISH_FLAGS, REPORT_FLAGS, CLUSTER_FLAGS)
def analyze(
    shell: Shell,
    decks: Annotated[
        list[str],
        typer.Argument(metavar="DECK...", help="Decklist files or folders of them; - is standard input."),
    ],
    on_curve_only: Annotated[
        bool, typer.Option("--on-curve-only", help="Leave out the later turns.")
    ] = False,
    csv: Annotated[
        bool, typer.Option("--csv", help="Print a row for each spell, for a spreadsheet.")
    ] = False,
) -> None:
    if csv and shell.as_json:
        raise ManakitError("give --csv or --json, not both")
    if len(decks) > 1 or (decks[0] != "-" and os.path.isdir(decks[0])):
        _analyze_many(shell, decks, on_curve_only, csv)
        return
    deck = shell.load_deck(decks[0])
    if shell.executor:
        result = shell.executor.submit(shell.kit.analyze, deck, on_curve_only).result()
    else:
        result = shell.kit.analyze(deck, on_curve_only)
    shell.show(result, (lambda _, shown: _print_spreadsheet([shown])) if csv else _render)


def _analyze_many(shell: Shell, paths: list[str], on_curve_only: bool, csv: bool) -> None:
    loaded: dict[str, Deck] = {}

    def load(path: str) -> Deck:
        return loaded.setdefault(path, shell.load_deck(path))

    def print_rows(out: Console, batch: results.Batch) -> None:
        # Several lists may have one title, so rows go by the file.
        _print_spreadsheet(each.model_copy(update={"deck": each.source}) for each in batch.decks)

    batch = shell.kit.analyze_many(paths, on_curve_only, executor=shell.executor, load=load)
    shell.show(batch, print_rows if csv else render_batch, [loaded[each.source] for each in batch.decks])
    if batch.failed:
        count = f"{len(batch.failed)} of {len(batch.failed) + len(batch.decks)} decks could not be analysed"
        raise ManakitError("\n".join([f"{count}:", *(each.error for each in batch.failed)]))


def _render(out: Console, result: results.Analysis) -> None:
    out.print(plain(result.deck, "bold") + plain(f": {result.size} cards, {result.land_count} lands"))
    if not result.cards:
        out.print("This deck has no spells to cast.")
        return
    if result.headline:
        _render_headline(out, result.headline)
    rows = _spell_table(result.cards, narrow=False)
    if _is_too_wide(rows, out):
        rows = _spell_table(result.cards, narrow=True)
    out.print()
    out.print(rows)
    out.print()
    legend = (
        "On curve: the chance of casting it by that turn, ± the 95% interval. Given lands: the same, counting "
        "only games with that many lands. The last three columns are the games that fail, by cause."
    )
    out.print(plain(legend, "dim"))
    out.print(plain(conditions(result), "dim"))


def _is_too_wide(rows: Table, out: Console) -> bool:
    # rich takes nearly as long to measure a table as to draw it, so first try a bound that errs high.
    widest = (max(plain(cell).cell_len for cell in (each.header, *each.cells)) for each in rows.columns)
    if sum(width + _MOST_BETWEEN_COLUMNS for width in widest) <= out.width:
        return False
    return out.measure(rows, options=out.options.update_width(1000)).maximum > out.width


def _spell_table(cards: Sequence[results.SpellChance], narrow: bool) -> Table:
    """A narrow table leaves room for whole words in 80 columns: the cost follows the name."""
    later = ["+1\nturn" if nth == 1 else f"+{nth}\nturns" for nth in range(1, len(cards[0].later) + 1)]
    figures = ["Turn", "On curve", "Given\nlands", *later, "Few\nlands", "Wrong\ncolour", "Tapped\nlands"]
    words = ["Spell"] if narrow else ["Spell", "Cost"]
    rows = table(*words, *figures, numbers=tuple(range(len(words), len(words) + len(figures))))
    if narrow:
        rows.padding = 0
    for card in cards:
        name, cost, *rest = _cells(card)
        if narrow:
            rows.add_row(name + plain(f" {cost}", "dim"), *rest)
        else:
            rows.add_row(name, cost, *rest)
    return rows


def _render_headline(out: Console, result: results.Simulation) -> None:
    average = result.average
    interval = margin(result.probability, result.ci95)
    within = f" ({interval} points)" if interval else ""
    if average and average.with_perfect_lands:
        lost = 1 - average.value / average.with_perfect_lands
        verb = "cost" if lost >= 0 else "gain"
        line = f"Your lands {verb} you {percent(abs(lost))} of your mana through turn {result.turn}"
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
    figures = f"Life paid {result.life_paid:.1f}. Mulligans {percent(result.mulligan_rate)}.{screw}"
    out.print(plain(f"{figures} Flood ({many} or more) {percent(result.flood)}."))


def _cells(card: results.SpellChance) -> list[Text]:
    cost = re.sub(r"\{(\w+)\}", r"\1", card.cost) + ("" if card.x is None else f" (X={card.x})")
    return [
        plain(card.name) + plain("" if card.zone == "main" else f" ({card.zone})", "dim"),
        plain(cost),
        plain(card.turn),
        plain(percent(card.probability), "bold") + plain(f" {margin(card.probability, card.ci95)}", "dim"),
        plain(percent(card.probability_given_lands)),
        *(plain(percent(later.probability)) for later in card.later),
        *_failure_cells(card.failures),
    ]


def _failure_cells(failures: results.Failures | None) -> list[Text]:
    """Only the causes that better lands could mend are shown in red."""
    if failures is None:
        return [plain(percent(None)) for _ in range(3)]
    cells = [plain(percent(failures.too_few_lands))]
    for share in (failures.wrong_colors, failures.tapped_lands):
        cells.append(plain(percent(share), "red" if share >= _NOTABLE else ""))
    return cells


def _print_spreadsheet(analyses: Iterable[results.Analysis]) -> None:
    # As bytes, so that neither the console's encoding nor its line ends change it.
    sys.stdout.buffer.write(spreadsheet(analyses).encode())
