"""`manakit duel`."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from manakit import Deck, ManakitError, write_text
from manakit.shell import CLUSTER_FLAGS, DECK_FLAGS, GAME_FLAGS, Shell, percent, plain, table, with_flags
from manakit_duel.cards.card import DuelDeck
from manakit_duel.cards.cardbook import STARTERS, Cardbook
from manakit_duel.matches.report import DuelReport
from manakit_duel.matches.tournament import play_duel
from manakit_duel.saving import game_log, save_game
from manakit_duel.wording import counted

_DECK_HELP = "A decklist file, - for standard input, or a starter deck: gold or silver."
# As the file of --log, this shows the game instead.
_SCREEN = Path("-")


def _option(name: str, metavar: str | None, text: str) -> typer.models.OptionInfo:
    return typer.Option(name, metavar=metavar, help=text, rich_help_panel="Duel")  # type: ignore[no-any-return]


@with_flags(DECK_FLAGS, GAME_FLAGS, CLUSTER_FLAGS)
def duel(
    shell: Shell,
    one: Annotated[str, typer.Argument(metavar="DECK", help=_DECK_HELP)],
    other: Annotated[str, typer.Argument(metavar="DECK", help="The second agent's deck.")],
    agents: Annotated[
        str,
        _option("--agents", "A,B", "Who plays, as NAME or NAME:KEY=VALUE. Three or more play a round robin."),
    ] = "greedy,greedy",
    duel_cards: Annotated[
        list[Path] | None, _option("--duel-cards", "FILE", "TOML for your own creatures and sorceries.")
    ] = None,
    log: Annotated[Path | None, _option("--log", "FILE", "Write one game in words; - shows it.")] = None,
    save: Annotated[Path | None, _option("--save", "FILE", "Write one game as JSON, to be replayed.")] = None,
    game: Annotated[int, _option("--game", "N", "Which game to log or save.")] = 1,
    auto_pay: Annotated[bool, _option("--auto-pay/--manual-pay", None, "Tap lands for the agents.")] = True,
    skip_forced: Annotated[
        bool, _option("--skip-forced/--no-skip-forced", None, "Make any move that is the only one.")
    ] = True,
    assignment_order: Annotated[
        bool, _option("--assignment-order/--no-assignment-order", None, "Order blockers, as before 2024.")
    ] = True,
) -> None:
    """Full games between two decks, played by agents."""
    settings = shell.kit.settings
    if log and log != _SCREEN:
        shell.reserve_output(log, "--log")
    if save:
        shell.reserve_output(save, "--save")
    report = play_duel(
        *_decks(shell, Cardbook(shell.plugins, duel_cards or ()), one, other),
        agents,
        games=settings.games,
        seed=settings.seed,
        workers=settings.workers,
        executor=shell.executor,
        auto_pay=auto_pay,
        skip_forced=skip_forced,
        assignment_order=assignment_order,
        keep=game if log or save else None,
        plugins=shell.plugins,
        progress=shell.progress,
    )
    shell.close()
    words = plain(game_log(report.kept)).plain if report.kept and log else ""
    # The result is shown even if a file cannot be written, so that the games are not lost.
    try:
        if report.kept and save:
            save_game(report.kept, save)
        if log == _SCREEN:
            print(words + "\n", file=sys.stderr if shell.as_json else sys.stdout)
        elif log:
            write_text(log, words + "\n")
    finally:
        shell.show(report, _render)


def _decks(shell: Shell, book: Cardbook, one: str, other: str) -> tuple[DuelDeck, DuelDeck]:
    """Only the first deck is sideboarded, so a list can play against itself as it was."""
    swaps = shell.kit.settings.sideboard
    if swaps and (one.lower() in STARTERS or other == "-"):
        raise ManakitError(
            "--sideboard changes the first deck: give a decklist there, and no - for the second"
        )

    def load(name: str, read: Callable[[str], Deck] = shell.load_deck) -> DuelDeck:
        return book.starter(name.lower()) if name.lower() in STARTERS else book.prepare(read(name))

    first = load(one)
    if swaps:
        second = load(other, partial(shell.kit.load_deck, sideboard=""))
        return replace(first, name=f"{first.name}, sideboarded"), second
    return first, first if other == one else load(other)


def _render(out: Console, report: DuelReport) -> None:
    rows = table("Agent", "Deck", "Wins", "Win rate", "95% interval", numbers=(2, 3, 4))
    for each in report.standings:
        cells = (each.agent, each.deck or "both", f"{each.wins:,}", percent(each.win_rate), _span(each.ci95))
        rows.add_row(*map(plain, cells))
    out.print(rows)
    if len(report.matches) > 1:
        for match in report.matches:
            rate = f"{percent(match.wins[0] / match.games)}, {_span(match.ci95)}"
            out.print(
                plain(f"{' against '.join(match.agents)}: {match.wins[0]:,} to {match.wins[1]:,} ({rate})")
            )
    games = counted(report.games, "game")
    out.print(plain(f"{games}, {report.draws:,} drawn, taking turns to start. Seed {report.seed}.", "dim"))


def _span(ci95: tuple[float, float]) -> str:
    return " to ".join(map(percent, ci95))
