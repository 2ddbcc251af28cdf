"""An opponent's land destruction, which takes the land that the goal's spells would miss most."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import refresh_grants, tags_of
from manakit_engine.rules.layout import GONE, LEAVING, MODE, NOBODY, SACRIFICE, GameState, Packed
from manakit_engine.rules.permanents import give_up

# A land that makes more than this is missed no more for it.
_MOST_MANA = 3


@compiled
def _sources(packed: Packed, game: GameState, colors: int) -> int:
    """The permanents, and the lands in hand, that make one of these colours."""
    count = 0
    for i in range(game.n_board):
        count += packed.summaries[game.board[i] & MODE].colors & colors != 0
    for i in range(game.n_hand):
        card, made = packed.kinds[game.hand[i]], 0
        for mode in range(card.first_mode, card.end_mode):
            made |= packed.summaries[mode].colors * packed.modes[mode].is_land
        count += made & colors != 0
    return count


@compiled
def _missed(packed: Packed, game: GameState, place: int) -> float:
    """Its mana counts most. Then each need of a spell for its colours counts, and more with fewer sources over."""
    mode = game.board[place] & MODE
    missed = 1000.0 * min(packed.modes[mode].most, _MOST_MANA)
    for price in range(packed.n_spells):
        way = packed.ways[packed.prices[price].first_way]
        # The first demand is for the whole amount.
        for index in range(way.first_demand + 1, way.end_demand):
            demand = packed.demands[index]
            if packed.summaries[mode].colors & demand.accepts:
                missed += 1 / (1 << 2 * min(max(_sources(packed, game, demand.accepts) - demand.need, 0), 4))
    return missed


@compiled
def land_to_destroy(packed: Packed, game: GameState) -> int:
    """Its place on the battlefield as that stands, or NOBODY."""
    chosen, most = NOBODY, -1.0
    for i in range(game.n_board if packed.against_destroys else 0):
        is_there = not game.board[i] & (GONE | LEAVING)
        if is_there and tags_of(packed, game, game.board[i] & MODE) & packed.against_destroys:
            missed = _missed(packed, game, i)
            if missed > most:
                chosen, most = i, missed
    return chosen


@compiled
def destroy_a_land(packed: Packed, game: GameState) -> None:
    """It goes as the turn begins, so it makes no mana in response."""
    refresh_grants(packed, game)
    place = land_to_destroy(packed, game)
    if place != NOBODY:
        give_up(packed, game, SACRIFICE, place, True)
