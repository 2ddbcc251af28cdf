"""Which plays are worth trying on the turn at a search's horizon, so that large decks stay cheap."""

from typing import Annotated

from manakit.kernels import (
    Game,
    Packed,
    Plays,
    Record,
    Short,
    compiled,
    entering_flags,
    layout,
    local,
    mana_in_reach,
)
from manakit_strategies.odds import fill, open_lanes
from manakit_strategies.planner import NO_HELP, WHOLE_GAME, Planner
from manakit_strategies.sketch import Sketcher

NEEDED_NOW = 4096
# Ways to pay that are tried for a turn's second spell, when looking ahead. Filters give hundreds.
_PAYMENTS = 4


class Shortlist(Record):
    """Places among the legal plays, in the order to try them."""

    count: int
    items: Annotated[list[Short], layout.MAX_PLAYS]


@compiled
def count_bits(number: int) -> int:
    count = 0
    while number:
        number, count = number & (number - 1), count + 1
    return count


@compiled
def is_idle(packed: Packed, plays: Plays, index: int) -> bool:
    """Whether this is a pass that holds back a harmless land, which only a full search finds a use for."""
    first = packed.modes[max(plays.items[0].subject, 0)]
    if plays.items[index].action != layout.PASS or plays.items[0].action != layout.LAND:
        return False
    return not (first.legend or first.end_effect or packed.triggers >> layout.ON_LAND_DROP & 1)


@compiled
def holds_spell(packed: Packed, game: Game) -> bool:
    spells = 0
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            spells += packed.modes[mode].paying != layout.NOTHING
    return spells > 0


@compiled
def best_finds(
    packed: Packed, sketcher: Sketcher, game: Game, plays: Plays, most: int, haste: int, to_try: Shortlist
) -> None:
    """The lands to search for that bring what is lacking. `haste` is the worth of entering untapped."""
    short, colors, tags, uses = sketcher.short, 0, 0, local(Shortlist)
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & layout.MODE]
        if not game.board[i] & layout.GONE:
            short = fill(short, sketcher.fills[mode.could_make & 255], 1)
            colors, tags = colors | mode.could_make, tags | mode.tags
    still = short
    for i in range(game.n_hand):
        still = fill(still, sketcher.as_land[game.hand[i]].fills, 1)
    to_try.count = 0
    for index in range(plays.count - 1):
        subject = plays.items[index].subject
        mode = packed.modes[subject]
        fills = sketcher.fills[mode.could_make & 255]
        use = 128 * count_bits(open_lanes(still) & fills) + 32 * count_bits(open_lanes(short) & fills)
        use += (
            8 * count_bits(mode.could_make & ~colors)
            + 2 * count_bits(mode.tags & ~tags)
            + 16 * min(mode.most, 3)
        )
        use += haste * (entering_flags(packed, game, subject, False) != layout.TAPPED)
        place = to_try.count
        while place and uses.items[place - 1] < use:
            to_try.items[place], uses.items[place] = to_try.items[place - 1], uses.items[place - 1]
            place -= 1
        to_try.items[place], uses.items[place] = index, use
        to_try.count = min(to_try.count + 1, most)


@compiled
def _spare_mana(packed: Packed, planner: Planner, game: Game) -> int:
    """How much more mana than the goal needs this turn could have, at the very most."""
    mana = mana_in_reach(packed, game) + (0 if game.land_played else planner.best_land_gain)
    for i in range(game.n_hand):
        card, gain = packed.kinds[game.hand[i]], 0
        for mode in range(card.first_mode, card.end_mode):
            gain = gain if packed.modes[mode].is_land else max(gain, planner.gain[mode])
        mana += gain
    return mana - packed.prices[0].least_mana


@compiled
def shortlist(
    packed: Packed,
    planner: Planner,
    game: Game,
    plays: Plays,
    turns: int,
    casts: int,
    finds: int,
    to_try: Shortlist,
) -> None:
    """`turns` are left after this one, or it is negative before the horizon, where every play is tried.

    Before the last turn a search looks one spell ahead, paid for in the first way found.
    """
    first, prunes = plays.items[0].action, turns >= 0 and planner.depth < WHOLE_GAME
    if prunes and first == layout.SEARCH and planner.sketcher.rough:
        haste = NEEDED_NOW if turns == 0 else 1 if holds_spell(packed, game) else -1
        best_finds(packed, planner.sketcher, game, plays, finds, haste, to_try)
        return
    spare = 999
    if prunes and turns == 0 and packed.pays_one_cost and not game.n_pending:
        spare = _spare_mana(packed, planner, game)
    to_try.count = 0
    for nth in range(plays.count):
        # Passing comes before spells, since a game that is already won needs none.
        index = nth if first != layout.CAST else nth - 1 if nth else plays.count - 1
        play, skipped = plays.items[index], False
        if play.action == layout.CAST:
            gain = planner.gain[play.subject]
            skipped = casts >= planner.casts if turns else gain == NO_HELP or spare + min(gain, 0) < 0
            # With mana to spare, a hand of cantrips could be cast in every order.
            skipped |= gain < 0 and casts > planner.casts
        elif play.action == layout.PAY:
            skipped = index > 0 and turns > 0 and casts >= planner.casts
            skipped |= index >= _PAYMENTS and casts > 1
        else:
            skipped = is_idle(packed, plays, index) or (
                spare < 0 and index > 0 and play.action == layout.LAND
            )
        to_try.items[to_try.count] = index
        to_try.count += not (prunes and skipped)
