"""Choosing a land from the sketch alone, in decks with too many kinds of land to try each one for real.

It serves only while every card in sight is an ordinary source of one mana, which is most of the time.
"""

from typing import Annotated

from manakit.kernels import (
    GameState,
    Packed,
    Plays,
    Record,
    can_tap,
    compiled,
    entering_flags,
    layout,
    local,
    mix,
)
from manakit_strategies.memo import slot_for, store
from manakit_strategies.odds import MOST_HELD, Held, Source, chance_of, fill, open_lanes
from manakit_strategies.planner import FETCH, SOURCE, UNUSUAL, Planner
from manakit_strategies.shortlist import count_bits
from manakit_strategies.sketch import imagine, sketch_card

UNSURE = -1
# Few enough bits for a float to hold.
_SHAPE = (1 << 48) - 1


class _View(Record):
    """What the battlefield still lacks, and the lands in hand. A shape is all that the odds see of a land."""

    short: int
    missing: int
    turns: int
    held: Held


class _Shapes(Record):
    items: Annotated[list[int], layout.MAX_PLAYS]


@compiled
def _sort_of(packed: Packed, index: int) -> int:
    mode, summary = packed.modes[index], packed.summaries[index]
    if mode.gives or mode.legend or summary.does_more or summary.not_understood:
        return UNUSUAL
    if summary.n_searches == 0:
        return SOURCE if mode.plain else UNUSUAL
    search = packed.effects[summary.searches[0]]
    is_all_it_does = mode.end_effect - mode.first_effect == 1 and mode.end_ability == 0
    at_once = search.on == layout.ON_ENTER and search.when == mode.untapped_if == layout.ALWAYS
    finds_one_land = search.crack != 0 and search.count == 1 and not search.to_hand
    is_free = search.subject == layout.NOTHING
    return FETCH if is_all_it_does and at_once and finds_one_land and is_free else UNUSUAL


@compiled
def sort_modes(packed: Packed, planner: Planner) -> None:
    """Fill in what a planner needs for `glance`."""
    for kind in range(packed.n_kinds):
        card = packed.kinds[kind]
        planner.usual[kind] = card.is_land
        for index in range(card.first_mode, card.end_mode):
            mode, sort = packed.modes[index], _sort_of(packed, index)
            planner.sorts[index], planner.types[index] = sort, 1 + count_bits(mode.tags)
            own = planner.sketcher.fills[mode.plain & 255]
            planner.fills[index] = planner.sketcher.as_land[kind].fills if sort == FETCH else own
            planner.usual[kind] &= sort != UNUSUAL and mode.is_land != 0


@compiled
def _read_board(packed: Packed, planner: Planner, game: GameState, view: _View) -> bool:
    sketcher, usual = planner.sketcher, game.n_pool == 0
    short, missing = sketcher.short, sketcher.mana
    for i in range(game.n_board):
        permanent = game.board[i]
        mode = permanent & layout.MODE
        usual &= planner.sorts[mode] != UNUSUAL
        gone = permanent & (layout.GONE | layout.LEAVING) != 0
        counts = (planner.sorts[mode] == SOURCE) & (not gone if view.turns else can_tap(packed, permanent))
        short -= open_lanes(short) & planner.fills[mode] * counts
        missing -= counts
    view.short, view.missing = short, max(missing, 0)
    return usual


@compiled
def _finish(packed: Packed, planner: Planner, game: GameState, plays: Plays, view: _View) -> int:
    """On the goal's turn: a land that meets it, or if plainly none does, the one that comes closest."""
    searching = plays.items[0].action == layout.SEARCH
    effect = packed.effects[game.pending[game.n_pending - 1].effect if searching else 0]
    tapped, closest = searching and effect.tapped != 0, 0
    unsure = game.turn < packed.last_turn or (tapped and effect.untap_if != layout.NEVER)
    if view.missing > 1:
        return UNSURE if game.turn < packed.last_turn else 0
    for index in range(plays.count - 1):
        mode = plays.items[index].subject
        if planner.sorts[mode] == SOURCE and not fill(view.short, planner.fills[mode], 1):
            if entering_flags(packed, game, mode, tapped) != layout.TAPPED:
                return index
            closest = index
        unsure |= planner.sorts[mode] != SOURCE and not fill(view.short, planner.fills[mode], 1)
    return UNSURE if unsure else closest


@compiled
def _read_hand(packed: Packed, planner: Planner, game: GameState, view: _View) -> bool:
    """False if this land drop may decide whether the last one is tapped."""
    final, room, imagined = local(GameState), local(Source), False
    for i in range(game.n_hand):
        kind = game.hand[i]
        if planner.sketcher.settled[kind]:
            view.held.sources[i] = planner.sketcher.as_land[kind]
            continue
        if (
            view.turns == 1
            and entering_flags(packed, game, packed.kinds[kind].first_mode, False) == layout.TAPPED
        ):
            return False
        if not imagined:
            imagine(packed, game, view.turns, final)
        view.held.sources[i], imagined = sketch_card(packed, planner.sketcher, final, kind, True, room), True
    view.held.count = game.n_hand
    return True


@compiled
def _shape(source: Source, lanes: int) -> int:
    return mix(
        (source.fills & lanes) + (source.fills_at_once & lanes) * 2 + source.tapped * 4 + source.mana * 8
    )


@compiled
def _place_in_hand(packed: Packed, game: GameState, plays: Plays, index: int) -> int:
    """Of the card that a play takes; past the end of the hand for a land that is searched for."""
    kind, place = packed.modes[plays.items[index].subject].kind, 0
    for i in range(game.n_hand):
        place += game.hand[i] < kind
    return place if plays.items[index].action == layout.LAND else game.n_hand


@compiled
def _play_shape(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, view: _View, index: int
) -> int:
    mode, place = plays.items[index].subject, _place_in_hand(packed, game, plays, index)
    lanes = open_lanes(view.short)
    card = (
        view.held.sources[place] if place < game.n_hand else planner.sketcher.as_land[packed.modes[mode].kind]
    )
    own = -mode if planner.sorts[mode] == FETCH and lanes else (planner.fills[mode] & lanes) * 2
    return mix(_shape(card, lanes) + own + planner.sorts[mode]) & _SHAPE


@compiled
def _worth(packed: Packed, planner: Planner, game: GameState, plays: Plays, view: _View, index: int) -> float:
    sketcher, rest, mode = planner.sketcher, local(Held), plays.items[index].subject
    place, rest.count = _place_in_hand(packed, game, plays, index), 0
    for i in range(view.held.count):
        rest.sources[rest.count] = view.held.sources[i]
        rest.count += i != place
    missing, draws, best = max(view.missing - 1, 0), min(packed.draws, 3), 0.0
    finds = packed.effects[packed.modes[mode].first_effect].tag if planner.sorts[mode] == FETCH else 0
    for kind in range(packed.n_kinds if finds else 1):
        if not finds or packed.kinds[kind].tags & finds:
            short = fill(view.short, planner.fills[packed.kinds[kind].first_mode if finds else mode], 1)
            best = max(best, chance_of(sketcher.odds, short, missing, sketcher.mana, rest, view.turns, draws))
    if finds:
        best -= planner.thinning * best * (1 - best) + 1e-8
    card = view.held.sources[place] if place < game.n_hand else sketcher.as_land[packed.modes[mode].kind]
    return best + 1e-7 * card.tapped


@compiled
def _prepare(packed: Packed, planner: Planner, game: GameState, plays: Plays, view: _View) -> int:
    """Before the goal's turn: the land that leaves the best odds. Of those alike, the one with most types."""
    if not _read_hand(packed, planner, game, view):
        return UNSURE
    lanes, shapes = open_lanes(view.short), local(_Shapes)
    key = mix(mix(view.short) + view.missing + (view.turns << 8) + (plays.items[0].action << 16) + (1 << 40))
    for i in range(game.n_hand):
        key += _shape(view.held.sources[i], lanes)
    for index in range(plays.count - 1):
        shapes.items[index] = _play_shape(packed, planner, game, plays, view, index)
        key += shapes.items[index]
    slot = slot_for(planner.glances, key)
    wanted, best = int(slot.value), -1.0
    if slot.key != key:
        for index in range(plays.count - 1):
            worth, shape = _worth(packed, planner, game, plays, view, index), shapes.items[index]
            if worth > best or (worth == best and shape > wanted):
                best, wanted = worth, shape
        store(planner.glances, key, float(wanted))
    chosen = most = 0
    for index in range(plays.count - 1):
        types = planner.types[plays.items[index].subject] * (shapes.items[index] == wanted)
        chosen, most = index if types > most else chosen, max(types, most)
    return chosen


@compiled
def glance(packed: Packed, planner: Planner, game: GameState, plays: Plays) -> int:
    """The land to play or to search for, or UNSURE."""
    action, usual, view = plays.items[0].action, game.n_hand <= MOST_HELD - 3, local(_View)
    if action == layout.SEARCH:
        effect = packed.effects[game.pending[game.n_pending - 1].effect]
        usual &= game.n_pending == 1 and effect.count == 1 and game.land_played != 0 and not effect.to_hand
    elif action != layout.LAND:
        return UNSURE
    for i in range(game.n_hand):
        usual &= planner.usual[game.hand[i]] != 0
    for index in range(plays.count - 1 if action == layout.SEARCH else 0):
        usual &= planner.sorts[plays.items[index].subject] == SOURCE
    view.turns = max(packed.turn - game.turn, 0)
    if not usual or not _read_board(packed, planner, game, view):
        return UNSURE
    if plays.count == 2:
        return 0
    return (
        _prepare(packed, planner, game, plays, view)
        if view.turns
        else _finish(packed, planner, game, plays, view)
    )
