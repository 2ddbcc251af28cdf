"""A main phase: playing lands, making mana, and casting spells from payment to resolution."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from manakit_duel.cards import Creature, DuelCard
from manakit_duel.components import Effect
from manakit_duel.lands.cache import Payment
from manakit_duel.moves import PASS, Cast, KeepLegend, LandMove, Move, Pay, PlayLand, Target
from manakit_duel.rules.lands import change_lands
from manakit_duel.rules.task import Phase, Task

if TYPE_CHECKING:
    from manakit_duel.game import Game

_ONLY_PASS = (PASS,)
# Looking a move up is quicker than making it.
_target = lru_cache(maxsize=10_000)(Target)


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
        playable, seen = mana.playable[player.land_played], []
        for card in hand:
            if card in playable and card not in seen:
                seen.append(card)
                offers = mana.offers[card]
                if card.targeted and _lacks_target(game, card):
                    offers = _without(Cast, offers)
                moves += _without(PlayLand, offers) if player.land_played and card.is_land else offers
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
            game.agenda.append(self)
            _cast(game, move.card)
        elif isinstance(move, LandMove):
            player.land_played |= type(move) is PlayLand
            game.agenda.append(self)
            change_lands(game, move.step)


def _cast(game: "Game", card: DuelCard) -> None:
    player, game.spell = game.active, card
    # The ways to pay are those that there were when the spell was offered, with it still in hand.
    mana = player.mana.holding(player.hand) if player.mana.reads_hand else player.mana
    player.take_from_hand(card)
    game.agenda += _casting(card)
    if not game.options.auto_pay:
        game.agenda.append(PayFor(mana.payments[card]))
    elif (payment := best_payment(player.hand, mana.gentle_payments[card])).only_taps:
        player.mana = payment.after
    else:
        change_lands(game, payment.step)


@lru_cache(maxsize=1_000)
def _casting(card: DuelCard) -> tuple[Task, ...]:
    """What follows payment, last first. Each effect is a task, since it may add decisions of its own."""
    return Finish(card), *map(Resolve, reversed(card.effects)), *map(ChooseTarget, reversed(card.targeted))


def _without(kind: type[Move], moves: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([move for move in moves if type(move) is not kind])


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
    """One effect of the spell. Nobody can respond, so it never waits on the stack."""

    effect: Effect

    def offer(self, game: "Game") -> Sequence[Move]:
        effect = self.effect
        if not effect.is_targeted:
            effect.resolve(game, None)
            return ()
        target, game.targets = game.targets[0], game.targets[1:]
        if target in effect.targets(game):
            effect.resolve(game, target)
        return ()


@dataclass(slots=True)
class Finish(Task):
    """Put the spell where it belongs."""

    card: DuelCard

    def offer(self, game: "Game") -> Sequence[Move]:
        card, player = self.card, game.active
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
