"""Changes to lands: carrying them out, asking the choices that they set off, and searching for a land."""

from collections.abc import Sequence
from dataclasses import dataclass

from manakit import matches
from manakit_duel.lands.values import LandStep
from manakit_duel.moves import PASS, LandChoice, Move, Pass, Put
from manakit_duel.rules.library import task_for
from manakit_duel.state.duel_state import DuelState, Task
from manakit_duel.state.player import Player


def change_lands(game: DuelState, player: Player, step: LandStep) -> None:
    """Make a change to a player's lands, and plan all that it sets off."""
    player.follow(step)
    if step.shuffles:
        game.shuffle(player)
    if player.mana.is_waiting:
        game.agenda.append(LandEffect(player.seat))
    if step.looks:
        for action, count in reversed(step.looks):
            game.agenda.append(task_for(action, count, player.seat))
    if step.life:
        game.check_state()


@dataclass(slots=True)
class LandEffect(Task):
    """The choice that a land's effect waits for, such as the land to return or to search for."""

    question = "Choose for your land's effect."
    seat: int

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.player_with_priority = game.players[self.seat]
        mana = game.mana_of(player)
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
    find: tuple[str, ...]
    to_hand: bool
    tapped: bool

    def offer(self, game: DuelState) -> Sequence[Move]:
        player = game.active
        mana = game.mana_of(player)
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
        if isinstance(move, LandChoice):
            change_lands(game, game.active, move.step)
            return
        if isinstance(move, Put):
            game.active.library.remove(move.card)
            game.active.put_in_hand(move.card)
        game.shuffle(game.active)
