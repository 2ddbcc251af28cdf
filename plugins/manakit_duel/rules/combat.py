"""Combat: attackers, blockers, the order of blockers, and damage."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from manakit_duel.cards.card import Creature
from manakit_duel.moves import PASS, AssignDamage, Attack, Block, Move, OrderNext, attacks_of
from manakit_duel.rules.priority import PriorityWindow
from manakit_duel.state.duel_state import DuelState, Phase, Task
from manakit_duel.state.player import Player

# Reading a member from its enum is slow, and these are read in every turn.
_ATTACKERS = Phase.DECLARE_ATTACKERS
_BLOCKERS = Phase.DECLARE_BLOCKERS
_FIRST_STRIKE = Phase.FIRST_STRIKE_DAMAGE
_DAMAGE = Phase.COMBAT_DAMAGE

# Looking a move up is quicker than making it.
_block = lru_cache(maxsize=10_000)(Block)


def able_to_block(player: Player) -> tuple[Creature, ...]:
    if not player.creatures:
        return ()
    return tuple([c for c in player.creatures if c not in player.tapped and "can't block" not in c.keywords])


def lethal_damage(attacker: Creature, blocker: Creature, defender: Player) -> int:
    return 1 if "deathtouch" in attacker.keywords else blocker.toughness - defender.damage.get(blocker, 0)


def _give_priority(game: DuelState, phase: Phase) -> None:
    if not game.options.skip_forced:
        game.agenda.append(PriorityWindow(phase))


class DeclareAttackers(Task):
    question = "Choose attackers."

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _ATTACKERS
        player = game.active
        able = []
        for creature in player.creatures:
            if not (creature in player.sick or creature in player.tapped or "defender" in creature.keywords):
                able.append(creature)
        if able:
            return attacks_of(*able)
        return () if game.options.skip_forced else (PASS,)

    def apply(self, game: DuelState, move: Move) -> None:
        if type(move) is Attack:
            game.attackers = dict.fromkeys(move.attackers, ())
            for creature in move.attackers:
                if "vigilance" not in creature.keywords:
                    game.active.tapped.add(creature)
            game.agenda.append(_AFTER_BLOCKS)
            if blockers := able_to_block(game.defender):
                game.agenda.append(DeclareBlocker(blockers))


@dataclass(slots=True)
class DeclareBlocker(Task):
    """Ask what the first of the `waiting` creatures blocks, and then go on to the others."""

    question = "Choose what this creature blocks."
    waiting: tuple[Creature, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _BLOCKERS
        game.player_with_priority = game.defender
        blocker = self.waiting[0]
        moves = [_block(blocker, attacker) for attacker in game.attackers if blocker.can_block(attacker)]
        moves.append(_block(blocker, None))
        if menacing := [attacker for attacker in game.attackers if "menace" in attacker.keywords]:
            moves = [move for move in moves if self._can_finish(game, menacing, move)]
        return tuple(moves)

    def _can_finish(self, game: DuelState, menacing: list[Creature], move: Block) -> bool:
        """Whether each creature with menace that would have one blocker could still get a second."""
        short = [each for each in menacing if len(game.attackers[each]) + (each is move.attacker) == 1]
        flying = [each for each in short if "flying" in each.keywords]
        rest = self.waiting[1:]
        reaching = sum(blocker.can_block(flying[0]) for blocker in rest) if flying else 0
        return len(short) <= len(rest) and len(flying) <= reaching

    def apply(self, game: DuelState, move: Block) -> None:
        if move.attacker:
            game.attackers[move.attacker] += (move.blocker,)
        if len(self.waiting) > 1:
            game.agenda.append(DeclareBlocker(self.waiting[1:]))


class AfterBlocks(Task):
    """Plan the rest of combat."""

    def offer(self, game: DuelState) -> Sequence[Move]:
        attackers = game.attackers
        # With no keywords and no double blocks nothing is left to decide, so damage can be dealt at once.
        is_simple = game.options.skip_forced
        for attacker, blockers in attackers.items():
            if attacker.keywords or (blockers and (len(blockers) > 1 or blockers[0].keywords)):
                is_simple = False
        if is_simple:
            game.phase = _DAMAGE
            return _REGULAR_DAMAGE.offer(game)
        game.agenda.append(_REGULAR_STEP)
        if any("first strike" in each.keywords for each in chain(attackers, *attackers.values())):
            game.agenda.append(_FIRST_STRIKE_STEP)
        _give_priority(game, _BLOCKERS)
        if game.options.assignment_order:
            game.agenda += [OrderBlockers(each) for each in reversed(attackers) if len(attackers[each]) > 1]
        return ()


@dataclass(slots=True)
class OrderBlockers(Task):
    """The damage assignment order (509.2), one blocker at a time. The first `placed` are settled."""

    question = "Choose the next blocker in this attacker's damage assignment order."
    attacker: Creature
    placed: int = 0

    def offer(self, game: DuelState) -> Sequence[Move]:
        rest = game.attackers[self.attacker][self.placed :]
        return tuple([OrderNext(self.attacker, blocker) for blocker in rest]) if len(rest) > 1 else ()

    def apply(self, game: DuelState, move: OrderNext) -> None:
        blockers = list(game.attackers[self.attacker])
        blockers.remove(move.blocker)
        blockers.insert(self.placed, move.blocker)
        game.attackers[self.attacker] = tuple(blockers)
        game.agenda.append(OrderBlockers(self.attacker, self.placed + 1))


@dataclass(slots=True)
class DamageStep(Task):
    """Plan a combat damage step: each attacker that has a choice divides its damage, and then all is dealt."""

    first_strike: bool

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _FIRST_STRIKE if self.first_strike else _DAMAGE
        _give_priority(game, game.phase)
        game.agenda.append(DealDamage(self.first_strike))
        for attacker, blockers in reversed(game.attackers.items()):
            has_choice = len(blockers) > 1 or (blockers and "trample" in attacker.keywords)
            if has_choice and _strikes(attacker, game.active, self.first_strike):
                alive = tuple([each for each in blockers if each in game.defender.creatures])
                game.agenda.append(DivideDamage(attacker, alive, attacker.power))
        return ()


def _strikes(creature: Creature, player: Player, first_strike: bool) -> bool:
    """Whether it is still in play, and deals its damage in this step."""
    return ("first strike" in creature.keywords) == first_strike and creature in player.creatures


@dataclass(slots=True)
class DivideDamage(Task):
    """Assign some of the damage that is `left` to the first of `blockers` (510.1c)."""

    question = "Assign combat damage."
    attacker: Creature
    blockers: tuple[Creature, ...]
    left: int
    # Whether every earlier blocker was assigned lethal damage, without which none tramples over (702.19b).
    all_lethal: bool = True

    def offer(self, game: DuelState) -> Sequence[Move]:
        if not self.blockers:
            return ()
        attacker = self.attacker
        blocker = self.blockers[0]
        is_last = len(self.blockers) == 1
        if is_last and not (self.all_lethal and "trample" in attacker.keywords):
            least = self.left
        elif is_last or game.options.assignment_order:
            least = min(lethal_damage(attacker, blocker, game.defender), self.left)
        else:
            least = 0
        return tuple([AssignDamage(attacker, blocker, amount) for amount in range(least, self.left + 1)])

    def apply(self, game: DuelState, move: AssignDamage) -> None:
        game.assigned[move.attacker, move.blocker] = move.amount
        lethal = self.all_lethal and move.amount >= lethal_damage(move.attacker, move.blocker, game.defender)
        game.agenda.append(DivideDamage(self.attacker, self.blockers[1:], self.left - move.amount, lethal))


@dataclass(slots=True)
class DealDamage(Task):
    """All of a step's damage is dealt at once: nothing dies until the end (510.2)."""

    first_strike: bool

    def offer(self, game: DuelState) -> Sequence[Move]:
        active, defender = game.active, game.defender
        for attacker, blockers in game.attackers.items():
            if attacker not in active.creatures:
                continue
            strikes = ("first strike" in attacker.keywords) == self.first_strike
            left = attacker.power
            for blocker in blockers:
                if strikes and blocker in defender.creatures:
                    amount = game.assigned.get((attacker, blocker), left)
                    _hit(game, attacker, blocker, amount)
                    left -= amount
                if _strikes(blocker, defender, self.first_strike):
                    _hit(game, blocker, attacker, blocker.power)
            if strikes and (not blockers or "trample" in attacker.keywords):
                defender.life -= left
                if "lifelink" in attacker.keywords:
                    active.life += left
        game.assigned.clear()
        if not self.first_strike:
            game.attackers.clear()
        game.check_state()
        return ()


def _hit(game: DuelState, source: Creature, victim: Creature, amount: int) -> None:
    if "lifelink" in source.keywords:
        game.players[source.seat].life += amount
    if amount:
        deadly = "deathtouch" in source.keywords
        game.players[victim.seat].hurt(victim, max(amount, victim.toughness) if deadly else amount)


# Tasks never change, so every combat shares these.
_AFTER_BLOCKS = AfterBlocks()
_FIRST_STRIKE_STEP = DamageStep(first_strike=True)
_REGULAR_STEP = DamageStep(first_strike=False)
_REGULAR_DAMAGE = DealDamage(first_strike=False)
