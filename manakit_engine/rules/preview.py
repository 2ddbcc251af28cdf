"""A quick look at what a play would bring, for strategies that do not want to play it out."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.rules.board import holds
from manakit_engine.rules.layout import (
    NEVER,
    NOBODY,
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
    """TAPPED if the land that this search finds gives no mana this turn, and otherwise 0."""
    if packed.summaries[mode].once_amount:
        return 0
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
    summary = packed.summaries[play.subject]
    if play.action == SEARCH:
        search = packed.effects[game.pending[game.n_pending - 1].effect]
        return summary.colors | _found_tapped(packed, game, search, play.subject)
    enters_tapped = entering_flags(packed, game, play.subject, False) & TAPPED
    colors = summary.colors
    tapped = enters_tapped if summary.makes_mana else TAPPED
    if summary.once_amount:
        tapped = 0
    for nth in range(summary.n_searches):
        search = packed.effects[summary.searches[nth]]
        if search.to_hand:
            continue
        for kind in range(packed.n_kinds):
            if packed.kinds[kind].tags & search.tag and findable(game, kind):
                found = packed.kinds[kind].first_mode
                colors |= packed.summaries[found].colors
                if search.on == ON_ENTER and not (search.crack and enters_tapped):
                    tapped &= _found_tapped(packed, game, search, found)
    return colors | tapped
