"""What the searching agents share: which moves deserve a look, and playing on by the rules of thumb."""

from dataclasses import replace
from random import Random

from manakit_duel import worth
from manakit_duel.agents.heuristics import heuristic_move
from manakit_duel.game import Game
from manakit_duel.moves import Attack, Attacks, Move, Pay, TapForMana
from manakit_duel.view import View

# With up to this many creatures able to attack, every attack is tried.
_FEW_CREATURES = 3
# No decision has more of its moves tried than this.
_MOST_MOVES = 12


def redeal_for_search(view: View, random: Random) -> Game:
    """A game that the view could be. Payments and forced moves are not worth searching, so it skips them."""
    game = view.redeal(random)
    game.options = replace(game.options, auto_pay=True, skip_forced=True)
    return game


def candidates(game: Game) -> list[Move]:
    """The moves worth trying, with the one that the rules of thumb would make first."""
    moves = game.get_moves()
    first = heuristic_move(game)
    if isinstance(first, Pay):
        return [first]
    if isinstance(moves, Attacks) and len(moves.able) > _FEW_CREATURES:
        # Try no attack, the attack with everything, and each that differs from the first by one creature.
        going = set(first.attackers if isinstance(first, Attack) else ())
        others = [moves[0], moves[-1], *(moves.of([*going ^ {creature}]) for creature in moves.able)]
    else:
        others = [move for move in moves if not isinstance(move, TapForMana)]
    return list(dict.fromkeys([first, *others]))[:_MOST_MOVES]


def play_on(game: Game, last_turn: int, seat: int) -> float:
    """Play by the rules of thumb to the end of a turn, and judge the seat's chance to win."""
    while game.outcome is None and game.turn <= last_turn:
        game.make_move(heuristic_move(game))
    return worth.chance_to_win(game, seat)
