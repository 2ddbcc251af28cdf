"""Listing the cards that an effect could act on, each different one once."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.board import tags_of
from manakit_engine.rules.layout import (
    BATTLEFIELD,
    DISCARD,
    EXILE,
    GONE,
    LEAVING,
    MAX_PLAYS,
    MODE,
    NO_CARD,
    OR_NEVER_ENTER,
    PUT,
    RETURN,
    SACRIFICE,
    TAP,
    TAPPED,
    GameState,
    Packed,
    PackedEffect,
    Plays,
)
from manakit_engine.rules.zones import card_in, zone_size


@compiled
def add_play(game: GameState, plays: Plays, action: int, subject: int) -> None:
    if plays.count == MAX_PLAYS:
        game.overflowed = 1
        return
    plays.items[plays.count].action, plays.items[plays.count].subject = action, subject
    plays.count += 1


@compiled
def has_earlier_twin(game: GameState, place: int, first: int, but: int) -> bool:
    """Whether a permanent from `first` on, other than that at `but`, is just like the one at `place`."""
    for i in range(first, place):  # noqa: SIM110
        if i != but and game.board[i] == game.board[place]:
            return True
    return False


@compiled
def gives_up(action: int) -> bool:
    return action == SACRIFICE or action == RETURN or action == TAP or action == DISCARD or action == EXILE


@compiled
def _can_act_on(packed: Packed, game: GameState, effect: PackedEffect, source: int, place: int) -> bool:
    barred = GONE | LEAVING | (TAPPED if effect.untapped or effect.action == TAP else 0)
    if game.board[place] & barred or (place == source and (effect.other or effect.or_else == OR_NEVER_ENTER)):
        return False
    return tags_of(packed, game, game.board[place] & MODE) & effect.tag != 0


@compiled
def count_candidates(packed: Packed, game: GameState, effect: PackedEffect, source: int) -> int:
    """How many cards the effect could act on."""
    total = 0
    if effect.zone == BATTLEFIELD:
        for i in range(game.n_board):
            total += _can_act_on(packed, game, effect, source, i)
    else:
        for i in range(zone_size(game, effect.zone)):
            total += packed.kinds[card_in(game, effect.zone, i)].tags & effect.tag != 0
    return total


@compiled
def add_permanents(
    packed: Packed, game: GameState, effect: PackedEffect, source: int, first: int, plays: Plays
) -> None:
    """Append the permanents from the place `first` on. Its own is never taken for another's twin."""
    for i in range(first, game.n_board):
        if _can_act_on(packed, game, effect, source, i) and (
            i == source or not has_earlier_twin(game, i, first, source)
        ):
            add_play(game, plays, effect.action, i)


@compiled
def add_arrivals(
    packed: Packed, game: GameState, effect: PackedEffect, action: int, kind: int, plays: Plays
) -> None:
    """Append each mode in which a card could come to the hand or the battlefield."""
    card = packed.kinds[kind]
    for mode in range(card.first_mode, card.end_mode):
        if packed.modes[mode].is_front and (mode == card.first_mode or not effect.to_hand | effect.to_top):
            add_play(game, plays, action, mode)


@compiled
def add_cards(packed: Packed, game: GameState, effect: PackedEffect, plays: Plays) -> None:
    """Append the cards in the hand or the graveyard: by mode to be put somewhere, and otherwise by kind."""
    previous = NO_CARD
    for i in range(zone_size(game, effect.zone)):
        kind = card_in(game, effect.zone, i)
        if kind != previous and packed.kinds[kind].tags & effect.tag:
            if effect.action == PUT:
                add_arrivals(packed, game, effect, PUT, kind, plays)
            else:
                add_play(game, plays, effect.action, kind)
        previous = kind
