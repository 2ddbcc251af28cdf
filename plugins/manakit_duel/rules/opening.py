"""London mulligans (103.5), and what cards in an opening hand may do (103.6)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from manakit_duel.moves import KEEP, MULLIGAN, PASS, Activate, Move, Pass, Put
from manakit_duel.rules.lands import change_lands, mana_of
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.player import HAND_SIZE, Player

# Looking a move up is quicker than making it.
_to_bottom = lru_cache(maxsize=1_000)(partial(Put, where="on the bottom"))


def deal(game: DuelState, player: Player) -> None:
    player.library += player.hand
    player.hand.clear()
    game.shuffle(player)
    player.draw(HAND_SIZE)


@dataclass(slots=True)
class KeepOrMulligan(Task):
    question = "Keep this hand?"
    seat: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        return (KEEP, MULLIGAN) if player.mulligans < HAND_SIZE else (KEEP,)

    def apply(self, game: DuelState, move: Move) -> None:
        player = game.players[self.seat]
        if move is KEEP:
            game.agenda += [BottomCard(self.seat) for _ in range(player.mulligans)]
        else:
            player.mulligans += 1
            deal(game, player)
            # Last of the mulligans, so that the players take turns to decide.
            game.agenda.insert(sum(isinstance(task, BeforeTheGame) for task in game.agenda), self)


@dataclass(slots=True)
class BottomCard(Task):
    question = "Put a card on the bottom for your mulligan."
    seat: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        return tuple(map(_to_bottom, dict.fromkeys(player.hand)))

    def apply(self, game: DuelState, move: Put) -> None:
        player = game.players[self.seat]
        player.take_from_hand(move.card)
        player.put_on_bottom(move.card)


@dataclass(slots=True)
class BeforeTheGame(Task):
    question = "Use a card of your opening hand, or pass."
    seat: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        moves = mana_of(game, player).openings(player.hand)
        return (*moves, PASS) if moves else ()

    def apply(self, game: DuelState, move: Activate | Pass) -> None:
        if isinstance(move, Activate):
            game.agenda.append(self)
            change_lands(game, game.players[self.seat], move.step)
