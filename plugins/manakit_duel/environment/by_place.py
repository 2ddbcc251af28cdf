"""The environment whose actions are places in the list of legal moves."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from manakit import ManakitError
from manakit_duel import moves
from manakit_duel.cards.card import Creature
from manakit_duel.environment.base import DuelEnvBase
from manakit_duel.game import Game, IllegalMove
from manakit_duel.moves import Attack, LandMove, Move
from manakit_duel.view import Side

# The size of the action space, and so the most moves that a decision may have.
_ACTIONS = 128
# The numbers that describe one move in an observation.
_MOVE_SIZE = 4
# An observation gives a move's kind as its place here, from 1.
_KINDS = (
    moves.Pass, moves.Keep, moves.Mulligan, moves.Put, moves.Discard, moves.PlayLand, moves.Crack, moves.Cycle,
    moves.LandChoice, moves.Cast, moves.Target, moves.KeepLegend, moves.Attack, moves.Block, moves.OrderNext,
    moves.AssignDamage,
)  # fmt: skip


class DuelEnv(DuelEnvBase):
    """Action n is the nth of `legal_moves()`."""

    metadata: ClassVar = {"name": "manakit_duel_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def _lay_out(self) -> tuple[int, int]:
        # An observation has five numbers for the game. Each side has four, and nine counts of each card.
        return _ACTIONS, 5 + 2 * (4 + 9 * len(self.card_names)) + _MOVE_SIZE * _ACTIONS

    def legal_moves(self) -> Sequence[Move]:
        """What each action means now."""
        legal = self._moves()
        if len(legal) > _ACTIONS:
            raise ManakitError(f"this decision has {len(legal)} moves, and the environment holds {_ACTIONS}")
        return legal

    def step(self, action: int | None) -> None:
        if self._game.is_over():
            self._was_dead_step(action)
            return
        legal = self.legal_moves()
        if action is None or not 0 <= action < len(legal):
            raise IllegalMove(f"action {action} is not legal now; see the action mask")
        self._make(legal[int(action)])

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = self.view(agent)
        legal = self.legal_moves() if agent == self.agent_selection else ()
        fighting = [*view.attackers, *(each for blockers in view.attackers.values() for each in blockers)]
        if view.is_my_turn:
            fighting += filter(None, self._declared)
        spell = self._numbers[view.spell.name if view.spell else ""]
        numbers = [view.seat, view.turn, Game.phases.index(view.phase), view.is_my_turn, spell]
        numbers += self._side(view.me, fighting) + self._side(view.opponent, fighting)
        for move in legal:
            numbers += self._move(move, view.seat)
        numbers += [0] * _MOVE_SIZE * (_ACTIONS - len(legal))
        mask = np.arange(_ACTIONS) < len(legal)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask.astype(np.int8)}

    def _side(self, side: Side, fighting: list[Creature]) -> list[int]:
        zones: list[Iterable[str]] = [
            *((card.name for card in cards) for cards in (side.hand, side.top, side.graveyard)),
            (land.card for land in side.lands),
            (land.card for land in side.lands if land.tapped),
            *(
                [each.card.name for each in side.creatures if each in group]
                for group in (side.creatures, side.tapped, side.sick, fighting)
            ),
        ]
        counts = [names.count(name) for names in map(list, zones) for name in self.card_names]
        return [side.life, side.hand_size, side.library_size, side.mulligans, *counts]

    def _move(self, move: Move, seat: int) -> list[int]:
        """Its kind, up to two cards, and an amount: damage, life paid, or 1 for a target of one's own."""
        names = []
        amount = 0
        match move:
            case LandMove(step):
                names = [
                    *step.from_hand,
                    *step.from_library,
                    *step.to_hand,
                    *step.to_graveyard,
                    *step.to_exile,
                ]
                amount = step.life
            case moves.Target(thing) | moves.SacrificeOne(thing):
                amount = thing.seat == seat
                if isinstance(thing, moves.PlacedLand):
                    names = [thing.land.card]
                elif not isinstance(thing, moves.Seat):
                    names = [thing.card.name]
            case (
                moves.Put(card)
                | moves.Discard(card)
                | moves.Cast(card)
                | moves.Exile(card)
                | moves.Plot(card)
            ):
                names = [card.name]
            case moves.UseAbility(card) | moves.Choose(card) | moves.PutOnStack(card):
                names = [card.name]
            case moves.KeepLegend(creature) | Attack((creature,)):
                names = [creature.card.name]
            case moves.Block() | moves.OrderNext() | moves.AssignDamage():
                names = [each.card.name for each in (move.blocker, move.attacker) if each]
                amount = getattr(move, "amount", 0)
        # Any other move, such as an ability or one that a plugin's effect offers, has the number after the last kind.
        kind = _KINDS.index(type(move)) + 1 if type(move) in _KINDS else len(_KINDS) + 1
        return [kind, *(self._numbers[name] for name in [*names, "", ""][:2]), amount]
