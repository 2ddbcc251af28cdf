"""Choosing a land from the mana model alone, in decks with too many kinds of land to try each one for real.

It serves only while every card in sight is an ordinary source of one mana, which is most of the time. On anything
else it answers UNSURE, and the search decides.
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
from manakit_strategies.mana_model import imagine_land_drops, source_of_card
from manakit_strategies.memo import entry_for, store
from manakit_strategies.odds import MOST_HELD, Held, Source, chance_of, count_bits, less, open_lanes
from manakit_strategies.planner import FETCH, SOURCE, UNUSUAL, Planner

UNSURE = -1
# A shape is a hash of all that the odds see of a land. It is cut to this many bits, to fit in a memo's float.
_SHAPE = (1 << 48) - 1


class _Needs(Record):
    """What the battlefield still lacks, and the lands in hand."""

    short: int
    missing: int
    turns: int
    held: Held


class _Shapes(Record):
    items: Annotated[list[int], layout.MAX_PLAYS]


@compiled
def _role_of(packed: Packed, index: int) -> int:
    mode, summary = packed.modes[index], packed.summaries[index]
    # A plain land's abilities are weighed when they can be used, and need not slow every land drop.
    if (
        mode.plain
        and mode.end_activation
        and not (
            mode.end_effect
            or mode.gives
            or mode.legend
            or mode.never_untaps
            or mode.end_discount
            or mode.land_drops
        )
    ):
        return SOURCE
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
def assign_roles(packed: Packed, planner: Planner) -> None:
    """Fill in what a planner needs for `quick_pick`."""
    for kind in range(packed.n_kinds):
        card = packed.kinds[kind]
        planner.usual[kind] = card.is_land
        for index in range(card.first_mode, card.end_mode):
            mode, role = packed.modes[index], _role_of(packed, index)
            planner.roles[index], planner.types[index] = role, 1 + count_bits(mode.tags)
            own = planner.model.fills[mode.plain & 255]
            planner.fills[index] = open_lanes(planner.model.as_land[kind].fills) if role == FETCH else own
            planner.usual[kind] &= role != UNUSUAL and mode.is_land != 0


@compiled
def _read_board(packed: Packed, planner: Planner, game: GameState, needs: _Needs) -> bool:
    """Work out what the battlefield lacks. False if anything on it is unusual."""
    model = planner.model
    usual = game.n_pool == 0
    short, missing = model.short, model.mana
    for i in range(game.n_board):
        permanent = game.board[i]
        mode = permanent & layout.MODE
        usual &= planner.roles[mode] != UNUSUAL
        gone = permanent & (layout.GONE | layout.LEAVING) != 0
        counts = (planner.roles[mode] == SOURCE) & (not gone if needs.turns else can_tap(packed, permanent))
        short -= open_lanes(short) & planner.fills[mode] * counts
        missing -= counts
    needs.short, needs.missing = short, max(missing, 0)
    return usual


@compiled
def _pick_on_goal_turn(packed: Packed, planner: Planner, game: GameState, plays: Plays, needs: _Needs) -> int:
    """On the goal's turn: a land that meets it, or if plainly none does, the one that comes closest."""
    searching = plays.items[0].action == layout.SEARCH
    effect = packed.effects[game.pending[game.n_pending - 1].effect if searching else 0]
    tapped = searching and effect.tapped != 0
    closest = 0
    unsure = game.turn < packed.last_turn or (tapped and effect.untap_if != layout.NEVER)
    if needs.missing > 1:
        return UNSURE if game.turn < packed.last_turn else 0
    for index in range(plays.count - 1):
        mode = plays.items[index].subject
        if planner.roles[mode] == SOURCE and not less(needs.short, planner.fills[mode]):
            if entering_flags(packed, game, mode, tapped) != layout.TAPPED:
                return index
            closest = index
        unsure |= planner.roles[mode] != SOURCE and not less(needs.short, planner.fills[mode])
    return UNSURE if unsure else closest


@compiled
def _read_hand(packed: Packed, planner: Planner, game: GameState, needs: _Needs) -> bool:
    """False if this land drop may decide whether the last one is tapped."""
    future, scratch = local(GameState), local(Source)
    imagined = False
    for i in range(game.n_hand):
        kind = game.hand[i]
        if planner.model.fixedness[kind]:
            needs.held.sources[i] = planner.model.as_land[kind]
            continue
        if (
            needs.turns == 1
            and entering_flags(packed, game, packed.kinds[kind].first_mode, False) == layout.TAPPED
        ):
            return False
        if not imagined:
            imagine_land_drops(packed, game, needs.turns, future)
            imagined = True
        needs.held.sources[i] = source_of_card(packed, planner.model, future, kind, True, scratch)
    needs.held.count = game.n_hand
    return True


@compiled
def _shape(source: Source, lanes: int) -> int:
    now = mix((source.fills_at_once & lanes * 7) + mix(source.tapped + source.mana * 2))
    return mix((source.fills & lanes * 7) + now)


@compiled
def _place_in_hand(packed: Packed, game: GameState, plays: Plays, index: int) -> int:
    """Of the card that a play takes; past the end of the hand for a land that is searched for."""
    kind, place = packed.modes[plays.items[index].subject].kind, 0
    for i in range(game.n_hand):
        place += game.hand[i] < kind
    return place if plays.items[index].action == layout.LAND else game.n_hand


@compiled
def _play_shape(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, needs: _Needs, index: int
) -> int:
    mode, place = plays.items[index].subject, _place_in_hand(packed, game, plays, index)
    lanes = open_lanes(needs.short)
    card = (
        needs.held.sources[place] if place < game.n_hand else planner.model.as_land[packed.modes[mode].kind]
    )
    own = -mode if planner.roles[mode] == FETCH and lanes else (planner.fills[mode] & lanes) * 2
    return mix(_shape(card, lanes) + own + planner.roles[mode]) & _SHAPE


@compiled
def _chance_with(packed: Packed, planner: Planner, needs: _Needs, rest: Held, mode: int) -> float:
    """The chance of meeting the goal with this land in play, and the `rest` in hand."""
    short = less(needs.short, planner.fills[mode])
    missing = max(needs.missing - 1, 0)
    draws = min(packed.draws, 3)
    return chance_of(planner.model.odds, short, missing, planner.model.mana, rest, needs.turns, draws)


@compiled
def _worth(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, needs: _Needs, index: int
) -> float:
    """The chance of meeting the goal after this play. A fetch land counts as its best find."""
    model = planner.model
    mode = plays.items[index].subject
    place = _place_in_hand(packed, game, plays, index)
    rest = local(Held)
    rest.count = 0
    for i in range(needs.held.count):
        if i != place:
            rest.sources[rest.count] = needs.held.sources[i]
            rest.count += 1
    if planner.roles[mode] == FETCH:
        finds = packed.effects[packed.summaries[mode].searches[0]].tag
        best = 0.0
        for kind in range(packed.n_kinds):
            if packed.kinds[kind].tags & finds:
                best = max(best, _chance_with(packed, planner, needs, rest, packed.kinds[kind].first_mode))
        # Taking a land out of the library makes the next one less likely to be drawn.
        best -= planner.thinning * best * (1 - best) + 1e-8
    else:
        best = _chance_with(packed, planner, needs, rest, mode)
    # Of lands that are as good, the tapped one is played first.
    card = needs.held.sources[place] if place < game.n_hand else model.as_land[packed.modes[mode].kind]
    return best + 1e-7 * card.tapped


@compiled
def _pick_before_goal_turn(
    packed: Packed, planner: Planner, game: GameState, plays: Plays, needs: _Needs
) -> int:
    """Before the goal's turn: the land that leaves the best odds. Of those alike, the one with most types."""
    if not _read_hand(packed, planner, game, needs):
        return UNSURE
    lanes, shapes = open_lanes(needs.short), local(_Shapes)
    key = mix(
        mix(needs.short) + needs.missing + (needs.turns << 8) + (plays.items[0].action << 16) + (1 << 40)
    )
    for i in range(game.n_hand):
        key += _shape(needs.held.sources[i], lanes)
    for index in range(plays.count - 1):
        shapes.items[index] = _play_shape(packed, planner, game, plays, needs, index)
        key += shapes.items[index]
    entry = entry_for(planner.quick_picks, key)
    wanted = int(entry.value)
    if entry.key != key:
        best = -1.0
        for index in range(plays.count - 1):
            worth, shape = _worth(packed, planner, game, plays, needs, index), shapes.items[index]
            if worth > best or (worth == best and shape > wanted):
                best, wanted = worth, shape
        store(planner.quick_picks, key, float(wanted))
    chosen = most = 0
    for index in range(plays.count - 1):
        types = planner.types[plays.items[index].subject]
        if shapes.items[index] == wanted and types > most:
            chosen, most = index, types
    return chosen


@compiled
def quick_pick(packed: Packed, planner: Planner, game: GameState, plays: Plays) -> int:
    """The land to play or to search for, or UNSURE."""
    action = plays.items[0].action
    needs = local(_Needs)
    usual = game.n_hand <= MOST_HELD - 3  # The model needs room for up to three draws.
    if action == layout.SEARCH:
        effect = packed.effects[game.pending[game.n_pending - 1].effect]
        usual &= game.n_pending == 1 and effect.count == 1 and game.land_played != 0 and not effect.to_hand
        for index in range(plays.count - 1):
            usual &= planner.roles[plays.items[index].subject] == SOURCE
    elif action != layout.LAND:
        return UNSURE
    for i in range(game.n_hand):
        usual &= planner.usual[game.hand[i]] != 0
    needs.turns = max(packed.turn - game.turn, 0)
    if not usual or not _read_board(packed, planner, game, needs):
        return UNSURE
    if plays.count == 2:
        return 0
    return (
        _pick_before_goal_turn(packed, planner, game, plays, needs)
        if needs.turns
        else _pick_on_goal_turn(packed, planner, game, plays, needs)
    )
