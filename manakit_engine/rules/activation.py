"""Activated abilities of permanents: whether one can be paid for, and starting on it.

An ability that uses nothing up could be repeated without end. So a permanent remembers the most mana that there
was at any use this turn. Its abilities may be used while that keeps rising, and only a few times when it does not.
"""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import can_tap, holds, is_replaced
from manakit_engine.rules.choices import add_play, count_candidates, has_earlier_twin
from manakit_engine.rules.layout import (
    ACTIVATE,
    COUNTERS,
    COUNTERS_AT,
    GAINS_AT,
    GONE,
    LEAVING,
    LEVEL_AT,
    MODE,
    NOBODY,
    NOTHING,
    ON_CREDIT,
    OR_ABORT,
    ORIGINAL_AT,
    STALLS_AT,
    TAPPED,
    GameState,
    Packed,
    Plays,
)
from manakit_engine.rules.payment import can_pay, mana_at_hand
from manakit_engine.rules.permanents import add_counters
from manakit_engine.rules.zones import queue

# The uses in a turn that need not gain mana, as when a filter turns one colour into another.
_MOST_STALLS = 4
# The uses, each with more mana than the last and no card played between, that show a loop.
_GAINS_OF_A_LOOP = 3


@compiled
def _mana_level(packed: Packed, game: GameState) -> int:
    """One more than the mana at hand, so that a first use always counts as a gain."""
    return min(mana_at_hand(packed, game), packed.enough_mana) + 1


@compiled
def _has_stalled(packed: Packed, game: GameState, permanent: int) -> bool:
    if permanent >> STALLS_AT & 7 < _MOST_STALLS:
        return False
    return _mana_level(packed, game) <= permanent >> LEVEL_AT & 63


@compiled
def _count_use(packed: Packed, game: GameState, place: int, may_loop: bool) -> None:
    permanent, level = game.board[place], _mana_level(packed, game)
    best = permanent >> LEVEL_AT & 63
    if level <= best:
        game.board[place] += 1 << STALLS_AT
        return
    game.board[place] += (level - best) << LEVEL_AT
    if not may_loop:
        return
    if permanent >> GAINS_AT & 3 < _GAINS_OF_A_LOOP:
        game.board[place] += 1 << GAINS_AT
    if game.board[place] >> GAINS_AT & 3 == _GAINS_OF_A_LOOP:
        packed.looping[permanent & MODE] = 1


@compiled
def forget_gains(packed: Packed, game: GameState) -> None:
    """Call it when a card, or an ability that cannot repeat, is used: mana gained so is no sign of a loop."""
    if packed.has_activations:
        for i in range(game.n_board):
            game.board[i] &= ~(3 << GAINS_AT)


@compiled
def can_activate(packed: Packed, game: GameState, place: int, index: int) -> bool:
    """Whether each cost could be paid. If they then cannot all be, the ability does nothing."""
    ability, permanent = packed.activations[index], game.board[place]
    if permanent & ability.once or ability.counters > permanent >> COUNTERS_AT & COUNTERS:
        return False
    if ability.tap and (permanent & (GONE | LEAVING) or not can_tap(packed, permanent)):
        return False
    if not holds(packed, game, ability.when, place):
        return False
    # It cannot tap both for this and for anything that pays for this.
    game.board[place] |= TAPPED if ability.tap else 0
    payable = ability.price == NOTHING or can_pay(packed, game, ability.price)
    for step in range(ability.first_step, ability.end_step):
        effect = packed.effects[step]
        if payable and effect.or_else == OR_ABORT and effect.tag:
            payable = count_candidates(packed, game, effect, place) >= effect.count
    game.board[place] = permanent
    return payable and not (ability.repeats and _has_stalled(packed, game, permanent))


@compiled
def add_activation(packed: Packed, game: GameState, place: int, index: int, plays: Plays) -> None:
    if can_activate(packed, game, place, index):
        add_play(game, plays, ACTIVATE, place)
        plays.items[plays.count - 1].activation = index


@compiled
def add_activations(packed: Packed, game: GameState, plays: Plays) -> None:
    """Append the abilities that can be used in a main phase. A copy keeps those of its own card."""
    for i in range(game.n_board):
        permanent = game.board[i]
        mode, original = packed.modes[permanent & MODE], packed.modes[permanent >> ORIGINAL_AT & MODE]
        if not mode.end_activation | original.end_activation or permanent & (GONE | LEAVING):
            continue
        if has_earlier_twin(game, i, 0, NOBODY) or is_replaced(packed, game, permanent & MODE):
            continue
        for index in range(mode.first_activation, mode.end_activation):
            add_activation(packed, game, i, index, plays)
        if original.first_activation != mode.first_activation or not mode.end_activation:
            for index in range(original.first_activation, original.end_activation):
                add_activation(packed, game, i, index, plays)


@compiled
def activate(packed: Packed, game: GameState, place: int, index: int) -> None:
    """Pay the costs that involve no choice, and queue the rest and the effects."""
    ability = packed.activations[index]
    if ability.repeats:
        _count_use(packed, game, place, not ability.consumes)
    else:
        forget_gains(packed, game)
    life = ability.life
    if ability.tap:
        if game.board[place] & ON_CREDIT:
            life += packed.modes[game.board[place] & MODE].life_to_untap
        game.board[place] = game.board[place] & ~ON_CREDIT | TAPPED
    game.board[place] |= ability.once
    game.life_paid += life * packed.counts_life
    add_counters(game, place, -ability.counters)
    for step in range(ability.end_step - 1, ability.first_step - 1, -1):
        queue(game, step, place)
