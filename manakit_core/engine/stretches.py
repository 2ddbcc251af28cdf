"""Playing a game from one unknown card to the next, with the strategy and objective that sit at it."""

from typing import Annotated

import numpy as np

from manakit_core.engine.chance import Dice
from manakit_core.engine.jit import call_float, call_int, compiled, local
from manakit_core.engine.layout import LAND, NO_CARD, PASS, Game, Packed, Plays
from manakit_core.engine.payment import least_life, why_not
from manakit_core.engine.records import Byte, Record, Short
from manakit_core.engine.steps import apply_play, legal_plays, settle, wants_card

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


class Stretch(Record):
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
def choose(packed: Packed, game: Game, plays: Plays, seat: Seat) -> int:
    for index in range(plays.count if seat.first_land and game.turn == 1 else 0):
        if plays.items[index].action == LAND and plays.items[index].subject == seat.first_land:
            return index
    return call_int(seat.chooser, (packed, game, plays, seat))


@compiled
def score_of(packed: Packed, game: Game, seat: Seat) -> float:
    return call_float(seat.judge, (packed, game, seat.judge_memory))


@compiled
def _finish(packed: Packed, game: Game, stretch: Stretch) -> None:
    stretch.outcome = MET
    if game.turn <= packed.turn:
        stretch.score, stretch.count = FULL_SCORE, game.count
    if packed.counts_life and packed.pays_one_cost:
        game.life_paid += least_life(packed, game, 0)
    draws = max(packed.turn - game.turn, 0) * packed.draws
    if draws and game.top != NO_CARD:
        draws -= 1
        game.lands_drawn += packed.kinds[game.top].is_land
    stretch.draws = min(draws, game.library_size)


@compiled
def play_stretch(packed: Packed, game: Game, seat: Seat, stretch: Stretch) -> None:
    """Play until a card is wanted or the turn ends."""
    plays, choices, score = local(Plays), 0, 0.0
    life, lands, turn = game.life_paid, game.lands_drawn, game.turn
    stretch.outcome, stretch.score, stretch.lands, stretch.draws = GOES_ON, NO_VERDICT, 0, 0
    settle(packed, game)
    while not wants_card(game) and game.turn == turn and not game.overflowed:
        if not game.n_pending:
            score = score_of(packed, game, seat)
            if score >= 1:
                _finish(packed, game, stretch)
                break
        legal_plays(packed, game, plays)
        choice = 0
        if plays.count > 1:
            if choices == MAX_CHOICES:
                break
            choice = stretch.choices[choices] = choose(packed, game, plays, seat)
            choices += 1
        if plays.items[choice].action == PASS and turn == packed.turn:
            stretch.score, stretch.lands = round(score * FULL_SCORE), game.lands_drawn - lands
            stretch.count = game.count
            stretch.why_not = why_not(packed, game, 0) if packed.pays_one_cost else 0
        if plays.items[choice].action == PASS and turn == packed.last_turn:
            stretch.outcome = ENDED
            break
        apply_play(packed, game, plays.items[choice])
    if game.turn <= packed.turn:
        stretch.lands = game.lands_drawn - lands
    if stretch.outcome == GOES_ON:
        stretch.draws = game.draws
    stretch.turn, stretch.peeking = game.turn, game.peeking
    stretch.life = game.life_paid - life


@compiled
def repeat_stretch(packed: Packed, game: Game, stretch: Stretch) -> None:
    """Make the choices of a stretch after which the game went on, without asking or judging again."""
    plays, choices, turn = local(Plays), 0, game.turn
    settle(packed, game)
    while not wants_card(game) and game.turn == turn:
        legal_plays(packed, game, plays)
        if plays.count > 1 and choices == MAX_CHOICES:
            return
        apply_play(packed, game, plays.items[stretch.choices[choices] if plays.count > 1 else 0])
        choices += plays.count > 1
