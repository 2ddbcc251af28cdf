"""Rules of thumb for combat."""

from collections.abc import Sequence

from manakit_duel import worth
from manakit_duel.cards.stats import Stats
from manakit_duel.game import Game
from manakit_duel.moves import AssignDamage, Attacks, Block, Move, OrderNext
from manakit_duel.rules.combat import able_to_block, lethal_damage
from manakit_duel.rules.continuous import current_stats


def _gets_through(attackers: Sequence[Stats], blockers: Sequence[Stats]) -> int:
    """The damage that is left when the biggest attackers are blocked."""
    free = list(blockers)
    damage = 0
    for attacker in sorted(attackers, key=lambda creature: -creature.power):
        needed = 2 if "menace" in attacker.keywords else 1
        able = [blocker for blocker in free if blocker.can_block(attacker)][:needed]
        if len(able) < needed:
            damage += attacker.power
            continue
        for blocker in able:
            free.remove(blocker)
        if "trample" in attacker.keywords:
            damage += max(attacker.power - sum(blocker.toughness for blocker in able), 0)
    return damage


def attack(game: Game, moves: Attacks) -> Move:
    """Attack with everything if that wins.

    Otherwise send each creature that no block would punish, but keep enough at home to survive the next turn.
    """
    me, opponent, stats = game.active, game.defender, current_stats(game)
    blockers = [stats[each] for each in able_to_block(opponent, stats)]
    if _gets_through([stats[each] for each in moves.able], blockers) >= opponent.life:
        return moves.of(moves.able)
    going = [
        creature
        for creature in moves.able
        if (own := stats[creature]).power > 0
        and all(worth.of_fight(blocker, own) <= 0 for blocker in blockers if blocker.can_block(own))
    ]
    threats = [stats[creature] for creature in opponent.creatures if stats[creature].can_attack]
    if sum(creature.power for creature in threats) >= me.life:
        home = [
            each
            for each in able_to_block(me, stats)
            if each not in going or "vigilance" in stats[each].keywords
        ]
        for creature in sorted(going, key=lambda creature: stats[creature].power):
            if _gets_through(threats, [stats[each] for each in home]) < me.life:
                break
            if creature not in home and "can't block" not in stats[creature].keywords:
                going.remove(creature)
                home.append(creature)
    return moves.of(going)


def block(game: Game, moves: Sequence[Block]) -> Move:
    life, stats = game.defender.life, current_stats(game)
    incoming = sum(stats[attacker].power for attacker, blockers in game.attackers.items() if not blockers)

    def gain(move: Block) -> float:
        if move.attacker is None:
            return 0
        attacker, blocker = stats[move.attacker], stats[move.blocker]
        # A further blocker is worth adding only if it makes the difference in killing the attacker.
        if earlier := game.attackers[move.attacker]:
            damage = sum(stats[each].power for each in earlier)
            finishes = damage < attacker.toughness <= damage + blocker.power
            return worth.of_stats(attacker) - worth.of_stats(blocker) if finishes else -1
        stopped = min(attacker.power, blocker.toughness) if "trample" in attacker.keywords else attacker.power
        if incoming >= life:
            return worth.WINNING * stopped + worth.of_fight(blocker, attacker)
        saved = worth.of_life(life - incoming + stopped) - worth.of_life(life - incoming)
        return worth.of_fight(blocker, attacker) + 0.6 * saved

    return max(moves, key=gain)


def order(game: Game, moves: Sequence[OrderNext]) -> Move:
    """The best blocker that the attacker can kill comes next."""
    stats = current_stats(game)

    def gain(move: OrderNext) -> float:
        blocker = stats[move.blocker]
        return worth.of_stats(blocker) if worth.hurts_enough(stats[move.attacker], blocker) else 0

    return max(moves, key=gain)


def assign(game: Game, moves: Sequence[AssignDamage]) -> Move:
    """Just enough to kill, or else as little as the rules allow."""
    lethal = lethal_damage(game, moves[0].attacker, moves[0].blocker)
    return next((move for move in moves if move.amount >= lethal), moves[0])
