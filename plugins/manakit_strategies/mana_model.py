"""Putting real cards into the mana model, where each is only a `Source`. `odds.py` solves that model.

What a permanent taps for is asked of the engine. What else a card does comes from its summary. The model leaves
out tokens, draws and later triggers: a search plays those for real.
"""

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
from manakit_strategies.odds import A_LAND, LANES, MOST_DRAWS, Odds, Source, add_supply, greater_of

# A lane keeps its top bit free, so that subtracting from it can be checked for going below zero.
MOST_IN_LANE = 7
# For up to this many kinds of draw, this many turns of the model stay cheap to solve in full.
_EXACT_TURNS = ((4, 6), (7, 4), (11, 3), (MOST_DRAWS, 1))


# Whether a card's usual source can stand for it: never, only while nothing grants abilities, or always.
_VARIES, _FIXED_WITHOUT_GRANTS, _FIXED = range(3)


class ManaModel(Record):
    # The tags of the goal's spells, and the most that any one of them needs, in lanes and in all.
    tags: int
    short: int
    mana: int
    # The lanes that one mana fills, by the low byte of its mask; and each price's needs, in lanes.
    fills: Annotated[list[int], 256]
    needs: Annotated[list[int], 512]
    # Whether the deck has so many kinds of card that each search is taken to find what it usually would.
    has_many_lands: int
    # Whether the goal's price depends on the types of the lands in play.
    counts_types: int
    # Whether any rule asks if its permanent entered this turn.
    freshness_counts: int
    # By kind: its source on a typical battlefield, and whether that will do on any other.
    as_land: Annotated[list[Source], layout.MAX_KINDS]
    as_spell: Annotated[list[Source], layout.MAX_KINDS]
    fixedness: Annotated[list[Short], layout.MAX_KINDS]
    odds: Odds


@compiled
def source_of_permanent(
    packed: Packed, model: ManaModel, game: GameState, place: int, source: Source
) -> None:
    """Its most productive abilities, as one source."""
    mode = packed.modes[game.board[place] & layout.MODE]
    is_spent = mode.never_untaps != 0 and game.board[place] & layout.TAPPED != 0
    made = 0 if is_spent or game.granted & packed.replacing else mode.plain
    source.made = source.mana = 1 if made else 0
    source.fills = model.fills[made & 255]
    if (not made or game.granted) and not is_spent:
        options = local(ManaOptions)
        options.count = 0
        add_options(packed, game, place, model.tags, options)
        for index in range(options.count):
            option = options.items[index]
            ability = packed.abilities[option.ability]
            net = 0 if option.only_for_abilities else option.amount - ability.n_owed
            if net > source.mana:
                source.fills, source.made, source.mana = 0, 0, net
            if net == source.mana and net > 0:
                # Each mana is counted by itself: {R}{G} is one green mana and not two.
                fills = 0
                for nth in range(option.amount):
                    fills = add_supply(fills, model.fills[mana_made(ability, option, nth) & 255])
                source.fills, source.made = greater_of(source.fills, fills), max(source.made, option.amount)


@compiled
def _widen(
    packed: Packed, model: ManaModel, future: GameState, mode: int, tapped: bool, source: Source
) -> None:
    """Make `source` cover this mode too, as if it were the last onto the `future` battlefield."""
    one, rules, summary = local(Source), packed.modes[mode], packed.summaries[mode]
    tapped = rules.sick != 0 or entering_flags(packed, future, mode, tapped) == layout.TAPPED
    future.board[future.n_board] = mode | rules.counters << layout.COUNTERS_AT
    future.n_board += 1
    if rules.gives:
        refresh_grants(packed, future)  # It may have its mana from a grant of its own.
    source_of_permanent(packed, model, future, future.n_board - 1, one)
    at_once = one.fills
    if model.freshness_counts and not (tapped or rules.plain):
        fresh = local(Source)
        future.board[future.n_board - 1] |= layout.FRESH
        source_of_permanent(packed, model, future, future.n_board - 1, fresh)
        at_once = fresh.fills
    future.n_board -= 1
    if rules.gives:
        refresh_grants(packed, future)
    if one.made:
        source.fills = greater_of(source.fills, one.fills)
        source.made = max(source.made, one.made)
        source.mana = max(source.mana, one.mana - summary.permanents_lost)
        if not tapped and not summary.costs_mana:
            source.tapped = 0
            source.fills_at_once = greater_of(source.fills_at_once, at_once)
    if rules.is_land and summary.once_amount:
        # The mana that it adds as it enters stands in for its own on that turn.
        source.tapped = 0
        source.fills_at_once = greater_of(source.fills_at_once, model.fills[summary.once])
        source.made = max(source.made, 1)


@compiled
def _untaps(packed: Packed, future: GameState, condition: int) -> bool:
    """Whether a search's condition for untapping its land would hold, with that land in play."""
    future.board[future.n_board] = packed.some_land
    future.n_board += 1
    untaps = holds(packed, future, condition, NOBODY)
    future.n_board -= 1
    return untaps


@compiled
def _clear(source: Source) -> None:
    source.fills = source.fills_at_once = source.made = source.mana = source.fleeting = 0
    source.tapped, source.cost = 1, A_LAND


@compiled
def _read_mode(packed: Packed, model: ManaModel, future: GameState, mode: int, source: Source) -> None:
    """Make `source` cover all that this mode could tap for, fetch or add."""
    _widen(packed, model, future, mode, False, source)
    summary = packed.summaries[mode]
    if future.granted & packed.replacing & packed.modes[mode].gets:
        return
    if summary.once_amount and not packed.modes[mode].is_land:
        added = model.fills[summary.once] * min(summary.once_amount, MOST_IN_LANE)
        source.fills = source.fills_at_once = add_supply(source.fills, added)
        source.made = source.mana = source.mana + summary.once_amount
        source.tapped, source.fleeting = 0, 1
    for nth in range(summary.n_searches):
        effect = packed.effects[summary.searches[nth]]
        if effect.to_hand or effect.subject != layout.NOTHING:
            continue
        tapped = effect.on != layout.ON_ENTER or (
            effect.tapped != 0 and not _untaps(packed, future, effect.untap_if)
        )
        for target in range(packed.n_kinds):
            found = packed.kinds[target]
            if found.tags & effect.tag and found.first_mode < found.end_mode and findable(future, target):
                _widen(packed, model, future, found.first_mode, tapped, source)


@compiled
def _read_card(
    packed: Packed, model: ManaModel, future: GameState, kind: int, land: bool, source: Source
) -> None:
    """A card as a `land` drop or else as a spell: all that it could be played as, fetch or add."""
    _clear(source)
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        rules = packed.modes[mode]
        if land and not rules.is_land:
            continue
        # Of a card's spells, the first that makes mana stands for it.
        if not land and (rules.paying == layout.NOTHING or rules.zone != layout.HAND or source.made > 0):
            continue
        source.cost = A_LAND if land else packed.prices[rules.price].least_mana
        _read_mode(packed, model, future, mode, source)


@compiled
def source_in_waiting(
    packed: Packed, model: ManaModel, future: GameState, place: int, turns: int, source: Source
) -> None:
    """What a card that waits, as a suspended one does, will give in so many more turns."""
    mode = packed.modes[future.board[place] & layout.MODE]
    early = turns + (future.board[place] >> layout.COUNTERS_AT & layout.COUNTERS) - mode.delay
    _clear(source)
    if early >= 0:
        _read_mode(packed, model, future, mode.becomes, source)
    if source.fleeting if early else source.tapped:
        _clear(source)


@compiled
def source_of_card(
    packed: Packed, model: ManaModel, future: GameState, kind: int, land: bool, scratch: Source
) -> Source:
    """The card's usual source if that will do here, or else one that is worked out in `scratch`."""
    fixed = model.fixedness[kind]
    if fixed == _FIXED or (fixed == _FIXED_WITHOUT_GRANTS and not future.granted):
        return model.as_land[kind] if land else model.as_spell[kind]
    _read_card(packed, model, future, kind, land, scratch)
    return scratch


@compiled
def _fixedness(packed: Packed, model: ManaModel, kind: int) -> int:
    result = _FIXED_WITHOUT_GRANTS
    for index in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        mode = packed.modes[index]
        if mode.end_effect and model.has_many_lands:
            return _FIXED
        taps_alike = mode.plain != 0 or mode.end_ability == 0
        enters_alike = mode.untapped_if <= layout.ALWAYS and (mode.end_effect == 0 or not mode.is_land)
        if not (taps_alike and enters_alike):
            result = _VARIES
    return result


@compiled
def _land_mode(packed: Packed, kind: int) -> int:
    mode = packed.kinds[kind].first_mode
    while not packed.modes[mode].is_land:
        mode += 1
    return mode


@compiled
def imagine_land_drops(packed: Packed, game: GameState, drops: int, future: GameState) -> None:
    """The battlefield after some more land drops: lands from hand, then lands with no types."""
    copy_game(packed, game, future)
    size = min(game.n_board + drops, layout.MAX_BOARD - 1)
    for i in range(game.n_hand):
        if future.n_board < size and packed.kinds[game.hand[i]].is_land:
            future.board[future.n_board] = _land_mode(packed, game.hand[i])
            future.n_board += 1
    while future.n_board < size:
        future.board[future.n_board] = packed.some_land
        future.n_board += 1
    future.n_board, future.turn = size, game.turn + drops
    refresh_grants(packed, future)


@compiled
def _read_draws(packed: Packed, model: ManaModel) -> None:
    """Work out what a draw may bring, onto a typical battlefield: a spread of the deck's lands."""
    game, odds = local(GameState), model.odds
    new_game(packed, game)
    game.turn = packed.turn
    lands = 0
    for kind in range(packed.n_kinds):
        lands += packed.kinds[kind].copies * packed.kinds[kind].is_land
    for nth in range(packed.turn - 1):
        if lands == 0:
            break
        # Take the land at the middle of the nth of equal shares of the deck's lands.
        place, kind = (2 * nth + 1) * lands // (2 * packed.turn - 2), -1
        while place >= 0:
            kind += 1
            place -= packed.kinds[kind].copies * packed.kinds[kind].is_land
        game.board[nth] = _land_mode(packed, kind)
        game.n_board += 1
    refresh_grants(packed, game)
    odds.blank = 1.0
    for kind in range(packed.n_kinds):
        source = model.as_land[kind]
        _read_card(packed, model, game, kind, True, source)
        _read_card(packed, model, game, kind, False, model.as_spell[kind])
        model.fixedness[kind] = _fixedness(packed, model, kind)
        draw = 0
        while draw < odds.n_draws and not _alike(odds.draws[draw], source):
            draw += 1
        if source.made and draw < MOST_DRAWS:
            odds.draws[draw], odds.n_draws = source, max(odds.n_draws, draw + 1)
            odds.chances[draw] += packed.kinds[kind].copies / game.library_size
            odds.blank -= packed.kinds[kind].copies / game.library_size


@compiled
def _alike(one: Source, other: Source) -> bool:
    same_colors = one.fills == other.fills and one.fills_at_once == other.fills_at_once
    return same_colors and one.mana == other.mana and one.tapped == other.tapped


def prepare(packed: Packed, model: ManaModel, goal_prices: list[int]) -> bool:
    """Give a lane to each set of colours that the goal's spells demand. With no spells, it needs a land a turn.

    Returns whether the lanes hold all that there is to know of the first spell's cost.
    """
    prices = list(takewhile(lambda price: price.end_way, packed.prices))
    ways = (packed.ways[price.first_way] for price in prices)
    pips = [[int(pip) for pip in packed.pips[way.first_pip : way.end_pip]] for way in ways]
    wanted = pips[: packed.n_spells]
    unions: set[int] = set()
    for pip in {pip for place in goal_prices for pip in pips[place]} - {layout.GENERIC}:
        unions |= {pip} | {pip | union for union in unions}
    # Small sets and the whole set say most, so it is the middling ones that are left out.
    whole = max(unions, default=0)
    sets = sorted(unions, key=lambda colors: (colors != whole, colors.bit_count(), colors))[:LANES]
    needs = [
        [min(sum(pip | colors == colors for pip in spell), MOST_IN_LANE) for colors in sets] for spell in pips
    ]
    model.needs[: len(needs)] = [_in_lanes(counts) for counts in needs]
    model.short = _in_lanes([max(lane) for lane in zip(*needs[: len(wanted)], strict=True)])
    model.mana = max(map(len, wanted), default=packed.turn)
    for lane, colors in enumerate(sets):
        model.fills += (np.arange(256) & colors != 0) << 4 * lane
    for place in goal_prices:
        model.tags |= prices[place].tags
    model.freshness_counts = (packed.tests["count"] == layout.ENTERED_THIS_TURN).any()  # type: ignore[call-overload]
    _read_draws(packed, model)
    odds = model.odds
    draws = [(int(odds.draws[nth].fills), odds.chances[nth]) for nth in range(odds.n_draws)]
    odds.lane_chances[:] = [sum(p for fills, p in draws if fills >> 4 * lane & 7) for lane in range(LANES)]
    odds.most_mana = max((odds.draws[nth].mana for nth in range(odds.n_draws)), default=0)
    odds.exact_turns = next(turns for kinds, turns in _EXACT_TURNS if len(draws) <= kinds)
    one_way = all(price.end_way - price.first_way == 1 for price in prices[:1])
    return one_way and len(unions) <= LANES and all(MOST_IN_LANE not in counts for counts in needs)


def _in_lanes(counts: list[int]) -> int:
    return sum(count << 4 * lane for lane, count in enumerate(counts))
