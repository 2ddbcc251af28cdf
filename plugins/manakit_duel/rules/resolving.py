"""Resolving the top of the stack (608)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from manakit_duel.cards.card import DuelCard, Effects
from manakit_duel.cards.card_effect import CardEffect
from manakit_duel.moves import Move, Thing
from manakit_duel.rules import zones
from manakit_duel.rules.selection import as_it_is_now, holds
from manakit_duel.rules.state_based import CHECK_STATE, check_state
from manakit_duel.rules.targeting import ChooseTarget, legal_targets, resolvable, tasks_to_stack
from manakit_duel.rules.triggers import notice_events
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.stack import StackItem


def resolve_top(game: DuelState) -> None:
    item = game.item = game.stack[-1]
    game.stack = game.stack[:-1]
    if item.targets:
        targeted = [effect for effect in item.effects if effect.is_targeted]
        game.targets = tuple([_if_legal(game, *pair) for pair in zip(targeted, item.targets, strict=True)])
        if not any(target is not None for target in game.targets):  # 608.2b
            _stop(game, item, "{} does not resolve: it has no legal target")
            return
    if not holds(game, item, item.when):  # 603.4
        _stop(game, item, "{} does nothing: its condition no longer holds")
        return
    game.announce("{} resolves", item)
    game.agenda += _tasks(item.effects)
    if item.is_spell and item.card.is_permanent:
        # From here on the card is on the battlefield, and all that is left is for an Aura to be attached.
        permanent = zones.enter(game, game.players[item.seat], item.card, item.way)
        game.item = StackItem(item.card, item.seat, item.effects, permanent)


@lru_cache(maxsize=1_000)
def tasks_without_a_stack(card: DuelCard) -> tuple[Task, ...]:
    """All that follows paying for a spell, in a game where nobody could respond. It is a shortcut past the stack."""
    if not card.is_permanent:
        return (*_tasks(card.effects), *map(ChooseTarget, reversed(card.targeted)))
    return tasks_to_stack(card.effects) if card.effects else (_ENTER_AT_ONCE,)


class EnterAtOnce(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        card = game.current.card
        game.item = None
        if game.has_statics or card.script.counters:
            game.agenda.append(CHECK_STATE)
        zones.enter(game, game.active, card)
        return ()


def _if_legal(game: DuelState, effect: CardEffect, target: Thing | None) -> Thing | None:
    target = None if target is None else as_it_is_now(game, target)
    return target if target in legal_targets(game, effect) else None


def _stop(game: DuelState, item: StackItem, why: str) -> None:
    game.announce(why, item)
    game.agenda.append(_FINISH)


@lru_cache(maxsize=1_000)
def _tasks(effects: Effects) -> tuple[Task, ...]:
    """Last first. Each effect is a task, since it may add decisions of its own."""
    return (_FINISH, *map(ResolveEffect, reversed(effects)))


@dataclass(slots=True)
class ResolveEffect(Task):
    effect: CardEffect

    def offer(self, game: DuelState) -> Sequence[Move]:
        effect, target = self.effect, None
        if game.needs_priority:
            game.announce("")
            notice_events(game)
        if effect.is_targeted:
            # An earlier effect of the same spell may have removed the target.
            target = game.targets[0] and as_it_is_now(game, game.targets[0])
            game.targets = game.targets[1:]
            if len(game.current.effects) > 1:
                game.item = game.current._replace(that=target)
            if target is None:
                return ()
        if effect.when is None or holds(game, game.current, effect.when):
            resolvable(effect).resolve(game, target)
        return ()


class FinishResolving(Task):
    def offer(self, game: DuelState) -> Sequence[Move]:
        item = game.current
        if game.needs_priority:
            game.announce("")
            notice_events(game)
        game.item, game.targets = None, ()
        if item.is_spell:
            game.players[item.seat].put(item.card, item.goes_to)
        check_state(game)
        return ()


# Tasks never change, so every spell shares these.
_FINISH = FinishResolving()
_ENTER_AT_ONCE = EnterAtOnce()
