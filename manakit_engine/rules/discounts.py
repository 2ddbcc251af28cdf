"""How much generic mana comes off a spell's price."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.rules.board import finish_leaving, holds, is_replaced, quantity
from manakit_engine.rules.layout import GONE, LEAVING, MODE, NOBODY, GameState, Packed, PackedDiscount, Price
from manakit_engine.rules.zones import copy_game


@compiled
def _taken_off(packed: Packed, game: GameState, discount: PackedDiscount, source: int) -> int:
    if not holds(packed, game, discount.when, source):
        return 0
    return discount.amount * (quantity(packed, game, discount.times, source) if discount.times else 1)


@compiled
def _discounts_on(packed: Packed, game: GameState, price: Price) -> int:
    total = 0
    for index in range(price.first_discount, price.end_discount):
        total += _taken_off(packed, game, packed.discounts[index], NOBODY)
    for i in range(game.n_board):
        mode = game.board[i] & MODE
        if game.board[i] & GONE or is_replaced(packed, game, mode):
            continue
        for index in range(packed.modes[mode].first_discount, packed.modes[mode].end_discount):
            if packed.discounts[index].spells & price.tags:
                total += _taken_off(packed, game, packed.discounts[index], i)
    return total


@compiled
def discount_on(packed: Packed, game: GameState, price: int) -> int:
    """It may be more than the price has generic mana."""
    if not packed.has_discounts:
        return 0
    for i in range(game.n_board):
        if game.board[i] & (GONE | LEAVING) == LEAVING:
            # What is leaving could have floated its mana, but is gone by the time that a spell is cast.
            after = local(GameState)
            copy_game(packed, game, after)
            finish_leaving(packed, after)
            return _discounts_on(packed, after, packed.prices[price])
    return _discounts_on(packed, game, packed.prices[price])


@compiled
def least_mana(packed: Packed, game: GameState, price: int) -> int:
    """The least mana that pays a price now."""
    rules = packed.prices[price]
    if not packed.has_discounts:
        return rules.least_mana
    return rules.least_mana - min(discount_on(packed, game, price), packed.ways[rules.first_way].n_generic)
