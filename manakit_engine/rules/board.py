"""Reading the battlefield: tags, counts, conditions, and the mana that each permanent can make now."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.records import Record
from manakit_engine.rules.layout import (
    ALWAYS,
    ANY_TYPE,
    COUNTERS,
    COUNTERS_AT,
    ENTERED_THIS_TURN,
    FOR_ABILITIES,
    FRESH,
    GENERIC,
    GONE,
    IN_HAND,
    LAND_PLAYED,
    LEAVING,
    MODE,
    ON_BOARD,
    OTHERS_ON_BOARD,
    OWN_COUNTERS,
    TAPPED,
    TURN,
    Ability,
    GameState,
    Packed,
)

NOBODY = -1
MAX_OPTIONS = 512


class ManaOption(Record):
    """An ability that can be used now. `colors` and `snow` adjust each mana that it makes."""

    ability: int
    amount: int
    colors: int
    snow: int


class ManaOptions(Record):
    count: int
    items: Annotated[list[ManaOption], MAX_OPTIONS]


@compiled
def grants_on(packed: Packed, game: GameState, mode: int) -> int:
    rules = packed.modes[mode]
    return (game.granted & rules.gets) | (game.granted_twice & rules.gets_from_copy)


@compiled
def tags_of(packed: Packed, game: GameState, mode: int) -> int:
    tags = packed.modes[mode].tags
    if game.granted:
        grants = grants_on(packed, game, mode)
        for grant in range(packed.n_grants):
            if grants >> grant & 1:
                tags |= packed.modes[mode].granted_tags[grant]
    return tags


@compiled
def count_on_board(packed: Packed, game: GameState, tag: int, but: int) -> int:
    count = 0
    for i in range(game.n_board):
        if i != but and not game.board[i] & GONE and tags_of(packed, game, game.board[i] & MODE) & tag:
            count += 1
    return count


@compiled
def holds(packed: Packed, game: GameState, condition: int, source: int) -> bool:
    """Judge a condition for the permanent at `source`, which is NOBODY for a land still to enter."""
    while condition > ALWAYS:
        test = packed.tests[condition]
        permanent = FRESH if source == NOBODY else game.board[source]
        if test.count == ON_BOARD or test.count == OTHERS_ON_BOARD:
            count = count_on_board(packed, game, test.tag, NOBODY if test.count == ON_BOARD else source)
        elif test.count == IN_HAND:
            count = 0
            for i in range(game.n_hand):
                count += packed.kinds[game.hand[i]].tags & test.tag != 0
        elif test.count == TURN:
            count = game.turn
        elif test.count == OWN_COUNTERS:
            count = permanent >> COUNTERS_AT & COUNTERS
        elif test.count == ENTERED_THIS_TURN:
            count = 1 if permanent & FRESH else 0
        elif test.count == LAND_PLAYED:
            count = game.land_played
        else:
            game.overflowed = 1  # Compiled code cannot raise. This has the game refused, not played wrongly.
            return False
        condition = test.then if test.least <= count <= test.most else test.otherwise
    return condition == ALWAYS


@compiled
def refresh_grants(packed: Packed, game: GameState) -> None:
    """Work out which grants are in force. Call it whenever the battlefield changes."""
    if not packed.n_grants:
        game.granted = game.granted_twice = 0
        return
    once = twice = 0
    for i in range(game.n_board):
        if game.board[i] & GONE:
            continue
        gives = packed.modes[game.board[i] & MODE].gives
        for grant in range(packed.n_grants):
            if gives >> grant & 1 and holds(packed, game, packed.grants[grant].when, i):
                twice |= once & 1 << grant
                once |= 1 << grant
    game.granted, game.granted_twice = once, twice


@compiled
def finish_leaving(packed: Packed, game: GameState) -> None:
    """Stop counting what was tapped in response to leaving, since something else now happens."""
    for i in range(game.n_board):
        if game.board[i] & LEAVING:
            game.board[i] |= GONE
    refresh_grants(packed, game)


@compiled
def can_tap(packed: Packed, permanent: int) -> bool:
    return not permanent & TAPPED and not (permanent & FRESH and packed.modes[permanent & MODE].sick)


@compiled
def mana_made(ability: Ability, option: ManaOption, nth: int) -> int:
    mana = ability.made[min(nth, ability.n_made - 1)] & option.colors | option.snow | GENERIC
    return mana if ability.only_for else mana | mana << FOR_ABILITIES


@compiled
def _amount(packed: Packed, game: GameState, ability: Ability, source: int) -> int:
    """How much mana the ability of the permanent at `source` would make now."""
    if ability.for_each:
        return count_on_board(packed, game, ability.for_each, source if ability.others else NOBODY)
    return ability.n_made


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
        colors |= rules.could_always_make
        if rules.could_make != rules.could_always_make:
            colors |= _would_make(packed, game, i, rules.first_ability, rules.end_ability)
        for index in range(packed.n_grants):
            if grants_on(packed, game, mode) >> index & 1:
                grant = packed.grants[index]
                colors |= _would_make(packed, game, i, grant.first_ability, grant.end_ability)
    return colors


@compiled
def _offer(
    packed: Packed, game: GameState, source: int, index: int, spell_tags: int, options: ManaOptions
) -> None:
    ability, permanent = packed.abilities[index], game.board[source]
    if ability.only_for and not ability.only_for & spell_tags:
        return
    if ability.counters > permanent >> COUNTERS_AT & COUNTERS:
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
    option.amount = _amount(packed, game, ability, source)
    option.snow = packed.modes[permanent & MODE].snow
    option.colors = _could_be_made(packed, game, ability.like) if ability.like else ANY_TYPE
    if option.amount and (not ability.like or option.colors & ability.made[0]):
        options.count += 1


@compiled
def add_options(packed: Packed, game: GameState, source: int, spell_tags: int, options: ManaOptions) -> None:
    """Append the abilities, its own and granted, that a permanent could use toward such a spell."""
    mode = game.board[source] & MODE
    for index in range(packed.modes[mode].first_ability, packed.modes[mode].end_ability):
        _offer(packed, game, source, index, spell_tags, options)
    grants = grants_on(packed, game, mode)
    for grant in range(packed.n_grants):
        if grants >> grant & 1:
            for index in range(packed.grants[grant].first_ability, packed.grants[grant].end_ability):
                _offer(packed, game, source, index, spell_tags, options)
