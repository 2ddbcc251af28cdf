"""A main phase: playing lands, making mana, and casting spells from payment to resolution."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from manakit_duel.cards import Creature, DuelCard
from manakit_duel.components import Effect
from manakit_duel.lands.cache import Payment
from manakit_duel.moves import PASS, Cast, KeepLegend, LandMove, Move, Pay, Target, Thing
from manakit_duel.rules.lands import change_lands
from manakit_duel.rules.task import Phase, Task

if TYPE_CHECKING:
    from manakit_duel.game import Game

_ONLY_PASS = (PASS,)


class MainPhase(Task):
    question = "Play a land, cast a spell or pass."

    def __init__(self, phase: Phase) -> None:
        self.phase = phase

    def offer(self, game: "Game") -> Sequence[Move]:
        game.phase = self.phase
        player = game.active
        hand, mana = player.hand, player.mana
        if mana.reads_hand:
            mana = mana.holding(hand)
        moves: tuple[Any, ...] = ()
        if not mana.playable.isdisjoint(hand):
            offers = mana.offers
            for card in dict.fromkeys(hand):
                if card.targeted and offers[card] and _lacks_target(game, card):
                    moves += tuple([move for move in offers[card] if type(move) is not Cast])
                else:
                    moves += offers[card]
        if mana.can_crack:
            moves += mana.cracks[player.lands_in_library()]
        if not game.options.auto_pay:
            moves += mana.activations
        if not moves and game.options.skip_forced:
            player.mana = player.mana.drained
            return ()
        if mana.can_hurt:
            moves = tuple([move for move in moves if move.life <= player.life])
        return moves + _ONLY_PASS

    def apply(self, game: "Game", move: Move) -> None:
        player = game.active
        if move is PASS:
            player.mana = player.mana.drained
        elif type(move) is Cast:
            card = game.spell = move.card
            # The ways to pay are those that there were when the spell was offered, with it still in hand.
            mana = player.mana.holding(player.hand) if player.mana.reads_hand else player.mana
            player.take_from_hand(card)
            game.agenda += (self, _resolve(card))
            if card.targeted:
                game.agenda += map(ChooseTarget, reversed(card.targeted))
            if game.options.auto_pay:
                payment = best_payment(player.hand, mana.gentle_payments[card])
                if payment.only_taps:
                    player.mana = payment.after
                else:
                    change_lands(game, payment.move.step)
            else:
                game.agenda.append(PayFor(mana.payments[card]))
        elif isinstance(move, LandMove):
            game.agenda.append(self)
            change_lands(game, move.step)


def _lacks_target(game: "Game", card: DuelCard) -> bool:
    for effect in card.targeted:  # noqa: SIM110
        if not effect.targets(game):
            return True
    return False


def best_payment(hand: list[DuelCard], choices: Sequence[Payment]) -> Payment:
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

    def offer(self, game: "Game") -> Sequence[Move]:
        return tuple([move for move in self.payments if move.life <= game.active.life])

    def apply(self, game: "Game", move: Pay) -> None:
        change_lands(game, move.step)


@dataclass(slots=True)
class ChooseTarget(Task):
    question = "Choose a target."
    effect: Effect

    def offer(self, game: "Game") -> Sequence[Move]:
        things = self.effect.targets(game)
        if not things:  # Paying for the spell used up its only target.
            game.targets += (None,)
        return tuple([_target(thing, game.players[thing.seat].name) for thing in things])

    def apply(self, game: "Game", move: Target) -> None:
        game.targets += (move.thing,)


@dataclass(slots=True)
class Resolve(Task):
    """Resolve the spell from its effect number `done`. Nobody can respond, so it never waits on the stack."""

    card: DuelCard
    done: int = 0

    def offer(self, game: "Game") -> Sequence[Move]:
        card, player = self.card, game.active
        if self.done < len(card.effects):
            # One effect at a time, since each may put decisions of its own on the agenda.
            game.agenda.append(_resolve(card, self.done + 1))
            effect = card.effects[self.done]
            target: Thing | None = None
            if effect.is_targeted:
                target, game.targets = game.targets[0], game.targets[1:]
            if not effect.is_targeted or target in effect.targets(game):
                effect.resolve(game, target)
            return ()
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

    def offer(self, game: "Game") -> Sequence[Move]:
        return tuple(map(KeepLegend, self.twins)) if len(self.twins) > 1 else ()

    def apply(self, game: "Game", move: KeepLegend) -> None:
        for creature in self.twins:
            if creature is not move.creature:
                game.active.bury(creature)


# Looking these up is quicker than making them.
_resolve, _target = lru_cache(maxsize=1_000)(Resolve), lru_cache(maxsize=10_000)(Target)
