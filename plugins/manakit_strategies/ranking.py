"""Cutting a long list of choices down to the likeliest few, without searching any of them."""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Record,
    Short,
    can_tap,
    compiled,
    entering_flags,
    layout,
    local,
)
from manakit_strategies.engines import (
    strength_after,
)
from manakit_strategies.mana_model import ManaModel
from manakit_strategies.odds import count_bits, less, open_lanes, sum_of_lanes
from manakit_strategies.planner import Planner

# The worth of entering untapped when the mana is needed this turn. It outweighs any colour.
NEEDED_NOW = 4096
# A rank below the strength of any position.
_LAST = -1000


class Shortlist(Record):
    """Places among the legal plays, in the order to try them."""

    count: int
    items: Annotated[list[Short], layout.MAX_PLAYS]


class _Kept(Record):
    """By place, what a permanent is good for if a payment leaves it untapped: in lanes, and otherwise."""

    supply: Annotated[list[int], layout.MAX_BOARD]
    worth: Annotated[list[int], layout.MAX_BOARD]


@compiled
def _rank(index: int, worth: int, most: int, best: Shortlist, worths: Shortlist) -> None:
    """Put a play among the `most` that are worth most. Earlier plays win ties."""
    place = best.count
    while place and worths.items[place - 1] < worth:
        best.items[place], worths.items[place] = best.items[place - 1], worths.items[place - 1]
        place -= 1
    best.items[place], worths.items[place] = index, worth
    best.count = min(best.count + 1, most)


@compiled
def best_finds(
    packed: Packed,
    model: ManaModel,
    game: GameState,
    plays: Plays,
    most: int,
    untapped_worth: int,
    to_try: Shortlist,
) -> None:
    """The lands to search for that bring what is lacking. `untapped_worth` is the worth of entering untapped."""
    worths = local(Shortlist)
    short = model.short
    colors = tags = 0
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & layout.MODE]
        if not game.board[i] & layout.GONE:
            taps_for = packed.summaries[game.board[i] & layout.MODE].taps_for
            short = less(short, model.fills[taps_for])
            colors, tags = colors | taps_for, tags | mode.tags
    still = short
    for i in range(game.n_hand):
        still = less(still, model.as_land[game.hand[i]].fills)
    type_worth = 64 if model.counts_types else 2
    to_try.count = 0
    for index in range(plays.count - 1):
        subject = plays.items[index].subject
        mode = packed.modes[subject]
        taps_for = packed.summaries[subject].taps_for
        fills = model.fills[taps_for]
        # In order of weight: colours that neither battlefield nor hand has, colours that the battlefield
        # lacks, more mana, new colours, and new land types, unless the goal's price counts those.
        worth = 128 * count_bits(open_lanes(still) & fills) + 32 * count_bits(open_lanes(short) & fills)
        worth += (
            8 * count_bits(taps_for & ~colors)
            + type_worth * count_bits(mode.tags & ~tags)
            + 16 * min(mode.most, 3)
        )
        worth += untapped_worth * (entering_flags(packed, game, subject, False) != layout.TAPPED)
        worth += 2 * NEEDED_NOW * (mode.tags & packed.wanted_tag != 0)
        _rank(index, worth, most, to_try, worths)


@compiled
def wears(packed: Packed, game: GameState, payment: PackedPlay) -> bool:
    """Whether a payment costs a source anything on later turns."""
    wear = 0
    for i in range(game.n_board):
        if payment.uses[i] >= 0:
            ability = packed.abilities[payment.uses[i]]
            wear |= ability.sacrifice | ability.counters | ability.rests
            wear |= packed.modes[game.board[i] & layout.MODE].never_untaps
    return wear != 0


@compiled
def least_painful(payments: Plays) -> int:
    chosen = 0
    for index in range(payments.count):
        if payments.items[index].life < payments.items[chosen].life:
            chosen = index
    return chosen


@compiled
def best_payments(
    packed: Packed,
    model: ManaModel,
    game: GameState,
    plays: Plays,
    turns: int,
    most: int,
    to_try: Shortlist,
) -> None:
    """The payments that leave most toward the goal, and before its turn give up no permanent."""
    worths, kept = local(Shortlist), local(_Kept)
    to_try.count, to_try.items[0] = 1, 0
    if plays.count == 1:
        return
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & layout.MODE]
        kept.supply[i] = kept.worth[i] = 0
        if can_tap(packed, game.board[i]):
            taps_for = packed.summaries[game.board[i] & layout.MODE].taps_for
            kept.supply[i] = model.fills[taps_for] * min(max(mode.most, 1), 3)
            kept.worth[i] = 8 * min(mode.most, 3) + 4 * (mode.end_activation != 0)
    to_try.count = 0
    for index in range(plays.count):
        play, short = plays.items[index], model.short
        worth = 8 * play.n_pool - play.life
        for i in range(play.n_pool):
            short = less(short, model.fills[play.pool[i] & 255])
        for i in range(game.n_board):
            if play.uses[i] < 0:
                short, worth = less(short, kept.supply[i]), worth + kept.worth[i]
            elif turns > 0:
                never_untaps = packed.modes[game.board[i] & layout.MODE].never_untaps
                worth -= 256 * (packed.abilities[play.uses[i]].sacrifice | never_untaps != 0)
        _rank(index, worth - 16 * sum_of_lanes(short), most, to_try, worths)


@compiled
def best_by_trying(
    packed: Packed, model: ManaModel, game: GameState, plays: Plays, most: int, to_try: Shortlist
) -> None:
    """The choices of an effect that leave the best mana."""
    worths = local(Shortlist)
    to_try.count = 0
    for index in range(plays.count):
        _rank(index, strength_after(packed, model, game, plays, index), most, to_try, worths)


@compiled
def share_lines(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, lines: int, to_try: Shortlist
) -> int:
    """Cut the plays to try down to the best `lines`, besides passing, and return each one's share of them."""
    passes = (
        not game.n_pending
        and to_try.count > 0
        and plays.items[max(to_try.items[0], to_try.items[to_try.count - 1])].action == layout.PASS
    )
    others = to_try.count - passes
    if others <= lines:
        return lines // max(others, 1)
    if plays.items[0].action == layout.SEARCH:
        best_finds(packed, planner.model, game, plays, lines, 1, to_try)
        return 1
    best, worths = local(Shortlist), local(Shortlist)
    best.count = 0
    for nth in range(to_try.count):
        index = to_try.items[nth]
        action = plays.items[index].action
        if action == layout.CAST or action == layout.ACTIVATE:
            # What they bring shows only once they are paid for. Abilities cost no card, so they come first.
            promise = 2 if action == layout.ACTIVATE else int(planner.gain[plays.items[index].subject] > 0)
            _rank(index, _LAST + promise, lines, best, worths)
        elif action != layout.PASS:
            _rank(index, strength_after(packed, planner.model, game, plays, index), lines, best, worths)
    to_try.count = best.count + passes
    for nth in range(best.count):
        to_try.items[nth] = best.items[nth]
    to_try.items[best.count] = plays.count - 1
    return 1
