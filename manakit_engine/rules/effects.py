"""Resolving the effect on top of those that wait: the choices that it offers, and making one."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import can_tap, holds, refresh_grants, tags_of
from manakit_engine.rules.layout import (
    ADD,
    COUNTER,
    COUNTERS,
    COUNTERS_AT,
    CRACK,
    DECLINE,
    DISCARD,
    DRAW,
    ENTER,
    GONE,
    LEAVING,
    MANDATORY,
    MAX_PLAYS,
    MAX_POOL,
    MODE,
    NO_CARD,
    NOTHING,
    ON_CREDIT,
    OR_NEVER_ENTER,
    OR_SACRIFICE,
    PAY,
    RETURN,
    SACRIFICE,
    SCRY,
    SEARCH,
    SURVEIL,
    TAP,
    TAPPED,
    GameState,
    Packed,
    PackedEffect,
    PackedPlay,
    Pending,
    Plays,
)
from manakit_engine.rules.payment import add_payments, can_pay, make_payment
from manakit_engine.rules.permanents import enter, give_up, queue
from manakit_engine.rules.zones import add_to_hand, change_library, findable, put_on_bottom, shuffle


@compiled
def add_play(game: GameState, plays: Plays, action: int, subject: int) -> None:
    if plays.count == MAX_PLAYS:
        game.overflowed = 1
        return
    plays.items[plays.count].action, plays.items[plays.count].subject = action, subject
    plays.count += 1


@compiled
def _add_searches(packed: Packed, game: GameState, waiting: Pending, plays: Plays) -> None:
    effect, source = packed.effects[waiting.effect], waiting.source
    uncracked = effect.crack and not waiting.cracked
    if uncracked and (game.board[source] & (GONE | LEAVING) or not can_tap(packed, game.board[source])):
        return
    for kind in range(packed.n_kinds):
        card = packed.kinds[kind]
        if card.tags & effect.tag and findable(game, kind):
            for mode in range(card.first_mode, card.end_mode):
                if packed.modes[mode].is_front and (mode == card.first_mode or not effect.to_hand):
                    add_play(game, plays, SEARCH, mode)
    if uncracked and effect.subject != NOTHING and plays.count:
        plays.count = 0
        game.board[source] |= TAPPED  # It cannot pay for itself.
        if can_pay(packed, game, packed.effects[effect.subject].subject):
            add_play(game, plays, CRACK, source)
        game.board[source] &= ~TAPPED


@compiled
def _gives_up(action: int) -> bool:
    return action == SACRIFICE or action == RETURN or action == TAP or action == DISCARD


@compiled
def _add_cards_to_give_up(
    packed: Packed, game: GameState, effect: PackedEffect, source: int, plays: Plays
) -> int:
    """Append each different card that could be given up, and return how many there are in all."""
    total = 0
    if effect.action == DISCARD:
        for i in range(game.n_hand):
            if packed.kinds[game.hand[i]].tags & effect.tag:
                total += 1
                if i == 0 or game.hand[i] != game.hand[i - 1]:
                    add_play(game, plays, DISCARD, game.hand[i])
        return total
    barred = GONE | LEAVING | (TAPPED if effect.untapped or effect.action == TAP else 0)
    for i in range(game.n_board):
        if game.board[i] & barred or not tags_of(packed, game, game.board[i] & MODE) & effect.tag:
            continue
        if i == source and effect.or_else == OR_NEVER_ENTER:
            continue
        total += 1
        if i == 0 or game.board[i] != game.board[i - 1]:
            add_play(game, plays, effect.action, i)
    return total


@compiled
def add_choices(packed: Packed, game: GameState, plays: Plays) -> None:
    """List the choices of the waiting effect. Declining is last, and is the only one if nothing can be done."""
    waiting = game.pending[game.n_pending - 1]
    effect = packed.effects[waiting.effect]
    optional = effect.or_else != MANDATORY and waiting.done == 0
    if effect.action == SEARCH:
        _add_searches(packed, game, waiting, plays)
        optional = True
    elif effect.action == PAY:
        add_payments(packed, game, effect.subject, plays)
    elif effect.action == SCRY or effect.action == SURVEIL:
        if game.top != NO_CARD:
            add_play(game, plays, effect.action, game.top)
        optional = True
    elif _gives_up(effect.action):
        if _add_cards_to_give_up(packed, game, effect, waiting.source, plays) < effect.count and optional:
            plays.count = 0
    else:
        game.overflowed = 1  # Compiled code cannot raise. This has the game refused, not played wrongly.
    if optional or plays.count == 0:
        add_play(game, plays, DECLINE, NOTHING)


@compiled
def _add_counters(game: GameState, source: int, count: int) -> None:
    room = COUNTERS - (game.board[source] >> COUNTERS_AT & COUNTERS)
    game.board[source] += min(count, room) << COUNTERS_AT


@compiled
def _crack(packed: Packed, game: GameState, waiting: Pending) -> None:
    effect, source = packed.effects[waiting.effect], waiting.source
    if effect.crack and not waiting.cracked:
        waiting.cracked = 1
        owed = packed.modes[game.board[source] & MODE].life_to_untap if game.board[source] & ON_CREDIT else 0
        game.life_paid += (effect.life + owed) * packed.counts_life
        give_up(packed, game, SACRIFICE, source, True)


@compiled
def _find(packed: Packed, game: GameState, effect: PackedEffect, mode: int) -> None:
    kind, place = packed.modes[mode].kind, game.n_board
    shuffle(packed, game)
    change_library(packed, game, kind, -1)
    if effect.to_hand:
        add_to_hand(packed, game, kind)
        return
    enter(packed, game, mode, effect.tapped != 0)
    if game.n_board > place and holds(packed, game, effect.untap_if, place):
        game.board[place] &= ~(TAPPED | ON_CREDIT)


@compiled
def make_choice(packed: Packed, game: GameState, play: PackedPlay) -> None:
    waiting = game.pending[game.n_pending - 1]
    effect, source = packed.effects[waiting.effect], waiting.source
    if play.action == CRACK:
        _crack(packed, game, waiting)
        queue(game, effect.subject, source)
        return
    waiting.done += 1
    finished = waiting.done == effect.count or play.action == DECLINE
    if finished:
        game.n_pending -= 1
    if play.action == SEARCH:
        _crack(packed, game, waiting)
        _find(packed, game, effect, play.subject)
    elif play.action == PAY:
        make_payment(packed, game, play)
        refresh_grants(packed, game)
    elif play.action == SCRY or play.action == SURVEIL:
        if play.action == SCRY:
            put_on_bottom(game, game.top)
        game.top = NO_CARD
    elif _gives_up(play.action):
        give_up(packed, game, play.action, play.subject, effect.untapped != 0)
        if finished:
            _add_counters(game, source, effect.subject)
    elif play.action != DECLINE:
        game.overflowed = 1
    elif effect.or_else == OR_SACRIFICE or effect.or_else == OR_NEVER_ENTER:
        give_up(packed, game, SACRIFICE, source, effect.or_else == OR_NEVER_ENTER)
        # A permanent that never entered triggers nothing, so its other effects are dropped.
        while effect.or_else == OR_NEVER_ENTER and game.n_pending:
            if game.pending[game.n_pending - 1].source != source:
                break
            game.n_pending -= 1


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
    if action == PAY or effect.tag:
        return False
    game.n_pending -= 1
    if action == ADD:
        if game.n_pool < MAX_POOL:
            game.pool[game.n_pool] = effect.subject
            game.n_pool += 1
    elif action == COUNTER:
        _add_counters(game, source, effect.count)
    elif action == DRAW:
        game.draws += effect.count
    elif action == ENTER:
        enter(packed, game, effect.subject, effect.tapped != 0)
    elif _gives_up(action):
        give_up(packed, game, action, source, effect.untapped != 0)
    else:
        game.overflowed = 1
    return True
