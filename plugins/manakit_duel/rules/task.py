"""The unit that the rules are written in."""

from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Any, ClassVar

from manakit_duel.moves import PASS, Move

if TYPE_CHECKING:
    from manakit_duel.game import Game


class Phase(StrEnum):
    MULLIGAN = "mulligan"
    UNTAP = "untap"
    UPKEEP = "upkeep"
    DRAW = "draw"
    PRECOMBAT_MAIN = "precombat main"
    BEGINNING_OF_COMBAT = "beginning of combat"
    DECLARE_ATTACKERS = "declare attackers"
    DECLARE_BLOCKERS = "declare blockers"
    FIRST_STRIKE_DAMAGE = "first-strike damage"
    COMBAT_DAMAGE = "combat damage"
    END_OF_COMBAT = "end of combat"
    POSTCOMBAT_MAIN = "postcombat main"
    END = "end"
    CLEANUP = "cleanup"


class Task:
    """Something that a game has yet to do. Tasks never change, so copying a game copies only their list.

    One that needs no decision does its work in `offer` and returns no moves. One that does only lists them,
    and may be asked again. The active player decides, unless `offer` hands priority to the other.
    """

    __slots__ = ()
    question: ClassVar[str] = ""

    def offer(self, game: "Game") -> Sequence[Move]:
        raise NotImplementedError

    def apply(self, game: "Game", move: Any) -> None:
        """Make one of the moves that were offered."""


class Window(Task):
    """A step in which the active player gets priority. With no instants, all they can do is pass."""

    question = "Nothing can be played now."

    def __init__(self, phase: Phase) -> None:
        self.phase = phase

    def offer(self, game: "Game") -> Sequence[Move]:
        game.phase = self.phase
        return (PASS,)
