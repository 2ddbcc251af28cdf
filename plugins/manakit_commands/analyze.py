"""`manakit analyze`."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from manakit import Deck, ManakitError, results
from manakit.shell import (
    CLUSTER_FLAGS,
    DECK_FLAGS,
    GAME_FLAGS,
    GOLDFISH_FLAGS,
    MARGIN_FLAGS,
    REPORT_FLAGS,
    SPELL_FLAGS,
    Shell,
    spreadsheet,
    with_flags,
)
from manakit_commands.analysis_text import render_analysis
from manakit_commands.batch_table import render_batch

if TYPE_CHECKING:
    from rich.console import Console


@with_flags(DECK_FLAGS, SPELL_FLAGS, GAME_FLAGS, MARGIN_FLAGS, GOLDFISH_FLAGS, REPORT_FLAGS, CLUSTER_FLAGS)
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
    with_sideboard: Annotated[
        bool, typer.Option("--with-sideboard", help="Add the sideboard's spells, in the main deck's mana.")
    ] = False,
    all_rows: Annotated[
        bool, typer.Option("--all", help="Show every row of a Commander deck's table.")
    ] = False,
) -> None:
    if csv and shell.as_json:
        raise ManakitError("give --csv or --json, not both")
    # Without the flag, the settings decide.
    changes = {"with_sideboard": with_sideboard or None}
    if len(decks) > 1 or (decks[0] != "-" and os.path.isdir(decks[0])):
        _analyze_many(shell, decks, on_curve_only, csv, changes)
        return
    deck = shell.load_deck(decks[0])
    ask = partial(shell.kit.analyze, deck, on_curve_only, **changes)
    result = shell.executor.submit(ask).result() if shell.executor else ask()
    if csv:
        shell.show(result, lambda _, shown: _print_spreadsheet([shown]))
    else:
        shell.show(result, partial(render_analysis, in_brief=deck.format.has_commander and not all_rows))


def _analyze_many(
    shell: Shell, paths: list[str], on_curve_only: bool, csv: bool, changes: dict[str, Any]
) -> None:
    loaded: dict[str, Deck] = {}

    def load(path: str) -> Deck:
        return loaded.setdefault(path, shell.load_deck(path))

    def print_rows(out: Console, batch: results.Batch) -> None:
        # Several lists may have one title, so rows go by the file.
        _print_spreadsheet(each.model_copy(update={"deck": each.source}) for each in batch.decks)

    batch = shell.kit.analyze_many(paths, on_curve_only, executor=shell.executor, load=load, **changes)
    shell.show(batch, print_rows if csv else render_batch, [loaded[each.source] for each in batch.decks])
    if batch.failed:
        count = f"{len(batch.failed)} of {len(batch.failed) + len(batch.decks)} decks could not be analysed"
        raise ManakitError("\n".join([f"{count}:", *(each.error for each in batch.failed)]))


def _print_spreadsheet(analyses: Iterable[results.Analysis]) -> None:
    # As bytes, so that neither the console's encoding nor its line ends change it.
    sys.stdout.buffer.write(spreadsheet(analyses).encode())
