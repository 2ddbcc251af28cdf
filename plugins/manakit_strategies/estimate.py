"""Sketching a real situation, for `odds` to solve. The engine's own conditions say what each land makes."""

from typing import Annotated

from manakit.kernels import (
    NOBODY,
    Game,
    Options,
    Packed,
    Record,
    add_options,
    compiled,
    copy_game,
    entering_flags,
    entry_point,
    findable,
    holds,
    layout,
    local,
    mana_made,
    new_game,
    refresh_grants,
)
from manakit_strategies.odds import LANES, MOST_DRAWS, MOST_HELD, Held, Odds, Source, fill, odds_of


class Sketcher(Record):
    # What the goal needs from an empty battlefield, and the tags of its spells.
    short: int
    mana: int
    tags: int
    # The lanes that one mana fills, by the low byte of its mask.
    fills: Annotated[list[int], 256]
    odds: Odds


@compiled
def _sketch_permanent(packed: Packed, sketcher: Sketcher, game: Game, place: int, source: Source) -> None:
    """Its most productive abilities, as one source."""
    made = packed.modes[game.board[place] & layout.MODE].plain
    source.times = source.mana = 1 if made else 0
    if not made or game.granted:
        options = local(Options)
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
def _add_mode(
    packed: Packed, sketcher: Sketcher, final: Game, mode: int, tapped: bool, source: Source
) -> None:
    """Widen `source` to cover this mode, as if it were the last land onto the `final` battlefield."""
    one, rules = local(Source), packed.modes[mode]
    flags = entering_flags(packed, final, mode, tapped)
    final.board[final.n_board] = mode | rules.counters << layout.COUNTERS_AT
    final.n_board += 1
    _sketch_permanent(packed, sketcher, final, final.n_board - 1, one)
    final.n_board -= 1
    for index in range(rules.first_effect, rules.end_effect):
        effect = packed.effects[index]
        if effect.on == layout.ON_ENTER and effect.tag and effect.action in (layout.SACRIFICE, layout.RETURN):
            one.mana = max(one.mana - effect.count, 0)
        flags |= layout.TAPPED if effect.action == layout.PAY else 0
    if one.times:
        source.fills |= one.fills
        source.times, source.mana = max(source.times, one.times), max(source.mana, one.mana)
        source.tapped &= 1 if flags & layout.TAPPED or rules.sick else 0


@compiled
def _sketch_card(packed: Packed, sketcher: Sketcher, final: Game, kind: int, source: Source) -> None:
    """A land in hand, as everything that it could be played as or could fetch."""
    source.fills, source.times, source.mana, source.tapped = 0, 0, 0, 1
    for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
        rules = packed.modes[mode]
        if not rules.is_land:
            continue
        _add_mode(packed, sketcher, final, mode, False, source)
        for index in range(rules.first_effect, rules.end_effect):
            search = packed.effects[index]
            if search.action != layout.SEARCH or search.to_hand or search.subject >= 0:
                continue
            tapped = search.on != layout.ON_ENTER or (
                search.tapped and not _untaps(packed, final, search.untap_if)
            )
            for target in range(packed.n_kinds):
                if packed.kinds[target].tags & search.tag and findable(final, target):
                    _add_mode(packed, sketcher, final, packed.kinds[target].first_mode, tapped, source)


@compiled
def _untaps(packed: Packed, final: Game, condition: int) -> bool:
    final.board[final.n_board] = packed.some_land
    final.n_board += 1
    untaps = holds(packed, final, condition, NOBODY)
    final.n_board -= 1
    return untaps


@compiled
def _imagine(packed: Packed, game: Game, turns: int, final: Game) -> None:
    """The battlefield before the last land drop: lands from hand, then lands with no types."""
    copy_game(packed, game, final)
    final.turn += turns - 1
    size = min(game.n_board + turns - 1, layout.MAX_BOARD - 2)
    for i in range(game.n_hand):
        card = packed.kinds[game.hand[i]]
        if final.n_board < size and card.is_land:
            final.board[final.n_board] = card.end_mode - 1
            final.n_board += 1
    while final.n_board < size:
        final.board[final.n_board] = packed.some_land
        final.n_board += 1
    final.n_board = min(final.n_board, layout.MAX_BOARD - 2)
    refresh_grants(packed, final)


@compiled
def estimate(packed: Packed, sketcher: Sketcher, game: Game, target: int) -> float:
    """The odds of meeting the goal on turn `target`, for a game whose turn is about to begin."""
    final, held, source = local(Game), local(Held), local(Source)
    turns = target - game.turn + 1
    _imagine(packed, game, turns, final)
    short, missing = sketcher.short, sketcher.mana
    for place in range(min(game.n_board, final.n_board)):
        _sketch_permanent(packed, sketcher, final, place, source)
        short, missing = fill(short, source), missing - source.mana
    held.count = 0
    for i in range(game.n_hand):
        if packed.kinds[game.hand[i]].is_land and held.count < MOST_HELD:
            _sketch_card(packed, sketcher, final, game.hand[i], held.sources[held.count])
            held.count += 1
    return odds_of(sketcher.odds, short, max(missing, 0), held, turns)


@entry_point
def sketch_draws(packed: Packed, sketcher: Sketcher) -> None:
    """Work out what a draw may bring, on a typical battlefield: the deck's lands in turn."""
    game, source, odds = local(Game), local(Source), sketcher.odds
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
        game.board[nth] = packed.kinds[kind].end_mode - 1
        game.n_board += 1
    refresh_grants(packed, game)
    odds.blank = 1.0
    for kind in range(packed.n_kinds):
        _sketch_card(packed, sketcher, game, kind, source)
        draw = 0
        while draw < odds.n_draws and not _alike(odds.draws[draw], source):
            draw += 1
        if source.times and draw < MOST_DRAWS:
            odds.draws[draw], odds.n_draws = source, max(odds.n_draws, draw + 1)
            odds.chances[draw] += packed.kinds[kind].copies / game.library_size
            odds.blank -= packed.kinds[kind].copies / game.library_size


@compiled
def _alike(one: Source, other: Source) -> bool:
    return (one.fills, one.times, one.mana, one.tapped) == (
        other.fills,
        other.times,
        other.mana,
        other.tapped,
    )


def set_goal(packed: Packed, sketcher: Sketcher) -> None:
    """Give each set of colours that a spell demands a lane. With no spells, the goal is a land a turn."""
    needs: dict[int, int] = {}
    for price in packed.prices[: packed.n_spells]:
        way = packed.ways[price.first_way]
        sketcher.tags |= price.tags
        for demand in packed.demands[way.first_demand : way.end_demand]:
            needs[int(demand.accepts)] = max(needs.get(demand.accepts, 0), int(demand.need))
    sketcher.mana = needs.pop(layout.GENERIC, packed.turn)
    # The single colours and the whole set say most; past 16, the middling sets are left out.
    sets = sorted(needs, key=lambda colors: (colors != max(needs), colors.bit_count(), colors))[:LANES]
    sketcher.short = sum(min(needs[colors], 7) << 4 * lane for lane, colors in enumerate(sets))
    sketcher.fills[:] = [
        sum(1 << 4 * lane for lane, colors in enumerate(sets) if mask & colors) for mask in range(256)
    ]
    sketch_draws(packed, sketcher)
