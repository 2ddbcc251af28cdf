"""What a search for a payment works on: the sources of mana, and the debts that they must pay."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import can_tap
from manakit_engine.rules.layout import MODE, ON_CREDIT, GameState, Packed, Price
from manakit_engine.rules.mana_options import ManaOptions
from manakit_engine.rules.paid_with import add_options_for, help_from, pool_mana_for

ANY_LIFE = 1 << 30
MAX_SOURCES = 1024
# A source's `used` is the option that it was tapped for, or one of these.
UNUSED = -1
SPENT = -2
# How many positions a proof remembers.
MAX_SEEN = 8192


class ManaSource(Record):
    """An untapped permanent with its options, or one mana in the pool."""

    permanent: int
    # Sources that look alike are interchangeable, so only the first is tried.
    likeness: int
    mana: int
    first_option: int
    end_option: int
    most: int
    life: int
    used: int
    # For a listing: the last source before it that looks alike, or -1; and all that its mana could pay.
    twin: int
    pays: int
    # For a proof: the single mana that it could make, and how many of its options do something else.
    single: int
    n_others: int


class Debt(Record):
    """A pip to pay from source `floor` onward; or, if `accepts` is 0, an option whose cost is now paid."""

    accepts: int
    floor: int
    option: int
    # Whether it must be paid with the mana that was just made for it.
    waiting: int


class PaymentSearch(Record):
    count: int
    n_board: int
    # Whether any option costs life.
    takes_life: int
    turnings: int
    # For a listing: the turnings after which it makes do with what it has; and whether it only finishes a proof.
    patience: int
    only_singles: int
    # For a proof: the most life to pay, and all that any pip accepts.
    life_limit: int
    wanted: int
    sources: Annotated[list[ManaSource], MAX_SOURCES]
    debts: Annotated[list[Debt], MAX_SOURCES]
    options: ManaOptions
    seen: Annotated[list[int], MAX_SEEN]


@compiled
def last_alike(search: PaymentSearch, before: int, likeness: int) -> int:
    place = before - 1
    while place >= 0 and search.sources[place].likeness != likeness:
        place -= 1
    return place


@compiled
def add_pool_mana(search: PaymentSearch, mana: int) -> None:
    source = search.sources[search.count]
    source.permanent = -1
    source.likeness = -mana
    source.mana = source.single = source.pays = mana
    source.twin = last_alike(search, search.count, -mana)
    source.most = 1
    source.used = UNUSED
    source.first_option = source.end_option = source.n_others = 0
    search.count += 1


@compiled
def start_search(packed: Packed, game: GameState, price: Price, search: PaymentSearch) -> None:
    search.count = search.options.count = search.only_singles = search.takes_life = 0
    search.n_board, search.life_limit = game.n_board, ANY_LIFE
    for i in range(game.n_pool):
        add_pool_mana(search, pool_mana_for(game, i, price))
    for i in range(game.n_board):
        permanent, source = game.board[i], search.sources[search.count]
        if not (can_tap(packed, permanent) or (price.end_helper and help_from(packed, game, i, price))):
            continue
        source.first_option = search.options.count
        add_options_for(packed, game, i, price, search.options)
        source.end_option = search.options.count
        source.permanent = i
        source.likeness = permanent
        source.mana = source.most = 0
        source.used = UNUSED
        source.life = packed.modes[permanent & MODE].life_to_untap if permanent & ON_CREDIT else 0
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            ability = packed.abilities[option.ability]
            source.most = max(source.most, option.amount - ability.n_owed)
            search.takes_life |= source.life + ability.life > 0
        search.count += 1


@compiled
def most_mana(search: PaymentSearch) -> int:
    most = 0
    for i in range(search.count):
        most += search.sources[i].most
    return most
