"""The search for a payment, for boards where counting is not enough: filters, and lands that make several.

It works back from the cost. Each pip picks a source; an ability with a cost of its own adds pips to what
is owed, and its mana arrives only once they are paid. So filters chain, but never feed each other.
"""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import record_at
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import can_tap
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import (
    FOR_ABILITIES,
    GENERIC,
    MAX_PLAYS,
    MAX_POOL,
    MODE,
    ON_CREDIT,
    PAY,
    GameState,
    Packed,
    Plays,
    Price,
    Way,
)
from manakit_engine.rules.mana_options import ManaOptions, all_made, mana_made
from manakit_engine.rules.paid_with import add_options_for, help_from, pool_mana_for

ANY_LIFE = 1 << 30
_MAX_SOURCES = 1024
_ANY_MANA = GENERIC | GENERIC << FOR_ABILITIES
# A source's `used` is the option that it was tapped for, or one of these.
_UNUSED = -1
_SPENT = -2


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
    # Where to list every payment, or 0 to stop at the first.
    plays: int
    life_limit: int
    sources: Annotated[list[ManaSource], _MAX_SOURCES]
    debts: Annotated[list[Debt], _MAX_SOURCES]
    options: ManaOptions


@compiled
def _add_pool_mana(search: PaymentSearch, mana: int) -> None:
    source = search.sources[search.count]
    source.permanent = -1
    source.likeness = -mana
    source.mana = mana
    source.most = 1
    source.used = _UNUSED
    source.first_option = source.end_option = 0
    search.count += 1


@compiled
def start_search(packed: Packed, game: GameState, price: Price, search: PaymentSearch) -> None:
    search.count = search.options.count = search.plays = 0
    search.n_board, search.life_limit = game.n_board, ANY_LIFE
    for i in range(game.n_pool):
        _add_pool_mana(search, pool_mana_for(game, i, price))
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
        source.used = _UNUSED
        source.life = packed.modes[permanent & MODE].life_to_untap if permanent & ON_CREDIT else 0
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            source.most = max(source.most, option.amount - packed.abilities[option.ability].n_owed)
        search.count += 1


@compiled
def most_mana(search: PaymentSearch) -> int:
    most = 0
    for i in range(search.count):
        most += search.sources[i].most
    return most


@compiled
def _might_meet(packed: Packed, search: PaymentSearch, accepts: int, need: int) -> bool:
    """Whether there could be `need` such mana, if abilities cost nothing."""
    for i in range(search.count):
        source = search.sources[i]
        best = 1 if source.mana & accepts else 0
        for index in range(source.first_option, source.end_option):
            option, fitting = search.options.items[index], 0
            for nth in range(option.amount):
                fitting += mana_made(packed.abilities[option.ability], option, nth) & accepts != 0
            best = max(best, fitting)
        need -= best
    return need <= 0


@compiled
def _note_payment(packed: Packed, search: PaymentSearch, life: int) -> bool:
    """List the payment; of two that leave the same behind, the one for less life stays. True ends the search."""
    if not search.plays:
        return True
    plays = record_at(Plays, search.plays)
    play = plays.items[plays.count]
    play.action, play.subject, play.life, play.n_pool = PAY, 0, life, 0
    for i in range(search.n_board):
        play.uses[i] = -1
    for i in range(search.count):
        source = search.sources[i]
        if source.used >= 0:
            play.uses[source.permanent] = search.options.items[source.used].ability
            ability = packed.abilities[play.uses[source.permanent]]
            # The subject is a hash of what the payment leaves behind, by which equal payments are found.
            wear = ability.rests + (ability.sacrifice << 1) + (ability.counters << 3)
            play.subject += mix(source.likeness ^ mix(wear + 1))
        elif source.used == _UNUSED and source.mana >> FOR_ABILITIES and play.n_pool < MAX_POOL:
            play.pool[play.n_pool] = source.mana
            play.n_pool += 1
            play.subject += mix(source.likeness)
    for i in range(plays.count):
        if plays.items[i].action == PAY and plays.items[i].subject == play.subject:
            if life < plays.items[i].life:
                plays.items[i] = play
            return False
    plays.count += 1
    return plays.count == MAX_PLAYS - 1


@compiled
def _has_twin(search: PaymentSearch, i: int, floor: int) -> bool:
    for j in range(floor, i):
        if search.sources[j].used == _UNUSED and search.sources[j].likeness == search.sources[i].likeness:
            return True
    return False


@compiled
def _owe(search: PaymentSearch, at: int, accepts: int, floor: int, option: int, waiting: int) -> None:
    debt = search.debts[at]
    debt.accepts, debt.floor, debt.option, debt.waiting = accepts, floor, option, waiting


@compiled
def _pay_debts(packed: Packed, search: PaymentSearch, owed: int, spare: int, life: int) -> bool:
    """Pay the top `owed` debts, wasting at most `spare` mana. True if the search is over."""
    if owed == 0:
        return _note_payment(packed, search, life)
    top = owed - 1
    debt = search.debts[top]
    accepts, floor, paid_for, waiting = debt.accepts, debt.floor, debt.option, debt.waiting
    if accepts == 0:
        option, before = search.options.items[paid_for], search.count
        for nth in range(min(option.amount, _MAX_SOURCES - before)):
            _add_pool_mana(search, mana_made(packed.abilities[option.ability], option, nth))
        _owe(search, top - 1, search.debts[top - 1].accepts, before, 0, 1)
        over = _pay_debts(packed, search, top, spare, life)
        search.count = before
        _owe(search, top, accepts, floor, paid_for, waiting)
        return over

    # Equal pips take their sources in order, so that no set of sources is tried twice.
    below = search.debts[max(top - 1, 0)]
    in_order, below_floor = top > 0 and below.accepts == accepts and not waiting, below.floor
    over = False
    for i in range(floor, search.count):
        source = search.sources[i]
        if over or source.used != _UNUSED or _has_twin(search, i, floor):
            continue
        if in_order:
            below.floor = i
        if source.mana & accepts:
            source.used = _SPENT
            over = _pay_debts(packed, search, top, spare, life)
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            ability = packed.abilities[option.ability]
            left = spare - source.most + option.amount - ability.n_owed
            life_so_far = life + source.life + ability.life
            if over or left < 0 or life_so_far > search.life_limit or not all_made(ability, option) & accepts:
                continue
            if accepts & _ANY_MANA and option.amount == 1 and ability.n_owed:
                continue  # The mana that this filter would take can pay a generic pip by itself.
            source.used, depth = index, top
            if not option.simple:
                _owe(search, top, accepts, floor, 0, 0)
                _owe(search, owed, 0, 0, index, 0)
                for nth in range(ability.n_owed):
                    _owe(search, owed + 1 + nth, ability.owed[nth], 0, 0, 0)
                depth = owed + 1 + ability.n_owed
            over = _pay_debts(packed, search, depth, left, life_so_far)
        source.used = _UNUSED
    below.floor = below_floor
    _owe(search, top, accepts, floor, paid_for, waiting)
    return over


@compiled
def search_payments(packed: Packed, search: PaymentSearch, way: Way, discount: int) -> bool:
    """Look for payments of one way. True if one was wanted and found, or the list of them is full."""
    first_pip = way.first_pip + min(discount, way.n_generic)
    owed = way.end_pip - first_pip
    spare = most_mana(search) - owed
    if spare < 0:
        return False
    for index in range(way.first_demand, way.end_demand):
        demand = packed.demands[index]
        if not demand.accepts & GENERIC and not _might_meet(packed, search, demand.accepts, demand.need):
            return False
    for i in range(owed):
        _owe(search, i, packed.pips[first_pip + i], 0, 0, 0)
    return _pay_debts(packed, search, owed, spare, 0)
