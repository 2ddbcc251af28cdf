"""Which plays are worth trying, so that large decks stay cheap."""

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
    mana_in_reach,
)
from manakit_strategies.estimate import SPELLS
from manakit_strategies.odds import fill, open_lanes
from manakit_strategies.planner import NO_HELP, WHOLE_GAME, Planner
from manakit_strategies.sketch import Sketcher

NEEDED_NOW = 4096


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
def holds_spell(packed: Packed, game: GameState) -> bool:
    spells = 0
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        for mode in range(card.first_mode, card.end_mode):
            spells += packed.modes[mode].paying != layout.NOTHING
    return spells > 0


@compiled
def _rank(index: int, use: int, most: int, best: Shortlist, uses: Shortlist) -> None:
    """Put a play among the `most` that are of most use. Earlier plays win ties."""
    place = best.count
    while place and uses.items[place - 1] < use:
        best.items[place], uses.items[place] = best.items[place - 1], uses.items[place - 1]
        place -= 1
    best.items[place], uses.items[place] = index, use
    best.count = min(best.count + 1, most)


@compiled
def best_finds(
    packed: Packed,
    sketcher: Sketcher,
    game: GameState,
    plays: Plays,
    most: int,
    haste: int,
    to_try: Shortlist,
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
        _rank(index, use, most, to_try, uses)


@compiled
def _best_payments(
    packed: Packed,
    sketcher: Sketcher,
    game: GameState,
    plays: Plays,
    turns: int,
    most: int,
    to_try: Shortlist,
) -> None:
    """The payments that leave most toward the goal, and before its turn give up no permanent."""
    uses, to_try.count = local(Shortlist), 0
    for index in range(plays.count):
        play, short = plays.items[index], sketcher.short
        use = 8 * play.n_pool - play.life
        for i in range(play.n_pool):
            short = fill(short, sketcher.fills[play.pool[i] & 255], 1)
        for i in range(game.n_board):
            mode = packed.modes[game.board[i] & layout.MODE]
            if play.uses[i] >= 0:
                use -= 256 * (turns > 0) * (packed.abilities[play.uses[i]].sacrifice != 0)
            elif can_tap(packed, game.board[i]):
                short = fill(short, sketcher.fills[mode.could_make & 255], min(max(mode.most, 1), 3))
                use += 8 * min(mode.most, 3)
        while short:
            use, short = use - 16 * count_bits(open_lanes(short)), short - open_lanes(short)
        _rank(index, use, most, to_try, uses)


@compiled
def _spare_mana(packed: Packed, planner: Planner, game: GameState) -> int:
    """How much more mana than the goal needs this turn could have, at the very most."""
    mana = mana_in_reach(packed, game) + (0 if game.land_played else planner.best_land_gain)
    for i in range(game.n_hand):
        card, gain = packed.kinds[game.hand[i]], 0
        for mode in range(card.first_mode, card.end_mode):
            gain = gain if packed.modes[mode].is_land else max(gain, planner.gain[mode])
        mana += gain
    return mana - packed.prices[0].least_mana


@compiled
def helps_at_once(packed: Packed, planner: Planner, game: GameState, kind: int) -> bool:
    """Whether a card that is drawn now could add to this turn's mana."""
    helps = False
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        is_land = packed.modes[mode].is_land != 0
        helps |= (
            game.land_played == 0 and planner.gain[mode] != NO_HELP if is_land else planner.gain[mode] > 0
        )
    return helps


@compiled
def _cheapest_gain(packed: Packed, planner: Planner, plays: Plays) -> int:
    """The place of the cheapest spell that makes more mana this turn than it costs, or -1."""
    chosen, least = -1, 999
    for index in range(plays.count):
        play = plays.items[index]
        if play.action == layout.CAST and planner.gain[play.subject] > 0:
            cost = packed.prices[packed.modes[play.subject].price].least_mana
            chosen, least = index if cost < least else chosen, min(cost, least)
    return chosen


@compiled
def uses_a_cast(planner: Planner, play: PackedPlay, turns: int) -> bool:
    """Whether a play counts toward the spells that a search looks at together. Last-turn gains are free."""
    return play.action == layout.CAST and (turns > 0 or planner.gain[play.subject] <= 0)


@compiled
def shortlist(
    packed: Packed,
    planner: Planner,
    game: GameState,
    plays: Plays,
    turns: int,
    casts: int,
    width: int,
    to_try: Shortlist,
) -> None:
    """`turns` are left after this one. `width` is how many searches or payments to weigh.

    A search looks one spell ahead. On the last turn it also chains those that gain mana, after the land
    drop and the cheapest first. Only a search of the whole game tries everything.
    """
    first, prunes = plays.items[0].action, planner.depth < WHOLE_GAME
    one_goal = planner.style == SPELLS
    if prunes and first == layout.SEARCH and planner.sketcher.rough:
        haste = NEEDED_NOW if turns == 0 else 1 if holds_spell(packed, game) else -1
        best_finds(packed, planner.sketcher, game, plays, width, haste, to_try)
        return
    if prunes and one_goal and plays.items[plays.count - 1].action == layout.PAY:
        _best_payments(packed, planner.sketcher, game, plays, turns, width, to_try)
        return
    spare, gainer = 999, -1
    if prunes and turns == 0 and not game.n_pending:
        spare = _spare_mana(packed, planner, game) if packed.pays_one_cost else spare
        gainer = -1 if first == layout.LAND else _cheapest_gain(packed, planner, plays)
    to_try.count = 0
    for nth in range(plays.count):
        # Passing comes before spells, since a game that is already won needs none.
        index = nth if first != layout.CAST else nth - 1 if nth else plays.count - 1
        play, skipped = plays.items[index], False
        if play.action == layout.CAST and turns:
            skipped = casts >= planner.casts
        elif play.action == layout.CAST and one_goal:
            gain = planner.gain[play.subject]
            skipped = gain == NO_HELP or spare + min(gain, 0) < 0
            skipped |= casts > 0 if gain <= 0 else index != gainer and (width == 1 or gainer < 0)
        elif play.action == layout.PAY:
            skipped = index > 0 and turns > 0 and casts >= planner.casts
        else:
            skipped = is_idle(packed, plays, index) or (
                spare < 0 and index > 0 and play.action == layout.LAND
            )
        to_try.items[to_try.count] = index
        to_try.count += not (prunes and skipped)
