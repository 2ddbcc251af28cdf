"""The state of a game, and the tasks that it has yet to carry out."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from manakit_duel.cards.card import Creature, DuelCard
from manakit_duel.moves import Move, Thing
from manakit_duel.state.land_state import LandState
from manakit_duel.state.player import Player


class Phase(StrEnum):
    MULLIGAN = "mulligan"
    UNTAP = "untap"
    UPKEEP = "upkeep"
    DRAW = "draw"
    PRECOMBAT_MAIN = "precombat main"
    BEGINNING_OF_COMBAT = "beginning of combat"
    DECLARE_ATTACKERS = "declare attackers"
    DECLARE_BLOCKERS = "declare blockers"
    FIRST_STRIKE_DAMAGE = "first-strike damage"
    COMBAT_DAMAGE = "combat damage"
    END_OF_COMBAT = "end of combat"
    POSTCOMBAT_MAIN = "postcombat main"
    END = "end"
    CLEANUP = "cleanup"


@dataclass(frozen=True, slots=True)
class DuelOptions:
    # Pay for spells unasked, and offer no mana abilities.
    auto_pay: bool = False
    # Make any move that is the only one, so that every decision is a real one.
    skip_forced: bool = False
    # False is today's rule: an attacker divides its damage among its blockers freely.
    assignment_order: bool = True


@dataclass(frozen=True, slots=True)
class Outcome:
    # A seat, or None for a draw.
    winner: int | None
    reason: str
    # Whether the loser's agent failed.
    forfeit: bool = False


class Task:
    """Something that a game has yet to do. Tasks never change, so copying a game copies only their list.

    A task that needs no decision does its work in `offer` and returns no moves. One that needs a decision
    only lists the moves there, and may be asked for them again. The active player decides, unless `offer`
    hands priority to the other.
    """

    __slots__ = ()
    question: ClassVar[str] = ""

    def offer(self, game: "DuelState") -> Sequence[Move]:
        raise NotImplementedError

    def apply(self, game: "DuelState", move: Any) -> None:
        """Make one of the moves that were offered."""


class DuelState:
    """All that the rules read and change. It knows no task but by its interface; `Game` runs them.

    A new field also belongs in `__slots__` and in `Game.copy`.
    """

    __slots__ = (
        "active", "agenda", "assigned", "attackers", "defender", "first", "options", "outcome", "phase",
        "player_with_priority", "players", "seed", "shuffles", "spell", "targets", "turn",
    )  # fmt: skip

    def __init__(self, players: tuple[Player, Player], seed: int, first: int, options: DuelOptions) -> None:
        self.players = players
        self.seed = seed
        # The seat that starts.
        self.first = first
        self.options = options
        # How many times a library has been shuffled.
        self.shuffles = 0
        # Both players' turns count, and 0 is the mulligans.
        self.turn = 0
        self.phase = Phase.MULLIGAN
        # The player whose turn it is, and the other.
        self.active = players[first]
        self.defender = players[1 - first]
        self.player_with_priority = self.active
        self.outcome: Outcome | None = None
        # Each attacker's blockers, in order, and the damage assigned to them so far.
        self.attackers: dict[Creature, tuple[Creature, ...]] = {}
        self.assigned: dict[tuple[Creature, Creature], int] = {}
        # The spell that is being cast, and the targets of those of its effects that are yet to resolve.
        self.spell: DuelCard | None = None
        self.targets: tuple[Thing | None, ...] = ()
        # What is left to do this turn. The next task is the last in the list.
        self.agenda: list[Task] = []

    def shuffle(self, player: Player) -> None:
        # Each shuffle is seeded by the game's seed and its own number. A count is far cheaper to copy than a
        # random generator would be.
        self.shuffles += 1
        player.shuffle(f"shuffle {self.shuffles} of seed {self.seed}")

    def mana_of(self, player: Player) -> LandState:
        """The state to ask for a player's moves: their lands, with all else that those lands' rules read."""
        return player.mana.surrounded(player.hand, player.graveyard, self.players[1 - player.seat].mana)

    def check_state(self) -> None:
        """State-based actions (704), all at once."""
        losers = []
        for player in self.players:
            if player.damage:
                for creature in [c for c, damage in player.damage.items() if damage >= c.toughness]:
                    player.bury(creature)
            if player.life <= 0 or player.drew_from_nothing:
                losers.append(player)
        if losers:
            winner = 1 - losers[0].seat if len(losers) == 1 else None
            self.outcome = Outcome(winner, " and ".join(map(_how_they_lost, losers)))


def _how_they_lost(player: Player) -> str:
    return f"{player} has no life left" if player.life <= 0 else f"{player} drew from an empty library"
