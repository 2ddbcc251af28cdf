"""Playing one segment of a game.

A segment is a run of play in which no luck is involved: it starts when a card has been drawn or looked at, and ends
when the next is wanted, or the turn or the game ends. Within it only the strategy decides what happens. So a game
is a chain of segments with cards between them, which sampling deals at random and enumeration takes one by one.
"""

from typing import Annotated

import numpy as np

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import call_float, call_int, local
from manakit_engine.jit.records import Byte, Record, Short
from manakit_engine.rules.failures import why_not
from manakit_engine.rules.layout import LAND, NO_CARD, PASS, GameState, Packed, Plays
from manakit_engine.rules.payment import least_life
from manakit_engine.rules.steps import apply_play, legal_plays, settle, wants_card
from manakit_engine.running.dealing import Dice

# A segment that needs more choices than it can record ends early, and the next one carries on.
MAX_CHOICES = 8
# A segment that moves more cards out of the library or into it is not cached.
MAX_MOVED = 6
# How a segment leaves the game: still going, with its goal met, or out of turns.
GOES_ON, MET, ENDED = range(3)
# In place of a score or of a cause of failure.
NOT_JUDGED = -1
# Scores are kept as whole numbers out of this.
FULL_SCORE = 1 << 24
# A game is screwed if, by the goal's turn, it has drawn at least this many lands fewer than one a turn.
SCREW = 3
# It is flooded if it has drawn at least this many more.
FLOOD = 2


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
    """What happened in a segment. The fields are narrow so that it fits one line of the processor's cache."""

    # The game's key as the segment starts, and as it ends.
    key: int
    next_key: int
    # The score, out of FULL_SCORE, if the goal was met in time or its turn ended here; otherwise NOT_JUDGED.
    score: Annotated[int, np.int32]
    # The objective's own figure, when the score was taken.
    count: Short
    # Life paid in the segment.
    life: Short
    # Lands that the segment itself drew, up to the goal's turn, such as one that a scry had left on top.
    lands: Short
    # Draws that are wanted next; if the game is over, those that the goal's turn would still have brought.
    draws: Short
    outcome: Byte
    # The game's turn as the segment ends, and whether it then wants a look at the top card.
    turn: Byte
    peeking: Byte
    # The cause, if the goal's turn ended here without the goal being met.
    why_not: Byte
    n_moved: Byte
    # Each time that there were several plays, the place of the one chosen.
    choices: Annotated[list[Short], MAX_CHOICES]
    # Cards that a search took out of the library, as kind + 1, or shuffled back in, as -(kind + 1).
    moved: Annotated[list[Short], MAX_MOVED]


@compiled
def choose(packed: Packed, game: GameState, plays: Plays, seat: Seat) -> int:
    """The place among `plays` of the one to make."""
    if seat.first_land and game.turn == 1:
        for index in range(plays.count):
            if plays.items[index].action == LAND and plays.items[index].subject == seat.first_land:
                return index
    return call_int(seat.chooser, (packed, game, plays, seat))


@compiled
def score_of(packed: Packed, game: GameState, seat: Seat) -> float:
    """The objective's score for the game as it stands, from 0 to 1."""
    return call_float(seat.judge, (packed, game, seat.judge_memory))


@compiled
def _record_met(packed: Packed, game: GameState, segment: Segment) -> None:
    """End a game whose goal is met."""
    segment.outcome = MET
    if game.turn <= packed.turn:
        segment.score = FULL_SCORE
        segment.count = game.count
    if packed.counts_life and packed.pays_one_cost:
        game.life_paid += least_life(packed, game, 0)
    # Lands are counted up to the goal's turn even in a game that is won sooner, so its draws are still made.
    draws = max(packed.turn - game.turn, 0) * packed.draws
    if draws and game.top != NO_CARD:
        draws -= 1
        game.lands_drawn += packed.kinds[game.top].is_land
    segment.draws = min(draws, game.library_size)


@compiled
def play_segment(packed: Packed, game: GameState, seat: Seat, segment: Segment) -> None:
    """Play until a card is wanted, or the turn or the game ends, and record that in `segment`."""
    plays = local(Plays)
    choices = 0
    score = 0.0
    life_before = game.life_paid
    lands_before = game.lands_drawn
    turn = game.turn
    segment.outcome = GOES_ON
    segment.score = NOT_JUDGED
    segment.lands = segment.draws = 0
    settle(packed, game)
    while not wants_card(game) and game.turn == turn and not game.overflowed:
        if not game.n_pending:
            score = score_of(packed, game, seat)
            if score >= 1:
                _record_met(packed, game, segment)
                break
        legal_plays(packed, game, plays)
        choice = 0
        if plays.count > 1:
            if choices == MAX_CHOICES:
                break
            choice = segment.choices[choices] = choose(packed, game, plays, seat)
            choices += 1
        if plays.items[choice].action == PASS and turn == packed.turn:
            segment.score = round(score * FULL_SCORE)
            segment.lands = game.lands_drawn - lands_before
            segment.count = game.count
            segment.why_not = why_not(packed, game, 0) if packed.pays_one_cost else 0
        if plays.items[choice].action == PASS and turn == packed.last_turn:
            segment.outcome = ENDED
            break
        apply_play(packed, game, plays.items[choice])
    if game.turn <= packed.turn:
        segment.lands = game.lands_drawn - lands_before
    if segment.outcome == GOES_ON:
        segment.draws = game.draws
    segment.turn = game.turn
    segment.peeking = game.peeking
    segment.life = game.life_paid - life_before


@compiled
def repeat_segment(packed: Packed, game: GameState, segment: Segment) -> None:
    """Make the choices of a segment after which the game went on, without asking or judging again."""
    plays = local(Plays)
    choices = 0
    turn = game.turn
    settle(packed, game)
    while not wants_card(game) and game.turn == turn:
        legal_plays(packed, game, plays)
        choice = 0
        if plays.count > 1:
            if choices == MAX_CHOICES:
                return
            choice = segment.choices[choices]
            choices += 1
        apply_play(packed, game, plays.items[choice])
