"""Playing a game from one unknown card to the next, with the strategy and objective that sit at it."""

from typing import Annotated

import numpy as np

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import call_float, call_int, local
from manakit_engine.jit.records import Byte, Record, Short
from manakit_engine.rules.layout import LAND, NO_CARD, PASS, GameState, Packed, Plays
from manakit_engine.rules.payment import least_life, why_not
from manakit_engine.rules.steps import apply_play, legal_plays, settle, wants_card
from manakit_engine.running.dealing import Dice

MAX_CHOICES = 8
MAX_MOVED = 6
GOES_ON, MET, ENDED = range(3)
NO_VERDICT = -1
FULL_SCORE = 1 << 24
# By the goal's turn, a game is screwed this many lands short of one a turn, and flooded this many over.
SCREW, FLOOD = 3, 2


class Seat(Record):
    """The strategy and the objective, each as a function's address and its memory's."""

    chooser: int
    chooser_memory: int
    judge: int
    judge_memory: int
    game_number: int
    # Set from outside when the answer is no longer wanted. Long searches should then return at once.
    stop: int
    # The deal's address, for a strategy that sees the order; otherwise 0.
    deal: int
    # A mode to play on turn 1 whatever the strategy would do, or 0.
    first_land: int
    dice: Dice


class Segment(Record):
    """What happened between two unknown cards. One fills a cache line."""

    key: int
    next_key: int
    # The score as the goal's turn ended, out of FULL_SCORE, or NO_VERDICT if it did not end here.
    score: Annotated[int, np.int32]
    count: Short
    life: Short
    lands: Short
    # Draws that are wanted next; if the game is over, those that the goal's turn would still have brought.
    draws: Short
    outcome: Byte
    turn: Byte
    peeking: Byte
    why_not: Byte
    n_moved: Byte
    choices: Annotated[list[Short], MAX_CHOICES]
    # Cards that a search took out of the library, as kind + 1, or shuffled back in, as -(kind + 1).
    moved: Annotated[list[Short], MAX_MOVED]


@compiled
def choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    for index in range(plays.count if seat.first_land and game.turn == 1 else 0):
        if plays.items[index].action == LAND and plays.items[index].subject == seat.first_land:
            return index
    return call_int(seat.chooser, (packed, game, plays, seat))


@compiled
def score_of(packed: Packed, game: GameState, seat: Seat) -> float:
    return call_float(seat.judge, (packed, game, seat.judge_memory))


@compiled
def _finish(packed: Packed, game: GameState, segment: Segment) -> None:
    segment.outcome = MET
    if game.turn <= packed.turn:
        segment.score, segment.count = FULL_SCORE, game.count
    if packed.counts_life and packed.pays_one_cost:
        game.life_paid += least_life(packed, game, 0)
    draws = max(packed.turn - game.turn, 0) * packed.draws
    if draws and game.top != NO_CARD:
        draws -= 1
        game.lands_drawn += packed.kinds[game.top].is_land
    segment.draws = min(draws, game.library_size)


@compiled
def play_segment(packed: Packed, game: GameState, seat: Seat, segment: Segment) -> None:
    """Play until a card is wanted or the turn ends."""
    plays, choices, score = local(Plays), 0, 0.0
    life, lands, turn = game.life_paid, game.lands_drawn, game.turn
    segment.outcome, segment.score, segment.lands, segment.draws = GOES_ON, NO_VERDICT, 0, 0
    settle(packed, game)
    while not wants_card(game) and game.turn == turn and not game.overflowed:
        if not game.n_pending:
            score = score_of(packed, game, seat)
            if score >= 1:
                _finish(packed, game, segment)
                break
        legal_plays(packed, game, plays)
        choice = 0
        if plays.count > 1:
            if choices == MAX_CHOICES:
                break
            choice = segment.choices[choices] = choose(packed, game, plays, seat)
            choices += 1
        if plays.items[choice].action == PASS and turn == packed.turn:
            segment.score, segment.lands = round(score * FULL_SCORE), game.lands_drawn - lands
            segment.count = game.count
            segment.why_not = why_not(packed, game, 0) if packed.pays_one_cost else 0
        if plays.items[choice].action == PASS and turn == packed.last_turn:
            segment.outcome = ENDED
            break
        apply_play(packed, game, plays.items[choice])
    if game.turn <= packed.turn:
        segment.lands = game.lands_drawn - lands
    if segment.outcome == GOES_ON:
        segment.draws = game.draws
    segment.turn, segment.peeking = game.turn, game.peeking
    segment.life = game.life_paid - life


@compiled
def repeat_segment(packed: Packed, game: GameState, segment: Segment) -> None:
    """Make the choices of a segment after which the game went on, without asking or judging again."""
    plays, choices, turn = local(Plays), 0, game.turn
    settle(packed, game)
    while not wants_card(game) and game.turn == turn:
        legal_plays(packed, game, plays)
        if plays.count > 1 and choices == MAX_CHOICES:
            return
        apply_play(packed, game, plays.items[segment.choices[choices] if plays.count > 1 else 0])
        choices += plays.count > 1
