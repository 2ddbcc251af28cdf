"""Choosing modes and targets (601.2b and c), and putting a spell or an ability on the stack."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, cast

from manakit_duel.cards.card import DuelPermanent, Effects
from manakit_duel.cards.card_effect import CardEffect, in_order
from manakit_duel.moves import Choose, Move, OnStack, PlacedLand, Target, Thing
from manakit_duel.rules.continuous import current_stats
from manakit_duel.state.duel_state import DuelState, Outcome, Task
from manakit_duel.state.stack import Event, StackItem

# A turn with this many spells and abilities is taken to be a loop that nobody can or will stop (104.4b).
_MOST_IN_A_TURN = 1000

# Looking a move up is quicker than making it.
_target = lru_cache(maxsize=10_000)(Target)


class _Resolvable(Protocol):
    """What the rules need of an effect. Plugins provide it by subclassing `Effect`."""

    def targets(self, game: DuelState) -> Sequence[Thing]: ...

    def resolve(self, game: DuelState, target: Thing | None) -> None: ...


def resolvable(effect: CardEffect) -> _Resolvable:
    """Every effect on a card is an `Effect`, and every state that the rules act on is the `Game` it expects."""
    return cast(_Resolvable, effect)


def legal_targets(game: DuelState, effect: CardEffect) -> Sequence[Thing]:
    """For an effect of `game.item`."""
    stats, seat = current_stats(game), game.current.seat
    legal = []
    for thing in resolvable(effect).targets(game):
        keywords = stats[thing].keywords if isinstance(thing, DuelPermanent) else ()
        if not ("shroud" in keywords or ("hexproof" in keywords and thing.seat != seat)):
            legal.append(thing)
    return legal


def has_targets(game: DuelState, item: StackItem) -> bool:
    """Whether each of its targeted effects has something to target."""
    outer, game.item = game.item, item
    has_all = True
    for effect in item.effects:
        if effect.is_targeted and not effect.can_target_a_player and not legal_targets(game, effect):
            has_all = False
    game.item = outer
    return has_all


@lru_cache(maxsize=1_000)
def tasks_to_stack(effects: Effects) -> tuple[Task, ...]:
    """The tasks that choose targets for `game.item` and put it on the stack, last first."""
    return (_GO_ON_STACK, *(ChooseTarget(effect) for effect in reversed(effects) if effect.is_targeted))


class ChooseMode(Task):
    question = "Choose a mode."

    def offer(self, game: DuelState) -> Sequence[Move]:
        item = game.current
        game.player_with_priority = game.controller
        modes = [Choose(item.card, place, in_order(mode)) for place, mode in enumerate(item.card.modes)]
        usable = [
            move for move in modes if has_targets(game, item._replace(effects=item.card.modes[move.place]))
        ]
        return tuple(usable or modes)  # Paying for it may have used up its only target.

    def apply(self, game: DuelState, move: Choose) -> None:
        game.item = game.current._replace(effects=move.card.modes[move.place])
        game.agenda += tasks_to_stack(game.item.effects)


@dataclass(slots=True)
class ChooseTarget(Task):
    question = "Choose a target."
    effect: CardEffect

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.player_with_priority = game.controller
        things = legal_targets(game, self.effect)
        if not things:  # Paying for it used up its only target.
            game.targets += (None,)
        # Of lands that read alike, one stands for all.
        different = {
            (each.seat, str(each.land)) if isinstance(each, PlacedLand) else each: each for each in things
        }
        return tuple([_target(thing, game.players[thing.seat].name) for thing in different.values()])

    def apply(self, game: DuelState, move: Target) -> None:
        game.targets += (move.thing,)


class GoOnStack(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        item, targets = game.current, game.targets
        game.item, game.targets = None, ()
        if game.needs_priority:
            item = item._replace(targets=targets, place=_place(game, item))
            _note_events(game, item)
        elif targets:
            item = item._replace(targets=targets)
        game.stack += (item,)
        return ()


def _place(game: DuelState, item: StackItem) -> OnStack:
    game.stacked += 1
    if game.stacked > _MOST_IN_A_TURN:
        game.outcome = Outcome(None, f"turn {game.turn} had over {_MOST_IN_A_TURN:,} spells and abilities")
    taken = {
        each.place.name for each in game.stack if each.place and each.is_spell and each.seat == item.seat
    }
    name, nth = item.card.name, 1
    while name in taken:
        nth += 1
        name = f"{item.card} #{nth}"
    return OnStack(item.seat, item.card, game.stacked, name)


def _note_events(game: DuelState, item: StackItem) -> None:
    player = game.players[item.seat]
    if item.is_spell and item.place:
        player.events += (Event("cast", item.place),)
    for target in dict.fromkeys(item.targets):
        if isinstance(target, DuelPermanent) and target.seat != item.seat:
            player.events += (Event("targeted", target, that=item.place),)


# Tasks never change, so every spell shares these.
_GO_ON_STACK = GoOnStack()
CHOOSE_MODE = ChooseMode()
