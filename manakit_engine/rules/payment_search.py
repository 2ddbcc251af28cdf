"""Listing the ways to pay a cost.

It works back from the cost. Each pip picks a source; an ability with a cost of its own adds pips to what
is owed, and its mana arrives only once they are paid. So filters chain, but never feed each other.
"""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import FOR_ABILITIES, GENERIC, MAX_PLAYS, MAX_POOL, PAY, Packed, Plays, Way
from manakit_engine.rules.mana_options import all_made, mana_made
from manakit_engine.rules.payment_proof import prove_payable
from manakit_engine.rules.payment_sources import (
    MAX_SOURCES,
    SPENT,
    UNUSED,
    PaymentSearch,
    add_pool_mana,
    last_alike,
    most_mana,
)

_ANY_MANA = GENERIC | GENERIC << FOR_ABILITIES
# However little patience a listing has, it takes this many turnings to find a first payment.
_FOR_THE_FIRST = 512
# So many turnings take about as long as a step of the engine.
_TURNINGS_A_STEP = 8


@compiled
def _note_payment(packed: Packed, search: PaymentSearch, plays: Plays, life: int) -> bool:
    """List the payment; of two that leave the same behind, the one for less life stays. True ends the search."""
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
        elif source.used == UNUSED and source.mana >> FOR_ABILITIES and play.n_pool < MAX_POOL:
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
    twin = search.sources[i].twin
    while twin >= floor and search.sources[twin].used != UNUSED:
        twin = search.sources[twin].twin
    return twin >= floor


@compiled
def _owe(search: PaymentSearch, at: int, accepts: int, floor: int, option: int, waiting: int) -> None:
    debt = search.debts[at]
    debt.accepts, debt.floor, debt.option, debt.waiting = accepts, floor, option, waiting


@compiled
def _pay_debts(packed: Packed, search: PaymentSearch, plays: Plays, owed: int, spare: int, life: int) -> bool:
    """Pay the top `owed` debts, wasting at most `spare` mana. True if the search is over."""
    if owed == 0:
        return _note_payment(packed, search, plays, life) or search.only_singles != 0
    search.turnings += 1
    if (
        search.turnings > max(search.patience, 0 if plays.count else _FOR_THE_FIRST)
        and not search.only_singles
    ):
        return True
    top = owed - 1
    debt = search.debts[top]
    accepts, floor, paid_for, waiting = debt.accepts, debt.floor, debt.option, debt.waiting
    if accepts == 0:
        option, before = search.options.items[paid_for], search.count
        for nth in range(min(option.amount, MAX_SOURCES - before)):
            add_pool_mana(search, mana_made(packed.abilities[option.ability], option, nth))
        _owe(search, top - 1, search.debts[top - 1].accepts, before, 0, 1)
        over = _pay_debts(packed, search, plays, top, spare, life)
        search.count = before
        _owe(search, top, accepts, floor, paid_for, waiting)
        return over

    # Equal pips take their sources in order, so that no set of sources is tried twice.
    below = search.debts[max(top - 1, 0)]
    in_order, below_floor = top > 0 and below.accepts == accepts and not waiting, below.floor
    over = False
    for i in range(floor, search.count):
        source = search.sources[i]
        if over:
            break
        if source.used != UNUSED or not source.pays & accepts or _has_twin(search, i, floor):
            continue
        if in_order:
            below.floor = i
        if source.mana & accepts:
            source.used = SPENT
            over = _pay_debts(packed, search, plays, top, spare, life)
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            ability = packed.abilities[option.ability]
            left = spare - source.most + option.amount - ability.n_owed
            life_so_far = life + source.life + ability.life
            if over or left < 0 or (search.only_singles and not option.simple) or not option.pays & accepts:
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
            over = _pay_debts(packed, search, plays, depth, left, life_so_far)
        source.used = UNUSED
    below.floor = below_floor
    _owe(search, top, accepts, floor, paid_for, waiting)
    return over


@compiled
def list_payments_of(packed: Packed, search: PaymentSearch, way: Way, discount: int, plays: Plays) -> bool:
    """Append the payments of one way. True if no more should be looked for."""
    first_pip = way.first_pip + min(discount, way.n_generic)
    owed = way.end_pip - first_pip
    spare = most_mana(search) - owed
    if spare < 0:
        return False
    for i in range(owed):
        _owe(search, i, packed.pips[first_pip + i], 0, 0, 0)
    for i in range(search.count):
        source = search.sources[i]
        source.twin, source.pays = last_alike(search, i, source.likeness), source.mana
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            option.pays = all_made(packed.abilities[option.ability], option)
            source.pays |= option.pays
    search.turnings = 0
    is_cut_short = _pay_debts(packed, search, plays, owed, spare, 0)
    packed.steps += search.turnings // _TURNINGS_A_STEP
    if plays.count or not is_cut_short or not prove_payable(packed, search, way, discount):
        return plays.count == MAX_PLAYS - 1
    # Among many filters, a first payment is easier to come by from the proof that there is one.
    life = 0
    for i in range(search.count):
        source = search.sources[i]
        if source.used >= 0:
            life += source.life + packed.abilities[search.options.items[source.used].ability].life
    search.only_singles = 1
    return _pay_debts(packed, search, plays, owed, MAX_SOURCES * MAX_POOL, life)
