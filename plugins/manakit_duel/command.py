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
from manakit_duel.matches.comparison import compare_manabases
from manakit_duel.matches.report import DuelReport, ManabaseComparison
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
        list[Path] | None, _option("--duel-cards", "FILE", "TOML for what your own cards do.")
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
    opponent: Annotated[
        str | None,
        _option("--opponent", "DECK", "Compare the two decks against this one, on paired shuffles."),
    ] = None,
    clock: Annotated[float | None, _option("--clock", "SECONDS", "Each agent's time for a game.")] = None,
) -> None:
    """Full games between two decks, played by agents."""
    settings = shell.kit.settings
    if log and log != _SCREEN:
        shell.reserve_output(log, "--log")
    if save:
        shell.reserve_output(save, "--save")
    decks = _decks(shell, Cardbook(shell.plugins, duel_cards or ()), one, other, *filter(None, [opponent]))
    play: Callable[..., DuelReport | ManabaseComparison] = compare_manabases if opponent else play_duel
    report = play(
        *decks,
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
        clock=clock,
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


def _decks(shell: Shell, book: Cardbook, first: str, *others: str) -> list[DuelDeck]:
    """Only the first deck is sideboarded, so a list can play against itself as it was."""
    swaps = shell.kit.settings.sideboard
    if swaps and (first.lower() in STARTERS or "-" in others):
        raise ManakitError("--sideboard changes the first deck: give a decklist there, and no - for another")

    def load(name: str, read: Callable[[str], Deck]) -> DuelDeck:
        return book.starter(name.lower()) if name.lower() in STARTERS else book.prepare(read(name))

    deck = load(first, shell.load_deck)
    # A name that is given twice is read once, as standard input has to be.
    loaded = {} if swaps else {first: deck}
    for name in others:
        if name not in loaded:
            loaded[name] = load(
                name, partial(shell.kit.load_deck, sideboard="") if swaps else shell.load_deck
            )
    return [
        replace(deck, name=f"{deck.name}, sideboarded") if swaps else deck,
        *map(loaded.__getitem__, others),
    ]


def _render(out: Console, report: DuelReport | ManabaseComparison) -> None:
    if isinstance(report, DuelReport):
        _render_duel(out, report)
        games = f"{counted(report.games, 'game')}, {report.draws:,} drawn"
    else:
        _render_comparison(out, report)
        games = f"{counted(report.games, 'game')} for each deck, on paired shuffles"
    out.print(plain(f"{games}, taking turns to start. Seed {report.seed}.", "dim"))
    if report.clock:
        out.print(
            plain(f"Each agent had {report.clock:g} s a game, so a seed may not repeat these results.", "dim")
        )


def _render_duel(out: Console, report: DuelReport) -> None:
    is_rated = len(report.matches) > 1
    headings = ["Agent", "Deck", "Wins", "Win rate", "95% interval", *(["Rating"] if is_rated else [])]
    rows = table(*headings, numbers=(2, 3, 4, 5))
    for each in report.standings:
        cells = [each.agent, each.deck or "both", f"{each.wins:,}", percent(each.win_rate), _span(each.ci95)]
        if each.rating is not None and each.rating_ci95:
            cells.append(f"{round(each.rating):+} ±{each.rating_ci95[1] - each.rating:.0f}")
        rows.add_row(*map(plain, cells))
    out.print(rows)
    for match in report.matches if is_rated else ():
        rate = f"{percent(match.wins[0] / match.games)}, {_span(match.ci95)}"
        out.print(plain(f"{' against '.join(match.agents)}: {match.wins[0]:,} to {match.wins[1]:,} ({rate})"))


def _render_comparison(out: Console, report: ManabaseComparison) -> None:
    rows = table("Deck", "Wins", "Win rate", "95% interval", numbers=(1, 2, 3))
    for deck, match in zip(report.decks, report.matches, strict=True):
        cells = (deck, f"{match.wins[0]:,}", percent(match.wins[0] / match.games), _span(match.ci95))
        rows.add_row(*map(plain, cells))
    out.print(rows)
    low, high = report.ci95
    verdict = (
        "The first wins more" if low > 0 else "The second wins more" if high < 0 else "Too close to call"
    )
    points = f"{100 * report.difference:+.1f} points for the first ({100 * low:+.1f} to {100 * high:+.1f})"
    out.print(plain(f"{verdict}: {points}."))
    out.print(
        plain(f"{report.agents[0]} played both, against {report.agents[1]} with {report.opponent}.", "dim")
    )


def _span(ci95: tuple[float, float]) -> str:
    return " to ".join(map(percent, ci95))
