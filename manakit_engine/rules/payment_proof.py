"""Whether a cost can be paid, on boards where counting is not enough: filters, and lands that make several.

It works forward from the sources. Each stands for the single mana that it could make, and abilities that do more
are used one at a time until counting shows that the single mana pay. Which mana pays which pip is never tried,
and neither is a second order of the same abilities, so even a board of filters has few positions.
"""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import FOR_ABILITIES, GENERIC, Packed, Way
from manakit_engine.rules.mana_options import ManaOption, mana_made
from manakit_engine.rules.payment_sources import (
    ANY_LIFE,
    MAX_SEEN,
    MAX_SOURCES,
    SPENT,
    UNUSED,
    ManaSource,
    PaymentSearch,
    add_pool_mana,
)

_ANY_MANA = GENERIC | GENERIC << FOR_ABILITIES
# What counting says of a position.
_HOPELESS, _OPEN, _PAID = range(3)
# Positions are remembered only after this many, as most searches end before that would repay clearing the table.
_FORGETFUL = 16


@compiled
def _is_single(packed: Packed, search: PaymentSearch, source: ManaSource, option: ManaOption) -> bool:
    """Whether counting can stand for an option. Where life is limited, it cannot for one that costs some."""
    is_free = search.life_limit == ANY_LIFE or source.life + packed.abilities[option.ability].life == 0
    return option.simple != 0 and is_free


@compiled
def _gain(packed: Packed, option: ManaOption, colors: int) -> int:
    """The mana of these colours that an option makes, less that which it cannot do without."""
    ability, gain = packed.abilities[option.ability], 0
    for nth in range(option.amount):
        gain += mana_made(ability, option, nth) & colors != 0
    for nth in range(ability.n_owed):
        gain -= ability.owed[nth] & ~colors == 0
    return gain


@compiled
def _count(packed: Packed, search: PaymentSearch, way: Way, discount: int) -> int:
    """Hall's condition, for the single mana; and for all mana, as if filters could feed each other."""
    verdict, generic = _PAID, min(discount, way.n_generic)
    spare = generic - packed.demands[way.first_demand].need
    for i in range(search.count):
        spare += search.sources[i].most * (search.sources[i].used == UNUSED)
    if spare < 0:
        return _HOPELESS
    for index in range(way.first_demand, way.end_demand):
        accepts = packed.demands[index].accepts
        need = packed.demands[index].need - (generic if index == way.first_demand else 0)
        supply = most = 0
        for i in range(search.count):
            supply += (search.sources[i].used == UNUSED) & (search.sources[i].single & accepts != 0)
        if supply >= need:
            continue
        colors = accepts | accepts >> FOR_ABILITIES | (accepts & 255) << FOR_ABILITIES
        for i in range(search.count):
            source = search.sources[i]
            if source.used == UNUSED and most < need:
                best = 1 if source.single & colors else 0
                for nth in range(source.first_option, source.end_option if source.n_others else 0):
                    option = search.options.items[nth]
                    if source.most - option.amount + packed.abilities[option.ability].n_owed <= spare:
                        best = max(best, _gain(packed, option, colors))
                most += best
        if most < need:
            return _HOPELESS
        verdict = _OPEN
    return verdict


@compiled
def _was_seen(search: PaymentSearch, doing: int) -> bool:
    """Whether the search has had these sources left before, while `doing` the same. It now remembers them."""
    search.turnings += 1
    if search.turnings < _FORGETFUL:
        return False
    for place in range(MAX_SEEN if search.turnings == _FORGETFUL else 0):
        search.seen[place] = 0
    key = mix(doing + 1)
    for i in range(search.count):
        source = search.sources[i]
        if source.used == UNUSED:
            key += mix(source.likeness if source.n_others else -source.single)
    place = key & MAX_SEEN - 1
    is_known, search.seen[place] = search.seen[place] == key, key
    return is_known


@compiled
def _has_lesser(search: PaymentSearch, i: int, accepts: int) -> bool:
    """Whether another source would pay this pip, and can do nothing that source `i` could not do in its place."""
    own = search.sources[i]
    for j in range(search.count):
        other = search.sources[j]
        if other.used != UNUSED or other.n_others or not other.single & accepts or other.single & ~own.single:
            continue
        if other.single != own.single or own.n_others or j < i:
            return True
    return False


@compiled
def _spend(packed: Packed, search: PaymentSearch, source: ManaSource, accepts: int) -> None:
    """Use a source for its single mana."""
    source.used = SPENT
    for index in range(source.end_option - 1, source.first_option - 1, -1):
        option = search.options.items[index]
        fits = mana_made(packed.abilities[option.ability], option, 0) & accepts
        if fits and _is_single(packed, search, source, option):
            source.used = index


@compiled
def _use(
    packed: Packed, search: PaymentSearch, way: Way, discount: int, index: int, paid: int, life: int
) -> bool:
    """Pay the rest of an option's cost, of which so many pips are `paid`, and go on with its mana."""
    option, before = search.options.items[index], search.count
    ability = packed.abilities[option.ability]
    if paid == ability.n_owed:
        for nth in range(min(option.amount, MAX_SOURCES - before)):
            add_pool_mana(search, mana_made(ability, option, nth))
            search.sources[before + nth].single &= search.wanted
        if _go_on(packed, search, way, discount, life):
            return True
        search.count = before
        return False
    if paid and _was_seen(search, life + (paid << 16) + (index << 24)):
        return False
    accepts = ability.owed[paid]
    # The newest mana is tried first, and a source that has other uses last.
    for i in range(before - 1, -1, -1):
        source = search.sources[i]
        if source.used == UNUSED and source.single & accepts and not _has_lesser(search, i, accepts):
            _spend(packed, search, source, accepts)
            if _use(packed, search, way, discount, index, paid + 1, life):
                return True
            source.used = UNUSED
    return False


@compiled
def _is_pure_gain(packed: Packed, search: PaymentSearch, source: ManaSource, option: ManaOption) -> bool:
    """Whether no payment is lost by using a source's one other option now, as it is free and makes no less."""
    ability = packed.abilities[option.ability]
    if ability.n_owed or (search.life_limit != ANY_LIFE and source.life + ability.life):
        return False
    return source.n_others == 1 and option.amount > 0 and not source.single & ~mana_made(ability, option, 0)


@compiled
def _go_on(packed: Packed, search: PaymentSearch, way: Way, discount: int, life: int) -> bool:
    if _was_seen(search, life):
        return False
    verdict = _count(packed, search, way, discount)
    if verdict != _OPEN:
        return verdict == _PAID
    # The first round looks for an option that is sure to be right, and the second tries them all.
    for nth in range(2 * search.count):
        source, is_sure = search.sources[nth % search.count], nth < search.count
        if source.used != UNUSED or not source.n_others:
            continue
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            after = life + source.life + packed.abilities[option.ability].life
            if _is_single(packed, search, source, option) or after > search.life_limit:
                continue
            if is_sure and not _is_pure_gain(packed, search, source, option):
                continue
            source.used = index
            if _use(packed, search, way, discount, index, 0, after * (search.life_limit != ANY_LIFE)):
                return True
            source.used = UNUSED
            if is_sure:
                return False
    return False


@compiled
def prove_payable(packed: Packed, search: PaymentSearch, way: Way, discount: int) -> bool:
    """If it is true, the abilities that it took are left used, and the single mana that remain pay the cost."""
    search.wanted, search.turnings = _ANY_MANA, 0
    for index in range(way.first_demand, way.end_demand):
        search.wanted |= packed.demands[index].accepts
    for index in range(search.options.count):
        ability = packed.abilities[search.options.items[index].ability]
        for nth in range(ability.n_owed):
            search.wanted |= ability.owed[nth]
    for i in range(search.count):
        source = search.sources[i]
        source.single, source.n_others = source.mana, 0
        for index in range(source.first_option, source.end_option):
            option = search.options.items[index]
            if _is_single(packed, search, source, option):
                source.single |= mana_made(packed.abilities[option.ability], option, 0)
            else:
                source.n_others += 1
        source.single &= search.wanted
    is_payable = _go_on(packed, search, way, discount, 0)
    packed.steps += search.turnings * (way.end_demand - way.first_demand + 4) * search.count >> 9
    return is_payable
