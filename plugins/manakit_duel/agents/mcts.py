"""Information-set Monte Carlo tree search: one tree, grown over many deals of the hidden cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, log2, sqrt
from random import Random
from typing import Annotated

from pydantic import Field

from manakit import Model
from manakit_duel.agents.agent import Agent
from manakit_duel.agents.searching import (
    candidates,
    play_on,
    redeal_for_search,
    repeats,
    seconds_for_a_decision,
)
from manakit_duel.game import Game
from manakit_duel.moves import Move
from manakit_duel.view import View

# A node follows the rules of thumb until it has this many visits, since few playouts cannot rank its moves.
_VISITS_BEFORE_BRANCHING = 12
# How strongly the search favours moves that it has seldom tried.
_EXPLORATION = 0.15
# How much likelier to win another move must look, to be preferred to the one that the rules of thumb make.
_HEURISTIC_BONUS = 0.005


@dataclass
class _Node:
    visits: int = 0
    # The sum, over its visits, of the chance to win for the player who moved here.
    total: float = 0
    # In how many of the deals that reached its parent its move was legal.
    offered: int = 0
    children: dict[tuple[int, Move], "_Node"] = field(default_factory=dict)

    def value(self, is_heuristic: bool) -> float:
        mean = self.total / self.visits
        return mean + _HEURISTIC_BONUS if is_heuristic else mean

    def upper_bound(self, is_heuristic: bool) -> float:
        """The most that its move could plausibly be worth. The search follows the highest."""
        if not self.visits:
            return float("inf")
        uncertainty = _EXPLORATION * sqrt(log2(self.offered + 1) / self.visits)
        return self.value(is_heuristic) + uncertainty


class Mcts(Agent):
    """Chooses by sequential halving: each round tries the moves on the same deals, and drops the worse half."""

    name = "mcts"

    class Options(Model):
        # For each decision, in a game without a clock.
        playouts: Annotated[int, Field(ge=2, le=10**6)] = 100
        # How many turns after this one a playout lasts before the table is judged.
        turns: Annotated[int, Field(ge=0, le=1000)] = 4

    def choose(self, view: View, moves: Sequence[Move], random: Random) -> Move:
        roots = {move: _Node() for move in candidates(redeal_for_search(view, random))}
        left = list(roots)
        heuristic = left[0]
        rounds = ceil(log2(len(left)))
        seconds = seconds_for_a_decision(view)
        while len(left) > 1:
            for _ in repeats(ceil(self.options.playouts / rounds / len(left)), seconds and seconds / rounds):
                deal = redeal_for_search(view, random)
                for move in left:
                    self._playout(deal.copy(), move, roots[move], view)
            if not roots[left[0]].visits:  # There was no time even for one.
                break
            left.sort(key=lambda move: -roots[move].value(move == heuristic))
            del left[ceil(len(left) / 2) :]
        return left[0]

    def _playout(self, game: Game, move: Move, node: _Node, view: View) -> None:
        last_turn = view.turn + self.options.turns
        path = [(view.seat, node)]
        game.make_move(move)
        while node.visits >= _VISITS_BEFORE_BRANCHING and not game.is_over() and game.turn <= last_turn:
            seat = game.player_with_priority.seat
            moves = candidates(game)
            children = [node.children.setdefault((seat, each), _Node()) for each in moves]
            for child in children:
                child.offered += 1
            best = max(range(len(moves)), key=lambda nth: children[nth].upper_bound(nth == 0))
            node = children[best]
            path.append((seat, node))
            game.make_move(moves[best])
        chance = play_on(game, last_turn, view.seat)
        for seat, each in path:
            each.visits += 1
            each.total += chance if seat == view.seat else 1 - chance
