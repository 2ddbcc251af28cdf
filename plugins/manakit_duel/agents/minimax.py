"""Depth-limited minimax, averaged over a few deals of the hidden cards."""

from collections.abc import Sequence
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


class Minimax(Agent):
    name = "minimax"

    class Options(Model):
        # Decisions to look ahead, of either player.
        depth: Annotated[int, Field(ge=1, le=10)] = 2
        # In a game without a clock.
        deals: Annotated[int, Field(ge=1, le=1000)] = 4

    def choose(self, view: View, moves: Sequence[Move], random: Random) -> Move:
        worth_trying = candidates(redeal_for_search(view, random))
        if len(worth_trying) == 1:
            return worth_trying[0]
        totals = dict.fromkeys(worth_trying, 0.0)
        for _ in repeats(self.options.deals, seconds_for_a_decision(view)):
            game = redeal_for_search(view, random)
            for move in totals:
                totals[move] += _value(game, move, view, self.options.depth - 1, 0, 1)
        return max(totals, key=totals.__getitem__)


def _value(before: Game, move: Move, view: View, depth: int, alpha: float, beta: float) -> float:
    """The viewer's chance to win after a move, searched with alpha-beta pruning.

    Every line is played on to the end of the next turn, so that all are judged at the same point.
    """
    game = before.copy()
    last_turn = view.turn + 1
    game.make_move(move)
    if not depth or game.is_over() or game.turn > last_turn:
        return play_on(game, last_turn, view.seat)
    mine = game.player_with_priority.seat == view.seat
    for reply in candidates(game):
        value = _value(game, reply, view, depth - 1, alpha, beta)
        if mine:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if mine else beta
