"""Resolving the effect on top of those that wait: the choices that it offers, and making one."""

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import call_int, local
from manakit_engine.rules.activation import activate, add_activation
from manakit_engine.rules.board import holds, quantity, refresh_grants
from manakit_engine.rules.casting import add_casts, cast
from manakit_engine.rules.choices import add_cards, add_permanents, add_play, count_candidates, gives_up
from manakit_engine.rules.layout import (
    ACTIVATE,
    ADD,
    ARRIVE,
    BATTLEFIELD,
    BOTTOM,
    BURY,
    CAST,
    COUNTER,
    CRACK,
    DECLINE,
    DIG,
    DRAW,
    END_UPKEEP,
    ENTER,
    EXILE,
    FLOAT,
    GONE,
    GRAVEYARD,
    LEAVING,
    MANDATORY,
    MAX_POOL,
    MILL,
    MODE,
    NO_CARD,
    NOTHING,
    OFFER,
    OPENING,
    OR_ABORT,
    OR_NEVER_ENTER,
    OR_SACRIFICE,
    PAY,
    PUT,
    SACRIFICE,
    SCRY,
    SEARCH,
    SURVEIL,
    TARGET,
    THE_OPENING,
    GameState,
    Packed,
    PackedEffect,
    PackedPlay,
    Plays,
)
from manakit_engine.rules.library_effects import (
    add_revealed,
    add_searches,
    bring,
    crack,
    find,
    put_rest_away,
    take_revealed,
    turn_up_card,
)
from manakit_engine.rules.payment import add_payments, pay_price
from manakit_engine.rules.permanents import (
    add_counters,
    add_floating,
    add_to_pool,
    arrive,
    card_of,
    enter,
    give_up,
)
from manakit_engine.rules.turns import begin_turn, end_upkeep, lose_mana
from manakit_engine.rules.zones import bury, put_away, queue, take_from


@compiled
def add_choices(packed: Packed, game: GameState, patience: int, plays: Plays) -> None:
    """List the choices of the waiting effect. Declining is last, and is the only one if nothing can be done."""
    waiting = game.pending[game.n_pending - 1]
    effect, source = packed.effects[waiting.effect], waiting.source
    action, optional = effect.action, True
    if action == SEARCH:
        add_searches(packed, game, waiting, plays)
    elif action == PAY or gives_up(action):
        optional = effect.or_else != MANDATORY and effect.or_else != OR_ABORT and waiting.done == 0
        if action == PAY:
            add_payments(packed, game, effect.subject, patience, plays)
        elif optional and count_candidates(packed, game, effect, source) < effect.count:
            pass
        elif effect.zone == BATTLEFIELD:
            add_permanents(packed, game, effect, source, 0, plays)
        else:
            add_cards(packed, game, effect, plays)
    elif action == SCRY or action == SURVEIL:
        if game.top != NO_CARD:
            add_play(game, plays, action, game.top)
    elif action == PUT:
        add_cards(packed, game, effect, plays)
    elif action == DIG:
        add_revealed(packed, game, effect, plays)
    elif action == TARGET:
        add_permanents(packed, game, effect, source, waiting.cracked, plays)
    elif action == OFFER:
        add_activation(packed, game, source, effect.subject, plays)
    elif action == OPENING:
        add_casts(packed, game, THE_OPENING, plays)
    else:
        game.overflowed = 1  # Compiled code cannot raise. This has the game refused, not played wrongly.
    if optional or plays.count == 0:
        add_play(game, plays, DECLINE, NOTHING)


@compiled
def _run_plugin(packed: Packed, game: GameState, effect: PackedEffect, source: int, target: int) -> None:
    rule = packed.plugin_rules[effect.subject]
    call_int(rule.function, (packed, game, rule, source, target))
    refresh_grants(packed, game)


@compiled
def _decline(packed: Packed, game: GameState, effect: PackedEffect, source: int) -> None:
    if effect.action == OPENING:
        begin_turn(packed, game)
    elif effect.action == DIG:
        put_rest_away(packed, game, effect)
    elif effect.or_else == OR_ABORT:
        game.n_pending -= effect.rest
    elif effect.or_else == OR_SACRIFICE or effect.or_else == OR_NEVER_ENTER:
        give_up(packed, game, SACRIFICE, source, effect.or_else == OR_NEVER_ENTER)
        # A permanent that never entered triggers nothing, so its other effects are dropped.
        while effect.or_else == OR_NEVER_ENTER and game.n_pending:
            if game.pending[game.n_pending - 1].source != source:
                break
            game.n_pending -= 1


@compiled
def make_choice(packed: Packed, game: GameState, play: PackedPlay) -> None:
    waiting = game.pending[game.n_pending - 1]
    effect, source = packed.effects[waiting.effect], waiting.source
    action, subject = play.action, play.subject
    cracks = effect.crack != 0 and waiting.cracked == 0 and action != DECLINE
    if action == CAST:  # Before the game. The offer stands for any other such card.
        cast(packed, game, subject)
        return
    if cracks or action == TARGET:
        waiting.cracked = subject + 1 if action == TARGET else 1
    if action == CRACK:
        crack(packed, game, effect, source)
        queue(game, effect.subject, source)
        return
    waiting.done += 1
    finished = waiting.done == effect.count or action == DECLINE
    if finished:
        game.n_pending -= 1
    if action == SEARCH:
        if cracks:
            crack(packed, game, effect, source)
        find(packed, game, effect, subject)
    elif action == PAY:
        pay_price(packed, game, effect.subject, play)
        refresh_grants(packed, game)
    elif action == DECLINE:
        _decline(packed, game, effect, source)
    elif action == SCRY or action == SURVEIL:
        put_away(packed, game, BOTTOM if action == SCRY else GRAVEYARD, game.top)
        game.top = NO_CARD
    elif gives_up(action):
        if action == EXILE and effect.zone != BATTLEFIELD:
            take_from(packed, game, effect.zone, subject)
        else:
            give_up(packed, game, action, subject, effect.untapped != 0)
        if finished and effect.subject:
            add_counters(game, source, effect.subject)
    elif action == PUT:
        if effect.action == DIG:
            take_revealed(packed, game, packed.modes[subject].kind)
            if finished:
                put_rest_away(packed, game, effect)
        else:
            take_from(packed, game, effect.zone, packed.modes[subject].kind)
        bring(packed, game, effect, subject)
    elif action == TARGET:
        _run_plugin(packed, game, effect, source, subject)
    elif action == ACTIVATE:
        activate(packed, game, subject, play.activation)
    else:
        game.overflowed = 1


@compiled
def _put_own_card(packed: Packed, game: GameState, effect: PackedEffect, source: int) -> None:
    """The card is one whose ability has taken it out of its zone, or a permanent's that has just died."""
    permanent = game.board[source]
    card = packed.kinds[card_of(packed, permanent)]
    if not permanent & (GONE | LEAVING):
        return
    if packed.modes[permanent & MODE].stays:
        take_from(packed, game, GRAVEYARD, card_of(packed, permanent))
    for mode in range(card.first_mode, card.end_mode):
        if effect.to_hand or (packed.modes[mode].is_front and packed.modes[mode].stays):
            bring(packed, game, effect, mode)
            return


@compiled
def _add_mana(packed: Packed, game: GameState, effect: PackedEffect, source: int) -> None:
    times = quantity(packed, game, effect.times, source) if effect.times else 1
    for _ in range(min(effect.count * times, MAX_POOL)):
        if effect.action == ADD:
            add_to_pool(game, effect.subject)
        else:
            add_floating(game, effect.subject)


@compiled
def _has_opening_play(packed: Packed, game: GameState) -> bool:
    plays = local(Plays)
    plays.count = 0
    add_casts(packed, game, THE_OPENING, plays)
    return plays.count > 0


@compiled
def resolve_unasked(packed: Packed, game: GameState) -> bool:
    """Resolve the waiting effect if it involves no choice. False if it needs a card or a choice first."""
    waiting = game.pending[game.n_pending - 1]
    effect, source = packed.effects[waiting.effect], waiting.source
    action = effect.action
    if not (waiting.done or waiting.cracked) and not holds(packed, game, effect.when, source):
        game.n_pending -= 1
        return True
    if action == SCRY or action == SURVEIL:
        game.peeking = 1 if game.top == NO_CARD and game.library_size else 0
        return False
    if action == DIG or action == MILL:
        return turn_up_card(packed, game, waiting)
    if (
        action == PAY
        or action == OFFER
        or effect.tag
        or (action == OPENING and _has_opening_play(packed, game))
    ):
        return False
    game.n_pending -= 1
    if action == ENTER:
        enter(packed, game, effect.subject, effect.tapped != 0)
    elif action == ADD or action == FLOAT:
        _add_mana(packed, game, effect, source)
    elif action == COUNTER:
        add_counters(game, source, effect.count)
    elif action == DRAW:
        game.draws += effect.count
    elif gives_up(action):
        give_up(packed, game, action, source, effect.untapped != 0)
    elif action == ARRIVE:
        arrive(packed, game, source)
    elif action == BURY:
        bury(packed, game, effect.subject)
    elif action == PUT:
        _put_own_card(packed, game, effect, source)
    elif action == TARGET:
        for _ in range(effect.count):
            _run_plugin(packed, game, effect, source, source)
    elif action == OPENING:
        begin_turn(packed, game)
    elif action == END_UPKEEP:
        lose_mana(game)
        end_upkeep(packed, game)
    else:
        game.overflowed = 1
    return True
