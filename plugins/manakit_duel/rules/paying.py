"""Paying costs (601.2f to h): whether a player can, and then the mana, and the cards that are given up."""

from collections.abc import Sequence
from dataclasses import dataclass

from manakit import GiveUp, matches
from manakit_duel.cards.card import DuelCard, DuelPermanent
from manakit_duel.cards.costs import DuelCost, ManaCost
from manakit_duel.lands.values import LandStep
from manakit_duel.moves import PASS, Discard, Exile, Move, Pay, PlacedLand, SacrificeOne
from manakit_duel.rules import zones
from manakit_duel.rules.lands import change_lands
from manakit_duel.rules.state_based import check_losses
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.land_state import AutoPayment, LandState
from manakit_duel.state.player import Player


def life_to_pay(
    player: Player,
    lands: LandState,
    mana: ManaCost | None,
    rest: DuelCost | None,
    source: DuelPermanent | None = None,
    held: DuelCard | None = None,
) -> int | None:
    """The least life that a cost takes, or None if it cannot be paid. `held` is its own card, if that is in hand."""
    life = lands.least_life[mana] if mana else 0
    if life is None or rest is None:
        return life
    if rest.energy > player.energy or life + rest.life > player.life:
        return None
    for part in rest.of_other_cards:
        if len(_candidates(player, part, source, held)) < part.count:
            return None
    if mana and _takes_permanents(rest) and not _fitting_payments(player, lands, mana, rest, source):
        return None
    return life + rest.life


def start_paying(
    game: DuelState,
    player: Player,
    lands: LandState,
    mana: ManaCost | None,
    rest: DuelCost | None,
    source: DuelPermanent | None = None,
) -> None:
    """Pay what needs no choice, and plan the rest: the mana first, and then other cards."""
    payments = None
    if rest:
        game.agenda += [GiveUpCard(player.seat, part, source) for part in reversed(rest.single_cards)]
        if mana and _takes_permanents(rest):
            payments = _fitting_payments(player, lands, mana, rest, source)
        player.energy -= rest.energy
        player.life -= rest.life
        if source and rest.tap:
            player.tapped.add(source)
        if source and rest.sacrifices_itself:
            player.bury(source)
        check_losses(game)
    if mana is None:
        return
    if not game.options.auto_pay:
        game.agenda.append(PayFor(player.seat, payments or lands.payments[mana]))
        return
    choices = lands.gentlest([each.step for each in payments]) if payments else lands.gentle_payments[mana]
    payment = best_payment(player.hand, choices) if len(choices) > 1 else choices[0]
    if payment.only_taps:
        player.mana = payment.after
    else:
        change_lands(game, player, payment.step)


def best_payment(hand: list[DuelCard], choices: Sequence[AutoPayment]) -> AutoPayment:
    """The payment that leaves mana for most of the hand."""
    best, most = choices[0], 0
    if len(choices) > 1:
        for choice in choices:
            if (left := len(choice.after.payable.intersection(hand))) > most:
                best, most = choice, left
    return best


def _takes_permanents(cost: DuelCost) -> bool:
    return any(part.do == "sacrifice" for part in cost.of_other_cards)


def _fitting_payments(
    player: Player, lands: LandState, mana: ManaCost, rest: DuelCost, source: DuelPermanent | None
) -> tuple[Pay, ...]:
    """The ways to pay the mana that do not use up what the rest of the cost must sacrifice."""

    def leaves_enough(step: LandStep, part: GiveUp) -> bool:
        names = [_card_of(player, thing).name for thing in _candidates(player, part, source)]
        return len(names) - sum(name in names for name in step.lost) >= part.count

    parts = [part for part in rest.of_other_cards if part.do == "sacrifice"]
    return tuple(
        [move for move in lands.payments[mana] if all(leaves_enough(move.step, part) for part in parts)]
    )


def _candidates(
    player: Player, part: GiveUp, source: DuelPermanent | None, held: DuelCard | None = None
) -> Sequence[DuelCard | DuelPermanent | PlacedLand]:
    match = part.what or ()
    if part.do == "sacrifice":
        return zones.own_permanents(player, match, source if part.other else None)
    is_from_hand = part.taken_from == "hand"
    cards = [
        card for card in (player.hand if is_from_hand else player.graveyard) if matches(match, card.tags)
    ]
    if is_from_hand and held in cards:
        cards.remove(held)
    return cards


def _card_of(player: Player, thing: DuelCard | DuelPermanent | PlacedLand) -> DuelCard:
    if isinstance(thing, PlacedLand):
        return player.mana.cache.cards[thing.land.card]
    return thing if isinstance(thing, DuelCard) else thing.card


def sacrifices_among(things: Sequence[DuelPermanent | PlacedLand]) -> tuple[SacrificeOne, ...]:
    """A move for each that reads differently."""
    return tuple({str(move): move for move in map(SacrificeOne, things)}.values())


@dataclass(slots=True)
class PayFor(Task):
    question = "Choose how to pay."
    seat: int
    payments: tuple[Pay, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        return tuple([move for move in self.payments if move.life <= player.life])

    def apply(self, game: DuelState, move: Pay) -> None:
        change_lands(game, game.players[self.seat], move.step)


@dataclass(slots=True)
class GiveUpCard(Task):
    """One card of a part of a cost."""

    question = "Choose what to give up for the cost."
    seat: int
    part: GiveUp
    source: DuelPermanent | None

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        things = _candidates(player, self.part, self.source)
        if self.part.do == "sacrifice":
            return sacrifices_among([each for each in things if not isinstance(each, DuelCard)])
        cards = dict.fromkeys([each for each in things if isinstance(each, DuelCard)])
        return tuple([Discard(card) if self.part.do == "discard" else Exile(card) for card in cards])

    def apply(self, game: DuelState, move: SacrificeOne | Discard | Exile) -> None:
        player = game.players[self.seat]
        if isinstance(move, SacrificeOne):
            card = _card_of(player, move.thing)
            zones.move(game, move.thing, "graveyard")
        elif isinstance(move, Discard):
            card = move.card
            zones.discard(game, player, card)
        else:
            card = move.card
            if self.part.zone == "hand":
                player.take_from_hand(card)
            else:
                player.graveyard.remove(card)
            player.exile += (card,)
        if game.item and game.item.seat == self.seat:
            game.item = game.item._replace(gave_up=(*game.item.gave_up, card))


@dataclass(slots=True)
class Delve(Task):
    """Exile cards from the graveyard one at a time, until the player would rather pay what is left (702.66)."""

    question = "Exile a card to pay for one generic mana, or pass to pay the rest with mana."
    seat: int
    match: tuple[str, ...]
    lands: LandState
    mana: ManaCost
    rest: DuelCost | None

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        cards = dict.fromkeys(player.graveyard if self.mana.generic else ())
        moves: list[Move] = [Exile(card) for card in cards if matches(self.match, card.tags)]
        life = life_to_pay(player, self.lands, self.mana, self.rest)
        return (*moves, PASS) if life is not None and life <= player.life else tuple(moves)

    def apply(self, game: DuelState, move: Move) -> None:
        player = game.players[self.seat]
        if isinstance(move, Exile):
            player.graveyard.remove(move.card)
            player.exile += (move.card,)
            game.agenda.append(Delve(self.seat, self.match, self.lands, self.mana.less(1), self.rest))
        else:
            start_paying(game, player, self.lands, self.mana, self.rest)
