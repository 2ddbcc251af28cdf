"""The top of the library: drawing, scrying, surveilling and ordering."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, assert_never

from manakit_duel.cards.card import DuelCard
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


@dataclass(slots=True)
class DrawCards(Task):
    count: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        game.active.draw(self.count)
        game.check_state()
        return ()


@dataclass(slots=True)
class OrderTop(Task):
    """Put the top `count` cards in any order. The first `placed` of them are settled."""

    question = "Order the top of your library: which of these is to be drawn first?"
    count: int
    placed: int = 0

    def offer(self, game: DuelState) -> Sequence[Move]:
        cards = _look(game.active, self.count)[self.placed :]
        return tuple([Put(card, "on top") for card in dict.fromkeys(cards)]) if len(cards) > 1 else ()

    def apply(self, game: DuelState, move: Put) -> None:
        library = game.active.library
        library.reverse()
        library.insert(self.placed, library.pop(library.index(move.card, self.placed)))
        library.reverse()
        game.agenda.append(OrderTop(self.count, self.placed + 1))


@dataclass(slots=True)
class LookAtTop(Task):
    """Scry or surveil `count` cards, moving one at a time."""

    question = "Move a card from the top of your library, or pass to leave the rest."
    action: Literal["scry", "surveil"]
    count: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        cards = dict.fromkeys(_look(game.active, self.count))
        moves = [Put(card, _DESTINATIONS[self.action]) for card in cards]
        return (*moves, PASS) if moves else ()

    def apply(self, game: DuelState, move: Put | Pass) -> None:
        player = game.active
        if isinstance(move, Pass):
            game.agenda.append(OrderTop(self.count))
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
        game.agenda.append(LookAtTop(self.action, len(cards) - 1))
