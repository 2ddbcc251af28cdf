"""A turn: its steps in order, and those that begin and end it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from manakit_duel.cards.script import Moment
from manakit_duel.moves import Discard, Move, Seat
from manakit_duel.rules import zones
from manakit_duel.rules.combat import DeclareAttackers, EndCombat
from manakit_duel.rules.lands import change_lands, mana_of
from manakit_duel.rules.priority import MAIN_PHASES, Priority, first_priority, priority
from manakit_duel.rules.state_based import check_state
from manakit_duel.state.duel_state import DuelState, Phase, Task
from manakit_duel.state.player import HAND_SIZE
from manakit_duel.state.stack import Event

# Reading a member from its enum is slow, and these are read in every turn.
_UNTAP = Phase.UNTAP
_DRAW = Phase.DRAW
_END = Phase.END
_CLEANUP = Phase.CLEANUP

# Looking a move up is quicker than making it.
_discard = lru_cache(maxsize=1_000)(Discard)


def begin_turn(game: DuelState) -> None:
    """Hand the turn over, plan it, and untap."""
    if game.needs_priority:
        game.announce("")
    if game.turn:
        game.active, game.defender = game.defender, game.active
    player = game.player_with_priority = game.active
    game.turn += 1
    game.phase = _UNTAP
    player.land_played = False
    player.tapped.clear()
    player.sick.clear()
    if game.needs_priority:
        game.stacked = 0
        game.defender.mana = game.defender.mana.on_their_turn
        for each in game.players:
            each.drawn = 0
            each.events = ()  # The opening hands were not drawn in any turn.
    mana = mana_of(game, player) if player.mana.looks_around else player.mana
    has_every_step = game.needs_priority or not game.options.skip_forced
    if not has_every_step and player.library and game.turn > 1 and (untapped := mana.simply_untapped):
        # A shortcut for the usual turn, in which nothing can be decided before the main phase.
        player.mana = untapped
        player.draw_one()
        game.agenda += _FROM_MAIN_PHASE
    else:
        game.agenda += _agenda(has_every_step, game.needs_priority, game.turn == 1)
        change_lands(game, player, mana.untap)


@dataclass(slots=True)
class BeginStep(Task):
    """Set off what triggers at the beginning of a step."""

    phase: Phase
    moment: Moment

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = self.phase
        active = game.active
        if self.moment in game.moments:
            active.events += (Event(self.moment, Seat(active.seat)),)
        if active.events:
            check_state(game)
        return ()


class DrawStep(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _DRAW
        game.active.draw()
        check_state(game)
        return ()


class EndStep(Task):
    """It plans the cleanup step too, unless all that is left to do is to end the turn's effects."""

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _END
        active = game.active
        step = mana_of(game, active).end_step if active.mana.has_end_steps else None
        if game.needs_priority:
            game.agenda += (_CLEANUP_STEP, priority(_END), _BEGIN_END_STEP)
        elif step or not game.options.skip_forced or len(active.hand) > HAND_SIZE:
            game.agenda += (_CLEANUP_STEP, first_priority(_END, False))
        elif (
            active.damage
            or active.boosts
            or active.permissions
            or game.defender.damage
            or game.defender.boosts
        ):
            _end_effects(game)
        if step:
            change_lands(game, active, step)
        return ()


def _end_effects(game: DuelState) -> None:
    """514.2"""
    had_boosts = False
    for player in game.players:
        player.damage.clear()
        if player.boosts:
            had_boosts, player.boosts = True, ()
        if player.permissions:
            player.permissions = tuple([each for each in player.permissions if each.last_turn > game.turn])
    if had_boosts:
        check_state(game)


class Cleanup(Task):
    question = "Discard down to seven cards."

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _CLEANUP
        active = game.active
        if len(active.hand) > HAND_SIZE:
            return tuple(map(_discard, dict.fromkeys(active.hand)))
        active.mana = active.mana.drained
        _end_effects(game)
        if game.triggered:  # 514.3a
            game.agenda += (self, priority(_CLEANUP))
        return ()

    def apply(self, game: DuelState, move: Discard) -> None:
        zones.discard(game, game.active, move.card)
        game.agenda.append(self)


@cache
def _agenda(has_every_step: bool, needs_priority: bool, is_first_turn: bool) -> tuple[Task, ...]:
    """A turn's tasks after the untap step, last first. The starting player skips their first draw step."""
    priority_in = partial(first_priority, needs_priority=needs_priority)
    steps: list[Task] = [BeginStep(Phase.UPKEEP, "upkeep"), priority_in(Phase.UPKEEP)]
    if not is_first_turn:
        steps += [DrawStep(), priority_in(Phase.DRAW)]
    steps += [
        priority_in(Phase.PRECOMBAT_MAIN),
        BeginStep(Phase.BEGINNING_OF_COMBAT, "combat"),
        priority_in(Phase.BEGINNING_OF_COMBAT),
        DeclareAttackers(),
        priority_in(Phase.END_OF_COMBAT),
        EndCombat(),
        priority_in(Phase.POSTCOMBAT_MAIN),
        EndStep(),
    ]

    def is_needed(step: Task) -> bool:
        if isinstance(step, Priority):
            return has_every_step or step.phase in MAIN_PHASES
        return needs_priority or not isinstance(step, BeginStep | EndCombat)

    return tuple(filter(is_needed, reversed(steps)))


# Tasks never change, so every turn shares these.
_BEGIN_END_STEP = BeginStep(_END, "end_step")
_CLEANUP_STEP = Cleanup()
# With no priority outside the main phases and no draw step, a turn starts at its main phase.
_FROM_MAIN_PHASE = _agenda(has_every_step=False, needs_priority=False, is_first_turn=True)
