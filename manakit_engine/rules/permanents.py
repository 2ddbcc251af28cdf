"""Permanents entering and leaving the battlefield, and the effects that this sets off."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import NOBODY, finish_leaving, grants_on, holds, refresh_grants
from manakit_engine.rules.layout import (
    ALWAYS,
    COUNTERS_AT,
    DISCARD,
    FRESH,
    GONE,
    LEAVING,
    MAX_BOARD,
    MAX_PENDING,
    MODE,
    ON_CREDIT,
    ON_ENTER,
    RETURN,
    TAP,
    TAPPED,
    GameState,
    Packed,
)
from manakit_engine.rules.zones import add_to_hand, take_from_hand


@compiled
def queue(game: GameState, effect: int, source: int) -> None:
    """Put an effect on top of those that wait."""
    if game.n_pending == MAX_PENDING:
        game.overflowed = 1
        return
    waiting = game.pending[game.n_pending]
    waiting.effect, waiting.source, waiting.done, waiting.cracked = effect, source, 0, 0
    game.n_pending += 1


@compiled
def trigger(packed: Packed, game: GameState, source: int, on: int) -> None:
    """Queue a permanent's effects for an event, so that they resolve in the order written."""
    mode = packed.modes[game.board[source] & MODE]
    for effect in range(mode.end_effect - 1, mode.first_effect - 1, -1):
        if packed.effects[effect].on == on:
            queue(game, effect, source)


@compiled
def trigger_all(packed: Packed, game: GameState, on: int) -> None:
    if not packed.triggers >> on & 1:
        return
    for i in range(game.n_board):
        if not game.board[i] & (GONE | LEAVING):
            trigger(packed, game, i, on)


@compiled
def entering_flags(packed: Packed, game: GameState, mode: int, tapped: bool) -> int:
    """TAPPED, ON_CREDIT or nothing, for a permanent that enters now."""
    rules = packed.modes[mode]
    for grant in range(packed.n_grants):
        if grants_on(packed, game, mode) >> grant & 1 and packed.grants[grant].untapped:
            return 0
    if tapped:
        return TAPPED
    if rules.untapped_if == ALWAYS or holds(packed, game, rules.untapped_if, NOBODY):
        return 0
    return ON_CREDIT if rules.life_to_untap else TAPPED


@compiled
def enter(packed: Packed, game: GameState, mode: int, tapped: bool) -> None:
    """Put a permanent in the last place on the battlefield. A spell that does not stay only resolves."""
    rules = packed.modes[mode]
    if game.n_board == MAX_BOARD:
        game.overflowed = 1
        return
    finish_leaving(packed, game)
    flags = entering_flags(packed, game, mode, tapped) if rules.stays else GONE | TAPPED
    if rules.legend:
        # The legend rule. Keeping the newer copy is never worse: the older one is tapped first.
        for i in range(game.n_board):
            if packed.modes[game.board[i] & MODE].legend == rules.legend:
                game.board[i] |= GONE
    game.board[game.n_board] = mode | FRESH | flags | rules.counters << COUNTERS_AT
    game.n_board += 1
    refresh_grants(packed, game)
    trigger(packed, game, game.n_board - 1, ON_ENTER)


@compiled
def give_up(packed: Packed, game: GameState, action: int, subject: int, unused: bool) -> None:
    """Sacrifice, return or tap the permanent at `subject`, or discard that kind of card.

    What leaves can be tapped for mana in response, unless it has to leave `unused`.
    """
    if action == DISCARD:
        take_from_hand(packed, game, subject)
    elif action == TAP:
        game.board[subject] |= TAPPED
    elif not game.board[subject] & (GONE | LEAVING):
        game.board[subject] |= GONE | TAPPED if unused else LEAVING
        refresh_grants(packed, game)
        if action == RETURN:
            add_to_hand(packed, game, packed.modes[game.board[subject] & MODE].kind)
