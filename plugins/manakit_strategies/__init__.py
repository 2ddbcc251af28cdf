"""The built-in strategies."""

from typing import TYPE_CHECKING

from manakit import hookimpl

if TYPE_CHECKING:
    from manakit import Strategy


@hookimpl
def manakit_strategies() -> "list[type[Strategy]]":
    from manakit_strategies.strategies import Hindsight, Lookahead, Optimal, Random, Score

    return [Lookahead, Optimal, Hindsight, Score, Random]
