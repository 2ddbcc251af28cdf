"""`manakit analyze` for several decks: a row for each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from manakit import results
from manakit.shell import percent, plain, table
from manakit_commands.wording import margin

if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text


def render_batch(out: Console, batch: results.Batch) -> None:
    if not batch.decks:
        return
    first = batch.decks[0]
    headline = next((deck.headline for deck in batch.decks if deck.headline), None)
    is_loss = bool(headline and headline.average and headline.average.with_perfect_lands)
    columns = ["Cards", "Lands"]
    if headline:
        columns.append("Mana lost\nto lands" if is_loss else "Headline")
    columns.append("On curve,\naverage")
    rows = table(
        "Deck", "Format", *columns, "Least often on curve", numbers=tuple(range(2, 2 + len(columns)))
    )
    for deck in batch.decks:
        cells = [plain(each) for each in (deck.source, deck.format, deck.size, deck.land_count)]
        if headline:
            cells.append(_headline(deck.headline))
        rows.add_row(*cells, *_spells(deck.main_rows))
    out.print(rows)
    out.print()
    count = "1 deck" if len(batch.decks) == 1 else f"{len(batch.decks)} decks"
    if batch.failed:
        count += f", {len(batch.failed)} failed"
    start = f"On the {'play' if first.on_the_play else 'draw'}, mulligan {first.mulligan}"
    play = f"strategy {first.strategy}"
    if first.lands_only:
        play += ", lands only"
    how = "Exact, over every draw" if first.exact else f"Seed {batch.seed}"
    out.print(plain(f"{count}. {start}, {play}. {how}. --json and --csv give every spell.", "dim"))


def _headline(result: results.Simulation | None) -> Text:
    if result is None:
        return plain("n/a")
    share, ci95 = (result.average and result.average.lost) or (result.probability, result.ci95)
    sign = "-" if share < 0 else ""
    figure = sign + percent(abs(share))
    return plain(figure, "bold") + plain(f" {margin(share, ci95)}", "dim")


def _spells(spells: list[results.SpellChance]) -> list[Text]:
    if not spells:
        return [plain("n/a"), plain("no spells")]
    average = sum(each.probability * each.count for each in spells) / sum(each.count for each in spells)
    worst = min(spells, key=lambda each: each.probability)
    return [
        plain(percent(average)),
        plain(f"{worst.label}, {percent(worst.probability)} on turn {worst.turn}"),
    ]
