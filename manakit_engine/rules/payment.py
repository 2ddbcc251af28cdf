"""Paying a price: whether it can be done, every way to do it, and why not."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import address_of, local
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import can_tap
from manakit_engine.rules.discounts import discount_on, least_mana
from manakit_engine.rules.layout import (
    BOOSTED,
    COUNTERS,
    COUNTERS_AT,
    FRESH,
    GONE,
    GRAVEYARD,
    LEAVING,
    MAX_BOARD,
    MAX_POOL,
    MODE,
    ON_TAPPED_FOR_MANA,
    RESTING,
    SACRIFICES,
    SACRIFICES_WHEN_EMPTY,
    TAPPED,
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Way,
)
from manakit_engine.rules.mana_options import ANY_SPELL, ManaOptions, add_options, mana_made
from manakit_engine.rules.payment_search import PaymentSearch, most_mana, search_payments, start_search
from manakit_engine.rules.permanents import depart
from manakit_engine.rules.triggers import announce
from manakit_engine.rules.zones import copy_game

TOO_FEW_LANDS, WRONG_COLORS, TAPPED_LANDS = range(3)


class _SingleMana(Record):
    count: int
    items: Annotated[list[int], MAX_BOARD + MAX_POOL]


@compiled
def _meets_demands(packed: Packed, mana: _SingleMana, way: Way, discount: int) -> bool:
    """Hall's condition: single mana pay a cost exactly when every set of its colours has enough sources."""
    for index in range(way.first_demand, way.end_demand):
        demand = packed.demands[index]
        # The first demand is for the whole amount, which is all that a discount lowers.
        supply = min(discount, way.n_generic) if index == way.first_demand else 0
        for i in range(mana.count):
            supply += mana.items[i] & demand.accepts != 0
        if supply < demand.need:
            return False
    return True


@compiled
def _search_ways(packed: Packed, search: PaymentSearch, price: int, discount: int) -> bool:
    for way in range(packed.prices[price].first_way, packed.prices[price].end_way):
        if search_payments(packed, search, packed.ways[way], discount):
            return True
    return False


@compiled
def mana_at_hand(packed: Packed, game: GameState, spell_tags: int) -> int:
    """The mana that could be made now for such a spell, if every ability's cost could be met."""
    search = local(PaymentSearch)
    start_search(packed, game, spell_tags, search)
    return most_mana(search)


@compiled
def mana_in_reach(packed: Packed, game: GameState) -> int:
    """A quick upper bound on the mana that could be made now."""
    if game.granted & BOOSTED:
        return mana_at_hand(packed, game, ANY_SPELL)
    mana, granted = game.n_pool, packed.most_granted if game.granted else 0
    for i in range(game.n_board):
        mana += 0 if game.board[i] & TAPPED else max(packed.modes[game.board[i] & MODE].most, granted)
    return mana


@compiled
def can_pay(packed: Packed, game: GameState, price: int) -> bool:
    rules, mana, options = packed.prices[price], local(_SingleMana), local(ManaOptions)
    discount = discount_on(packed, game, price)
    if mana_in_reach(packed, game) + discount < rules.least_mana:
        return False
    # Count the sources of single mana first. Only if they fall short are the others searched.
    all_simple = True
    mana.count = game.n_pool
    for i in range(game.n_pool):
        mana.items[i] = game.pool[i]
    for i in range(game.n_board):
        if not can_tap(packed, game.board[i]):
            continue
        made = packed.modes[game.board[i] & MODE].plain
        if not made or game.granted:
            options.count = made = 0
            add_options(packed, game, i, rules.tags, options)
            for index in range(options.count):
                ability = packed.abilities[options.items[index].ability]
                if options.items[index].simple:
                    made |= mana_made(ability, options.items[index], 0)
                else:
                    all_simple = False
        mana.items[mana.count] = made
        mana.count += 1
    if mana.count + discount >= rules.least_mana:
        for way in range(rules.first_way, rules.end_way):
            if _meets_demands(packed, mana, packed.ways[way], discount):
                return True
    if all_simple:
        return False
    search = local(PaymentSearch)
    start_search(packed, game, rules.tags, search)
    return _search_ways(packed, search, price, discount)


@compiled
def add_payments(packed: Packed, game: GameState, price: int, plays: Plays) -> None:
    """Append each way to pay that leaves a different battlefield or pool."""
    search = local(PaymentSearch)
    start_search(packed, game, packed.prices[price].tags, search)
    search.plays = address_of(plays)
    _search_ways(packed, search, price, discount_on(packed, game, price))


@compiled
def make_payment(packed: Packed, game: GameState, play: PackedPlay) -> None:
    sacrificed = 0
    for i in range(game.n_board):
        if play.uses[i] < 0:
            continue
        ability = packed.abilities[play.uses[i]]
        permanent = (game.board[i] | TAPPED) - (ability.counters << COUNTERS_AT)
        empty = not permanent >> COUNTERS_AT & COUNTERS
        if ability.sacrifice == SACRIFICES or (ability.sacrifice == SACRIFICES_WHEN_EMPTY and empty):
            sacrificed |= 1 << i
            permanent |= GONE
        game.board[i] = permanent | RESTING * ability.rests
    game.life_paid += play.life * packed.counts_life
    game.n_pool = play.n_pool
    for i in range(play.n_pool):
        game.pool[i] = play.pool[i]
    if packed.follows_leaving or packed.triggers >> ON_TAPPED_FOR_MANA & 1:
        for i in range(game.n_board):
            if sacrificed >> i & 1:
                depart(packed, game, i, GRAVEYARD)
            if play.uses[i] >= 0:
                announce(packed, game, i, ON_TAPPED_FOR_MANA)


@compiled
def least_life(packed: Packed, game: GameState, price: int) -> int:
    """The life that lands take for the least painful payment, or 0 if there is no payment."""
    if not can_pay(packed, game, price):
        return 0
    search = local(PaymentSearch)
    start_search(packed, game, packed.prices[price].tags, search)
    search.life_limit = 0
    while not _search_ways(packed, search, price, discount_on(packed, game, price)):
        search.life_limit += 1
    return search.life_limit


@compiled
def why_not(packed: Packed, game: GameState, price: int) -> int:
    """Blame tapped lands if untapping them would pay; else colours, if there would be enough mana."""
    untapped = local(GameState)
    copy_game(packed, game, untapped)
    for i in range(game.n_board):
        permanent = game.board[i]
        if packed.modes[permanent & MODE].is_land and permanent & FRESH and not permanent & (GONE | LEAVING):
            untapped.board[i] &= ~TAPPED
    if can_pay(packed, untapped, price):
        return TAPPED_LANDS
    # Mana that went on other spells, perhaps once this one was out of reach, was still there to be had.
    for i in range(game.n_board):
        if not game.board[i] & (GONE | LEAVING):
            untapped.board[i] &= ~TAPPED
    search = local(PaymentSearch)
    start_search(packed, untapped, packed.prices[price].tags, search)
    mana = most_mana(search)
    for i in range(search.count):
        # A land that makes nothing for this spell is still a land: the wrong one.
        permanent = search.sources[i].permanent
        if search.sources[i].most == 0 and not game.board[permanent] & (GONE | LEAVING):
            mana += packed.modes[game.board[permanent] & MODE].is_land
    needed = least_mana(packed, game, price)
    if mana == needed and can_pay(packed, untapped, price):
        # The last source came at a price. A land left in hand shows that it was wanted for its colour.
        needed += 1
        for i in range(game.n_hand):
            mana += packed.kinds[game.hand[i]].is_land
    return WRONG_COLORS if mana >= needed else TOO_FEW_LANDS
