"""Dealing damage (120), in combat or by an effect."""

from manakit_duel.cards.card import Creature
from manakit_duel.cards.stats import Stats
from manakit_duel.moves import Seat
from manakit_duel.rules.continuous import CurrentStats
from manakit_duel.state.duel_state import DuelState


def deal_damage(
    game: DuelState, seat: int, source: Stats, victim: Creature | Seat, amount: int, stats: CurrentStats
) -> None:
    """`seat` is that of the source's controller."""
    if amount <= 0:
        return
    if "lifelink" in source.keywords:
        game.players[seat].gain_life(amount)
    player = game.players[victim.seat]
    if isinstance(victim, Seat):
        player.life -= amount
    else:
        # Any damage from deathtouch is lethal, so it is marked as that much.
        is_deadly = "deathtouch" in source.keywords
        player.hurt(victim, max(amount, stats[victim].toughness) if is_deadly else amount)
