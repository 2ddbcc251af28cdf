"""`manakit analyze` for several decks: a row for each."""

from rich.console import Console
from rich.text import Text

from manakit import results
from manakit.shell import percent, plain
from manakit_commands.wording import margin, table


def render_batch(out: Console, batch: results.Batch) -> None:
    if not batch.decks:
        return
    first = batch.decks[0]
    headline = next((deck.headline for deck in batch.decks if deck.headline), None)
    is_loss = bool(headline and headline.average and headline.average.with_perfect_lands)
    figures = ["Mana lost\nto lands" if is_loss else "Headline"] * bool(headline)
    columns = ["Cards", "Lands", *figures, "On curve,\naverage"]
    rows = table(
        "Deck", "Format", *columns, "Least often on curve", numbers=tuple(range(2, 2 + len(columns)))
    )
    for deck in batch.decks:
        cells = [plain(each) for each in (deck.source, deck.format, deck.size, deck.land_count)]
        rows.add_row(*cells, *[_headline(deck.headline)] * len(figures), *_spells(deck.cards))
    out.print(rows)
    out.print()
    count = f"{len(batch.decks)} deck{'s' * (len(batch.decks) > 1)}" + f", {len(batch.failed)} failed" * bool(
        batch.failed
    )
    start = f"On the {'play' if first.on_the_play else 'draw'}, mulligan {first.mulligan}"
    play = f"strategy {first.strategy}{', lands only' * first.lands_only}"
    how = "Exact, over every draw" if first.exact else f"Seed {batch.seed}"
    out.print(plain(f"{count}. {start}, {play}. {how}. --json and --csv give every spell.", "dim"))


def _headline(result: results.Simulation | None) -> Text:
    if result is None:
        return plain("n/a")
    share, average = result.probability, result.average
    if average and average.with_perfect_lands:
        share = 1 - average.value / average.with_perfect_lands
    figure = "-" * (share < 0) + percent(abs(share))
    return plain(figure, "bold") + plain(f" {margin(result.probability, result.ci95)}", "dim")


def _spells(spells: tuple[results.SpellChance, ...]) -> list[Text]:
    if not spells:
        return [plain("n/a"), plain("no spells")]
    average = sum(each.probability * each.count for each in spells) / sum(each.count for each in spells)
    worst = min(spells, key=lambda each: each.probability)
    return [
        plain(percent(average)),
        plain(f"{worst.name}, {percent(worst.probability)} on turn {worst.turn}"),
    ]
