"""The agents that do not search."""

from collections.abc import Sequence
from random import Random

from manakit_duel.agents.agent import Agent
from manakit_duel.agents.heuristics import heuristic_move
from manakit_duel.moves import Move
from manakit_duel.view import View


class AtRandom(Agent):
    name = "random"
    needs_view = False

    def choose(self, view: View, moves: Sequence[Move], random: Random) -> Move:
        return random.choice(moves)


class Greedy(Agent):
    name = "greedy"

    def choose(self, view: View, moves: Sequence[Move], random: Random) -> Move:
        return heuristic_move(view.redeal(random))
