"""Casting a spell: paying for it, choosing its targets, and resolving it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol, cast

from manakit_duel.cards.card import Creature, DuelCard
from manakit_duel.cards.card_effect import CardEffect
from manakit_duel.moves import KeepLegend, Move, Pay, Target, Thing
from manakit_duel.rules.lands import change_lands
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.land_state import AutoPayment

# Looking a move up is quicker than making it.
_target = lru_cache(maxsize=10_000)(Target)


class _Resolvable(Protocol):
    """What the rules need of an effect. Plugins provide it by subclassing `Effect`."""

    def targets(self, game: DuelState) -> Sequence[Thing]: ...

    def resolve(self, game: DuelState, target: Thing | None) -> None: ...


def _resolvable(effect: CardEffect) -> _Resolvable:
    """Every effect on a card is an `Effect`, and every state that the rules act on is the `Game` it expects."""
    return cast(_Resolvable, effect)


def begin_casting(game: DuelState, card: DuelCard) -> None:
    """Take the card from the active player's hand, and plan all that follows up to its resolution."""
    player = game.active
    game.spell = card
    # The ways to pay are those that there were when the spell was offered, with it still in hand.
    mana = game.mana_of(player) if player.mana.looks_around else player.mana
    player.take_from_hand(card)
    game.agenda += _tasks_after_payment(card)
    if not game.options.auto_pay:
        game.agenda.append(PayFor(mana.payments[card]))
    elif (payment := best_payment(player.hand, mana.gentle_payments[card])).only_taps:
        player.mana = payment.after
    else:
        change_lands(game, player, payment.step)


@lru_cache(maxsize=1_000)
def _tasks_after_payment(card: DuelCard) -> tuple[Task, ...]:
    """What follows payment, last first. Each effect is a task, since it may add decisions of its own."""
    return (
        FinishSpell(card),
        *map(ResolveEffect, reversed(card.effects)),
        *map(ChooseTarget, reversed(card.targeted)),
    )


def lacks_target(game: DuelState, card: DuelCard) -> bool:
    for effect in card.targeted:  # noqa: SIM110
        if not _resolvable(effect).targets(game):
            return True
    return False


def best_payment(hand: list[DuelCard], choices: Sequence[AutoPayment]) -> AutoPayment:
    """The payment that leaves mana for most of the hand."""
    best, most = choices[0], 0
    if len(choices) > 1:
        for choice in choices:
            if (left := len(choice.after.payable.intersection(hand))) > most:
                best, most = choice, left
    return best


@dataclass(slots=True)
class PayFor(Task):
    question = "Choose how to pay."
    payments: tuple[Pay, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        return tuple([move for move in self.payments if move.life <= game.active.life])

    def apply(self, game: DuelState, move: Pay) -> None:
        change_lands(game, game.active, move.step)


@dataclass(slots=True)
class ChooseTarget(Task):
    question = "Choose a target."
    effect: CardEffect

    def offer(self, game: DuelState) -> Sequence[Move]:
        things = _resolvable(self.effect).targets(game)
        if not things:  # Paying for the spell used up its only target.
            game.targets += (None,)
        return tuple([_target(thing, game.players[thing.seat].name) for thing in things])

    def apply(self, game: DuelState, move: Target) -> None:
        game.targets += (move.thing,)


@dataclass(slots=True)
class ResolveEffect(Task):
    """One effect of the spell. Nobody can respond, so it never waits on the stack."""

    effect: CardEffect

    def offer(self, game: DuelState) -> Sequence[Move]:
        effect = _resolvable(self.effect)
        if not self.effect.is_targeted:
            effect.resolve(game, None)
            return ()
        target = game.targets[0]
        game.targets = game.targets[1:]
        # An earlier effect of the same spell may have removed the target.
        if target in effect.targets(game):
            effect.resolve(game, target)
        return ()


@dataclass(slots=True)
class FinishSpell(Task):
    """Put a sorcery into the graveyard, or a creature onto the battlefield."""

    card: DuelCard

    def offer(self, game: DuelState) -> Sequence[Move]:
        card = self.card
        player = game.active
        game.spell = None
        if not card.is_creature:
            player.graveyard.append(card)
            game.check_state()
        elif (creature := player.summon(card)).toughness == 0:
            player.bury(creature)
        elif "legendary" in card.printed.faces[0].tags:
            game.agenda.append(LegendRule(tuple(each for each in player.creatures if each.card is card)))
        return ()


@dataclass(slots=True)
class LegendRule(Task):
    question = "Choose the legend to keep."
    twins: tuple[Creature, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        return tuple(map(KeepLegend, self.twins)) if len(self.twins) > 1 else ()

    def apply(self, game: DuelState, move: KeepLegend) -> None:
        for creature in self.twins:
            if creature is not move.creature:
                game.active.bury(creature)
