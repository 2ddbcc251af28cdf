"""`manakit compare`, `build` and `sources`. What they need is imported when they run."""

from typing import Annotated

import typer

from manakit import ManakitError
from manakit.shell import (
    CLUSTER_FLAGS,
    DECK_FLAGS,
    GAME_FLAGS,
    GOAL_FLAGS,
    GOLDFISH_FLAGS,
    REPORT_FLAGS,
    SPELL_FLAGS,
    Shell,
    with_flags,
)

_FLAGS = (DECK_FLAGS, GOAL_FLAGS, SPELL_FLAGS, GAME_FLAGS, GOLDFISH_FLAGS, CLUSTER_FLAGS, REPORT_FLAGS)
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
    from manakit_builder import comparing, showing

    if decks.count("-") > 1:
        raise ManakitError("only one deck can come from standard input")
    loaded = [shell.load_deck(path) for path in decks]
    result = comparing.compare(
        shell.kit, loaded, swap or (), life_price=life_price, executor=shell.executor, progress=shell.progress
    )
    shell.show(result, showing.comparison)
