"""Priority (117): who may act, putting triggered abilities on the stack, and passing in succession."""

from collections.abc import Sequence
from functools import cache

from manakit_duel.moves import PASS, Move, PutOnStack
from manakit_duel.rules.actions import legal_actions, take_action
from manakit_duel.rules.casting import CastForMadness
from manakit_duel.rules.resolving import resolve_top
from manakit_duel.rules.state_based import CHECK_STATE, check_state
from manakit_duel.rules.targeting import has_targets, tasks_to_stack
from manakit_duel.state.duel_state import DuelState, Phase, Task
from manakit_duel.state.player import Player
from manakit_duel.state.stack import StackItem

MAIN_PHASES = (Phase.PRECOMBAT_MAIN, Phase.POSTCOMBAT_MAIN)
# With the stack empty, the rules of thumb act only in these steps of their own turn, and of the opponent's.
_STOPS = (
    frozenset({*MAIN_PHASES, Phase.DECLARE_BLOCKERS}),
    frozenset({Phase.DECLARE_ATTACKERS, Phase.DECLARE_BLOCKERS, Phase.END}),
)
# The question outside a player's own main phases.
RESPOND = "Respond, or pass priority."
_ONLY_PASS = (PASS,)


class Priority(Task):
    """One player has priority in a step. They are asked only if they can do something but pass.

    Unless forced moves are skipped, the active player is also asked to pass in each step, with the stack empty.
    """

    def __init__(self, phase: Phase, is_active: bool, follows_a_pass: bool) -> None:
        self.phase = phase
        self.is_active = is_active
        self.follows_a_pass = follows_a_pass
        self._is_own_main_phase = is_active and phase in MAIN_PHASES
        self._is_a_stop = phase in _STOPS[not is_active]
        self._is_always_asked = is_active and phase not in (Phase.DECLARE_ATTACKERS, Phase.CLEANUP)

    @property
    def question(self) -> str:  # type: ignore[override]
        return "Play a land, cast a spell or pass." if self._is_own_main_phase else RESPOND

    def __repr__(self) -> str:
        return f"Priority({self.phase}, {self.is_active}, {self.follows_a_pass})"

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = self.phase
        if game.triggered:  # 117.5
            game.agenda += (self, _STACK_TRIGGERS)
            return ()
        player = game.player_with_priority = game.active if self.is_active else game.defender
        if not (game.is_brisk and self.is_idle(game, player)):
            if moves := legal_actions(game, player, self._is_own_main_phase and not game.stack):
                return moves + _ONLY_PASS
            if self._is_always_asked and not (game.options.skip_forced or game.stack):
                return _ONLY_PASS
        self._pass(game)
        return ()

    def offer_again(self, game: DuelState) -> Sequence[Move]:
        is_main_phase = self._is_own_main_phase and not game.stack
        return legal_actions(game, game.player_with_priority, is_main_phase) + _ONLY_PASS

    def apply(self, game: DuelState, move: Move) -> None:
        if move is PASS:
            self._pass(game)
        else:
            # Whoever acts gets priority again (117.3c).
            game.agenda += (priority(self.phase, self.is_active), CHECK_STATE)
            take_action(game, game.active if self.is_active else game.defender, move)

    def is_idle(self, game: DuelState, player: Player) -> bool:
        """Whether the rules of thumb would pass here, whatever the player holds."""
        if game.stack:
            return game.stack[-1].seat == player.seat or not game.stack[-1].is_spell
        return not self._is_a_stop

    def _pass(self, game: DuelState) -> None:
        if not self.follows_a_pass:  # 117.3d
            game.agenda.append(priority(self.phase, not self.is_active, True))
        elif game.stack:  # 117.4, and then 117.3b
            game.agenda.append(priority(self.phase))
            if (top := game.stack[-1]).is_madness:
                game.agenda += (CHECK_STATE, CastForMadness(top.seat, top.card))
            resolve_top(game)
        else:  # 500.2 and 500.5
            for player in game.players:
                player.mana = player.mana.drained
                if not game.attackers:
                    player.departed = ()


@cache
def priority(phase: Phase, is_active: bool = True, follows_a_pass: bool = False) -> Priority:
    """Tasks never change, so every turn shares these."""
    return Priority(phase, is_active, follows_a_pass)


class SolePriority(Priority):
    """A shortcut for a game in which nobody could ever respond: only the active player acts, in their main phases.

    The tests hold it to the same games as `Priority` plays.
    """

    def __init__(self, phase: Phase) -> None:
        super().__init__(phase, True, False)

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = self.phase
        if game.stack:
            game.agenda.append(self)
            resolve_top(game)
            return ()
        if self._is_own_main_phase:
            player = game.active
            if moves := legal_actions(game, player, True):
                return moves + _ONLY_PASS
            if game.options.skip_forced:
                player.mana = player.mana.drained
        return () if game.options.skip_forced else _ONLY_PASS

    def offer_again(self, game: DuelState) -> Sequence[Move]:
        return super().offer_again(game) if self._is_own_main_phase else _ONLY_PASS

    def apply(self, game: DuelState, move: Move) -> None:
        player = game.active
        if move is not PASS:
            game.agenda.append(self)
            take_action(game, player, move)
        elif self._is_own_main_phase:
            player.mana = player.mana.drained


@cache
def first_priority(phase: Phase, needs_priority: bool) -> Priority:
    """The task that begins the priority of a step."""
    return priority(phase) if needs_priority else SolePriority(phase)


class StackTriggers(Task):
    """The active player puts theirs on the stack in any order, and then the other does (603.3b)."""

    question = "Choose the triggered ability to put on the stack next. The last one resolves first."

    def offer(self, game: DuelState) -> Sequence[Move]:
        if not game.triggered:
            # Only now do those that were triggered by putting these on the stack, such as ward, join the wait.
            check_state(game)
            return ()
        seats = {item.seat for item in game.triggered}
        player = game.player_with_priority = game.active if game.active.seat in seats else game.defender
        own = [_move(item) for item in game.triggered if item.seat == player.seat]
        # Of those that read alike, the first to have triggered stands for all.
        moves = (
            tuple({str(move): move for move in reversed(own)}.values())[::-1] if len(own) > 1 else tuple(own)
        )
        if len(moves) > 1:
            return moves
        self._put(game, player, moves[0])
        return ()

    def apply(self, game: DuelState, move: PutOnStack) -> None:
        self._put(game, game.player_with_priority, move)

    def _put(self, game: DuelState, player: Player, move: PutOnStack) -> None:
        waiting = list(game.triggered)
        item = next(each for each in waiting if each.seat == player.seat and _move(each) == move)
        waiting.remove(item)
        game.triggered = tuple(waiting)
        game.agenda.append(self)
        if has_targets(game, item):
            game.announce("Trigger for {}: {}", player, item)
            game.item = item
            game.agenda += tasks_to_stack(item.effects)
        else:  # 603.3d
            game.announce("Trigger for {}, with no legal target: {}", player, item)


def _move(item: StackItem) -> PutOnStack:
    return PutOnStack(item.card, item.source, item.effects)


_STACK_TRIGGERS = StackTriggers()
