"""The builder's results on a terminal."""

from rich.console import Console
from rich.text import Text

from manakit.shell import percent, plain
from manakit_builder.results import Build, Comparison, Difference
from manakit_commands import conditions, table

_STYLES = {"better": "green", "worse": "red"}


def comparison(out: Console, result: Comparison) -> None:
    out.print(plain(result.goal, "bold"))
    decks = table("", "Deck", "Score", "Life paid", "Difference", "", numbers=(2, 3, 4))
    for nth, deck in enumerate(result.decks, 1):
        against = (_gap(deck), plain(deck.verdict, _STYLES.get(deck.verdict, ""))) if nth > 1 else ()
        decks.add_row(*map(plain, (nth, deck.name, f"{deck.score:.2%}", f"{deck.life_paid:.2f}")), *against)
    out.print(decks)
    if result.spells:
        others = [f"Deck {nth}" for nth in range(2, len(result.decks) + 1)]
        spells = table(
            "On curve", "Cost", "Turn", "Deck 1", *others, numbers=tuple(range(2, 4 + len(others)))
        )
        for spell in result.spells:
            first, *rest = spell.decks
            cells = (spell.name, spell.cost, spell.turn, percent(first.score))
            spells.add_row(*map(plain, cells), *map(_gap, rest))
        out.print()
        out.print(spells)
    out.print()
    legend = "Differences are in points against deck 1, ± the 95% interval; ~ marks one too close to call."
    out.print(plain(f"{legend}{_life(result)}\n{conditions(result)}", "dim"))


def _gap(figure: Difference) -> Text:
    close = "~" * (figure.verdict == "too close to call")
    return plain(close + _points(figure.difference, figure.ci95), _STYLES.get(figure.verdict, "dim"))


def _points(gap: float, ci95: tuple[float, float]) -> str:
    return f"{100 * gap:+.2f} ±{max(100 * (ci95[1] - gap), 0.01):.2f}" if ci95[1] > gap else "0"


def _life(result: Comparison | Build) -> str:
    price = 100 * result.life_price
    return f" Each life paid takes {price:g} points off the score." if price else " Life paid is free."
