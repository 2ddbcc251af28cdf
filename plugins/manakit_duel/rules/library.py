"""The top of the library: drawing, milling, scrying, surveilling, ordering and digging."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from manakit import matches
from manakit_duel.cards.card import DuelCard
from manakit_duel.lands.values import LibraryAction
from manakit_duel.moves import PASS, Move, Pass, Put
from manakit_duel.rules.state_based import check_losses
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.player import Player

_DESTINATIONS: dict[str, Literal["on the bottom", "into the graveyard"]] = {
    "scry": "on the bottom",
    "surveil": "into the graveyard",
}


def _look(player: Player, count: int) -> list[DuelCard]:
    """The top cards, top first. The player knows them from now on."""
    cards = player.library[: -count - 1 : -1]
    player.known_top = max(player.known_top, len(cards))
    return cards


def task_for(action: LibraryAction, count: int, seat: int) -> Task:
    match action:
        case "draw":
            return DrawCards(seat, count)
        case "mill":
            return MillCards(seat, count)
        case "scry" | "surveil":
            return LookAtTop(seat, action, count)
        case _:
            assert_never(action)


@dataclass(slots=True)
class MillCards(Task):
    seat: int
    count: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.players[self.seat]
        player.graveyard += _look(player, self.count)
        del player.library[-self.count :]
        player.known_top = max(player.known_top - self.count, 0)
        player.known_bottom = min(player.known_bottom, len(player.library))
        return ()


@dataclass(slots=True)
class DrawCards(Task):
    seat: int
    count: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.players[self.seat].draw(self.count)
        check_losses(game)
        return ()


@dataclass(slots=True)
class OrderTop(Task):
    """Put the top `count` cards in any order. The first `placed` of them are settled."""

    question = "Order the top of your library: which of these is to be drawn first?"
    seat: int
    count: int
    placed: int = 0

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.player_with_priority = game.players[self.seat]
        cards = _look(game.player_with_priority, self.count)[self.placed :]
        return tuple([Put(card, "on top") for card in dict.fromkeys(cards)]) if len(cards) > 1 else ()

    def apply(self, game: DuelState, move: Put) -> None:
        library = game.players[self.seat].library
        library.reverse()
        library.insert(self.placed, library.pop(library.index(move.card, self.placed)))
        library.reverse()
        game.agenda.append(OrderTop(self.seat, self.count, self.placed + 1))


@dataclass(slots=True)
class LookAtTop(Task):
    """Scry or surveil `count` cards, moving one at a time."""

    question = "Move a card from the top of your library, or pass to leave the rest."
    seat: int
    action: Literal["scry", "surveil"]
    count: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.player_with_priority = game.players[self.seat]
        cards = dict.fromkeys(_look(game.player_with_priority, self.count))
        moves = [Put(card, _DESTINATIONS[self.action]) for card in cards]
        return (*moves, PASS) if moves else ()

    def apply(self, game: DuelState, move: Put | Pass) -> None:
        player = game.players[self.seat]
        if isinstance(move, Pass):
            game.agenda.append(OrderTop(self.seat, self.count))
            return
        cards = _look(player, self.count)
        player.take_from_top(cards.index(move.card))
        if self.action == "scry":
            player.put_on_bottom(move.card)
        elif self.action == "surveil":
            player.graveyard.append(move.card)
        else:
            assert_never(self.action)
        game.agenda.append(LookAtTop(self.seat, self.action, len(cards) - 1))


@dataclass(slots=True)
class TakeFromTop(Task):
    """Put up to `count` of the top `depth` cards into hand, and the `rest` away.

    With a `find` the cards must match, are revealed, and need not be taken. Without one they must be, unseen.
    """

    question = "Choose a card to put into your hand."
    seat: int
    depth: int
    count: int
    find: tuple[str, ...] | None
    rest: Literal["bottom", "bottom at random", "graveyard"]

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        cards = dict.fromkeys(_look(player, self.depth))
        if not (self.count and cards):
            self.apply(game, PASS)
            return ()
        if self.find is None:
            return tuple([Put(card, "into hand", is_hidden=True) for card in cards])
        return (*[Put(card, "into hand") for card in cards if matches(self.find, card.tags)], PASS)

    def apply(self, game: DuelState, move: Move) -> None:
        player = game.players[self.seat]
        cards = _look(player, self.depth)
        if isinstance(move, Put):
            player.take_from_top(cards.index(move.card))
            if move.is_hidden:
                player.hand.append(move.card)
            else:
                player.put_in_hand(move.card)
            game.agenda.append(TakeFromTop(self.seat, len(cards) - 1, self.count - 1, self.find, self.rest))
        elif self.rest == "bottom":
            game.agenda.append(BottomInOrder(self.seat, len(cards)))
        elif self.rest == "graveyard":
            player.graveyard += [player.take_from_top() for _ in cards]
        else:
            for card in game.by_chance([player.take_from_top() for _ in cards]):
                player.put_on_bottom(card)


@dataclass(slots=True)
class BottomInOrder(Task):
    question = "Put a card on the bottom of your library. Each goes under the one before."
    seat: int
    count: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.player_with_priority = game.players[self.seat]
        cards = dict.fromkeys(_look(game.player_with_priority, self.count))
        return tuple([Put(card, "on the bottom") for card in cards])

    def apply(self, game: DuelState, move: Put) -> None:
        player = game.players[self.seat]
        player.put_on_bottom(player.take_from_top(_look(player, self.count).index(move.card)))
        game.agenda.append(BottomInOrder(self.seat, self.count - 1))


@dataclass(slots=True)
class PutBack(Task):
    """Put `count` cards from the hand on top, each under the `placed` that are there already."""

    question = "Put a card from your hand on top of your library. They are drawn in the order put."
    seat: int
    count: int
    placed: int = 0

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        return tuple([Put(card, "on top") for card in dict.fromkeys(player.hand)]) if self.count else ()

    def apply(self, game: DuelState, move: Put) -> None:
        player = game.players[self.seat]
        player.hand.remove(move.card)
        # The opponent cannot tell whether it was one of the cards that they had seen.
        player.revealed = ()
        player.library.insert(len(player.library) - self.placed, move.card)
        player.known_top += 1
        game.agenda.append(PutBack(self.seat, self.count - 1, self.placed + 1))
