"""The environment whose actions mean the same at every step."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from manakit import ManakitError
from manakit_duel.agents.heuristics import heuristic_move
from manakit_duel.cards.card import Creature, DuelPermanent
from manakit_duel.environment.action_names import MOST, ActionNames
from manakit_duel.environment.base import DuelEnvBase
from manakit_duel.game import Game, IllegalMove
from manakit_duel.moves import (
    AssignDamage,
    Attack,
    Block,
    LandMove,
    Move,
    OnStack,
    OrderNext,
    PlacedLand,
    Seat,
    Thing,
)
from manakit_duel.state.stack import StackItem
from manakit_duel.view import Side, View

# An observation has rows for this many of each side's nonland permanents, and of the stack's top items.
_PERMANENTS = 32
_STACK = 8
_PERMANENT_SIZE = 12
_ITEM_SIZE = 6
_GAME_SIZE = 12
_SIDE_SIZE = 8
_ZONES = 8
# It shows this many of the actions that have been taken toward the move.
_BEGUN = 3


class NamedActionsEnv(DuelEnvBase):
    """Action n always means `action_names[n]`. A move takes more than one where its first would be ambiguous."""

    metadata: ClassVar = {
        "name": "manakit_duel_named_v0",
        "render_modes": ["ansi"],
        "is_parallelizable": False,
    }

    # The actions taken toward the next move, and the moves that begin so, each by all its actions.
    _begun: list[int]
    _spellings: dict[tuple[int, ...], Move]

    def _lay_out(self) -> tuple[int, int]:
        self._vocabulary = ActionNames(self._decks)
        self.action_names = self._vocabulary.names
        self._action_numbers = {name: number for number, name in enumerate(self.action_names)}
        side = _SIDE_SIZE + _ZONES * len(self.card_names) + _PERMANENTS * _PERMANENT_SIZE
        return len(self.action_names), _GAME_SIZE + _BEGUN + 2 * side + _STACK * _ITEM_SIZE

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        super().reset(seed, options)
        self._begin_move()

    def legal_actions(self) -> list[int]:
        return sorted({actions[len(self._begun)] for actions in self._spellings})

    def step(self, action: int | None) -> None:
        if self._game.is_over():
            self._was_dead_step(action)
            return
        if action is None or action not in self.legal_actions():
            raise IllegalMove(f"action {action} is not legal now; see the action mask")
        self._take(int(action))
        # A detail that all the moves that are left agree on is not asked.
        while len(self._spellings) > 1 and len(legal := self.legal_actions()) == 1:
            self._take(legal[0])
        if len(self._spellings) == 1:
            self._make(*self._spellings.values())
            self._begin_move()

    def _take(self, action: int) -> None:
        place = len(self._begun)
        self._spellings = {
            actions: move for actions, move in self._spellings.items() if actions[place] == action
        }
        self._begun.append(action)

    def _begin_move(self) -> None:
        """List each legal move by its actions. Ways to pay for a land's ability are chosen unasked."""
        while _are_payments(self._moves()):
            self._make(heuristic_move(self._game))
        seat = self._game.player_with_priority.seat
        seen = Counter[tuple[str, ...]]()
        self._begun = []
        self._spellings = {}
        for move in sorted(self._moves(), key=str):
            names = self._vocabulary.spell_out(move, seat)
            names = tuple([name for name in names if name in self._action_numbers])
            # Every move ends with its place among those that are spelt alike, which is asked only if there are any.
            seen[names] += 1
            if seen[names] > MOST:
                raise ManakitError(
                    f"this decision has over {MOST} moves that the environment cannot tell apart"
                )
            self._spellings[
                tuple(self._action_numbers[name] for name in (*names, f"Option {seen[names]}"))
            ] = move

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        view, is_to_act = self.view(agent), agent == self.agent_selection
        numbers = [
            view.seat,
            view.turn,
            Game.phases.index(view.phase),
            view.is_my_turn,
            is_to_act,
            len(view.stack),
        ]
        item = self._game.item
        numbers += [self._numbers[item.card.name], 1 + item.is_spell] if item else [0, 0]
        numbers += self._subjects() if is_to_act else [0] * 4
        numbers += _padded([action + 1 for action in self._begun] if is_to_act else [], _BEGUN)
        declared = [each for each in self._declared if each] if view.is_my_turn else []
        for side in (view.me, view.opponent):
            numbers += self._side(view, side, declared)
        items = [number for each in reversed(view.stack) for number in self._item(each, view.seat)]
        numbers += _padded(items, _STACK * _ITEM_SIZE)
        mask = np.zeros(len(self.action_names), np.int8)
        mask[self.legal_actions() if is_to_act else []] = 1
        return {"observation": np.array(numbers, np.float32), "action_mask": mask}

    def _subjects(self) -> list[int]:
        """The attacker and the blocker that a decision of combat is about."""
        attacker = blocker = None
        for move in self._spellings.values():
            match move:
                case Attack():
                    attacker = move.attackers[0]
                case Block():
                    blocker = move.blocker
                case OrderNext():
                    attacker = move.attacker
                case AssignDamage():
                    attacker, blocker = move.attacker, move.blocker
        return self._which(attacker) + self._which(blocker)

    def _which(self, permanent: DuelPermanent | None) -> list[int]:
        return [self._numbers[permanent.card.name], permanent.number] if permanent else [0, 0]

    def _side(self, view: View, side: Side, declared: list[Creature]) -> list[int]:
        numbers = [side.life, side.hand_size, side.library_size, side.mulligans]
        numbers += [side.energy, len(side.emblems), side.land_played, len(side.mana_pool)]
        permanents = (*side.creatures, *side.noncreatures)
        zones: list[Iterable[object]] = [side.hand, side.top, side.graveyard, side.exile, side.may_play]
        zones += [[land.card for land in side.lands], [land.card for land in side.lands if land.tapped]]
        zones.append([each.card for each in permanents])
        for counts in (Counter(map(str, zone)) for zone in zones):
            numbers += [counts[name] for name in self.card_names]
        rows = [number for each in permanents for number in self._permanent(view, side, each, declared)]
        return numbers + _padded(rows, _PERMANENTS * _PERMANENT_SIZE)

    def _permanent(
        self, view: View, side: Side, permanent: DuelPermanent, declared: list[Creature]
    ) -> list[int]:
        numbers = [*self._which(permanent), permanent in side.tapped]
        if not isinstance(permanent, Creature):
            return [*numbers, 0, 0, 0, 0, 0, 0, 0, *self._which(side.attached.get(permanent))]
        stats = side.stats[permanent]
        numbers += [permanent in side.sick, stats.power, stats.toughness, side.damage.get(permanent, 0)]
        numbers += [len(stats.keywords - permanent.keywords), len(side.counters.get(permanent, ()))]
        blocked = next((each for each, blockers in view.attackers.items() if permanent in blockers), None)
        return [*numbers, permanent in view.attackers or permanent in declared, *self._which(blocked)]

    def _item(self, item: StackItem, seat: int) -> list[int]:
        target = next((each for each in item.targets if each is not None), None)
        whose = 0 if target is None else 1 if target.seat == seat else 2
        return [self._numbers[item.card.name], item.seat == seat, item.is_spell, whose, *self._target(target)]

    def _target(self, target: Thing | None) -> list[int]:
        if target is None or isinstance(target, Seat | DuelPermanent):
            return self._which(target if isinstance(target, DuelPermanent) else None)
        name = target.land.card if isinstance(target, PlacedLand) else target.card.name
        return [self._numbers[name], -1 if isinstance(target, OnStack) else 0]


def _are_payments(moves: Iterable[Move]) -> bool:
    texts = [move.step.text if isinstance(move, LandMove) else "" for move in moves]
    return bool(texts) and all(text.startswith("Pay with") for text in texts)


def _padded(numbers: list[int], size: int) -> list[int]:
    return (numbers + [0] * size)[:size]
