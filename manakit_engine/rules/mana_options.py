"""The mana that each permanent can make now."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Record
from manakit_engine.rules.board import grants_on, holds, is_about, quantity, tags_of
from manakit_engine.rules.layout import (
    ADD,
    ALWAYS,
    ANY_TYPE,
    ATTACHED,
    BOOSTED,
    COUNTERS,
    COUNTERS_AT,
    ENCHANTED,
    FLOATING,
    FOR_ABILITIES,
    GENERIC,
    GONE,
    LEAVING,
    LEVEL,
    LEVEL_AT,
    LINK,
    MODE,
    ON_TAPPED_FOR_MANA,
    PRODUCED,
    SACRIFICES,
    SACRIFICES_WHEN_EMPTY,
    TAPPED,
    Ability,
    GameState,
    Packed,
)

MAX_OPTIONS = 512
# The tags of a spell that any restricted mana can pay for.
ANY_SPELL = -1
# More than any cost, and less than a payment search has room for.
_MOST_AMOUNT = 60
# How many extra mana an option tells apart. Any more are taken to be like the last.
_MOST_EXTRAS = 7


class ManaOption(Record):
    """An ability that can be used now. `colors` and `snow` adjust each mana that it makes."""

    ability: int
    amount: int
    colors: int
    snow: int
    # The part of `amount` that the ability makes itself, and a byte for each mana that other cards add to it.
    own: int
    extras: int
    # Whether it comes to a single mana, and costs none.
    simple: int
    # Whether it is restricted mana that may pay only for an ability, and not for the spell in question.
    only_for_abilities: int
    # Whether the last of `amount` is no mana, but its own card, exiled from the graveyard.
    is_exiled: int
    # All that its mana could pay, once a listing of payments has worked that out.
    pays: int


class ManaOptions(Record):
    count: int
    items: Annotated[list[ManaOption], MAX_OPTIONS]


@compiled
def mana_made(ability: Ability, option: ManaOption, nth: int) -> int:
    if nth >= option.own:
        if option.is_exiled and nth == option.amount - 1:
            return GENERIC
        mana = option.extras >> 8 * min(nth - option.own, _MOST_EXTRAS - 1) & 255 | GENERIC
        return mana | mana << FOR_ABILITIES
    mana = ability.made[min(nth, ability.n_made - 1)] & option.colors | option.snow | GENERIC
    if option.only_for_abilities:
        return mana << FOR_ABILITIES
    return mana if ability.only_for else mana | mana << FOR_ABILITIES


@compiled
def all_made(ability: Ability, option: ManaOption) -> int:
    """What any of an option's mana could pay."""
    made = 0
    for nth in range(ability.n_made):
        made |= mana_made(ability, option, nth)
    for nth in range(option.own, option.amount):
        made |= mana_made(ability, option, nth)
    return made


@compiled
def _amount(packed: Packed, game: GameState, ability: Ability, source: int) -> int:
    """How much mana the ability of the permanent at `source` would make now."""
    if ability.for_each:
        return min(quantity(packed, game, ability.for_each, source), _MOST_AMOUNT)
    return ability.n_made


@compiled
def _grants_by_auras(packed: Packed, game: GameState, source: int) -> int:
    grants = 0
    for i in range(game.n_board):
        if game.board[i] & ATTACHED and is_about(packed, game, ENCHANTED, i, source):
            given = packed.modes[game.board[i] & MODE].gives_enchanted
            for grant in range(packed.n_grants):
                if given >> grant & 1 and holds(packed, game, packed.grants[grant].when, i):
                    grants |= 1 << grant
    return grants


@compiled
def _would_make(packed: Packed, game: GameState, source: int, first_ability: int, end_ability: int) -> int:
    colors = 0
    for index in range(first_ability, end_ability):
        ability = packed.abilities[index]
        if not ability.like and _amount(packed, game, ability, source):
            for nth in range(ability.n_made):
                colors |= ability.made[nth]
    return colors


@compiled
def _could_be_made(packed: Packed, game: GameState, tag: int) -> int:
    """The types of mana that matching permanents could produce, by rule 106.7.

    An ability's cost and conditions do not matter, but one that would make no mana has no type.
    """
    colors = 0
    for i in range(game.n_board):
        mode = game.board[i] & MODE
        if game.board[i] & GONE or not tags_of(packed, game, mode) & tag:
            continue
        rules = packed.modes[mode]
        grants = grants_on(packed, game, mode)
        if not grants & packed.replacing:
            colors |= rules.could_always_make
            if rules.could_make != rules.could_always_make:
                colors |= _would_make(packed, game, i, rules.first_ability, rules.end_ability)
        if game.board[i] & LINK:
            grants |= _grants_by_auras(packed, game, i)
        for index in range(packed.n_grants):
            if grants >> index & 1:
                grant = packed.grants[index]
                colors |= _would_make(packed, game, i, grant.first_ability, grant.end_ability)
    return colors


@compiled
def _add_extras(packed: Packed, game: GameState, source: int, option: ManaOption) -> bool:
    """Add the mana that is triggered by tapping this permanent. True if any repeats the type that it makes."""
    ability, repeats = packed.abilities[option.ability], False
    produced = 0
    for nth in range(ability.n_made):
        produced |= ability.made[nth] & option.colors
    option.amount, option.extras = option.own, 0
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & MODE]
        if not mode.boosts:
            continue
        for index in range(mode.first_effect, mode.end_effect):
            effect = packed.effects[index]
            if effect.on != ON_TAPPED_FOR_MANA or effect.action != ADD:
                continue
            applies = is_about(packed, game, effect.about, i, source) if effect.about else i == source
            if applies and holds(packed, game, effect.when, source if effect.acts_on_that else i):
                repeats |= effect.subject == PRODUCED
                nth = option.amount - option.own
                if nth < _MOST_EXTRAS:
                    option.extras |= (
                        produced if effect.subject == PRODUCED else effect.subject & 255
                    ) << 8 * nth
                option.amount += 1
                option.simple = 0
    return repeats


@compiled
def _boost_last(packed: Packed, game: GameState, source: int, options: ManaOptions) -> None:
    """Add extra mana to the last option. Where it repeats a choice of types, each type is an option."""
    option = options.items[options.count - 1]
    ability = packed.abilities[option.ability]
    types = ability.made[0] & option.colors
    if not _add_extras(packed, game, source, option) or ability.n_made > 1:
        return
    while types & (types - 1):
        if options.count == MAX_OPTIONS:
            game.overflowed = 1
            return
        options.items[options.count] = option
        options.items[options.count].colors = types & -types
        _add_extras(packed, game, source, options.items[options.count])
        options.count += 1
        types &= types - 1
    option.colors = types
    _add_extras(packed, game, source, option)


@compiled
def _cannot_bear(ability: Ability, permanent: int) -> bool:
    """For an ability that wears its permanent: whether it takes more than is there."""
    counters = permanent >> COUNTERS_AT & COUNTERS
    if permanent & FLOATING:
        return True
    # What has been given up for something else cannot be sacrificed for mana as well.
    is_last = ability.sacrifice == SACRIFICES_WHEN_EMPTY and ability.counters == counters
    return ability.counters > counters or (
        permanent & LEAVING != 0 and (ability.sacrifice == SACRIFICES or is_last)
    )


@compiled
def _offer(
    packed: Packed, game: GameState, source: int, index: int, spell_tags: int, options: ManaOptions
) -> None:
    ability, permanent = packed.abilities[index], game.board[source]
    is_barred = ability.only_for != 0 and not ability.only_for & spell_tags
    if is_barred and not ability.for_abilities:
        return
    if ability.counters | ability.sacrifice | ability.rests and _cannot_bear(ability, permanent):
        return
    if not (
        ability.when == ALWAYS or permanent & ability.primed or holds(packed, game, ability.when, source)
    ):
        return
    if options.count == MAX_OPTIONS:
        game.overflowed = 1
        return
    option = options.items[options.count]
    option.ability = index
    option.amount = option.own = _amount(packed, game, ability, source)
    option.simple = ability.simple
    option.only_for_abilities, option.is_exiled = is_barred, 0
    option.snow = packed.modes[permanent & MODE].snow
    option.colors = _could_be_made(packed, game, ability.like) if ability.like else ANY_TYPE
    if option.amount and (not ability.like or option.colors & ability.made[0]):
        options.count += 1
        if game.granted & BOOSTED:
            _boost_last(packed, game, source, options)


@compiled
def add_options(packed: Packed, game: GameState, source: int, spell_tags: int, options: ManaOptions) -> None:
    """Append the abilities, its own and granted, that a permanent could use toward such a spell."""
    permanent, first = game.board[source], options.count
    mode = permanent & MODE
    # If its mana was floated earlier, what has come into play since adds nothing.
    is_fixed = permanent & LEVEL != 0 and permanent & (GONE | LEAVING) != 0
    most = (permanent >> LEVEL_AT & 63) - 1
    if is_fixed and most == 0:
        return
    grants = grants_on(packed, game, mode)
    if not grants & packed.replacing:
        for index in range(packed.modes[mode].first_ability, packed.modes[mode].end_ability):
            _offer(packed, game, source, index, spell_tags, options)
    if game.board[source] & LINK:
        grants |= _grants_by_auras(packed, game, source)
    for grant in range(packed.n_grants):
        if grants >> grant & 1:
            for index in range(packed.grants[grant].first_ability, packed.grants[grant].end_ability):
                _offer(packed, game, source, index, spell_tags, options)
    if is_fixed:
        for nth in range(first, options.count):
            options.items[nth].amount = min(options.items[nth].amount, most)


@compiled
def with_mana_fixed(packed: Packed, game: GameState, place: int) -> int:
    """The permanent at `place`, marked with the most that it could make now, for when it is about to go."""
    permanent = game.board[place]
    if not packed.has_varying_mana or permanent & TAPPED:
        return permanent & ~LEVEL
    options = local(ManaOptions)
    options.count = most = 0
    add_options(packed, game, place, ANY_SPELL, options)
    for nth in range(options.count):
        most = max(most, min(options.items[nth].amount, _MOST_AMOUNT))
    return permanent & ~LEVEL | most + 1 << LEVEL_AT
