"""The commands that explain play: `trace`, `hand` and `strategies`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from manakit import results
from manakit.shell import (
    DECK_FLAGS,
    GAME_FLAGS,
    GOAL_FLAGS,
    GOLDFISH_FLAGS,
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
from manakit_commands.wording import margin

if TYPE_CHECKING:
    from rich.console import Console

_FLAGS = (DECK_FLAGS, GOAL_FLAGS, SPELL_FLAGS, GAME_FLAGS, GOLDFISH_FLAGS)


@with_flags(*_FLAGS, REPORT_FLAGS)
def trace(
    shell: Shell,
    deck: DeckPath,
    game: Annotated[int, typer.Option("--game", metavar="N", help="Which of the seed's games.")] = 1,
    failing: Annotated[bool, typer.Option("--failing", help="The first game from there that fails.")] = False,
) -> None:
    shell.show(shell.kit.trace(shell.load_deck(deck), game, failing), _render_trace)


@with_flags(*_FLAGS, REPORT_FLAGS)
def hand(
    shell: Shell,
    deck: DeckPath,
    kept: Annotated[list[str], typer.Argument(metavar="CARD...", help='The cards; "2 Island" is two.')],
    mulligans: Annotated[
        int | None,
        typer.Option(
            "--mulligans",
            metavar="N",
            help="Mulligans so far. List all seven cards to be told which to bottom.",
        ),
    ] = None,
) -> None:
    shell.show(shell.kit.hand(shell.load_deck(deck), kept, mulligans), _render_hand)


@with_flags(*_FLAGS)
def strategies(shell: Shell, deck: DeckPath) -> None:
    shell.show(shell.kit.strategies(shell.load_deck(deck)), _render_strategies)


def _render_trace(out: Console, result: results.Trace) -> None:
    out.print(plain(f"Game {result.game}. {result.goal}", "bold"))
    after = ""
    if result.mulligans:
        noun = "mulligans" if result.mulligans > 1 else "mulligan"
        after = f" after {result.mulligans} {noun}"
    out.print(plain(f"Keep{after}: {'; '.join(result.kept)}"))
    if result.bottomed:
        out.print(plain(f"Bottom: {'; '.join(result.bottomed)}"))
    for turn in result.turns:
        out.print(plain(f"\nTurn {turn.turn}", "bold"))
        for event in turn.events:
            out.print(plain(f"  {event}"))
        out.print(plain(f"  In play: {'; '.join(turn.battlefield) or 'nothing'}", "dim"))
    out.print(plain(f"\n{result.outcome}", "bold"))
    out.print(plain(conditions(result), "dim"))


def _render_hand(out: Console, result: results.HandAdvice) -> None:
    def cells(label: str, option: results.Option) -> list[object]:
        if result.probability is None:
            interval = "" if result.exact else f"±{option.ci95[1] - option.value:.2f}"
            return [label, f"{option.value:.2f}", interval]
        return [label, percent(option.value), margin(option.value, option.ci95)]

    out.print(plain("; ".join(result.hand), "bold"))
    rows = table(result.goal, "", "", numbers=(1, 2))
    options: list[tuple[str, results.Option]] = [("Keep", result.keep), ("Mulligan", result.mulligan_away)]
    options += [(f"Keep, and bottom {cards.name}", cards) for cards in result.bottomings]
    options += [(f"Keep, and lead on {land.name}", land) for land in result.first_lands]
    for label, option in options:
        rows.add_row(*map(plain, cells(label, option)))
    out.print(rows)
    out.print(plain(_advice(result), "bold"))
    out.print(plain("This weighs mana alone: it does not know what the spells do.", "dim"))
    out.print(plain(conditions(result), "dim"))


def _advice(result: results.HandAdvice) -> str:
    is_narrow = result.close and result.advice in ("keep", "mulligan")
    sentences = [result.advice.capitalize() + (", but it is close" if is_narrow else "")]
    if result.advice != "neither can do it":
        keeps = result.advice == "keep"
        if result.bottom:
            sentences.append(f"{'Bottom' if keeps else 'If you keep, bottom'}: {'; '.join(result.bottom)}")
        if result.best_first_land:
            label = "Best first land" if keeps else "If you keep, the best first land"
            sentences.append(f"{label}: {result.best_first_land}")
    return ". ".join(sentences) + "."


def _render_strategies(out: Console, result: results.StrategyComparison) -> None:
    out.print(plain(result.goal, "bold"))
    rows = table("Strategy", "Result", "", f"Points behind {result.strategy}", numbers=(1, 2, 3))
    for each in result.strategies:
        name = f"{each.name} (upper bound: sees the draws)" if each.upper_bound else each.name
        cells = (
            name,
            f"{each.probability:.2%}",
            margin(each.probability, each.ci95),
            f"{100 * each.gives_up:.2f}",
        )
        rows.add_row(*map(plain, cells))
    out.print(rows)
    out.print(plain(conditions(result), "dim"))
