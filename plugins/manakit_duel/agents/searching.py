"""What the searching agents share: which moves deserve a look, and playing on by the rules of thumb."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from time import perf_counter

from manakit_duel import worth
from manakit_duel.agents.heuristics import heuristic_move
from manakit_duel.game import Game
from manakit_duel.moves import Attack, Attacks, Move, TapForMana
from manakit_duel.rules.library import BottomInOrder
from manakit_duel.rules.paying import Delve, PayFor
from manakit_duel.rules.priority import Priority, StackTriggers
from manakit_duel.view import View

# With up to this many creatures able to attack, every attack is tried.
_FEW_CREATURES = 3
# No decision has more of its moves tried than this.
_MOST_MOVES = 12
# With a clock, a decision gets this share of the time that is left, after some seconds are kept for the end.
_SHARE_OF_THE_CLOCK = 1 / 16
_SECONDS_IN_RESERVE = 0.25
# A few playouts cannot tell these decisions' moves apart.
_MINOR_DECISIONS = (PayFor, Delve, StackTriggers, BottomInOrder)


def seconds_for_a_decision(view: View) -> float | None:
    """None without a clock."""
    return (
        None if view.time_left is None else max(view.time_left - _SECONDS_IN_RESERVE, 0) * _SHARE_OF_THE_CLOCK
    )


def repeats(count: int, seconds: float | None) -> Iterator[None]:
    """So many times or, with a clock, for so long."""
    until = None if seconds is None else perf_counter() + seconds
    done = 0
    while done < count if until is None else perf_counter() < until:
        yield
        done += 1


def redeal_for_search(view: View, random: Random) -> Game:
    """A game that the view could be. Payments and forced moves are not worth searching, so it skips them."""
    game = view.redeal(random)
    game.options = replace(game.options, auto_pay=True, skip_forced=True)
    game.is_brisk = True
    return game


def candidates(game: Game) -> list[Move]:
    """The moves worth trying, with the one that the rules of thumb would make first."""
    moves = game.get_moves()
    first = heuristic_move(game)
    is_idle = isinstance(game.decision, Priority) and game.decision.is_idle(game, game.player_with_priority)
    if is_idle or isinstance(game.decision, _MINOR_DECISIONS):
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
