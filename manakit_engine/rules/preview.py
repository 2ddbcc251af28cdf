"""A quick look at what a play would bring, for strategies that do not want to play it out."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.rules.board import NOBODY, holds
from manakit_engine.rules.layout import (
    ANY_TYPE,
    NEVER,
    ON_ENTER,
    SEARCH,
    TAPPED,
    GameState,
    Packed,
    PackedEffect,
    PackedPlay,
)
from manakit_engine.rules.permanents import entering_flags
from manakit_engine.rules.zones import copy_game, findable


@compiled
def _found_tapped(packed: Packed, game: GameState, search: PackedEffect, mode: int) -> int:
    tapped = entering_flags(packed, game, mode, search.tapped != 0) & TAPPED
    if tapped and search.untap_if != NEVER:
        after = local(GameState)
        copy_game(packed, game, after)
        after.board[min(after.n_board, len(after.board) - 1)] = mode
        after.n_board = min(after.n_board + 1, len(after.board))
        if holds(packed, after, search.untap_if, NOBODY):
            return 0
    return tapped


@compiled
def preview(packed: Packed, game: GameState, play: PackedPlay) -> int:
    """For a play whose subject is a mode: the mana it could make, plus TAPPED if none comes this turn.

    A fetch land counts as all that it could find.
    """
    mode = packed.modes[play.subject]
    if play.action == SEARCH:
        search = packed.effects[game.pending[game.n_pending - 1].effect]
        return mode.could_make & ANY_TYPE | _found_tapped(packed, game, search, play.subject)
    own = entering_flags(packed, game, play.subject, False) & TAPPED
    colors, tapped = mode.could_make, own if mode.end_ability > mode.first_ability else TAPPED
    for index in range(mode.first_effect, mode.end_effect):
        search = packed.effects[index]
        for kind in range(packed.n_kinds if search.action == SEARCH and not search.to_hand else 0):
            if packed.kinds[kind].tags & search.tag and findable(game, kind):
                found = packed.kinds[kind].first_mode
                colors |= packed.modes[found].could_make
                if search.on == ON_ENTER and not (search.crack and own):
                    tapped &= _found_tapped(packed, game, search, found)
    return colors & ANY_TYPE | tapped
