"""Moving cards between library, hand and graveyard, copying games, and the key that identifies one."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import address_of, record_at
from manakit_engine.jit.records import Record, offset
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import (
    BLANK,
    GRAVEYARD,
    HAND,
    MAX_BOTTOM,
    MAX_GRAVEYARD,
    MAX_HAND,
    MAX_PENDING,
    NO_CARD,
    NOBODY,
    NOTHING,
    GameState,
    Packed,
)

# Arbitrary numbers that a draw still to come, and a look, add to a game's key.
DRAW_KEY = 0x6EF372FE94F82B
PEEK_KEY = 0x83D9ABFB41BD6B


@compiled
def new_game(packed: Packed, game: GameState) -> None:
    """Turn 1, with the whole deck in the library and the opening hand still to be dealt."""
    game.turn, game.draws, game.top = 1, packed.first_draws, NO_CARD
    game.ending_turn = game.extra_drops = game.n_graveyard = game.n_revealed = 0
    game.land_played = game.peeking = game.life_paid = game.progress = game.lands_drawn = game.count = 0
    game.granted_twice = game.library_size = game.cards_key = game.overflowed = 0
    game.granted = packed.against_gives if packed.against_turn == 1 else 0
    game.n_board = game.n_hand = game.n_pool = game.n_pending = game.n_bottom = 0
    for kind in range(packed.n_kinds):
        game.library[kind] = packed.kinds[kind].copies
        game.library_size += packed.kinds[kind].copies
        if kind >= packed.n_kinds - packed.n_outside:
            add_to_hand(packed, game, kind)
    if packed.opening != NOTHING:
        queue(game, packed.opening, NOBODY)


@compiled
def queue(game: GameState, effect: int, source: int) -> None:
    """Put an effect on top of those that wait."""
    if game.n_pending == MAX_PENDING:
        game.overflowed = 1
        return
    waiting = game.pending[game.n_pending]
    waiting.effect, waiting.source, waiting.done, waiting.cracked = effect, source, 0, 0
    game.n_pending += 1


class _CacheLine(Record):
    words: Annotated[list[int], 8]


# Where each zone starts in a game, so that only its part in use is copied.
_BOARD = offset(GameState, "board")
_HAND = offset(GameState, "hand")
_POOL = offset(GameState, "pool")
_PENDING = offset(GameState, "pending")
_BOTTOM = offset(GameState, "bottom")
_GRAVEYARD = offset(GameState, "graveyard")
_REVEALED = offset(GameState, "revealed")
LIBRARY_AT = offset(GameState, "library")


@compiled
def _copy(game: GameState, to: GameState, start: int, size: int) -> None:
    """Copy whole lines of memory, which is quicker than stopping at the last byte."""
    for at in range(start, start + size, 64):
        record_at(_CacheLine, address_of(to) + at).words = record_at(_CacheLine, address_of(game) + at).words


@compiled
def copy_game(packed: Packed, game: GameState, to: GameState) -> None:
    _copy(game, to, 0, _BOARD + 8 * game.n_board)
    _copy(game, to, _HAND, 2 * game.n_hand + 1)
    _copy(game, to, _POOL, 2 * game.n_pool)
    _copy(game, to, _PENDING, 8 * game.n_pending + 1)
    _copy(game, to, _BOTTOM, 2 * game.n_bottom)
    _copy(game, to, _GRAVEYARD, 2 * game.n_graveyard)
    _copy(game, to, _REVEALED, 2 * game.n_revealed)
    _copy(game, to, LIBRARY_AT, 2 * packed.n_kinds)


@compiled
def key_of(game: GameState) -> int:
    """Equal for games that have the same plays, in the same order, and the same future.

    Cards add to the key rather than mix into it, so that a draw can be followed without the game.
    """
    phase = game.ending_turn + (game.land_played << 1) + (game.extra_drops << 8)
    key = mix(game.turn + (game.n_board << 8) + (phase << 16) + (game.progress << 32))
    for i in range(game.n_board):
        key = mix(key + game.board[i])
    for i in range(game.n_pool):
        key = mix(key + game.pool[i])
    for i in range(game.n_pending):
        waiting = game.pending[i]
        key = mix(
            key - 1 - waiting.effect - (waiting.source << 16) - (waiting.done << 32) - (waiting.cracked << 48)
        )
    for i in range(game.n_bottom):
        key += bottom_key(game.bottom[i])
    for i in range(game.n_revealed):
        key += mix(game.revealed[i] + (1 << 43))
    return key + game.cards_key + top_key(game.top) + game.draws * DRAW_KEY + game.peeking * PEEK_KEY


@compiled
def bottom_key(kind: int) -> int:
    return mix(kind + (1 << 40))


@compiled
def top_key(kind: int) -> int:
    return 0 if kind == NO_CARD else mix(kind + (1 << 41))


@compiled
def change_library(packed: Packed, game: GameState, kind: int, by: int) -> None:
    game.library[kind] += by
    game.library_size += by
    game.cards_key += by * packed.kinds[kind].library_key


@compiled
def add_to_hand(packed: Packed, game: GameState, kind: int) -> None:
    if kind == BLANK:
        return
    if game.n_hand == MAX_HAND:
        game.overflowed = 1
        return
    i = game.n_hand
    while i > 0 and game.hand[i - 1] > kind:
        game.hand[i] = game.hand[i - 1]
        i -= 1
    game.hand[i] = kind
    game.n_hand += 1
    game.cards_key += packed.kinds[kind].hand_key


@compiled
def take_from_hand(packed: Packed, game: GameState, kind: int) -> None:
    game.n_hand -= 1
    for i in range(game.n_hand):
        if game.hand[i] >= kind:
            game.hand[i] = game.hand[i + 1]
    game.cards_key -= packed.kinds[kind].hand_key


@compiled
def bury(packed: Packed, game: GameState, kind: int) -> None:
    """Put a card into the graveyard, which is kept in order, if some rule could see it there."""
    if not packed.kinds[kind].tags & packed.graveyard_tags:
        return
    if game.n_graveyard == MAX_GRAVEYARD:
        game.overflowed = 1
        return
    i = game.n_graveyard
    while i > 0 and game.graveyard[i - 1] > kind:
        game.graveyard[i] = game.graveyard[i - 1]
        i -= 1
    game.graveyard[i] = kind
    game.n_graveyard += 1
    game.cards_key += mix(kind + (1 << 42))


@compiled
def zone_size(game: GameState, zone: int) -> int:
    """How many cards the HAND or the GRAVEYARD holds."""
    return game.n_graveyard if zone == GRAVEYARD else game.n_hand


@compiled
def card_in(game: GameState, zone: int, place: int) -> int:
    return game.graveyard[place] if zone == GRAVEYARD else game.hand[place]


@compiled
def take_from(packed: Packed, game: GameState, zone: int, kind: int) -> None:
    """Take a card out of the HAND, where it must be, or out of the GRAVEYARD if it is there."""
    if zone != GRAVEYARD:
        take_from_hand(packed, game, kind)
        return
    found = False
    for i in range(game.n_graveyard):
        if found:
            game.graveyard[i - 1] = game.graveyard[i]
        found |= game.graveyard[i] == kind
    if found:
        game.n_graveyard -= 1
        game.cards_key -= mix(kind + (1 << 42))


@compiled
def put_away(packed: Packed, game: GameState, zone: int, kind: int) -> None:
    """Put a card into the HAND or the GRAVEYARD, or on the BOTTOM."""
    if zone == HAND:
        add_to_hand(packed, game, kind)
    elif zone == GRAVEYARD:
        bury(packed, game, kind)
    else:
        put_on_bottom(game, kind)


@compiled
def put_on_bottom(game: GameState, kind: int) -> None:
    if game.n_bottom == MAX_BOTTOM:
        game.overflowed = 1
        return
    game.bottom[game.n_bottom] = kind
    game.n_bottom += 1


@compiled
def deal(packed: Packed, game: GameState, kind: int, kept: bool) -> None:
    """Move a card of the opening hand from the library to the hand, or else to the bottom."""
    change_library(packed, game, kind, -1)
    if kept:
        game.lands_drawn += packed.kinds[kind].is_land
        add_to_hand(packed, game, kind)
    else:
        put_on_bottom(game, kind)


@compiled
def reveal(packed: Packed, game: GameState, kind: int) -> None:
    """Supply the card that the game is waiting for, from the top of the library."""
    if game.draws:
        game.draws -= 1
        deal(packed, game, kind, True)
    else:
        change_library(packed, game, kind, -1)
        game.peeking, game.top = 0, kind


@compiled
def shuffle(packed: Packed, game: GameState) -> None:
    """Forget what is known of the top and the bottom."""
    if game.top != NO_CARD:
        change_library(packed, game, game.top, 1)
    for i in range(game.n_bottom):
        change_library(packed, game, game.bottom[i], 1)
    game.top, game.n_bottom = NO_CARD, 0


@compiled
def findable(game: GameState, kind: int) -> bool:
    """Whether a search could find this kind, wherever in the library it lies."""
    if game.library[kind] > 0 or game.top == kind:
        return True
    for i in range(game.n_bottom):  # noqa: SIM110
        if game.bottom[i] == kind:
            return True
    return False
