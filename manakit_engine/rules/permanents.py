"""Permanents entering, leaving and changing."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import can_tap, finish_leaving, grants_on, holds, is_replaced, refresh_grants
from manakit_engine.rules.layout import (
    ALWAYS,
    ATTACHED,
    COUNTERS,
    COUNTERS_AT,
    DISCARD,
    FLOATING,
    FRESH,
    GONE,
    GRAVEYARD,
    HAND,
    LAST_TURN,
    LASTING,
    LEAVING,
    LEVEL,
    LINK,
    LINK_AT,
    MAX_BOARD,
    MAX_POOL,
    MODE,
    NOBODY,
    NOTHING,
    ON_CREDIT,
    ON_DIES,
    ON_ENTER,
    ON_ENTER_TAPPED,
    ON_ENTERING,
    ON_TAPPED_FOR_MANA,
    ORIGINAL_AT,
    PRIMED,
    RETURN,
    SACRIFICE,
    TAP,
    TAPPED,
    GameState,
    Packed,
)
from manakit_engine.rules.mana_options import with_mana_fixed
from manakit_engine.rules.triggers import announce, trigger
from manakit_engine.rules.zones import add_to_hand, bury, queue, take_from_hand


@compiled
def card_of(packed: Packed, permanent: int) -> int:
    """The kind of its own card, whatever it is a copy of."""
    return packed.modes[permanent >> ORIGINAL_AT & MODE or permanent & MODE].kind


@compiled
def entering_flags(packed: Packed, game: GameState, mode: int, tapped: bool) -> int:
    """TAPPED, ON_CREDIT or nothing, for a permanent that enters now."""
    rules = packed.modes[mode]
    for grant in range(packed.n_grants):
        if grants_on(packed, game, mode) >> grant & 1 and packed.grants[grant].untapped:
            return 0
    if tapped:
        return TAPPED
    if (
        rules.untapped_if == ALWAYS
        or is_replaced(packed, game, mode)
        or holds(packed, game, rules.untapped_if, NOBODY)
    ):
        return 0
    return ON_CREDIT if rules.life_to_untap else TAPPED


@compiled
def depart(packed: Packed, game: GameState, place: int, zone: int) -> None:
    """Follow a permanent that has just been marked as leaving: to the HAND, the GRAVEYARD or, else, exile."""
    permanent = game.board[place]
    if zone == HAND:
        add_to_hand(packed, game, card_of(packed, permanent))
    if not packed.follows_leaving:
        return
    if zone == GRAVEYARD:
        bury(packed, game, card_of(packed, permanent))
        announce(packed, game, place, ON_DIES)
    if permanent & LINK and not permanent & ATTACHED:
        for i in range(game.n_board):
            if game.board[i] & (LINK | ATTACHED | GONE | LEAVING) == permanent & LINK | ATTACHED:
                game.board[i] = game.board[i] & ~LEVEL | permanent & (GONE | LEAVING)
                bury(packed, game, card_of(packed, game.board[i]))
                announce(packed, game, i, ON_DIES)


@compiled
def _apply_legend_rule(packed: Packed, game: GameState, newest: int) -> None:
    """The newer copy is kept. The older one can be tapped first, so its mana is not lost."""
    legend = packed.modes[game.board[newest] & MODE].legend
    if not legend:
        return
    for i in range(game.n_board):
        is_twin = i != newest and packed.modes[game.board[i] & MODE].legend == legend
        if is_twin and not game.board[i] & (GONE | LEAVING):
            game.board[i] = with_mana_fixed(packed, game, i) | GONE
            depart(packed, game, i, GRAVEYARD)


@compiled
def _is_untapped_by_a_trigger(packed: Packed, game: GameState, place: int) -> bool:
    """Whether entering tapped would trigger something, which is then taken to be better than paying life."""
    waiting = game.n_pending
    announce(packed, game, place, ON_ENTER_TAPPED)
    triggers = game.n_pending > waiting
    game.n_pending = waiting
    return triggers


@compiled
def arrive(packed: Packed, game: GameState, place: int) -> None:
    """Queue what a permanent's entering triggers. What untaps it comes first, before it can leave again."""
    if not packed.modes[game.board[place] & MODE].stays:
        trigger(packed, game, place, ON_ENTER)
        return
    _apply_legend_rule(packed, game, place)
    refresh_grants(packed, game)
    announce(packed, game, place, ON_ENTER)
    if packed.triggers >> ON_ENTER_TAPPED & 1:
        if game.board[place] & ON_CREDIT and _is_untapped_by_a_trigger(packed, game, place):
            game.board[place] ^= ON_CREDIT | TAPPED
        if game.board[place] & TAPPED:
            announce(packed, game, place, ON_ENTER_TAPPED)


@compiled
def enter(packed: Packed, game: GameState, mode: int, tapped: bool) -> None:
    """Put a permanent in the last place on the battlefield. A spell that does not stay only resolves."""
    rules, place = packed.modes[mode], game.n_board
    if place == MAX_BOARD:
        game.overflowed = 1
        return
    finish_leaving(packed, game)
    flags = entering_flags(packed, game, mode, tapped) if rules.stays else GONE | TAPPED
    game.board[place] = mode | FRESH | flags | rules.counters << COUNTERS_AT
    game.n_board += 1
    if (
        flags == TAPPED
        and rules.spare
        and rules.is_land
        and not _is_untapped_by_a_trigger(packed, game, place)
    ):
        # Half of its mana counts as spare. Spare mana also stands for a land's later uses, which it still has.
        game.progress += rules.spare * packed.spare_worth[min(game.turn, LAST_TURN)] // 2
    if rules.has_entering:
        refresh_grants(packed, game)
        queue(game, packed.arriving, place)
        trigger(packed, game, place, ON_ENTERING)
    else:
        arrive(packed, game, place)


@compiled
def give_up(packed: Packed, game: GameState, action: int, subject: int, unused: bool) -> None:
    """Sacrifice, return, exile or tap the permanent at `subject`, or discard that kind of card.

    What leaves can be tapped for mana in response, unless it has to leave `unused`.
    """
    if action == DISCARD:
        take_from_hand(packed, game, subject)
        bury(packed, game, subject)
    elif action == TAP:
        game.board[subject] |= TAPPED
    elif not game.board[subject] & (GONE | LEAVING):
        if unused:
            game.board[subject] |= GONE | TAPPED
        else:
            game.board[subject] = with_mana_fixed(packed, game, subject) | LEAVING
        depart(
            packed, game, subject, HAND if action == RETURN else GRAVEYARD if action == SACRIFICE else NOTHING
        )
        refresh_grants(packed, game)


@compiled
def add_counters(game: GameState, place: int, count: int) -> None:
    """A negative count removes them."""
    had = game.board[place] >> COUNTERS_AT & COUNTERS
    game.board[place] += (min(max(had + count, 0), COUNTERS) - had) << COUNTERS_AT


@compiled
def add_to_pool(game: GameState, mana: int) -> None:
    """The pool holds more than any cost, so mana beyond that is not missed. It is kept in order."""
    if game.n_pool == MAX_POOL:
        return
    i = game.n_pool
    while i > 0 and game.pool[i - 1] & 0xFFFF > mana:
        game.pool[i] = game.pool[i - 1]
        i -= 1
    game.pool[i] = mana
    game.n_pool += 1


@compiled
def add_floating(game: GameState, permanent: int) -> None:
    """Add the mana that tapping this would make, while leaving open which mana that is."""
    place = 0
    while place < game.n_board and game.board[place] & (FLOATING | TAPPED) != FLOATING | TAPPED:
        place += 1
    if place == MAX_BOARD:
        game.overflowed = 1
        return
    game.board[place] = permanent & (LASTING | PRIMED | ON_CREDIT | FRESH | LEVEL) | FLOATING | GONE
    game.n_board = max(game.n_board, place + 1)


@compiled
def untap(packed: Packed, game: GameState, place: int) -> None:
    """Untap a permanent. One that is untapped is first tapped for mana, which floats."""
    permanent = game.board[place]
    mode = packed.modes[permanent & MODE]
    if permanent & (GONE | LEAVING):
        return
    if can_tap(packed, permanent):
        is_watched = game.granted | packed.limits_mana != 0 or packed.triggers >> ON_TAPPED_FOR_MANA & 1 != 0
        has_one_way = (
            mode.end_ability == mode.first_ability + 1 and not packed.abilities[mode.first_ability].life
        )
        if mode.plain and has_one_way and not is_watched and not permanent & ON_CREDIT:
            add_to_pool(game, mode.plain)
        elif mode.end_ability or game.granted:
            add_floating(game, with_mana_fixed(packed, game, place))
    game.board[place] &= ~(TAPPED | ON_CREDIT)


@compiled
def give_haste(packed: Packed, game: GameState, place: int) -> None:
    """Let a creature tap this turn, by having it count as one that was already there."""
    if packed.modes[game.board[place] & MODE].sick:
        game.board[place] &= ~FRESH


@compiled
def become_copy(packed: Packed, game: GameState, place: int, target: int, as_it_enters: bool) -> None:
    """Have the permanent at `place` take on the mode of the one at `target`."""
    permanent, mode = game.board[place], game.board[target] & MODE
    if permanent & (GONE | LEAVING):
        return
    if packed.modes[mode].as_copy and not as_it_enters:
        mode = packed.modes[mode].as_copy
    is_first_copy = permanent >> ORIGINAL_AT & MODE == 0
    if is_first_copy:
        permanent |= (permanent & MODE) << ORIGINAL_AT
    game.board[place] = permanent & ~(MODE | PRIMED) | mode
    if as_it_enters:
        game.board[place] = game.board[place] & ~TAPPED | entering_flags(packed, game, mode, True)
        add_counters(game, place, packed.modes[mode].counters)
        if is_first_copy:
            trigger(packed, game, place, ON_ENTERING)
    else:
        _apply_legend_rule(packed, game, place)
    refresh_grants(packed, game)


@compiled
def attach(packed: Packed, game: GameState, place: int, target: int) -> None:
    """Attach the permanent at `place` to the one at `target`."""
    if not game.board[target] & LINK:
        taken = 1  # A link of 0 is none.
        for i in range(game.n_board):
            taken |= 1 << ((game.board[i] & LINK) >> LINK_AT)
        link = 0
        while taken >> link & 1:
            link += 1
        if link << LINK_AT > LINK:
            game.overflowed = 1
            return
        game.board[target] |= link << LINK_AT
    game.board[place] = game.board[place] & ~LINK | game.board[target] & LINK | ATTACHED
    refresh_grants(packed, game)
