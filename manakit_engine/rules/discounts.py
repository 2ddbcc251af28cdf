"""What the game makes of a price as its spell is cast: whether its condition holds, and what comes off it."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.rules.board import can_tap, finish_leaving, holds, is_replaced, quantity
from manakit_engine.rules.layout import (
    ALWAYS,
    ANY_COLOR,
    GONE,
    LEAVING,
    MODE,
    NOBODY,
    GameState,
    Packed,
    PackedDiscount,
    Price,
)
from manakit_engine.rules.paid_with import cards_to_exile, help_from
from manakit_engine.rules.zones import copy_game


@compiled
def _as_it_is_cast(packed: Packed, game: GameState, scratch: GameState) -> GameState:
    """What is leaving could have floated its mana, but is gone by the time that a spell is cast."""
    for i in range(game.n_board):
        if game.board[i] & (GONE | LEAVING) == LEAVING:
            copy_game(packed, game, scratch)
            finish_leaving(packed, scratch)
            return scratch
    return game


@compiled
def is_offered(packed: Packed, game: GameState, price: int) -> bool:
    """Whether there is all but the mana that a price asks for, such as a card to pitch."""
    when = packed.prices[price].when
    return when == ALWAYS or holds(packed, _as_it_is_cast(packed, game, local(GameState)), when, NOBODY)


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
        if not packed.modes[mode].end_discount or game.board[i] & GONE or is_replaced(packed, game, mode):
            continue
        for index in range(packed.modes[mode].first_discount, packed.modes[mode].end_discount):
            if packed.discounts[index].spells & price.tags:
                total += _taken_off(packed, game, packed.discounts[index], i)
    return total


@compiled
def discount_on(packed: Packed, game: GameState, price: int) -> int:
    """The generic mana that needs no source, cards to delve included. It may be more than the price has."""
    if not packed.has_discounts:
        return 0
    rules = packed.prices[price]
    discount = _discounts_on(packed, _as_it_is_cast(packed, game, local(GameState)), rules)
    return discount + cards_to_exile(packed, game, rules) if rules.exiles else discount


@compiled
def least_mana(packed: Packed, game: GameState, price: int) -> int:
    """The least mana that pays a price now, with the help of permanents that could make none themselves."""
    rules = packed.prices[price]
    if not packed.has_discounts:
        return rules.least_mana
    n_generic = packed.ways[rules.first_way].n_generic
    generic, colored = max(n_generic - discount_on(packed, game, price), 0), rules.least_mana - n_generic
    for i in range(game.n_board if rules.end_helper else 0):
        pays = help_from(packed, game, i, rules)
        if not pays or (packed.modes[game.board[i] & MODE].most and can_tap(packed, game.board[i])):
            continue
        if colored and pays & ANY_COLOR:
            colored -= 1
        elif generic:
            generic -= 1
    return generic + colored
