"""The duel as a PettingZoo AEC environment. It needs manakit's `pettingzoo` extra. See docs/duels.md."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from manakit import Deck, ManakitError
from manakit_duel import moves
from manakit_duel.cards.card import Creature, DuelDeck
from manakit_duel.cards.cardbook import get_8ed_core_gold_deck, get_8ed_core_silver_deck
from manakit_duel.game import Game, IllegalMove
from manakit_duel.moves import PASS, Attack, Attacks, LandMove, Move
from manakit_duel.saving import game_log
from manakit_duel.state.player import Player
from manakit_duel.view import Side, View

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError:
    raise ManakitError(
        "the environment needs PettingZoo: install manakit with its `pettingzoo` extra"
    ) from None

__all__ = ["DuelEnv"]

# The size of the action space, and so the most moves that a decision may have.
_ACTIONS = 128
# No number in an observation is further from zero than this.
_LIMIT = 2**15
# The numbers that describe one move in an observation.
_MOVE_SIZE = 4
# An observation gives a move's kind as its place here, from 1.
_KINDS = (
    moves.Pass, moves.Keep, moves.Mulligan, moves.Put, moves.Discard, moves.PlayLand, moves.Crack, moves.Cycle,
    moves.LandChoice, moves.Cast, moves.Target, moves.KeepLegend, moves.Attack, moves.Block, moves.OrderNext,
    moves.AssignDamage,
)  # fmt: skip


class DuelEnv(AECEnv):  # type: ignore[misc]
    """Action n is the nth of `legal_moves()`. Payment is automatic, and forced moves are skipped.

    Attackers are declared one creature at a time, so that a fixed number of actions covers every attack.
    """

    metadata: ClassVar = {"name": "manakit_duel_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(
        self,
        one: DuelDeck | Deck | None = None,
        other: DuelDeck | Deck | None = None,
        *,
        assignment_order: bool = True,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ManakitError(f'the only render mode is "ansi", not {render_mode!r}')
        self._decks = (
            Player(one or get_8ed_core_gold_deck()).deck,
            Player(other or get_8ed_core_silver_deck()).deck,
        )
        self._assignment_order = assignment_order
        self.render_mode = render_mode
        self._random = Random()
        self.card_names = sorted({card.name for deck in self._decks for card in deck})
        self.possible_agents = ["player_0", "player_1"]
        self._actions = {agent: spaces.Discrete(_ACTIONS) for agent in self.possible_agents}
        # An observation has five numbers for the game. Each side has four, and nine counts of each card.
        size = 5 + 2 * (4 + 9 * len(self.card_names)) + _MOVE_SIZE * _ACTIONS
        self._observations = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LIMIT, _LIMIT, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (_ACTIONS,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self._actions[agent]

    def observation_space(self, agent: str) -> Any:
        return self._observations[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._random.seed(int(seed))
        self._game = Game(
            *map(Player, self._decks, self.possible_agents),
            seed=self._random.getrandbits(63),
            first=self._random.getrandbits(1),
            auto_pay=True,
            skip_forced=True,
            assignment_order=self._assignment_order,
        )
        self._game.start_game()
        # The answers so far about attackers: each a creature, or None for one that stays home.
        self._declared: list[Creature | None] = []
        self.agents = self.possible_agents[:]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self._game.player_with_priority.name

    def legal_moves(self) -> Sequence[Move]:
        """What each action means now."""
        legal = self._game.get_moves()
        if isinstance(legal, Attacks):
            return PASS, Attack((legal.able[len(self._declared)],))
        if len(legal) > _ACTIONS:
            raise ManakitError(f"this decision has {len(legal)} moves, and the environment holds {_ACTIONS}")
        return legal

    def step(self, action: int | None) -> None:
        game = self._game
        if game.is_over():
            self._was_dead_step(action)
            return
        legal = self.legal_moves()
        if action is None or not 0 <= action < len(legal):
            raise IllegalMove(f"action {action} is not legal now; see the action mask")
        move = legal[int(action)]
        if isinstance(attacks := game.get_moves(), Attacks):
            self._declared.append(move.attackers[0] if isinstance(move, Attack) else None)
            if len(self._declared) < len(attacks.able):
                return
            move = attacks.of([each for each in self._declared if each])
            self._declared = []
        game.make_move(move)
        self.agent_selection = game.player_with_priority.name
        if game.is_over():
            self.terminations = dict.fromkeys(self.agents, True)
            if game.winner:
                for player in game.players:
                    self.rewards[player.name] = 1.0 if player is game.winner else -1.0
            self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view = View(self._game, self.possible_agents.index(agent))
        legal = self.legal_moves() if agent == self.agent_selection else ()
        fighting = [*view.attackers, *(each for blockers in view.attackers.values() for each in blockers)]
        if view.is_my_turn:
            fighting += filter(None, self._declared)
        spell = self._number(view.spell.name if view.spell else "")
        numbers = [view.seat, view.turn, Game.phases.index(view.phase), view.is_my_turn, spell]
        numbers += self._side(view.me, fighting) + self._side(view.opponent, fighting)
        for move in legal:
            numbers += self._move(move, view.seat)
        numbers += [0] * _MOVE_SIZE * (_ACTIONS - len(legal))
        mask = np.arange(_ACTIONS) < len(legal)
        return {"observation": np.array(numbers, np.float32), "action_mask": mask.astype(np.int8)}

    def render(self) -> str | None:
        """The game so far, hidden cards and all."""
        return game_log(self._game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _number(self, name: str) -> int:
        return self.card_names.index(name) + 1 if name else 0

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
            case moves.Target(thing):
                amount = thing.seat == seat
                if isinstance(thing, Creature):
                    names = [thing.card.name]
                elif isinstance(thing, moves.PlacedLand):
                    names = [thing.land.card]
            case moves.Put(card) | moves.Discard(card) | moves.Cast(card):
                names = [card.name]
            case moves.KeepLegend(creature) | Attack((creature,)):
                names = [creature.card.name]
            case moves.Block() | moves.OrderNext() | moves.AssignDamage():
                names = [each.card.name for each in (move.blocker, move.attacker) if each]
                amount = getattr(move, "amount", 0)
        # Any other move, such as one that a plugin's effect offers, has the number after the last kind.
        kind = _KINDS.index(type(move)) + 1 if type(move) in _KINDS else len(_KINDS) + 1
        return [kind, *map(self._number, [*names, "", ""][:2]), amount]
