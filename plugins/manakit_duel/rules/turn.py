"""A turn: its steps in order, and those that begin and end it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from manakit_duel.moves import Discard, Move
from manakit_duel.player import HAND_SIZE
from manakit_duel.rules.combat import DeclareAttackers
from manakit_duel.rules.lands import change_lands
from manakit_duel.rules.main_phase import MainPhase
from manakit_duel.rules.task import Phase, Task, Window

if TYPE_CHECKING:
    from manakit_duel.game import Game

_UNTAP, _DRAW, _END, _CLEANUP = Phase.UNTAP, Phase.DRAW, Phase.END, Phase.CLEANUP


def begin_turn(game: "Game") -> None:
    """Hand the turn over, plan it, and untap."""
    player = game.active = game.players[(game.first + game.turn) % 2]
    game.turn += 1
    game.phase = _UNTAP
    game.agenda += _AGENDAS[game.options.skip_forced, game.turn == 1]
    player.tapped.clear()
    player.sick.clear()
    if untapped := player.mana.simply_untapped:
        player.mana = untapped
    else:
        change_lands(game, player.mana.untap)


class DrawStep(Task):
    def offer(self, game: "Game") -> Sequence[Move]:
        game.phase = _DRAW
        game.active.draw()
        if game.active.drew_from_nothing:
            game.check_state()
        return ()


class EndStep(Task):
    def offer(self, game: "Game") -> Sequence[Move]:
        game.phase = _END
        if step := game.active.mana.end_step:
            change_lands(game, step)
        return ()


class Cleanup(Task):
    question = "Discard down to seven cards."

    def offer(self, game: "Game") -> Sequence[Move]:
        game.phase = _CLEANUP
        active = game.active
        if len(active.hand) > HAND_SIZE:
            return tuple(map(Discard, dict.fromkeys(active.hand)))
        active.mana = active.mana.drained
        for player in game.players:
            player.damage.clear()
        return ()

    def apply(self, game: "Game", move: Discard) -> None:
        game.active.take_from_hand(move.card)
        game.active.graveyard.append(move.card)
        game.agenda.append(self)


def _agenda(skip_forced: bool, is_first_turn: bool) -> list[Task]:
    steps = [
        Window(Phase.UPKEEP),
        *(() if is_first_turn else (DrawStep(), Window(Phase.DRAW))),
        MainPhase(Phase.PRECOMBAT_MAIN),
        Window(Phase.BEGINNING_OF_COMBAT),
        DeclareAttackers(),
        Window(Phase.END_OF_COMBAT),
        MainPhase(Phase.POSTCOMBAT_MAIN),
        EndStep(),
        Window(Phase.END),
        Cleanup(),
    ]
    return [step for step in reversed(steps) if not (skip_forced and isinstance(step, Window))]


_AGENDAS = {(skip, first): _agenda(skip, first) for skip in (False, True) for first in (False, True)}
