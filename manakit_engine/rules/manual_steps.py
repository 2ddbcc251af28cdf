"""Steps that a goldfish takes for granted or never needs, and that a player in a real game takes by hand.

A goldfish pays for a shock land only if it taps it, cracks a fetch land at once or never, taps lands only to
pay a cost, and has no opponent to destroy them. Here each of those is a step of its own. Like those in
`steps.py`, they do not check that they are legal.
"""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import is_replaced, refresh_grants
from manakit_engine.rules.layout import (
    DIG,
    DRAW,
    EXILE,
    FOR_ABILITIES,
    GENERIC,
    GONE,
    LEAVING,
    MAX_PENDING,
    MAX_POOL,
    MILL,
    MODE,
    ON_CREDIT,
    PRIMED,
    SACRIFICE,
    TAPPED,
    GameState,
    Packed,
    PackedPlay,
    Plays,
)
from manakit_engine.rules.payment import add_payments, make_payment
from manakit_engine.rules.permanents import give_up
from manakit_engine.rules.steps import settle
from manakit_engine.rules.zones import copy_game, queue

# The bits of a permanent that stand for mana that could have been floated: from a land that has since
# left, or from an ability that the land drop has since turned off.
FLOATED = GONE | LEAVING | PRIMED
# A player who asks for the ways to pay can wait for this many turnings of the search.
_PATIENCE = 1 << 20


class LibraryLook(Record):
    """A DRAW, SCRY, SURVEIL, MILL or DIG of some cards."""

    action: int
    count: int


class LibraryLooks(Record):
    count: int
    items: Annotated[list[LibraryLook], MAX_PENDING]


@compiled
def list_payments(packed: Packed, game: GameState, price: int, plays: Plays) -> None:
    """List each way to pay a price that leaves something different behind. There may be none."""
    plays.count = 0
    add_payments(packed, game, price, _PATIENCE, plays)


@compiled
def pay(packed: Packed, game: GameState, payment: PackedPlay) -> None:
    """Make one of the payments that were listed."""
    make_payment(packed, game, payment)
    refresh_grants(packed, game)


@compiled
def list_taps(packed: Packed, game: GameState, place: int, price: int, plays: Plays) -> None:
    """List the ways for the permanent at `place` to make a mana that would pay `price`, a price of one mana.

    An ability with a cost of its own takes that from the pool: no other permanent is tapped.
    """
    alone = local(GameState)
    copy_game(packed, game, alone)
    for i in range(game.n_board):
        if i != place:
            alone.board[i] |= TAPPED
    list_payments(packed, alone, price, plays)
    kept = 0
    for i in range(plays.count):
        # Mana that is already in the pool would pay the price too, but that is no way to tap this.
        if plays.items[i].uses[place] >= 0 and plays.items[i].n_pool < MAX_POOL:
            plays.items[kept] = plays.items[i]
            kept += 1
    plays.count = kept


@compiled
def tap_for_mana(packed: Packed, game: GameState, place: int, mana_type: int, way: PackedPlay) -> None:
    """Tap a permanent in one of the ways that `list_taps` gave, and add all that it makes to the pool.

    `mana_type` is the bit of the mana that was asked for, or 0 for one that pays only generic costs.
    """
    pay(packed, game, way)
    mana = mana_type | packed.modes[game.board[place] & MODE].snow | GENERIC
    game.pool[game.n_pool] = mana | mana << FOR_ABILITIES
    game.n_pool += 1


@compiled
def empty_pool(packed: Packed, game: GameState) -> None:
    """End a phase. The pool's mana is lost, and so is any that could have been floated."""
    kept = 0
    for i in range(game.n_board):
        if not game.board[i] & (GONE | LEAVING):
            game.board[kept] = game.board[i] & ~FLOATED
            kept += 1
    game.n_board = kept
    game.n_pool = 0
    refresh_grants(packed, game)


@compiled
def decide_life(packed: Packed, game: GameState, place: int, pays: bool) -> None:
    """For a land that has just entered ON_CREDIT: pay its life now, or else have it be tapped."""
    game.board[place] &= ~ON_CREDIT
    if pays:
        game.life_paid += packed.modes[game.board[place] & MODE].life_to_untap * packed.counts_life
    else:
        game.board[place] |= TAPPED


@compiled
def destroy(packed: Packed, game: GameState, place: int, exiles: bool) -> None:
    """Destroy a permanent, or exile it. It is not tapped for mana in response."""
    give_up(packed, game, EXILE if exiles else SACRIFICE, place, True)


@compiled
def offer_crack(packed: Packed, game: GameState, place: int, nth: int) -> bool:
    """Have the permanent's nth way to be cracked, from 0, wait for a choice. False if it has no such way."""
    if is_replaced(packed, game, game.board[place] & MODE):
        return False
    mode = packed.modes[game.board[place] & MODE]
    for effect in range(mode.first_effect, mode.end_effect):
        if packed.effects[effect].crack:
            if nth == 0:
                queue(game, effect, place)
                return True
            nth -= 1
    return False


@compiled
def _note_look(game: GameState, looks: LibraryLooks, action: int, count: int) -> None:
    if looks.count == MAX_PENDING:
        game.overflowed = 1
        return
    looks.items[looks.count].action = action
    looks.items[looks.count].count = count
    looks.count += 1


@compiled
def settle_without_library(packed: Packed, game: GameState, looks: LibraryLooks) -> None:
    """Do all that needs no choice, for a caller that keeps the library's order itself.

    Each use of the library's top is listed in `looks` for the caller to carry out, and counts as done. An offer
    to crack a land is passed over, since `offer_crack` can make it again at any time.
    """
    looks.count = 0
    while game.n_pending or game.draws:
        settle(packed, game)
        if game.draws:
            _note_look(game, looks, DRAW, game.draws)
            game.draws = 0
        elif game.n_pending:
            waiting = game.pending[game.n_pending - 1]
            effect = packed.effects[waiting.effect]
            if game.peeking:
                has_depth = effect.action == MILL or effect.action == DIG
                _note_look(game, looks, effect.action, effect.subject if has_depth else effect.count)
                game.peeking = 0
            elif not effect.crack or waiting.cracked:
                return
            game.n_pending -= 1
