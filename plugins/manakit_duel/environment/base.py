"""What the two environments share: the game, the rewards, and declaring attackers one at a time."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from manakit import Deck, ManakitError
from manakit_duel.cards.card import Creature, DuelDeck
from manakit_duel.cards.cardbook import get_8ed_core_gold_deck, get_8ed_core_silver_deck
from manakit_duel.game import Game
from manakit_duel.moves import PASS, Attack, Attacks, Move
from manakit_duel.saving import game_log
from manakit_duel.state.player import Player
from manakit_duel.view import View

try:
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError:
    raise ManakitError(
        "the environment needs PettingZoo: install manakit with its `pettingzoo` extra"
    ) from None

# No number in an observation is further from zero than this.
_LIMIT = 2**15


class DuelEnvBase(AECEnv):  # type: ignore[misc]
    """Payment is automatic, and forced moves are skipped. A subclass says what its actions and observations are."""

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
        self.card_names = sorted({card.name for deck in self._decks for card in deck.with_tokens})
        self._numbers = {name: number for number, name in enumerate(["", *self.card_names])}
        self.possible_agents = ["player_0", "player_1"]
        actions, size = self._lay_out()
        self._actions = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self._observations = {
            agent: spaces.Dict(
                observation=spaces.Box(-_LIMIT, _LIMIT, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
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

    def view(self, agent: str) -> View:
        return View(self._game, self.possible_agents.index(agent))

    def render(self) -> str | None:
        """The game so far, hidden cards and all."""
        return game_log(self._game) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _lay_out(self) -> tuple[int, int]:
        """The number of actions, and of the numbers in an observation."""
        raise NotImplementedError

    def _moves(self) -> Sequence[Move]:
        """Attackers are declared one creature at a time, so that a fixed number of actions covers every attack."""
        legal = self._game.get_moves()
        return (PASS, Attack((legal.able[len(self._declared)],))) if isinstance(legal, Attacks) else legal

    def _make(self, move: Move) -> None:
        game = self._game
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
