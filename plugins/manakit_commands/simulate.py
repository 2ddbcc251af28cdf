"""`manakit simulate`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from manakit import results
from manakit.shell import (
    DECK_FLAGS,
    GAME_FLAGS,
    GOAL_FLAGS,
    GOLDFISH_FLAGS,
    MARGIN_FLAGS,
    REPORT_FLAGS,
    SPELL_FLAGS,
    DeckPath,
    Shell,
    conditions,
    percent,
    plain,
    table,
    with_flags,
)
from manakit_commands.wording import only_free_mulligan, side_margin

if TYPE_CHECKING:
    from rich.console import Console


@with_flags(DECK_FLAGS, GOAL_FLAGS, SPELL_FLAGS, GAME_FLAGS, MARGIN_FLAGS, GOLDFISH_FLAGS, REPORT_FLAGS)
def simulate(shell: Shell, deck: DeckPath) -> None:
    shell.show(shell.kit.simulate(shell.load_deck(deck)), _render)


def _render(out: Console, result: results.Simulation) -> None:
    low, high = map(percent, result.ci95)
    figure = f"{result.probability:.3%}" if result.exact else percent(result.probability)
    interval = "" if result.exact else f" (95% interval {low} to {high})"
    out.print(plain(f"{result.goal}: ") + plain(figure, "bold") + plain(interval))
    lines = {f"In games with {result.turn} or more lands": percent(result.probability_given_lands)}
    if failures := result.failures:
        lines["Fails on too little mana"] = percent(failures.too_few_lands)
        lines["Fails on wrong colours"] = percent(failures.wrong_colors)
        lines["Fails on tapped lands"] = percent(failures.tapped_lands)
        if failures.missing_cards:
            lines["Fails on missing cards"] = percent(failures.missing_cards)
    if average := result.average:
        lines[f"{average.label}, on average"] = f"{average.value:.2f}"
        if average.with_perfect_lands is not None:
            lines[f"{average.label} with perfect lands"] = f"{average.with_perfect_lands:.2f}"
    lines["Life paid for mana, on average"] = f"{result.life_paid:.2f}"
    lines["Games with a mulligan"] = percent(result.paid_mulligan_rate)
    if free := only_free_mulligan(result):
        lines["Games with only the free one"] = percent(free)
    rows = table("", "", numbers=(1,))
    rows.show_header = False
    for label, value in lines.items():
        rows.add_row(plain(f"  {label}"), plain(value))
    out.print(rows)
    within = f"These shares are good to {margin}. " if (margin := side_margin(result)) else ""
    out.print(plain(within + conditions(result), "dim"))
