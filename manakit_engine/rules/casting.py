"""Playing a card: as a land, as a spell, or for an ability that works from the hand or the graveyard."""

from manakit_engine.jit.functions import compiled
from manakit_engine.rules.activation import forget_gains
from manakit_engine.rules.board import holds
from manakit_engine.rules.choices import add_play
from manakit_engine.rules.layout import (
    CAST,
    LAND,
    LAST_TURN,
    MODE,
    NO_CARD,
    NOBODY,
    NOTHING,
    ON_LAND_DROP,
    GameState,
    Packed,
    Plays,
)
from manakit_engine.rules.payment import can_pay, mana_in_reach
from manakit_engine.rules.permanents import enter
from manakit_engine.rules.triggers import trigger_all, trigger_on_cast
from manakit_engine.rules.zones import card_in, queue, take_from, take_from_hand, zone_size


@compiled
def add_lands(packed: Packed, game: GameState, plays: Plays) -> None:
    for i in range(game.n_hand):
        if i == 0 or game.hand[i] != game.hand[i - 1]:
            card = packed.kinds[game.hand[i]]
            for mode in range(card.first_mode, card.end_mode):
                if packed.modes[mode].is_land:
                    add_play(game, plays, LAND, mode)


@compiled
def add_casts(packed: Packed, game: GameState, zone: int, plays: Plays) -> None:
    """Append what can be cast from the HAND or the GRAVEYARD, or at THE_OPENING."""
    previous, reach = NO_CARD, -1
    for i in range(zone_size(game, zone)):
        kind = card_in(game, zone, i)
        if kind == previous:
            continue
        previous = kind
        for mode in range(packed.kinds[kind].first_mode, packed.kinds[kind].end_mode):
            rules = packed.modes[mode]
            if (
                rules.paying == NOTHING
                or rules.zone != zone
                or (rules.on_turn and rules.on_turn != game.turn)
            ):
                continue
            # Most spells that cannot be cast are plainly too dear.
            price = packed.prices[rules.price]
            reach = mana_in_reach(packed, game) if reach < 0 else reach
            if (
                price.least_mana > reach
                and price.otherwise == NOTHING
                and not packed.has_discounts | price.changes_sources
            ):
                continue
            if holds(packed, game, rules.playable_if, NOBODY) and can_pay(packed, game, rules.price):
                add_play(game, plays, CAST, mode)


@compiled
def _prime(packed: Packed, game: GameState) -> None:
    """Remember the abilities that work now, as their mana could be floated across the land drop."""
    if not packed.primes:
        return
    for i in range(game.n_board):
        mode = packed.modes[game.board[i] & MODE]
        for index in range(mode.first_ability, mode.end_ability):
            ability = packed.abilities[index]
            if ability.primed and holds(packed, game, ability.when, i):
                game.board[i] |= ability.primed


@compiled
def play_land(packed: Packed, game: GameState, mode: int) -> None:
    forget_gains(packed, game)
    take_from_hand(packed, game, packed.modes[mode].kind)
    if not game.land_played:  # A second land in a turn does not make up for a turn without one.
        game.progress += packed.modes[mode].progress
    _prime(packed, game)
    trigger_all(packed, game, ON_LAND_DROP)
    game.land_played += 1
    enter(packed, game, mode, False)


@compiled
def cast(packed: Packed, game: GameState, mode: int) -> None:
    """Queue a spell's steps. They resolve from the last: its costs, what casting triggers, and the spell."""
    rules = packed.modes[mode]
    forget_gains(packed, game)
    take_from(packed, game, rules.zone, rules.kind)
    game.progress += rules.progress * packed.turn_weights[min(game.turn, LAST_TURN)]
    if rules.burying != NOTHING:
        queue(game, rules.burying, NOBODY)
    if rules.entering != NOTHING:
        queue(game, rules.entering, NOBODY)
    trigger_on_cast(packed, game, packed.prices[rules.price].tags)
    for cost in range(rules.end_cost - 1, rules.first_cost - 1, -1):
        queue(game, cost, NOBODY)
    queue(game, rules.paying, NOBODY)
