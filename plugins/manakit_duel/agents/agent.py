"""The class of agents, for plugins to subclass."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from manakit import Component

# The hook specs load this module in runs that play no duel, so it does not load the game.
if TYPE_CHECKING:
    from random import Random

    from manakit_duel.moves import Move
    from manakit_duel.view import View


class Concession(Exception):
    """An agent raises this to give up a game. That is a loss, but not a forfeit."""


class Agent(Component):
    """Plays one side of one game: each game gets a new instance."""

    # True if it talks to the terminal, so that its games run one by one in the command's own process.
    interactive: ClassVar[bool] = False
    # False if it chooses by the moves alone. It is then given None for a view, which is far quicker than making one.
    needs_view: ClassVar[bool] = True

    def __init_subclass__(cls, **kwargs: object) -> None:
        super().__init_subclass__(**kwargs)
        # A subclass that chooses in its own way is given a view, unless it too says that it needs none.
        if "choose" in vars(cls) and "needs_view" not in vars(cls):
            cls.needs_view = True

    def choose(self, view: "View", moves: "Sequence[Move]", random: "Random") -> "Move":
        """Pick one of `moves`. Take any chance from `random`, so that a seed repeats the game."""
        raise NotImplementedError

    def hear(self, line: str) -> None:
        """An interactive agent is told all that it can see happen."""
