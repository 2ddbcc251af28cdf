"""Priority outside the main phases."""

from collections.abc import Sequence

from manakit_duel.moves import PASS, Move
from manakit_duel.state.duel_state import DuelState, Phase, Task


class PriorityWindow(Task):
    """A step in which the active player gets priority. With no instants, all they can do is pass."""

    question = "Nothing can be played now."

    def __init__(self, phase: Phase) -> None:
        self.phase = phase

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = self.phase
        return (PASS,)
