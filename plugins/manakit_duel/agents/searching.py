"""What the searching agents share: which moves deserve a look, and playing on by instinct."""

from random import Random

from manakit_duel import worth
from manakit_duel.agents.heuristics import heuristic_move
from manakit_duel.game import Game
from manakit_duel.moves import Attack, Attacks, Move, Pay, TapForMana
from manakit_duel.view import View

_FEW_CREATURES = 3
_MOST_MOVES = 12


def imagine(view: View, random: Random) -> Game:
    """A game that the view could be, with no decisions in it that are not worth searching."""
    game = view.redeal(random)
    game.options = type(game.options)(True, True, game.options.assignment_order)
    return game


def candidates(game: Game) -> list[Move]:
    """The instinctive move, and then the others. Of very many attacks, only those near to that one."""
    moves, first = game.get_moves(), heuristic_move(game)
    if isinstance(first, Pay):
        return [first]
    if isinstance(moves, Attacks) and len(moves.able) > _FEW_CREATURES:
        going = set(first.attackers if isinstance(first, Attack) else ())
        others = [moves[0], moves[-1], *(moves.of([*going ^ {creature}]) for creature in moves.able)]
    else:
        others = [move for move in moves if not isinstance(move, TapForMana)]
    return list(dict.fromkeys([first, *others]))[:_MOST_MOVES]


def play_on(game: Game, last_turn: int, seat: int) -> float:
    """Play by instinct to the end of a turn, and judge the seat's chance to win."""
    while game.outcome is None and game.turn <= last_turn:
        game.make_move(heuristic_move(game))
    return worth.chance_to_win(game, seat)
