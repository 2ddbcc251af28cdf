"""State-based actions (704)."""

from collections.abc import Sequence

from manakit_duel.cards.card import DuelPermanent
from manakit_duel.moves import Move
from manakit_duel.rules.continuous import AS_PRINTED, CurrentStats, current_stats
from manakit_duel.rules.triggers import notice_events
from manakit_duel.state.duel_state import DuelState, Outcome, Task
from manakit_duel.state.player import Player


def check_state(game: DuelState) -> None:
    """Take them all at once, and again until there are none (704.3). No player acts in between."""
    while True:
        if game.needs_priority:
            notice_events(game)
        stats = current_stats(game)
        dying = []
        for player in game.players:
            if player.damage or player.noncreatures or stats is not AS_PRINTED:
                dying += _dying(game, player, stats)
        for permanent in dying:
            game.players[permanent.seat].bury(permanent)
        check_losses(game)
        if not dying or game.outcome:
            break
    if game.attackers:
        game.attackers = {each: by for each, by in game.attackers.items() if each in game.active.creatures}


class CheckState(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        check_state(game)
        return ()


CHECK_STATE = CheckState()


def _dying(game: DuelState, player: Player, stats: CurrentStats) -> list[DuelPermanent]:
    dying: list[DuelPermanent] = []
    for creature, damage in player.damage.items():  # 704.5g
        if damage >= stats[creature].toughness and "indestructible" not in stats[creature].keywords:
            dying.append(creature)
    for creature in () if stats is AS_PRINTED else player.creatures:  # 704.5f
        if stats[creature].toughness <= 0 and creature not in dying:
            dying.append(creature)
    for permanent in player.noncreatures:  # 704.5m and 704.5n
        host = player.attached.get(permanent)
        if host is None or host not in game.players[host.seat].creatures:
            player.attached.pop(permanent, None)
            if "aura" in permanent.card.tags:
                dying.append(permanent)
    return dying


def check_losses(game: DuelState) -> None:
    """Only whether the game is over. Nothing can undo that, so it is also asked in the middle of paying."""
    one, other = game.players
    if one.life > 0 and other.life > 0 and not (one.drew_from_nothing or other.drew_from_nothing):
        return
    losers = [player for player in game.players if player.life <= 0 or player.drew_from_nothing]
    winner = 1 - losers[0].seat if len(losers) == 1 else None
    game.outcome = Outcome(winner, " and ".join(map(_how_they_lost, losers)))


def _how_they_lost(player: Player) -> str:
    return f"{player} has no life left" if player.life <= 0 else f"{player} drew from an empty library"
