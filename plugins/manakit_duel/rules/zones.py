"""Moving cards and permanents from zone to zone, whether they are lands or not."""

from collections.abc import Sequence
from dataclasses import dataclass

from manakit import matches
from manakit_duel.cards.card import DuelCard, DuelPermanent
from manakit_duel.lands.values import Destination
from manakit_duel.moves import BuriedCard, KeepLegend, Move, OnStack, PlacedLand, Thing
from manakit_duel.rules.lands import change_lands, mana_of, place_discarded
from manakit_duel.rules.selection import as_it_is_now
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.player import Player


def enter(
    game: DuelState, player: Player, card: DuelCard, way: str = "", tapped: bool = False
) -> DuelPermanent:
    permanent = player.put_onto_battlefield(card, way)
    if tapped:
        player.tapped.add(permanent)
    if "legendary" in card.tags:
        game.agenda.append(LegendRule(player.seat, card))
    return permanent


def move(game: DuelState, thing: Thing, to: Destination) -> None:
    """Move a permanent, a spell, or a card in a graveyard. An ability just leaves the stack."""
    player = game.players[thing.seat]
    if isinstance(thing, DuelPermanent):
        player.remove(thing, to)
    elif isinstance(thing, PlacedLand):
        game.agenda.append(RemoveLand(thing, to))
    elif isinstance(thing, BuriedCard):
        player.graveyard.remove(thing.card)
        player.put(thing.card, to)
    elif isinstance(thing, OnStack):
        (item,) = [each for each in game.stack if each.place == thing]
        game.stack = tuple([each for each in game.stack if each is not item])
        if item.is_spell:
            player.put(item.card, "exile" if item.goes_to == "exile" else to)


def discard(game: DuelState, player: Player, card: DuelCard) -> None:
    player.take_from_hand(card)
    place_discarded(game, player, card)


def own_permanents(
    player: Player, match: tuple[str, ...], spared: DuelPermanent | None = None
) -> list[DuelPermanent | PlacedLand]:
    """Those that match, with an item for each land even where they are alike."""
    tags = player.mana.tags
    lands = [land for land in player.lands if land.card and matches(match, tags[land.code])]
    nonlands = [each for each in player.nonlands if each is not spared and matches(match, each.card.tags)]
    return [*nonlands, *(PlacedLand(player.seat, land) for land in lands)]


@dataclass(slots=True)
class RemoveLand(Task):
    """Each is a task, as the engine may ask a choice for one land before it can take another away."""

    land: PlacedLand
    to: Destination

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.players[self.land.seat]
        if isinstance(land := as_it_is_now(game, self.land), PlacedLand):
            change_lands(game, player, mana_of(game, player).removals[land.land, self.to])
        return ()


@dataclass(slots=True)
class LegendRule(Task):
    question = "Choose the legend to keep."
    seat: int
    card: DuelCard

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        twins = [each for each in player.nonlands if each.card is self.card]
        return tuple(map(KeepLegend, twins)) if len(twins) > 1 else ()

    def apply(self, game: DuelState, move: KeepLegend) -> None:
        player = game.players[self.seat]
        for permanent in player.nonlands:
            if permanent.card is self.card and permanent is not move.creature:
                player.bury(permanent)
