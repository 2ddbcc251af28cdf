"""From one turn to the next: the end step, untapping, the upkeep and the draw."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import finish_leaving, refresh_grants
from manakit_engine.rules.land_destruction import destroy_a_land
from manakit_engine.rules.layout import (
    GONE,
    LASTING,
    LEAVING,
    MODE,
    NOBODY,
    ON_END_STEP,
    ON_TURN,
    ON_UPKEEP,
    RESTING,
    TAPPED,
    GameState,
    Packed,
)
from manakit_engine.rules.triggers import trigger_all
from manakit_engine.rules.zones import queue


@compiled
def lose_mana(game: GameState) -> None:
    """A step is over, so the mana that it left cannot pay: that in the pool, or from what has gone."""
    game.n_pool = 0
    for i in range(game.n_board):
        if game.board[i] & (GONE | LEAVING):
            game.board[i] |= GONE | TAPPED


@compiled
def end_step(packed: Packed, game: GameState) -> None:
    """Queue the effects that trigger at the beginning of the end step."""
    if packed.triggers >> ON_END_STEP & 1:
        finish_leaving(packed, game)
        trigger_all(packed, game, ON_END_STEP)


@compiled
def end_upkeep(packed: Packed, game: GameState) -> None:
    """Ask for the turn's draws, and queue the effects that trigger in the main phase."""
    game.draws += packed.draws_after_opening if game.turn == 1 else packed.draws
    refresh_grants(packed, game)
    trigger_all(packed, game, ON_TURN)


@compiled
def begin_turn(packed: Packed, game: GameState) -> None:
    """Untap, and go on to the upkeep. No effect may be waiting, as this moves permanents about."""
    kept = 0
    for i in range(game.n_board):
        permanent = game.board[i]
        if permanent & (GONE | LEAVING):
            continue
        stays_tapped = permanent & TAPPED and packed.modes[permanent & MODE].never_untaps
        permanent = permanent & LASTING | (TAPPED if permanent & RESTING or stays_tapped else 0)
        # In sorted order, the same battlefield has the same key however it came about.
        place = kept
        while place > 0 and game.board[place - 1] > permanent:
            game.board[place] = game.board[place - 1]
            place -= 1
        game.board[place] = permanent
        kept += 1
    game.n_board = kept
    game.n_pool = game.land_played = game.extra_drops = game.ending_turn = 0
    if packed.against_destroys and game.turn == packed.against_turn:
        destroy_a_land(packed, game)
    if packed.triggers >> ON_UPKEEP & 1:
        refresh_grants(packed, game)
        queue(game, packed.ending_upkeep, NOBODY)
        trigger_all(packed, game, ON_UPKEEP)
    else:
        end_upkeep(packed, game)


@compiled
def next_turn(packed: Packed, game: GameState) -> None:
    """Begin this player's next turn."""
    game.turn += 1
    begin_turn(packed, game)
