"""The choices that effects ask of players as they resolve."""

from collections.abc import Sequence
from dataclasses import dataclass

from manakit import matches
from manakit_duel.cards.card import DuelCard, DuelPermanent
from manakit_duel.cards.costs import DuelCost
from manakit_duel.moves import PASS, Choose, Discard, Move, OnStack, PlacedLand, SacrificeOne
from manakit_duel.rules import zones
from manakit_duel.rules.lands import mana_of
from manakit_duel.rules.paying import life_to_pay, sacrifices_among, start_paying
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.player import Player


def can_pay(game: DuelState, player: Player, cost: DuelCost, held: DuelCard | None = None) -> bool:
    source = game.current.source if game.current.seat == player.seat else None
    if (cost.tap or cost.sacrifices_itself) and (
        source not in player.nonlands or (cost.tap and source in player.tapped)
    ):
        return False
    life = life_to_pay(player, mana_of(game, player), cost.mana, cost, source, held)
    return life is not None and life <= player.life


def _pay(game: DuelState, player: Player, cost: DuelCost) -> None:
    source = game.current.source if game.current.seat == player.seat else None
    start_paying(game, player, mana_of(game, player), cost.mana, cost, source)


def counter(game: DuelState, place: OnStack) -> None:
    """701.6a"""
    (item,) = [each for each in game.stack if each.place == place]
    if item.is_spell and "can't be countered" in item.card.script.keywords:
        game.announce("{} can't be countered", item)
    else:
        game.announce("{} is countered", item)
        zones.move(game, place, "graveyard")


@dataclass(slots=True)
class MayAgree(Task):
    """The controller may pay any one of the `costs`, or with none just agree. Later effects can ask if they did."""

    question = "Choose, or pass to decline."
    costs: tuple[DuelCost, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.controller
        card = game.current.card
        if not self.costs:
            return Choose(card, 0, "yes"), PASS
        payable = [(place, cost) for place, cost in enumerate(self.costs) if can_pay(game, player, cost)]
        return (*[Choose(card, place, str(cost)) for place, cost in payable], PASS)

    def apply(self, game: DuelState, move: Move) -> None:
        game.item = game.current._replace(agreed=isinstance(move, Choose))
        if isinstance(move, Choose) and self.costs:
            _pay(game, game.controller, self.costs[move.place])


@dataclass(slots=True)
class PayOrBeCountered(Task):
    question = "Pay, or pass to have your spell or ability countered."
    place: OnStack
    cost: DuelCost

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.place.seat]
        if can_pay(game, player, self.cost):
            return Choose(game.current.card, 0, str(self.cost)), PASS
        return (PASS,)

    def apply(self, game: DuelState, move: Move) -> None:
        if isinstance(move, Choose):
            _pay(game, game.players[self.place.seat], self.cost)
        else:
            counter(game, self.place)


@dataclass(slots=True)
class ChooseDiscard(Task):
    """The player in seat `chooser` picks a card that matches `what` from the hand of the one in `seat`."""

    question = "Choose a card to be discarded."
    seat: int
    chooser: int
    what: tuple[str, ...]

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.player_with_priority = game.players[self.chooser]
        cards = dict.fromkeys(game.players[self.seat].hand)
        return tuple([Discard(card) for card in cards if matches(self.what, card.tags)])

    def apply(self, game: DuelState, move: Discard) -> None:
        zones.discard(game, game.players[self.seat], move.card)


@dataclass(slots=True)
class ChooseSacrifices(Task):
    """Each of the `seats` in turn picks a permanent, and then all are sacrificed at once (101.4)."""

    question = "Choose what to sacrifice."
    seats: tuple[int, ...]
    what: tuple[str, ...]
    chosen: tuple[DuelPermanent | PlacedLand, ...] = ()

    def offer(self, game: DuelState) -> Sequence[Move]:
        if not self.seats:
            for thing in self.chosen:
                zones.move(game, thing, "graveyard")
            return ()
        player = game.player_with_priority = game.players[self.seats[0]]
        moves = sacrifices_among(zones.own_permanents(player, self.what))
        if not moves:
            game.agenda.append(ChooseSacrifices(self.seats[1:], self.what, self.chosen))
        return moves

    def apply(self, game: DuelState, move: SacrificeOne) -> None:
        game.agenda.append(ChooseSacrifices(self.seats[1:], self.what, (*self.chosen, move.thing)))
