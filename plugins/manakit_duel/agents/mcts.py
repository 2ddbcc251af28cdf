"""Information-set Monte Carlo tree search: one tree, grown over many deals of the hidden cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, log2, sqrt
from random import Random
from typing import Annotated

from pydantic import Field

from manakit import Model
from manakit_duel.agents.agent import Agent
from manakit_duel.agents.searching import candidates, imagine, play_on
from manakit_duel.game import Game
from manakit_duel.moves import Move
from manakit_duel.view import View

# A node follows instinct until it has this many visits, since few playouts cannot rank its moves.
_RIPE = 12
_EXPLORATION = 0.15
# How much better than the instinctive move another must look.
_HABIT = 0.005


@dataclass
class _Node:
    visits: int = 0
    # For the player who moved here.
    total: float = 0
    # In how many of the deals that reached its parent its move was legal.
    offered: int = 0
    children: dict[tuple[int, Move], "_Node"] = field(default_factory=dict)

    def promise(self, is_instinct: bool) -> float:
        if not self.visits:
            return float("inf")
        doubt = _EXPLORATION * sqrt(log2(self.offered + 1) / self.visits)
        return self.total / self.visits + _HABIT * is_instinct + doubt


class Mcts(Agent):
    """The first move is chosen by sequential halving, with every move tried on the same deals."""

    name = "mcts"

    class Options(Model):
        # For each decision.
        playouts: Annotated[int, Field(ge=2, le=10**6)] = 100
        # How many turns after this one a playout lasts before the table is judged.
        turns: Annotated[int, Field(ge=0, le=1000)] = 4

    def choose(self, view: View, moves: Sequence[Move], random: Random) -> Move:
        roots = {move: _Node() for move in candidates(imagine(view, random))}
        left = list(roots)
        habit, rounds = left[0], ceil(log2(len(left)))
        while len(left) > 1:
            for _ in range(ceil(self.options.playouts / rounds / len(left))):
                deal = imagine(view, random)
                for move in left:
                    self._playout(deal.copy(), move, roots[move], view)
            left.sort(key=lambda move: -roots[move].total / roots[move].visits - _HABIT * (move == habit))
            del left[ceil(len(left) / 2) :]
        return left[0]

    def _playout(self, game: Game, move: Move, node: _Node, view: View) -> None:
        last_turn = view.turn + self.options.turns
        path = [(view.seat, node)]
        game.make_move(move)
        while node.visits >= _RIPE and not game.is_over() and game.turn <= last_turn:
            seat, moves = game.player_with_priority.seat, candidates(game)
            children = [node.children.setdefault((seat, each), _Node()) for each in moves]
            for child in children:
                child.offered += 1
            best = max(range(len(moves)), key=lambda nth: children[nth].promise(nth == 0))
            node = children[best]
            path.append((seat, node))
            game.make_move(moves[best])
        chance = play_on(game, last_turn, view.seat)
        for seat, each in path:
            each.visits += 1
            each.total += chance if seat == view.seat else 1 - chance
