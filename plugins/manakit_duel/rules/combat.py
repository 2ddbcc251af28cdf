"""Combat: attackers, blockers, the order of blockers, and damage."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from manakit_duel.cards.card import Creature
from manakit_duel.cards.stats import Stats
from manakit_duel.moves import PASS, AssignDamage, Attack, Block, Move, OrderNext, attacks_of
from manakit_duel.rules.continuous import CurrentStats, current_stats
from manakit_duel.rules.damage import deal_damage
from manakit_duel.rules.priority import first_priority, priority
from manakit_duel.rules.selection import SEATS
from manakit_duel.rules.state_based import CHECK_STATE, check_state
from manakit_duel.state.duel_state import DuelState, Phase, Task
from manakit_duel.state.player import Player
from manakit_duel.state.stack import Event

# Reading a member from its enum is slow, and these are read in every turn.
_ATTACKERS = Phase.DECLARE_ATTACKERS
_BLOCKERS = Phase.DECLARE_BLOCKERS
_FIRST_STRIKE = Phase.FIRST_STRIKE_DAMAGE
_DAMAGE = Phase.COMBAT_DAMAGE

# Looking a move up is quicker than making it.
_block = lru_cache(maxsize=10_000)(Block)


def able_to_attack(player: Player, stats: CurrentStats) -> list[Creature]:
    able = []
    for creature in player.creatures:
        own = stats[creature]
        is_sick = creature in player.sick and "haste" not in own.keywords
        if not (is_sick or creature in player.tapped) and (not own.keywords or own.can_attack):
            able.append(creature)
    return able


def able_to_block(player: Player, stats: CurrentStats) -> tuple[Creature, ...]:
    return tuple(
        [c for c in player.creatures if c not in player.tapped and "can't block" not in stats[c].keywords]
    )


def lethal_damage(game: DuelState, attacker: Creature, blocker: Creature) -> int:
    stats = current_stats(game)
    if "deathtouch" in stats[attacker].keywords:
        return 1
    return max(stats[blocker].toughness - game.defender.damage.get(blocker, 0), 0)


def strikes_first(stats: Stats) -> bool:
    return "first strike" in stats.keywords or "double strike" in stats.keywords


def _give_priority(game: DuelState, phase: Phase) -> None:
    if game.needs_priority or not game.options.skip_forced:
        game.agenda.append(first_priority(phase, game.needs_priority))


class DeclareAttackers(Task):
    question = "Choose attackers."

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _ATTACKERS
        if game.active.creatures and (able := able_to_attack(game.active, current_stats(game))):
            return attacks_of(*able)
        return () if game.options.skip_forced else (PASS,)

    def apply(self, game: DuelState, move: Move) -> None:
        if type(move) is not Attack:
            return
        stats = current_stats(game)
        game.attackers = dict.fromkeys(move.attackers, ())
        for creature in move.attackers:
            if "vigilance" not in stats[creature].keywords:
                game.active.tapped.add(creature)
        if game.needs_priority:
            game.active.events += tuple([Event("attack", creature) for creature in move.attackers])
            game.agenda += (_DECLARE_BLOCKERS, priority(_ATTACKERS), CHECK_STATE)
        else:
            _DECLARE_BLOCKERS.offer(game)


class DeclareBlockers(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        game.agenda.append(_AFTER_BLOCKS)
        if (
            game.attackers
            and game.defender.creatures
            and (blockers := able_to_block(game.defender, current_stats(game)))
        ):
            game.agenda.append(DeclareBlocker(blockers))
        return ()


@dataclass(slots=True)
class DeclareBlocker(Task):
    """Ask what the first of the `waiting` creatures blocks, and then go on to the others."""

    question = "Choose what this creature blocks."
    waiting: tuple[Creature, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _BLOCKERS
        game.player_with_priority = game.defender
        blocker, stats = self.waiting[0], current_stats(game)
        moves, menacing = [], []
        for attacker in game.attackers:
            evasion = stats[attacker].keywords
            if not evasion or stats[blocker].can_block(stats[attacker]):
                moves.append(_block(blocker, attacker))
            if "menace" in evasion:
                menacing.append(attacker)
        moves.append(_block(blocker, None))
        if menacing:
            moves = [move for move in moves if self._can_finish(game, menacing, move, stats)]
        return tuple(moves)

    def _can_finish(
        self, game: DuelState, menacing: list[Creature], move: Block, stats: CurrentStats
    ) -> bool:
        """Whether each creature with menace that would have one blocker could still get a second."""
        short = [each for each in menacing if len(game.attackers[each]) + (each is move.attacker) == 1]
        return _can_each_be_blocked(
            [stats[each] for each in short], [stats[each] for each in self.waiting[1:]]
        )

    def apply(self, game: DuelState, move: Block) -> None:
        if move.attacker:
            game.attackers[move.attacker] += (move.blocker,)
        if len(self.waiting) > 1:
            game.agenda.append(DeclareBlocker(self.waiting[1:]))


def _can_each_be_blocked(attackers: list[Stats], blockers: list[Stats]) -> bool:
    """Whether there is a different blocker for each attacker."""
    if not attackers or len(attackers) > len(blockers):
        return not attackers
    # Only keywords matter, so of blockers with the same ones the first stands for all.
    different = {
        blocker.keywords: place for place, blocker in enumerate(blockers) if blocker.can_block(attackers[0])
    }
    return any(
        _can_each_be_blocked(attackers[1:], blockers[:place] + blockers[place + 1 :])
        for place in different.values()
    )


class AfterBlocks(Task):
    """Plan the rest of combat."""

    def offer(self, game: DuelState) -> Sequence[Move]:
        attackers, stats = game.attackers, current_stats(game)
        # With no keywords, double blocks or responses nothing is left to decide, so damage can be dealt at once.
        is_simple = game.options.skip_forced and not game.needs_priority
        for attacker, blockers in attackers.items():
            if stats[attacker].keywords or (blockers and (len(blockers) > 1 or stats[blockers[0]].keywords)):
                is_simple = False
        if is_simple:
            game.phase = _DAMAGE
            return _REGULAR_DAMAGE.offer(game)
        game.agenda.append(_PLAN_DAMAGE)
        _give_priority(game, _BLOCKERS)
        if game.needs_priority:
            game.defender.events += tuple([Event("block", blocker) for blocker in chain(*attackers.values())])
            game.agenda.append(CHECK_STATE)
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


class PlanDamage(Task):
    """There are two damage steps if anything in combat has first strike or double strike as they begin (510.4)."""

    def offer(self, game: DuelState) -> Sequence[Move]:
        stats = current_stats(game)
        blockers = [each for each in chain(*game.attackers.values()) if each in game.defender.creatures]
        first = tuple([each for each in (*game.attackers, *blockers) if strikes_first(stats[each])])
        game.agenda.append(DamageStep(Strikers(False, first)))
        if first:
            game.agenda.append(DamageStep(Strikers(True, first)))
        return ()


@dataclass(frozen=True, slots=True)
class Strikers:
    """Who deals damage in one step. `first` are those that do in the first-strike step."""

    is_first_step: bool
    first: tuple[Creature, ...] = ()

    def include(self, creature: Creature, stats: Stats) -> bool:
        if self.is_first_step:
            return creature in self.first
        return creature not in self.first or "double strike" in stats.keywords


@dataclass(slots=True)
class DamageStep(Task):
    """Plan a combat damage step: each attacker that has a choice divides its damage, and then all is dealt."""

    strikers: Strikers

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _FIRST_STRIKE if self.strikers.is_first_step else _DAMAGE
        _give_priority(game, game.phase)
        game.agenda.append(DealDamage(self.strikers))
        stats = current_stats(game)
        for attacker, blockers in reversed(game.attackers.items()):
            own = stats[attacker]
            has_choice = len(blockers) > 1 or (blockers and "trample" in own.keywords)
            if has_choice and self.strikers.include(attacker, own):
                alive = tuple([each for each in blockers if each in game.defender.creatures])
                game.agenda.append(DivideDamage(attacker, alive, max(own.power, 0)))
        return ()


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
        if is_last and not (self.all_lethal and "trample" in current_stats(game)[attacker].keywords):
            least = self.left
        elif is_last or game.options.assignment_order:
            least = min(lethal_damage(game, attacker, blocker), self.left)
        else:
            least = 0
        return tuple([AssignDamage(attacker, blocker, amount) for amount in range(least, self.left + 1)])

    def apply(self, game: DuelState, move: AssignDamage) -> None:
        game.assigned[move.attacker, move.blocker] = move.amount
        lethal = self.all_lethal and move.amount >= lethal_damage(game, move.attacker, move.blocker)
        game.agenda.append(DivideDamage(self.attacker, self.blockers[1:], self.left - move.amount, lethal))


@dataclass(slots=True)
class DealDamage(Task):
    """All of a step's damage is dealt at once: nothing dies until the end (510.2)."""

    strikers: Strikers

    def offer(self, game: DuelState) -> Sequence[Move]:
        active, defender, stats = game.active, game.defender, current_stats(game)
        if game.announcer:
            fighting = chain(game.attackers, *game.attackers.values())
            if any(self.strikers.include(each, stats[each]) for each in fighting):
                game.announce("Damage is dealt")
        all_strike = not self.strikers.first
        for attacker, blockers in game.attackers.items():
            own = stats[attacker]
            left = own.power if all_strike or self.strikers.include(attacker, own) else 0
            for blocker in blockers:
                if blocker in defender.creatures:
                    amount = game.assigned.get((attacker, blocker), left)
                    deal_damage(game, active.seat, own, blocker, amount, stats)
                    left -= amount
                    theirs = stats[blocker]
                    if all_strike or self.strikers.include(blocker, theirs):
                        deal_damage(game, defender.seat, theirs, attacker, theirs.power, stats)
            if left > 0 and (not blockers or "trample" in own.keywords):
                deal_damage(game, active.seat, own, SEATS[defender.seat], left, stats)
                if game.needs_priority:
                    active.events += (Event("combat_damage", attacker, that=SEATS[defender.seat]),)
        game.assigned.clear()
        if not (self.strikers.is_first_step or game.needs_priority):
            game.attackers.clear()
        check_state(game)
        return ()


class EndCombat(Task):
    """Creatures stay in combat until its last step is over (511.3), which only an instant could tell."""

    def offer(self, game: DuelState) -> Sequence[Move]:
        if game.attackers:
            game.attackers.clear()
            check_state(game)
        return ()


# Tasks never change, so every combat shares these.
_DECLARE_BLOCKERS = DeclareBlockers()
_AFTER_BLOCKS = AfterBlocks()
_PLAN_DAMAGE = PlanDamage()
_REGULAR_DAMAGE = DealDamage(Strikers(False))
