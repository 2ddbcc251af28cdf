"""Changes to lands: carrying them out, asking the choices that they set off, and searching for a land."""

from collections.abc import Sequence
from dataclasses import dataclass

from manakit import matches
from manakit_duel.cards.card import DuelCard, DuelPermanent
from manakit_duel.cards.ways import MADNESS
from manakit_duel.lands.values import LandInPlay, LandStep, NonlandInPlay
from manakit_duel.moves import PASS, LandChoice, Move, Pass, PlacedLand, Put, Thing
from manakit_duel.rules.continuous import current_stats
from manakit_duel.rules.library import task_for
from manakit_duel.rules.state_based import check_losses
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.land_state import LandState
from manakit_duel.state.player import Player
from manakit_duel.state.stack import Event, StackItem


def mana_of(game: DuelState, player: Player, spared: DuelPermanent | None = None) -> LandState:
    """The state to ask for a player's moves: their lands, with all else that the rules of mana read.

    A `spared` permanent is needed for the rest of a cost, and so makes no mana.
    """
    mana = player.mana
    if not mana.looks_around:
        return mana
    names = mana.cache.engine.shown_nonlands
    if names and (shown := [each for each in player.nonlands if each.card.name in names]):
        sick = [each for each in shown if each in player.sick]
        if sick:
            stats = current_stats(game)
            sick = [each for each in sick if "haste" not in stats[each].keywords]
        mana = mana.beside[
            tuple([NonlandInPlay(p.card.name, p in player.tapped or p is spared, p in sick) for p in shown])
        ]
    return mana.surrounded(player.hand, player.graveyard, game.opponent_of(player).mana)


def change_lands(game: DuelState, player: Player, step: LandStep) -> None:
    """Make a change to a player's lands, and plan all that it sets off."""
    before = player.mana
    player.follow(step)
    if game.needs_priority:
        _note_changes(game, player, before, step)
    if step.shuffles:
        game.shuffle(player)
    if player.mana.is_waiting:
        game.agenda.append(LandEffect(player.seat))
    if step.looks:
        for action, count in reversed(step.looks):
            game.agenda.append(task_for(action, count, player.seat))
    if step.life:
        check_losses(game)


def _note_changes(game: DuelState, player: Player, before: LandState, step: LandStep) -> None:
    """Tell triggers, and spells on the stack, what the engine has done."""
    after = player.mana
    for land in _not_among(before.battlefield, after.battlefield):
        thing, tags = PlacedLand(player.seat, land), before.tags[land.code]
        player.events += (Event("leave", thing, tags=tags),)
        if land.card in step.to_graveyard:
            player.events += (Event("dies", thing, tags=tags),)
        # Lands that are alike cannot be told apart, so one that its owner gives up is the one that was targeted.
        if game.stack and (game.item is None or game.item.seat == player.seat):
            game.stack = tuple([_without_target(item, thing) for item in game.stack])
    for land in _not_among(after.battlefield, before.battlefield):
        player.events += (Event("enter", PlacedLand(player.seat, land), tags=after.tags[land.code]),)
    for name in step.from_hand:
        card = after.cache.cards[name]
        if name in step.to_graveyard and MADNESS in card.rules.ways:
            player.graveyard.remove(card)
            place_discarded(game, player, card)


def _not_among(lands: Sequence[LandInPlay], others: Sequence[LandInPlay]) -> list[LandInPlay]:
    """The lands whose cards the others do not match one for one."""
    cards = [land.card for land in others]
    unmatched = []
    for land in lands:
        if land.card in cards:
            cards.remove(land.card)
        elif land.card:
            unmatched.append(land)
    return unmatched


def _without_target(item: StackItem, gone: PlacedLand) -> StackItem:
    def is_gone(target: Thing | None) -> bool:
        return isinstance(target, PlacedLand) and (target.seat, target.land.card) == (
            gone.seat,
            gone.land.card,
        )

    return item._replace(targets=tuple([None if is_gone(target) else target for target in item.targets]))


def place_discarded(game: DuelState, player: Player, card: DuelCard) -> None:
    """Put a card that has left the hand into the graveyard, or with madness into exile (702.35a)."""
    if MADNESS in card.rules.ways:
        player.exile += (card,)
        game.triggered += (StackItem(card, player.seat, way=MADNESS),)
    else:
        player.graveyard.append(card)


@dataclass(slots=True)
class LandEffect(Task):
    """The choice that a land's effect waits for, such as the land to return or to search for."""

    question = "Choose for your land's effect."
    seat: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        mana = mana_of(game, player)
        if mana.settling:
            change_lands(game, player, mana.settling)
            return ()
        choices = mana.choices[player.lands_in_library()]
        # Choices that take more life than the player has are left out, unless there are no others.
        return tuple([move for move in choices if move.life <= player.life]) or choices

    def apply(self, game: DuelState, move: LandChoice) -> None:
        change_lands(game, game.players[self.seat], move.step)


@dataclass(slots=True)
class FindLand(Task):
    """A spell's search of the library for a land that matches `find`."""

    question = "Search your library for a land, or pass to find none."
    seat: int
    find: tuple[str, ...]
    to_hand: bool
    tapped: bool

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        mana = mana_of(game, player)
        moves: list[Move] = []
        # By name, so that the list says nothing of the library's order.
        for name in sorted(player.lands_in_library()):
            card = mana.cache.cards[name]
            front = card.printed.faces[0]
            if not (front.face.is_land and matches(self.find, front.tags)):
                continue
            if self.to_hand:
                moves.append(Put(card, "into hand"))
            else:
                moves += [move for move in mana.arrivals[name, self.tapped] if move.life <= player.life]
        return (*moves, PASS)

    def apply(self, game: DuelState, move: LandChoice | Put | Pass) -> None:
        player = game.players[self.seat]
        if isinstance(move, LandChoice):
            change_lands(game, player, move.step)
            return
        if isinstance(move, Put):
            player.library.remove(move.card)
            player.put_in_hand(move.card)
        game.shuffle(player)
