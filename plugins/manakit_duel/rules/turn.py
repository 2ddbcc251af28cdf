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

_UNTAP, _DRAW, _END, _CLEANUP = Phase.UNTAP, Phase.DRAW, Phase.END, Phase.CLEANUP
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
    mana = player.mana
    if game.options.skip_forced and player.library and game.turn > 1 and (untapped := mana.simply_untapped):
        # The usual turn: nothing can be decided before the main phase.
        player.mana = untapped
        player.draw_one()
        game.agenda += _FROM_MAIN_PHASE
    else:
        game.agenda += _AGENDAS[game.options.skip_forced, game.turn == 1]
        change_lands(game, mana.untap)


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
        step = active.mana.end_step if active.mana.has_end_steps else None
        if step or not game.options.skip_forced or len(active.hand) > HAND_SIZE:
            game.agenda += (_CLEANUP_STEP, _END_WINDOW)
            if step:
                change_lands(game, step)
        elif active.damage or game.defender.damage:
            _heal(game)
        return ()


def _heal(game: DuelState) -> None:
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
        _heal(game)
        return ()

    def apply(self, game: DuelState, move: Discard) -> None:
        game.active.take_from_hand(move.card)
        game.active.graveyard.append(move.card)
        game.agenda.append(self)


def _agenda(skip_forced: bool, is_first_turn: bool) -> list[Task]:
    steps = [
        PriorityWindow(Phase.UPKEEP),
        *(() if is_first_turn else (DrawStep(), PriorityWindow(Phase.DRAW))),
        MainPhase(Phase.PRECOMBAT_MAIN),
        PriorityWindow(Phase.BEGINNING_OF_COMBAT),
        DeclareAttackers(),
        PriorityWindow(Phase.END_OF_COMBAT),
        MainPhase(Phase.POSTCOMBAT_MAIN),
        EndStep(),
    ]
    return [step for step in reversed(steps) if not (skip_forced and isinstance(step, PriorityWindow))]


_END_WINDOW, _CLEANUP_STEP = PriorityWindow(Phase.END), Cleanup()
_AGENDAS = {(skip, first): _agenda(skip, first) for skip in (False, True) for first in (False, True)}
_FROM_MAIN_PHASE = _AGENDAS[True, True]
