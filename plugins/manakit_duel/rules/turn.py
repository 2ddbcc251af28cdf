"""A turn: its steps in order, and those that begin and end it."""

from collections.abc import Sequence
from functools import lru_cache

from manakit_duel.moves import Discard, Move
from manakit_duel.rules.combat import DeclareAttackers
from manakit_duel.rules.lands import change_lands
from manakit_duel.rules.main_phase import MainPhase
from manakit_duel.rules.priority import PriorityWindow
from manakit_duel.state.duel_state import DuelState, Phase, Task
from manakit_duel.state.player import HAND_SIZE

# Reading a member from its enum is slow, and these are read in every turn.
_UNTAP = Phase.UNTAP
_DRAW = Phase.DRAW
_END = Phase.END
_CLEANUP = Phase.CLEANUP

# Looking a move up is quicker than making it.
_discard = lru_cache(maxsize=1_000)(Discard)


def begin_turn(game: DuelState) -> None:
    """Hand the turn over, plan it, and untap."""
    if game.turn:
        game.active, game.defender = game.defender, game.active
    player = game.player_with_priority = game.active
    game.turn += 1
    game.phase = _UNTAP
    player.land_played = False
    player.tapped.clear()
    player.sick.clear()
    mana = game.mana_of(player) if player.mana.looks_around else player.mana
    if game.options.skip_forced and player.library and game.turn > 1 and (untapped := mana.simply_untapped):
        # A shortcut for the usual turn, in which nothing can be decided before the main phase.
        player.mana = untapped
        player.draw_one()
        game.agenda += _FROM_MAIN_PHASE
    else:
        game.agenda += _AGENDAS[game.options.skip_forced, game.turn == 1]
        change_lands(game, player, mana.untap)


class DrawStep(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _DRAW
        game.active.draw()
        game.check_state()
        return ()


class EndStep(Task):
    """It plans the cleanup step too, unless all that is left to do is to remove damage."""

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _END
        active = game.active
        step = game.mana_of(active).end_step if active.mana.has_end_steps else None
        if step or not game.options.skip_forced or len(active.hand) > HAND_SIZE:
            game.agenda += (_CLEANUP_STEP, _END_WINDOW)
            if step:
                change_lands(game, active, step)
        elif active.damage or game.defender.damage:
            _remove_damage(game)
        return ()


def _remove_damage(game: DuelState) -> None:
    one, other = game.players
    one.damage.clear()
    other.damage.clear()


class Cleanup(Task):
    question = "Discard down to seven cards."

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = _CLEANUP
        active = game.active
        if len(active.hand) > HAND_SIZE:
            return tuple(map(_discard, dict.fromkeys(active.hand)))
        active.mana = active.mana.drained
        _remove_damage(game)
        return ()

    def apply(self, game: DuelState, move: Discard) -> None:
        game.active.take_from_hand(move.card)
        game.active.graveyard.append(move.card)
        game.agenda.append(self)


def _agenda(skip_forced: bool, is_first_turn: bool) -> list[Task]:
    """A turn's tasks after the untap step, last first. The starting player skips their first draw step."""
    steps: list[Task] = [PriorityWindow(Phase.UPKEEP)]
    if not is_first_turn:
        steps += [DrawStep(), PriorityWindow(Phase.DRAW)]
    steps += [
        MainPhase(Phase.PRECOMBAT_MAIN),
        PriorityWindow(Phase.BEGINNING_OF_COMBAT),
        DeclareAttackers(),
        PriorityWindow(Phase.END_OF_COMBAT),
        MainPhase(Phase.POSTCOMBAT_MAIN),
        EndStep(),
    ]
    return [step for step in reversed(steps) if not (skip_forced and isinstance(step, PriorityWindow))]


# Tasks never change, so every turn shares these.
_END_WINDOW = PriorityWindow(Phase.END)
_CLEANUP_STEP = Cleanup()
_AGENDAS = {(skip, first): _agenda(skip, first) for skip in (False, True) for first in (False, True)}
# With no priority windows and no draw step, a turn starts at its main phase.
_FROM_MAIN_PHASE = _agenda(skip_forced=True, is_first_turn=True)
