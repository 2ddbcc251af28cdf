"""Carrying out what the engine says of lands, and asking the choices that they set off."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from manakit_duel.lands.state import LandStep
from manakit_duel.moves import LandChoice, Move
from manakit_duel.rules.library import LookAtTop
from manakit_duel.rules.task import Task

if TYPE_CHECKING:
    from manakit_duel.game import Game


def change_lands(game: "Game", step: LandStep) -> None:
    """Make a change to the active player's lands."""
    player = game.active
    player.follow(step)
    if step.shuffles:
        game.shuffle(player)
    if player.mana.is_waiting:
        game.agenda.append(_LAND_EFFECT)
    if step.looks:
        game.agenda += [LookAtTop(*look) for look in reversed(step.looks)]
    if step.life:
        game.check_state()


class LandEffect(Task):
    question = "Choose for your land's effect."

    def offer(self, game: "Game") -> Sequence[Move]:
        player = game.active
        choices = player.mana.holding(player.hand).choices[player.lands_in_library()]
        # A cost that must be paid and cannot be survived is still a move.
        return tuple([move for move in choices if move.life <= player.life]) or choices

    def apply(self, game: "Game", move: LandChoice) -> None:
        change_lands(game, move.step)


_LAND_EFFECT = LandEffect()
