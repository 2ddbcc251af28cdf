"""`manakit compare`, `build`, `land-count` and `sources`. What they need is imported when they run."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from manakit import ManakitError, write_text
from manakit.shell import (
    CLUSTER_FLAGS,
    DECK_FLAGS,
    GAME_FLAGS,
    GOAL_FLAGS,
    GOLDFISH_FLAGS,
    REPORT_FLAGS,
    SPELL_FLAGS,
    DeckPath,
    Shell,
    plain,
    read_text,
    with_flags,
)

if TYPE_CHECKING:
    from rich.console import Console

    from manakit_builder.results import Build

_AgainstShare = Annotated[
    float | None,
    typer.Option(
        metavar="SHARE",
        help="The share of games for --against, such as 0.25; all by default.",
        rich_help_panel="Games",
    ),
]
_PLAY_FLAGS = GOLDFISH_FLAGS | {"against_share": _AgainstShare}
_FLAGS = (DECK_FLAGS, GOAL_FLAGS, SPELL_FLAGS, GAME_FLAGS, _PLAY_FLAGS, CLUSTER_FLAGS, REPORT_FLAGS)
_SEARCHING = "Searching for lands. Ctrl-C stops with the best so far."
_LifePrice = Annotated[
    float | None,
    typer.Option(metavar="SCORE", help="What a point of life paid takes off the score, such as 0.005."),
]


@with_flags(*_FLAGS)
def compare(
    shell: Shell,
    decks: Annotated[list[str], typer.Argument(metavar="DECK...", help="Decklist files; one may be -.")],
    swap: Annotated[
        list[str] | None,
        typer.Option(metavar="SWAPS", help='Also try the first deck with "-1 Island, +1 Steam Vents".'),
    ] = None,
    life_price: _LifePrice = None,
) -> None:
    from manakit_builder import comparing, display

    if decks.count("-") > 1:
        raise ManakitError("only one deck can come from standard input")
    loaded = [shell.load_deck(path) for path in decks]
    result = comparing.compare(
        shell.kit, loaded, swap or (), life_price=life_price, executor=shell.executor, progress=shell.progress
    )
    shell.show(result, display.comparison)


@with_flags(
    DECK_FLAGS,
    {"option": GOAL_FLAGS["option"]},
    SPELL_FLAGS,
    GAME_FLAGS,
    _PLAY_FLAGS,
    CLUSTER_FLAGS,
    REPORT_FLAGS,
)
def land_count(shell: Shell, deck: DeckPath) -> None:
    from manakit_builder import land_chart, land_counting

    result = land_counting.land_count(
        shell.kit, shell.load_deck(deck), executor=shell.executor, progress=shell.progress
    )
    shell.show(result, land_chart.land_count)


def _land_name_flag(text: str) -> Any:
    return typer.Option(metavar="LAND", help=f"{text} May be repeated.", rich_help_panel="Lands")


def _lands_flag(metavar: str | None, text: str, *names: str) -> Any:
    return typer.Option(*names, metavar=metavar, help=text, rich_help_panel="Lands")


@with_flags(*_FLAGS)
def build(
    shell: Shell,
    deck: DeckPath,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the whole deck here; - prints it."),
    ] = None,
    client: Annotated[str, typer.Option(metavar="arena|mtgo", help="Whose layout the file has.")] = "arena",
    swaps: Annotated[int | None, _lands_flag("N", "Change at most N lands, and explain each change.")] = None,
    lands: Annotated[str | None, _lands_flag("N|LOW-HIGH", "How many lands, such as 24 or 24-26.")] = None,
    keep: Annotated[
        list[str] | None, _land_name_flag('Play this land: "Mutavault" or "2 Mutavault".')
    ] = None,
    exclude: Annotated[list[str] | None, _land_name_flag("Never play this land.")] = None,
    include: Annotated[list[str] | None, _land_name_flag("Also consider this land.")] = None,
    replace_utility: Annotated[
        bool, _lands_flag(None, "Let the list's utility lands go too.", "--replace-utility")
    ] = False,
    collection: Annotated[
        Path | None, _lands_flag("FILE", "The cards that you own, in any decklist format.")
    ] = None,
    budget: Annotated[
        float | None, _lands_flag("AMOUNT", "The most to spend on lands, in Scryfall's prices.")
    ] = None,
    currency: Annotated[str, _lands_flag("usd|eur|tix", "The budget's currency.")] = "usd",
    min_basics: Annotated[int | None, _lands_flag("N", "The fewest basic lands.")] = None,
    life_price: _LifePrice = None,
    effort: Annotated[
        float, typer.Option(metavar="TIMES", help="Search with this many times the games.")
    ] = 1,
) -> None:
    from manakit_builder import building, display
    from manakit_builder.clock import Clock
    from manakit_builder.options import options_from_flags

    clock = Clock(
        shell.kit.settings.time,
        shell.progress,
        announce=lambda: shell.tell(_SEARCHING),
        started=shell.started,
    )
    options = options_from_flags(
        swaps=swaps,
        lands=lands,
        keep=keep or (),
        exclude=exclude or (),
        include=include or (),
        keep_utility=not replace_utility,
        collection=read_text(collection) if collection else None,
        budget=budget,
        currency=currency.lower(),
        min_basics=min_basics,
        life_price=life_price,
        client=client.lower(),
        effort=effort,
    )
    is_printed = output == Path("-")
    if output and not is_printed:
        shell.reserve_output(output, "--output")
    with clock:
        result = building.build_against(clock, shell.kit, shell.load_deck(deck), options, shell.executor, {})
        if is_printed:
            return shell.show(result, _print_decklist)
        # The result is shown even if the file cannot be written, so that the search is not lost.
        try:
            if output:
                write_text(output, result.decklist)
        finally:
            shell.show(result, display.build)
    if not shell.as_json:
        shell.tell(f"Wrote {output}" if output else "Give --output FILE to write the whole deck.")


def _print_decklist(out: "Console", result: "Build") -> None:
    # As bytes, so that it is UTF-8 whatever the system's own encoding is.
    sys.stdout.buffer.write(plain(result.decklist).plain.encode())


@with_flags(
    {"format": DECK_FLAGS["format"], "x": SPELL_FLAGS["x"]},
    {name: GOLDFISH_FLAGS[name] for name in ("draw", "mulligan", "hand_size")},
)
def sources(
    shell: Shell,
    cost: Annotated[str, typer.Argument(help="A cost, such as 1WW.")],
    turn: Annotated[
        int | None, typer.Option(metavar="N", help="The turn to pay it by; on curve by default.")
    ] = None,
    deck_size: Annotated[
        int | None, typer.Option(metavar="N", help="Cards in the library: 60, or the format's.")
    ] = None,
    lands: Annotated[
        int | None, typer.Option(metavar="N", help="Lands in the deck: 25 of 60 by default.")
    ] = None,
    target: Annotated[
        float | None, typer.Option(metavar="CHANCE", help="The chance to reach; (89 + turn)% by default.")
    ] = None,
) -> None:
    from manakit_builder import display, source_counts

    shell.show(
        source_counts.sources(shell.kit, cost, turn, cards=deck_size, lands=lands, target=target),
        display.sources,
    )
