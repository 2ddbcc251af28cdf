"""Rules of thumb for combat."""

from collections.abc import Sequence

from manakit_duel import worth
from manakit_duel.cards.card import Creature
from manakit_duel.game import Game
from manakit_duel.moves import AssignDamage, Attacks, Block, Move, OrderNext
from manakit_duel.rules.combat import able_to_block, lethal_damage


def _hurts_enough(one: Creature, other: Creature) -> bool:
    return one.power >= (1 if "deathtouch" in one.keywords else other.toughness)


def _kills(one: Creature, other: Creature) -> bool:
    struck_first = "first strike" in other.keywords and "first strike" not in one.keywords
    return _hurts_enough(one, other) and not (struck_first and _hurts_enough(other, one))


def _exchange(blocker: Creature, attacker: Creature) -> float:
    """What the blocker's side gains in creatures if these two fight."""
    gain = worth.of_creature(attacker) if _kills(blocker, attacker) else 0
    return gain - worth.of_creature(blocker) if _kills(attacker, blocker) else gain


def _gets_through(attackers: Sequence[Creature], blockers: Sequence[Creature]) -> int:
    """The damage that is left when the biggest attackers are blocked."""
    free = list(blockers)
    damage = 0
    for attacker in sorted(attackers, key=lambda creature: -creature.power):
        needed = 2 if "menace" in attacker.keywords else 1
        able = [blocker for blocker in free if blocker.can_block(attacker)][:needed]
        if len(able) < needed:
            damage += attacker.power
            continue
        free = [blocker for blocker in free if blocker not in able]
        if "trample" in attacker.keywords:
            damage += max(attacker.power - sum(blocker.toughness for blocker in able), 0)
    return damage


def attack(game: Game, moves: Attacks) -> Move:
    """Attack with everything if that wins.

    Otherwise send each creature that no block would punish, but keep enough at home to survive the next turn.
    """
    me, opponent = game.active, game.defender
    blockers = able_to_block(opponent)
    if _gets_through(moves.able, blockers) >= opponent.life:
        return moves.of(moves.able)
    going = [
        creature
        for creature in moves.able
        if creature.power
        and all(_exchange(blocker, creature) <= 0 for blocker in blockers if blocker.can_block(creature))
    ]
    threats = [creature for creature in opponent.creatures if "defender" not in creature.keywords]
    if sum(creature.power for creature in threats) >= me.life:
        home = [each for each in able_to_block(me) if each not in going or "vigilance" in each.keywords]
        for creature in sorted(going, key=lambda creature: creature.power):
            if _gets_through(threats, home) < me.life:
                break
            if creature not in home and "can't block" not in creature.keywords:
                going.remove(creature)
                home.append(creature)
    return moves.of(going)


def block(game: Game, moves: Sequence[Block]) -> Move:
    life = game.defender.life
    incoming = sum(attacker.power for attacker, blockers in game.attackers.items() if not blockers)

    def gain(move: Block) -> float:
        attacker, blocker = move.attacker, move.blocker
        if attacker is None:
            return 0
        # A further blocker is worth adding only if it makes the difference in killing the attacker.
        if earlier := game.attackers[attacker]:
            damage = sum(each.power for each in earlier)
            finishes = damage < attacker.toughness <= damage + blocker.power
            return worth.of_creature(attacker) - worth.of_creature(blocker) if finishes else -1
        stopped = min(attacker.power, blocker.toughness) if "trample" in attacker.keywords else attacker.power
        if incoming >= life:
            return worth.WINNING * stopped + _exchange(blocker, attacker)
        saved = worth.of_life(life - incoming + stopped) - worth.of_life(life - incoming)
        return _exchange(blocker, attacker) + 0.6 * saved

    return max(moves, key=gain)


def order(game: Game, moves: Sequence[OrderNext]) -> Move:
    """The best blocker that the attacker can kill comes next."""

    def gain(move: OrderNext) -> float:
        return worth.of_creature(move.blocker) if _hurts_enough(move.attacker, move.blocker) else 0

    return max(moves, key=gain)


def assign(game: Game, moves: Sequence[AssignDamage]) -> Move:
    """Just enough to kill, or else as little as the rules allow."""
    lethal = lethal_damage(moves[0].attacker, moves[0].blocker, game.defender)
    return next((move for move in moves if move.amount >= lethal), moves[0])
