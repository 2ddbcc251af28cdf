"""Rough values, on one scale, for the built-in agents and effects."""

from math import exp, sqrt

from manakit_duel.cards.card import Creature
from manakit_duel.state.duel_state import DuelState
from manakit_duel.state.player import Player

# Far more than any table is worth, so that winning or losing outweighs everything else.
WINNING = 1000.0
# A spell in hand. For scale, a 2/2 on the battlefield is worth 4.
CARD = 2.5
# Beyond this many, another land adds little.
ENOUGH_LANDS = 6
# A lead of this much is taken to win about three games in four.
_CLEAR_LEAD = 10


def of_creature(creature: Creature) -> float:
    drawbacks = ("can't block" in creature.keywords) + ("defender" in creature.keywords)
    return 0.5 + creature.power + 0.75 * creature.toughness + 0.5 * len(creature.keywords) - drawbacks


def of_life(life: int) -> float:
    """Each point matters more as fewer are left."""
    return 5 * sqrt(life) if life > 0 else -WINNING


def of_side(player: Player) -> float:
    lands = len(player.lands)
    worth = of_life(player.life) + 1.5 * min(lands, ENOUGH_LANDS) + 0.3 * lands
    spare_land = 0.8 if lands < ENOUGH_LANDS else 0.1
    for card in player.hand:
        worth += CARD if card.spell else spare_land
    return worth + sum(map(of_creature, player.creatures))


def chance_to_win(game: DuelState, seat: int) -> float:
    """Exact once the game is over, with a draw as a half. Before that, a guess from the table."""
    if game.outcome:
        return 0.5 if game.outcome.winner is None else float(game.outcome.winner == seat)
    lead = of_side(game.players[seat]) - of_side(game.players[1 - seat])
    # The cap keeps the exponential from overflowing.
    return 1 / (1 + exp(min(-lead / _CLEAR_LEAD, 30)))
