"""Effects that go through the library: searching it, and digging or milling from its top."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import can_tap, holds
from manakit_engine.rules.choices import add_arrivals, add_play
from manakit_engine.rules.layout import (
    CRACK,
    DIG,
    GONE,
    LEAVING,
    MAX_REVEALED,
    MODE,
    NO_CARD,
    NOTHING,
    ON_CREDIT,
    PUT,
    SACRIFICE,
    SEARCH,
    TAPPED,
    GameState,
    Packed,
    PackedEffect,
    Pending,
    Plays,
)
from manakit_engine.rules.payment import can_pay
from manakit_engine.rules.permanents import add_counters, enter, give_up
from manakit_engine.rules.zones import add_to_hand, change_library, findable, put_away, shuffle


@compiled
def add_searches(packed: Packed, game: GameState, waiting: Pending, plays: Plays) -> None:
    effect, source = packed.effects[waiting.effect], waiting.source
    uncracked = effect.crack and not waiting.cracked
    if uncracked and (game.board[source] & (GONE | LEAVING) or not can_tap(packed, game.board[source])):
        return
    for kind in range(packed.n_kinds):
        if packed.kinds[kind].tags & effect.tag and findable(game, kind):
            add_arrivals(packed, game, effect, SEARCH, kind, plays)
    if uncracked and effect.subject != NOTHING and plays.count:
        plays.count = 0
        game.board[source] |= TAPPED  # It cannot pay for itself.
        if can_pay(packed, game, packed.effects[effect.subject].subject):
            add_play(game, plays, CRACK, source)
        game.board[source] &= ~TAPPED


@compiled
def crack(packed: Packed, game: GameState, effect: PackedEffect, source: int) -> None:
    owed = packed.modes[game.board[source] & MODE].life_to_untap if game.board[source] & ON_CREDIT else 0
    game.life_paid += (effect.life + owed) * packed.counts_life
    give_up(packed, game, SACRIFICE, source, True)


@compiled
def bring(packed: Packed, game: GameState, effect: PackedEffect, mode: int) -> None:
    """Put a card that an effect has taken where the effect says."""
    place = game.n_board
    if effect.to_top:
        game.top = packed.modes[mode].kind
        return
    if effect.to_hand:
        add_to_hand(packed, game, packed.modes[mode].kind)
        return
    progress = game.progress
    enter(packed, game, mode, effect.tapped != 0)
    if game.n_board > place and holds(packed, game, effect.untap_if, place):
        game.board[place] &= ~(TAPPED | ON_CREDIT)
        game.progress = progress  # Entering tapped counted its mana as spare.
    if game.n_board > place and effect.action == PUT:
        add_counters(game, place, effect.subject)


@compiled
def find(packed: Packed, game: GameState, effect: PackedEffect, mode: int) -> None:
    shuffle(packed, game)
    change_library(packed, game, packed.modes[mode].kind, -1)
    bring(packed, game, effect, mode)


@compiled
def turn_up_card(packed: Packed, game: GameState, waiting: Pending) -> bool:
    """Go one card deeper in a dig or a mill. False if that card must be revealed first, or a choice is due."""
    effect = packed.effects[waiting.effect]
    if waiting.cracked >= effect.subject or (game.top == NO_CARD and not game.library_size):
        if game.n_revealed and effect.action == DIG:
            waiting.cracked = effect.subject
            return False
        game.n_pending -= 1
        return True
    if game.top == NO_CARD:
        game.peeking = 1
        return False
    kind, game.top = game.top, NO_CARD
    waiting.cracked += 1
    if not packed.kinds[kind].tags & effect.tag:
        put_away(packed, game, effect.zone, kind)
    elif game.n_revealed == MAX_REVEALED:
        game.overflowed = 1
    else:
        # In order, so that games with one key list their plays alike.
        i = game.n_revealed
        while i > 0 and game.revealed[i - 1] > kind:
            game.revealed[i] = game.revealed[i - 1]
            i -= 1
        game.revealed[i] = kind
        game.n_revealed += 1
    return True


@compiled
def add_revealed(packed: Packed, game: GameState, effect: PackedEffect, plays: Plays) -> None:
    for i in range(game.n_revealed):
        if i == 0 or game.revealed[i] != game.revealed[i - 1]:
            add_arrivals(packed, game, effect, PUT, game.revealed[i], plays)


@compiled
def take_revealed(packed: Packed, game: GameState, kind: int) -> None:
    game.n_revealed -= 1
    for i in range(game.n_revealed):
        if game.revealed[i] >= kind:
            game.revealed[i] = game.revealed[i + 1]


@compiled
def put_rest_away(packed: Packed, game: GameState, effect: PackedEffect) -> None:
    for i in range(game.n_revealed):
        put_away(packed, game, effect.zone, game.revealed[i])
    game.n_revealed = 0
