"""The top of the library: drawing, milling, scrying, surveilling and ordering."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from manakit_duel.cards.card import DuelCard
from manakit_duel.lands.values import LibraryAction
from manakit_duel.moves import PASS, Move, Pass, Put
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
            return Mill(seat, count)
        case "scry" | "surveil":
            return LookAtTop(seat, action, count)
        case _:
            assert_never(action)


@dataclass(slots=True)
class Mill(Task):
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
        game.check_state()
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
        del player.library[-1 - cards.index(move.card)]
        player.known_top -= 1
        if self.action == "scry":
            player.put_on_bottom(move.card)
        elif self.action == "surveil":
            player.graveyard.append(move.card)
        else:
            assert_never(self.action)
        player.known_bottom = min(player.known_bottom, len(player.library))
        game.agenda.append(LookAtTop(self.seat, self.action, len(cards) - 1))
