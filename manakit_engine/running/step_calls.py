"""The one compiled entry point through which `Stepper` takes every step.

Each entry point is compiled as a whole program, which a first run waits for. So the steps share one, and a
record says which is wanted.
"""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import record_at
from manakit_engine.jit.records import Record
from manakit_engine.rules.activation import add_activations
from manakit_engine.rules.board import land_drops_left, refresh_grants
from manakit_engine.rules.casting import add_casts
from manakit_engine.rules.layout import GameState, Packed, PackedPlay, Plays
from manakit_engine.rules.manual_steps import (
    LibraryLooks,
    decide_life,
    destroy,
    empty_pool,
    list_payments,
    list_taps,
    offer_crack,
    pay,
    settle_without_library,
    tap_for_mana,
)
from manakit_engine.rules.payment import can_pay
from manakit_engine.rules.permanents import enter
from manakit_engine.rules.steps import apply_play, legal_plays, settle
from manakit_engine.rules.triggers import trigger_on_cast
from manakit_engine.rules.turns import end_step, next_turn

# The steps, each named for the function that it calls.
CAN_PAY = 0
LEGAL_PLAYS = 1
LIST_PAYMENTS = 2
LIST_TAPS = 3
OFFER_CRACK = 4
DECIDE_LIFE = 5
EMPTY_POOL = 6
APPLY_PLAY = 7
PAY = 8
TAP_FOR_MANA = 9
ENTER = 10
DESTROY = 11
END_STEP = 12
NEXT_TURN = 13
ADD_ACTIVATIONS = 14
ADD_CARD_PLAYS = 15
LAND_DROPS_LEFT = 16
SETTLE = 17

# What `take_step` answers for any other number.
NO_SUCH_STEP = -1


class StepCall(Record):
    """A step to take, its arguments, and the game to take it in. A step reads only the fields that it needs."""

    step: int
    place: int
    price: int
    # The step's one other number, if it has one: a mode, a type of mana, a zone, which way to crack, or 1 if a
    # payment casts a spell or a permanent is exiled.
    subject: int
    # The lands of a real opponent, if there is one.
    has_opponent: int
    opponent_lands: int
    # Whether a land enters tapped.
    tapped: int
    # The address of the `PackedPlay` to make, or of the `Plays` to list them in.
    play: int
    plays: int
    game: GameState
    looks: LibraryLooks


@compiled
def take_step(packed: Packed, call: StepCall) -> int:
    """Answer 0 if the price cannot be paid, or there is no such crack or land drop, or nothing triggers."""
    if not call.has_opponent:
        return _take(packed, call)
    # The rules work out an opponent's lands from the turn. For this step, that is made to give the real number.
    drops = packed.opponent_drops
    behind = packed.opponents_behind
    packed.opponent_drops = 1
    packed.opponents_behind = call.game.turn - call.opponent_lands
    answer = _take(packed, call)
    packed.opponent_drops = drops
    packed.opponents_behind = behind
    return answer


@compiled
def _take(packed: Packed, call: StepCall) -> int:
    game = call.game
    step = call.step
    # Which grants are in force follows from the battlefield, so a saved position leaves it out.
    refresh_grants(packed, game)

    # These leave nothing new to resolve.
    if step == CAN_PAY:
        return 1 if can_pay(packed, game, call.price) else 0
    if step == OFFER_CRACK:
        return 1 if offer_crack(packed, game, call.place, call.subject) else 0
    if step == LAND_DROPS_LEFT:
        return land_drops_left(packed, game)
    if step == LEGAL_PLAYS:
        # An effect whose condition fails is dropped here, and then there is nothing to choose.
        settle(packed, game)
        if game.n_pending:
            legal_plays(packed, game, record_at(Plays, call.plays))
    elif step == ADD_ACTIVATIONS:
        add_activations(packed, game, record_at(Plays, call.plays))
    elif step == ADD_CARD_PLAYS:
        add_casts(packed, game, call.subject, record_at(Plays, call.plays))
    elif step == LIST_PAYMENTS:
        list_payments(packed, game, call.price, record_at(Plays, call.plays))
    elif step == LIST_TAPS:
        list_taps(packed, game, call.place, call.price, record_at(Plays, call.plays))
    elif step == DECIDE_LIFE:
        decide_life(packed, game, call.place, call.tapped == 0)
    elif step == EMPTY_POOL:
        empty_pool(packed, game)
    else:
        return _take_and_settle(packed, call)
    return 1


@compiled
def _take_and_settle(packed: Packed, call: StepCall) -> int:
    """The steps that can set off effects, which are then resolved as far as the next choice."""
    game = call.game
    step = call.step
    if step == APPLY_PLAY:
        apply_play(packed, game, record_at(PackedPlay, call.play))
    elif step == PAY:
        pay(packed, game, record_at(PackedPlay, call.play))
        if call.subject:
            trigger_on_cast(packed, game, packed.prices[call.price].tags)
    elif step == TAP_FOR_MANA:
        tap_for_mana(packed, game, call.place, call.subject, record_at(PackedPlay, call.play))
    elif step == ENTER:
        enter(packed, game, call.subject, call.tapped != 0)
    elif step == DESTROY:
        destroy(packed, game, call.place, call.subject != 0)
    elif step == END_STEP:
        end_step(packed, game)
        if game.n_pending == 0:
            return 0
    elif step == NEXT_TURN:
        next_turn(packed, game)
    elif step != SETTLE:
        return NO_SUCH_STEP
    settle_without_library(packed, game, call.looks)
    return 1
