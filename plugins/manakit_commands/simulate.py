"""`manakit simulate`."""

from typing import Annotated

import typer
from rich.console import Console

from manakit import results
from manakit.shell import (
    DECK_FLAGS,
    GAME_FLAGS,
    GOLDFISH_FLAGS,
    SPELL_FLAGS,
    DeckPath,
    Shell,
    percent,
    plain,
    with_flags,
)
from manakit_commands.wording import conditions, table

CostFlag = Annotated[
    str | None, typer.Option("--cost", metavar="COST", help="A cost, such as 1WW or {1}{W/U}.")
]
CardFlag = Annotated[str | None, typer.Option("--card", metavar="NAME", help="A spell, in place of a cost.")]
TurnFlag = Annotated[int | None, typer.Option("--turn", metavar="N", help="The turn; on curve by default.")]


@with_flags(DECK_FLAGS, SPELL_FLAGS, GAME_FLAGS, GOLDFISH_FLAGS)
def simulate(
    shell: Shell, deck: DeckPath, cost: CostFlag = None, card: CardFlag = None, turn: TurnFlag = None
) -> None:
    """The chance of paying one cost by one turn."""
    shell.show(shell.kit.simulate(shell.load_deck(deck), cost=cost, card=card, turn=turn), _render)


def _render(out: Console, result: results.Simulation) -> None:
    low, high = map(percent, result.ci95)
    headline = plain(f"{result.goal}: ") + plain(percent(result.probability), "bold")
    out.print(headline + plain(f" (95% interval {low} to {high})"))
    rows = table("", "", numbers=(1,))
    rows.show_header = False
    rows.add_row(f"  In games with {result.turn} or more lands", percent(result.probability_given_lands))
    if result.failures:
        rows.add_row("  Fails on too few lands", percent(result.failures.too_few_lands))
        rows.add_row("  Fails on wrong colours", percent(result.failures.wrong_colors))
        rows.add_row("  Fails on tapped lands", percent(result.failures.tapped_lands))
    rows.add_row("  Games with a mulligan", percent(result.mulligan_rate))
    rows.add_row("  Life paid to lands, on average", f"{result.life_paid:.2f}")
    out.print(rows)
    out.print(plain(conditions(result), "dim"))
