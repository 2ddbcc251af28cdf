"""Queueing the effects that an event sets off."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import is_about, is_replaced
from manakit_engine.rules.layout import (
    ADD,
    GONE,
    LEAVING,
    MODE,
    ON_CAST,
    ON_TAPPED_FOR_MANA,
    GameState,
    Packed,
    PackedEffect,
)
from manakit_engine.rules.zones import queue


@compiled
def _waits_to_resolve(effect: PackedEffect, on: int) -> bool:
    """Mana that tapping for mana triggers does not wait: it is part of the payment."""
    return effect.on == on and not (on == ON_TAPPED_FOR_MANA and effect.action == ADD)


@compiled
def trigger(packed: Packed, game: GameState, source: int, on: int) -> None:
    """Queue a permanent's effects for an event of its own, so that they resolve in the order written."""
    mode = packed.modes[game.board[source] & MODE]
    if mode.end_effect == 0 or is_replaced(packed, game, game.board[source] & MODE):
        return
    for effect in range(mode.end_effect - 1, mode.first_effect - 1, -1):
        if _waits_to_resolve(packed.effects[effect], on) and not packed.effects[effect].about:
            queue(game, effect, source)


@compiled
def announce(packed: Packed, game: GameState, subject: int, on: int) -> None:
    """Queue all that an event of one permanent triggers. Others' effects resolve before its own."""
    trigger(packed, game, subject, on)
    if not packed.watched >> on & 1:
        return
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & MODE]
        if game.board[i] & LEAVING and i != subject:
            continue
        for index in range(mode.end_effect - 1, mode.first_effect - 1, -1):
            effect = packed.effects[index]
            if (
                effect.about
                and _waits_to_resolve(effect, on)
                and is_about(packed, game, effect.about, i, subject)
            ):
                queue(game, index, subject if effect.acts_on_that else i)


@compiled
def trigger_all(packed: Packed, game: GameState, on: int) -> None:
    if not packed.triggers >> on & 1:
        return
    for i in range(game.n_board):
        if not game.board[i] & (GONE | LEAVING):
            announce(packed, game, i, on)


@compiled
def trigger_on_cast(packed: Packed, game: GameState, spell_tags: int) -> None:
    if not packed.triggers >> ON_CAST & 1:
        return
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & MODE]
        if game.board[i] & (GONE | LEAVING) or is_replaced(packed, game, game.board[i] & MODE):
            continue
        for index in range(mode.end_effect - 1, mode.first_effect - 1, -1):
            if packed.effects[index].on == ON_CAST and packed.effects[index].about & spell_tags:
                queue(game, index, i)
