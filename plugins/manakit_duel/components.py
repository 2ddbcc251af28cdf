"""What plugins provide to duels: agents and the effects of spells."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from manakit import Component

if TYPE_CHECKING:
    from random import Random

    from manakit_duel.game import Game
    from manakit_duel.moves import Move, Thing
    from manakit_duel.view import View


class Concession(Exception):
    """An agent raises this to give up a game. That is a loss, but not a forfeit."""


class Agent(Component):
    """Plays one side of one game: each game gets a new instance."""

    # True if it talks to the terminal, so that its games run one by one in the command's own process.
    interactive: ClassVar[bool] = False

    def choose(self, view: "View", moves: "Sequence[Move]", random: "Random") -> "Move":
        """Pick one of `moves`. Take any chance from `random`, so that a seed repeats the game."""
        raise NotImplementedError

    def hear(self, line: str) -> None:
        """An interactive agent is told all that it can see happen."""


class Effect(Component):
    """One thing that a sorcery does. Games share it, so it keeps no state. The caster is `game.active`."""

    # Whether it has a target. A spell cannot be cast unless each such effect has one.
    is_targeted: ClassVar[bool] = False

    def __str__(self) -> str:
        """What a person at the terminal is told that it does."""
        return " ".join([self.name, *(f"{key}={value}" for key, value in self.options)])

    def targets(self, game: "Game") -> "Sequence[Thing]":
        return ()

    def resolve(self, game: "Game", target: "Thing | None") -> None:
        raise NotImplementedError

    def worth(self, game: "Game", target: "Thing | None") -> float:
        """For `greedy`: what resolving it now is worth, where a 2/2 is about 4. At 0 or less it waits."""
        return 1
