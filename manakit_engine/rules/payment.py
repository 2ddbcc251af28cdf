"""Paying a price: whether it can be done, every way to do it, and doing it."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import can_tap
from manakit_engine.rules.discounts import discount_on, is_offered
from manakit_engine.rules.layout import (
    BOOSTED,
    COUNTERS,
    COUNTERS_AT,
    GONE,
    GRAVEYARD,
    MAX_BOARD,
    MAX_POOL,
    MODE,
    NOTHING,
    ON_TAPPED_FOR_MANA,
    RESTING,
    SACRIFICES,
    SACRIFICES_WHEN_EMPTY,
    TAPPED,
    GameState,
    Packed,
    PackedPlay,
    Plays,
    Price,
    Way,
)
from manakit_engine.rules.mana_options import ANY_SPELL, ManaOptions, mana_made
from manakit_engine.rules.paid_with import add_options_for, cards_to_exile, exile_for, pool_mana_for
from manakit_engine.rules.payment_proof import prove_payable
from manakit_engine.rules.payment_search import list_payments_of
from manakit_engine.rules.payment_sources import PaymentSearch, most_mana, start_search
from manakit_engine.rules.permanents import depart
from manakit_engine.rules.triggers import announce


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
def _prove_any_way(packed: Packed, search: PaymentSearch, price: int, discount: int) -> bool:
    for way in range(packed.prices[price].first_way, packed.prices[price].end_way):
        if prove_payable(packed, search, packed.ways[way], discount):
            return True
    return False


@compiled
def mana_at_hand(packed: Packed, game: GameState) -> int:
    """The mana that could be made now for any spell, if every ability's cost could be met."""
    search, price = local(PaymentSearch), local(Price)
    price.tags = ANY_SPELL
    price.changes_sources = price.limits_mana = price.end_helper = 0
    start_search(packed, game, price, search)
    return most_mana(search)


@compiled
def mana_in_reach(packed: Packed, game: GameState) -> int:
    """A quick upper bound on the mana that could be made now."""
    if game.granted & BOOSTED:
        return mana_at_hand(packed, game)
    mana, granted = game.n_pool, packed.most_granted if game.granted else 0
    for i in range(game.n_board):
        mana += 0 if game.board[i] & TAPPED else max(packed.modes[game.board[i] & MODE].most, granted)
    return mana


@compiled
def has_mana_for(packed: Packed, game: GameState, price: int, discount: int) -> bool:
    rules, mana, options = packed.prices[price], local(_SingleMana), local(ManaOptions)
    most_help = game.n_board if rules.changes_sources else 0
    if mana_in_reach(packed, game) + discount + most_help < rules.least_mana:
        return False
    # Count the sources of single mana first. Only if they fall short are the others searched.
    all_simple = True
    mana.count = game.n_pool
    for i in range(game.n_pool):
        mana.items[i] = pool_mana_for(game, i, rules)
    for i in range(game.n_board):
        if not (can_tap(packed, game.board[i]) or rules.end_helper):
            continue
        made = packed.modes[game.board[i] & MODE].plain
        if not made or game.granted | rules.changes_sources:
            options.count = made = 0
            add_options_for(packed, game, i, rules, options)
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
    start_search(packed, game, rules, search)
    return _prove_any_way(packed, search, price, discount)


@compiled
def can_pay_alone(packed: Packed, game: GameState, price: int) -> bool:
    """As `can_pay`, with none of the spell's other ways to be cast."""
    return is_offered(packed, game, price) and has_mana_for(
        packed, game, price, discount_on(packed, game, price)
    )


@compiled
def can_pay(packed: Packed, game: GameState, price: int) -> bool:
    while price != NOTHING:
        if can_pay_alone(packed, game, price):
            return True
        price = packed.prices[price].otherwise
    return False


@compiled
def add_payments(packed: Packed, game: GameState, price: int, patience: int, plays: Plays) -> None:
    """List each way to pay that leaves a different battlefield or pool, as far as `patience` lasts."""
    search = local(PaymentSearch)
    start_search(packed, game, packed.prices[price], search)
    search.patience, discount = patience, discount_on(packed, game, price)
    for way in range(packed.prices[price].first_way, packed.prices[price].end_way):
        if list_payments_of(packed, search, packed.ways[way], discount, plays):
            return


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
            if play.uses[i] >= 0 and play.uses[i] != packed.helping:
                announce(packed, game, i, ON_TAPPED_FOR_MANA)


@compiled
def pay_price(packed: Packed, game: GameState, price: int, play: PackedPlay) -> None:
    """Make one of a price's payments, and exile all the cards that it counted on."""
    rules, most = packed.prices[price], 0
    if rules.exiles:
        other_discounts = discount_on(packed, game, price) - cards_to_exile(packed, game, rules)
        most = packed.ways[rules.first_way].n_generic - other_discounts
    make_payment(packed, game, play)
    exile_for(packed, game, rules, most)


@compiled
def _least_life_alone(packed: Packed, game: GameState, price: int) -> int:
    search = local(PaymentSearch)
    start_search(packed, game, packed.prices[price], search)
    search.life_limit = 0
    while search.takes_life and not _prove_any_way(packed, search, price, discount_on(packed, game, price)):
        search.life_limit += 1
    return search.life_limit


@compiled
def least_life(packed: Packed, game: GameState, price: int) -> int:
    """The life that lands take for the least painful payment, or 0 if there is no payment."""
    least = -1
    while price != NOTHING:
        if can_pay_alone(packed, game, price):
            life = _least_life_alone(packed, game, price)
            least = life if least < 0 else min(least, life)
        price = packed.prices[price].otherwise
    return max(least, 0)
