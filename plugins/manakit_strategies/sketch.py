"""Sketching real cards as sources of mana. The engine's own conditions say what each would make."""

from itertools import takewhile
from typing import Annotated

import numpy as np

from manakit.kernels import (
    NOBODY,
    GameState,
    ManaOptions,
    Packed,
    Record,
    Short,
    add_options,
    compiled,
    copy_game,
    entering_flags,
    findable,
    holds,
    layout,
    local,
    mana_made,
    new_game,
    refresh_grants,
)
from manakit_strategies.odds import A_LAND, LANES, MOST_DRAWS, Odds, Source

MOST_IN_LANE = 7
# For up to this many kinds of draw, this many turns of the sketch stay cheap to solve in full.
_EXACT_TURNS = ((4, 6), (7, 4), (11, 3), (MOST_DRAWS, 1))


class Sketcher(Record):
    # The tags of the goal's spells, and the most that any one of them needs, in lanes and in all.
    tags: int
    short: int
    mana: int
    # The lanes that one mana fills, by the low byte of its mask; and each price's needs, in lanes.
    fills: Annotated[list[int], 256]
    needs: Annotated[list[int], 512]
    # Whether the deck has so many kinds of card that each search is taken to find what it usually would.
    rough: int
    # By kind: its sketch on a typical battlefield, and whether that will do on any other.
    as_land: Annotated[list[Source], layout.MAX_KINDS]
    as_spell: Annotated[list[Source], layout.MAX_KINDS]
    settled: Annotated[list[Short], layout.MAX_KINDS]
    odds: Odds


@compiled
def sketch_permanent(packed: Packed, sketcher: Sketcher, game: GameState, place: int, source: Source) -> None:
    """Its most productive abilities, as one source."""
    made = packed.modes[game.board[place] & layout.MODE].plain
    source.times = source.mana = 1 if made else 0
    if not made or game.granted:
        options = local(ManaOptions)
        options.count = 0
        add_options(packed, game, place, sketcher.tags, options)
        for index in range(options.count):
            option = options.items[index]
            ability = packed.abilities[option.ability]
            net = option.amount - ability.n_owed
            if net > source.mana:
                made, source.times, source.mana = 0, 0, net
            if net == source.mana and net > 0:
                source.times = max(source.times, option.amount)
                for nth in range(ability.n_made):
                    made |= mana_made(ability, option, nth)
    source.fills = sketcher.fills[made & 255]


@compiled
def _widen(
    packed: Packed, sketcher: Sketcher, final: GameState, mode: int, tapped: bool, source: Source
) -> None:
    """Make `source` cover this mode too, as if it were the last onto the `final` battlefield."""
    one, rules, summary = local(Source), packed.modes[mode], packed.summaries[mode]
    tapped = rules.sick != 0 or entering_flags(packed, final, mode, tapped) == layout.TAPPED
    final.board[final.n_board] = mode | rules.counters << layout.COUNTERS_AT
    final.n_board += 1
    if rules.gives:
        refresh_grants(packed, final)  # It may have its mana from a grant of its own.
    sketch_permanent(packed, sketcher, final, final.n_board - 1, one)
    final.n_board -= 1
    if rules.gives:
        refresh_grants(packed, final)
    if one.times:
        source.fills |= one.fills
        source.times = max(source.times, one.times)
        source.mana = max(source.mana, one.mana - summary.permanents_lost)
        if not tapped and not summary.costs_mana:
            source.tapped = 0
            source.fills_at_once |= one.fills
    if rules.is_land and summary.once_amount:
        # The mana that it adds as it enters stands in for its own on that turn.
        source.tapped = 0
        source.fills_at_once |= sketcher.fills[summary.once]
        source.times = max(source.times, 1)


@compiled
def _untaps(packed: Packed, final: GameState, condition: int) -> bool:
    final.board[final.n_board] = packed.some_land
    final.n_board += 1
    untaps = holds(packed, final, condition, NOBODY)
    final.n_board -= 1
    return untaps


@compiled
def _sketch_modes(
    packed: Packed, sketcher: Sketcher, final: GameState, kind: int, land: bool, source: Source
) -> None:
    """A card as a `land` drop or else as a spell: all that it could be played as, fetch or add."""
    source.fills = source.fills_at_once = source.times = source.mana = source.fleeting = 0
    source.tapped, source.cost = 1, A_LAND
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        rules = packed.modes[mode]
        if (not rules.is_land) if land else (rules.paying == layout.NOTHING or source.times > 0):
            continue
        source.cost = A_LAND if land else packed.prices[rules.price].least_mana
        _widen(packed, sketcher, final, mode, False, source)
        summary = packed.summaries[mode]
        if summary.once_amount and not land:
            source.fills = source.fills_at_once = source.fills | sketcher.fills[summary.once]
            source.times = source.mana = source.mana + summary.once_amount
            source.tapped, source.fleeting = 0, 1
        for nth in range(summary.n_searches):
            effect = packed.effects[summary.searches[nth]]
            if effect.to_hand or effect.subject != layout.NOTHING:
                continue
            tapped = effect.on != layout.ON_ENTER or (
                effect.tapped != 0 and not _untaps(packed, final, effect.untap_if)
            )
            for target in range(packed.n_kinds):
                if packed.kinds[target].tags & effect.tag and findable(final, target):
                    _widen(packed, sketcher, final, packed.kinds[target].first_mode, tapped, source)


@compiled
def sketch_card(
    packed: Packed, sketcher: Sketcher, final: GameState, kind: int, land: bool, room: Source
) -> Source:
    """The card's usual sketch, or else one made in `room`."""
    if sketcher.settled[kind] > (final.granted != 0):
        return sketcher.as_land[kind] if land else sketcher.as_spell[kind]
    _sketch_modes(packed, sketcher, final, kind, land, room)
    return room


@compiled
def _settledness(packed: Packed, sketcher: Sketcher, kind: int) -> int:
    """2 if a card's usual sketch always serves, 1 if it does while nothing grants abilities, and else 0."""
    settled = 1
    for index in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        mode = packed.modes[index]
        if mode.end_effect and sketcher.rough:
            return 2
        fixed = (mode.plain != 0 or mode.end_ability == 0) and mode.untapped_if <= layout.ALWAYS
        settled &= fixed and (mode.end_effect == 0 or not mode.is_land)
    return settled


@compiled
def _land_mode(packed: Packed, kind: int) -> int:
    mode = packed.kinds[kind].first_mode
    while not packed.modes[mode].is_land:
        mode += 1
    return mode


@compiled
def imagine(packed: Packed, game: GameState, drops: int, final: GameState) -> None:
    """The battlefield after some more land drops: lands from hand, then lands with no types."""
    copy_game(packed, game, final)
    size = min(game.n_board + drops, layout.MAX_BOARD - 1)
    for i in range(game.n_hand):
        if final.n_board < size and packed.kinds[game.hand[i]].is_land:
            final.board[final.n_board] = _land_mode(packed, game.hand[i])
            final.n_board += 1
    while final.n_board < size:
        final.board[final.n_board] = packed.some_land
        final.n_board += 1
    final.n_board, final.turn = size, game.turn + drops
    refresh_grants(packed, final)


@compiled
def _sketch_draws(packed: Packed, sketcher: Sketcher) -> None:
    """Work out what a draw may bring, onto a typical battlefield: a spread of the deck's lands."""
    game, odds = local(GameState), sketcher.odds
    new_game(packed, game)
    game.turn = packed.turn
    lands = 0
    for kind in range(packed.n_kinds):
        lands += packed.kinds[kind].copies * packed.kinds[kind].is_land
    for nth in range(packed.turn - 1 if lands else 0):
        place, kind = (2 * nth + 1) * lands // (2 * packed.turn - 2), -1
        while place >= 0:
            kind += 1
            place -= packed.kinds[kind].copies * packed.kinds[kind].is_land
        game.board[nth] = _land_mode(packed, kind)
        game.n_board += 1
    refresh_grants(packed, game)
    odds.blank = 1.0
    for kind in range(packed.n_kinds):
        source = sketcher.as_land[kind]
        _sketch_modes(packed, sketcher, game, kind, True, source)
        _sketch_modes(packed, sketcher, game, kind, False, sketcher.as_spell[kind])
        sketcher.settled[kind] = _settledness(packed, sketcher, kind)
        draw = 0
        while draw < odds.n_draws and not _alike(odds.draws[draw], source):
            draw += 1
        if source.times and draw < MOST_DRAWS:
            odds.draws[draw], odds.n_draws = source, max(odds.n_draws, draw + 1)
            odds.chances[draw] += packed.kinds[kind].copies / game.library_size
            odds.blank -= packed.kinds[kind].copies / game.library_size


@compiled
def _alike(one: Source, other: Source) -> bool:
    same_colors = one.fills == other.fills and one.fills_at_once == other.fills_at_once
    return same_colors and one.times == other.times and one.mana == other.mana and one.tapped == other.tapped


def prepare(packed: Packed, sketcher: Sketcher) -> bool:
    """Give a lane to each set of colours that the goal's spells demand. With no spells, it needs a land a turn.

    Returns whether the lanes hold all that there is to know of the first spell's cost.
    """
    prices = list(takewhile(lambda price: price.end_way, packed.prices))
    ways = (packed.ways[price.first_way] for price in prices)
    pips = [[int(pip) for pip in packed.pips[way.first_pip : way.end_pip]] for way in ways]
    wanted = pips[: packed.n_spells]
    unions: set[int] = set()
    for pip in {pip for spell in wanted for pip in spell} - {layout.GENERIC}:
        unions |= {pip} | {pip | union for union in unions}
    # Small sets and the whole set say most, so it is the middling ones that are left out.
    whole = max(unions, default=0)
    sets = sorted(unions, key=lambda colors: (colors != whole, colors.bit_count(), colors))[:LANES]
    needs = [
        [min(sum(pip | colors == colors for pip in spell), MOST_IN_LANE) for colors in sets] for spell in pips
    ]
    sketcher.needs[: len(needs)] = [_in_lanes(counts) for counts in needs]
    sketcher.short = _in_lanes([max(lane) for lane in zip(*needs[: len(wanted)], strict=True)])
    sketcher.mana = max(map(len, wanted), default=packed.turn)
    for lane, colors in enumerate(sets):
        sketcher.fills += (np.arange(256) & colors != 0) << 4 * lane
    for price in packed.prices[: packed.n_spells]:
        sketcher.tags |= price.tags
    _sketch_draws(packed, sketcher)
    odds = sketcher.odds
    draws = [(int(odds.draws[nth].fills), odds.chances[nth]) for nth in range(odds.n_draws)]
    odds.lane_chances[:] = [sum(p for fills, p in draws if fills >> 4 * lane & 1) for lane in range(LANES)]
    odds.most_mana = max((odds.draws[nth].mana for nth in range(odds.n_draws)), default=0)
    odds.exact_turns = next(turns for kinds, turns in _EXACT_TURNS if len(draws) <= kinds)
    one_way = all(price.end_way - price.first_way == 1 for price in prices[:1])
    return one_way and len(unions) <= LANES and all(MOST_IN_LANE not in counts for counts in needs)


def _in_lanes(counts: list[int]) -> int:
    return sum(count << 4 * lane for lane, count in enumerate(counts))
