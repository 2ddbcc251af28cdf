"""Why a price cannot be paid."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.rules.discounts import discount_on, is_offered
from manakit_engine.rules.layout import FRESH, GONE, LEAVING, MODE, TAPPED, GameState, Packed, Price
from manakit_engine.rules.payment import can_pay, has_mana_for
from manakit_engine.rules.payment_sources import PaymentSearch, start_search
from manakit_engine.rules.zones import copy_game

TOO_LITTLE_MANA, WRONG_COLORS, TAPPED_LANDS, MISSING_CARDS = range(4)


@compiled
def _mana_of_any_color(packed: Packed, game: GameState, price: Price) -> int:
    """The mana there is toward a price. A land whose mana is for other spells counts, as one of the wrong colour."""
    search = local(PaymentSearch)
    start_search(packed, game, price, search)
    mana = 0
    for i in range(search.count):
        source = search.sources[i]
        most = 1 if source.mana & 255 else 0
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            if not option.only_for_abilities:
                most = max(most, option.amount - packed.abilities[option.ability].n_owed)
        if not most and source.permanent >= 0 and not price.limits_mana:
            permanent = game.board[source.permanent]
            is_land = packed.modes[permanent & MODE].is_land != 0 and not permanent & (GONE | LEAVING)
            summary = packed.summaries[permanent & MODE]
            most = 1 if is_land and summary.makes_mana | summary.n_searches else 0
        mana += most
    return mana


@compiled
def _had_enough_mana(packed: Packed, untapped: GameState, price: Price, mana: int, needed: int) -> bool:
    """For a turn that spent mana to reach sources that would pay: whether it was only their colours that it lacked.

    The game is used up.
    """
    for i in range(untapped.n_board):
        if untapped.board[i] & FRESH:
            untapped.board[i] |= TAPPED
    with_a_land_drop = min(mana, _mana_of_any_color(packed, untapped, price) + 1)
    # A land left in hand shows that the last one was sought for its colour.
    holds_land = 0
    for i in range(untapped.n_hand):
        holds_land |= packed.kinds[untapped.hand[i]].is_land
    return with_a_land_drop + holds_land > needed


@compiled
def why_not(packed: Packed, game: GameState, price: int) -> int:
    """Blame tapped lands if untapping them would pay; else colours, if there would be enough mana.

    Of a spell's ways to be cast, the first is the one that is explained.
    """
    untapped = local(GameState)
    copy_game(packed, game, untapped)
    for i in range(game.n_board):
        permanent = game.board[i]
        if packed.modes[permanent & MODE].is_land and permanent & FRESH and not permanent & (GONE | LEAVING):
            untapped.board[i] &= ~TAPPED
    if can_pay(packed, untapped, price):
        return TAPPED_LANDS
    if not is_offered(packed, game, price):
        return MISSING_CARDS
    rules = packed.prices[price]
    way = packed.ways[rules.first_way]
    if way.n_generic == rules.least_mana and rules.end_way == rules.first_way + 1:
        return TOO_LITTLE_MANA
    # Mana that went on other spells, perhaps once this one was out of reach, was still there to be had.
    for i in range(game.n_board):
        if not game.board[i] & (GONE | LEAVING):
            untapped.board[i] &= ~TAPPED
    mana = _mana_of_any_color(packed, untapped, rules)
    if rules.end_discount | rules.changes_sources and not has_mana_for(
        packed, untapped, price, way.n_generic
    ):
        # With no hope of its colours, the cards that would have lowered it may have stayed in hand.
        return WRONG_COLORS if mana >= rules.least_mana - way.n_generic else TOO_LITTLE_MANA
    needed = rules.least_mana - min(discount_on(packed, game, price), way.n_generic)
    if mana >= needed and can_pay(packed, untapped, price):
        return WRONG_COLORS if _had_enough_mana(packed, untapped, rules, mana, needed) else TOO_LITTLE_MANA
    return WRONG_COLORS if mana >= needed else TOO_LITTLE_MANA
