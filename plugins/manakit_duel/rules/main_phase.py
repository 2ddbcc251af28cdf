"""A main phase: the choice among playing a land, making mana, casting a spell and passing."""

from collections.abc import Sequence
from typing import Any

from manakit_duel.moves import PASS, Cast, LandMove, Move, PlayLand
from manakit_duel.rules.casting import begin_casting, lacks_target
from manakit_duel.rules.lands import change_lands
from manakit_duel.state.duel_state import DuelState, Phase, Task

_ONLY_PASS = (PASS,)


class MainPhase(Task):
    question = "Play a land, cast a spell or pass."

    def __init__(self, phase: Phase) -> None:
        self.phase = phase

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.phase = self.phase
        player = game.active
        hand = player.hand
        mana = player.mana
        if mana.looks_around:
            mana = game.mana_of(player)
        moves: tuple[Any, ...] = ()
        has_no_drop = player.land_played and not mana.has_extra_drop
        playable = mana.playable[has_no_drop]
        seen = []
        for card in hand:
            if card in playable and card not in seen:
                seen.append(card)
                offers = mana.offers[card]
                if card.targeted and lacks_target(game, card):
                    offers = _without(Cast, offers)
                if has_no_drop and card.is_land:
                    offers = _without(PlayLand, offers)
                moves += offers
        if mana.can_crack:
            moves += mana.cracks[player.lands_in_library()]
        if mana.has_abilities:
            moves += mana.abilities
        if not game.options.auto_pay:
            moves += mana.activations
        if not moves and game.options.skip_forced:
            player.mana = player.mana.drained
            return ()
        if mana.can_hurt:
            moves = tuple([move for move in moves if move.life <= player.life])
        return moves + _ONLY_PASS

    def apply(self, game: DuelState, move: Move) -> None:
        player = game.active
        if move is PASS:
            player.mana = player.mana.drained
        elif type(move) is Cast:
            game.agenda.append(self)
            begin_casting(game, move.card)
        elif isinstance(move, LandMove):
            if type(move) is PlayLand:
                player.land_played = True
            game.agenda.append(self)
            change_lands(game, player, move.step)
        else:
            raise TypeError(f"{move} is not a move of a main phase")


def _without(kind: type[Move], moves: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([move for move in moves if type(move) is not kind])
