"""Casting spells (601) and activating abilities (602): the moves that a card offers, and making one.

A spell is paid for before its targets are chosen. The rules have it the other way round, to the same effect.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from sys import maxsize

from manakit import matches
from manakit_duel.cards.card import Creature, DuelAbility, DuelCard, DuelPermanent
from manakit_duel.cards.costs import ManaCost
from manakit_duel.cards.ways import MADNESS, PLOT, PLOTTED, CastingWay, Zone
from manakit_duel.moves import PASS, Cast, Move, Plot, UseAbility
from manakit_duel.rules import zones
from manakit_duel.rules.continuous import current_stats
from manakit_duel.rules.lands import mana_of
from manakit_duel.rules.paying import Delve, life_to_pay, start_paying
from manakit_duel.rules.resolving import tasks_without_a_stack
from manakit_duel.rules.selection import count, holds
from manakit_duel.rules.targeting import CHOOSE_MODE, has_targets, tasks_to_stack
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.land_state import LandState
from manakit_duel.state.player import Permission, Player
from manakit_duel.state.stack import StackItem


@lru_cache(maxsize=10_000)
def spell_item(card: DuelCard, seat: int, way: str = "", zone: Zone = "hand") -> StackItem:
    return StackItem(card, seat, card.effects, None, zone, way)


def ability_item(move: UseAbility, seat: int) -> StackItem:
    return StackItem(move.card, seat, move.ability.effects, move.source)


def can_aim(game: DuelState, item: StackItem) -> bool:
    """Whether a spell has its targets, in any of its modes."""
    if item.card.modes:
        return any(has_targets(game, item._replace(effects=mode)) for mode in item.card.modes)
    return not item.card.may_lack_targets or has_targets(game, item)


def casts(
    game: DuelState, player: Player, lands: LandState, card: DuelCard, way: CastingWay, zone: Zone
) -> tuple[Cast, ...]:
    """The move that casts a card in this way, if it can be paid for and has its targets."""
    item = spell_item(card, player.seat, way.name, zone)
    if not holds(game, item, way.when):
        return ()
    mana = _discounted(game, item, way.mana)
    if card.rules.delves:
        mana = mana.less(sum(matches(card.rules.delves, each.tags) for each in player.graveyard))
    life = life_to_pay(player, lands, mana, way.rest, held=card if zone == "hand" else None)
    return () if life is None or not can_aim(game, item) else (Cast(card, life, way.name, zone),)


def plots(player: Player, lands: LandState, card: DuelCard) -> tuple[Plot, ...]:
    life = life_to_pay(player, lands, card.rules.ways[PLOT].mana, None)
    return () if life is None else (Plot(card, life),)


def _discounted(game: DuelState, item: StackItem, mana: ManaCost) -> ManaCost:
    for discount in item.card.rules.discounts:
        if holds(game, item, discount.when):
            mana = mana.less(discount.amount * (count(game, item, discount.times) if discount.times else 1))
    return mana


def begin_casting(game: DuelState, player: Player, move: Cast) -> None:
    """Take the card from where it is, and plan all that follows until it is on the stack."""
    card, way = move.card, move.card.rules.ways[move.way]
    item = game.item = spell_item(card, player.seat, move.way, move.zone)
    # The ways to pay are those that there were when the spell was offered, with its card still in place.
    lands = mana_of(game, player) if player.mana.looks_around else player.mana
    mana = _discounted(game, item, way.mana) if card.rules.discounts else way.mana
    if move.zone == "hand":
        player.take_from_hand(card)
    elif move.zone == "graveyard":
        player.graveyard.remove(card)
    else:
        player.take_from_exile(card)
        if move.way != MADNESS:
            use_permission(game, player, card, PLOTTED if move.way == PLOTTED else "")
    if card.modes:
        game.agenda.append(CHOOSE_MODE)
    elif game.needs_priority:
        game.agenda += tasks_to_stack(card.effects)
    else:
        game.agenda += tasks_without_a_stack(card)
    if card.rules.delves:
        game.agenda.append(Delve(player.seat, card.rules.delves, lands, mana, way.rest))
    else:
        start_paying(game, player, lands, mana, way.rest)


def use_permission(game: DuelState, player: Player, card: DuelCard, way: str) -> None:
    """Of those that let this card be played from exile, give up the one that would end first."""
    permissions = list(player.permissions)
    fitting = [
        each for each in permissions if (each.card, each.way) == (card, way) and each.first_turn <= game.turn
    ]
    permissions.remove(min(fitting, key=lambda each: each.last_turn))
    player.permissions = tuple(permissions)


def plot(game: DuelState, player: Player, card: DuelCard) -> None:
    """A special action, which does not use the stack (702.170)."""
    lands = mana_of(game, player)
    player.take_from_hand(card)
    player.exile += (card,)
    player.permissions += (Permission(card, PLOTTED, game.turn + 1, maxsize),)
    start_paying(game, player, lands, card.rules.ways[PLOT].mana, None)


def ability_moves(
    game: DuelState, player: Player, card: DuelCard, source: DuelPermanent | None, is_main_phase: bool
) -> Iterator[UseAbility]:
    """Those of a permanent, or with no `source` those of a card in the hand."""
    for ability in card.abilities:
        cost = ability.script
        if (cost.zone == "hand") != (source is None) or (cost.sorcery_speed and not is_main_phase):
            continue
        if source and cost.tap and not _can_tap(game, player, source):
            continue
        lands = _lands_for(game, player, ability, source)
        life = life_to_pay(player, lands, cost.mana, cost, source, None if source else card)
        if life is not None:
            move = UseAbility(card, ability, source, life)
            if has_targets(game, ability_item(move, player.seat)):
                yield move


def _can_tap(game: DuelState, player: Player, source: DuelPermanent) -> bool:
    if source in player.tapped:
        return False
    return (
        not (isinstance(source, Creature) and source in player.sick)
        or "haste" in current_stats(game)[source].keywords
    )


def _lands_for(
    game: DuelState, player: Player, ability: DuelAbility, source: DuelPermanent | None
) -> LandState:
    return mana_of(game, player, source if ability.script.tap or ability.script.sacrifices_itself else None)


def begin_ability(game: DuelState, player: Player, move: UseAbility) -> None:
    game.item = ability_item(move, player.seat)
    lands = _lands_for(game, player, move.ability, move.source)
    if move.source is None:
        zones.discard(game, player, move.card)
    game.agenda += tasks_to_stack(move.ability.effects)
    start_paying(game, player, lands, move.ability.script.mana, move.ability.script, move.source)


@dataclass(slots=True)
class CastForMadness(Task):
    question = "Cast it for its madness cost, or pass to put it into your graveyard."
    seat: int
    card: DuelCard

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        moves = casts(game, player, mana_of(game, player), self.card, self.card.rules.ways[MADNESS], "exile")
        return (*[move for move in moves if move.life <= player.life], PASS)

    def apply(self, game: DuelState, move: Move) -> None:
        player = game.players[self.seat]
        if isinstance(move, Cast):
            begin_casting(game, player, move)
        else:
            player.take_from_exile(self.card)
            player.graveyard.append(self.card)
