"""The state of a game, and the tasks that it has yet to carry out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, ClassVar

from manakit_duel.cards.card import Creature, DuelCard
from manakit_duel.moves import Move, Thing
from manakit_duel.state.player import Player, shuffled
from manakit_duel.state.stack import StackItem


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
    only lists the moves there. The active player decides, unless `offer` hands priority to the other.

    A view shows tasks, so none may hold a card that one player cannot see.
    """

    __slots__ = ()
    question: ClassVar[str] = ""

    def __repr__(self) -> str:
        return type(self).__name__

    def offer(self, game: "DuelState") -> Sequence[Move]:
        raise NotImplementedError

    def offer_again(self, game: "DuelState") -> Sequence[Move]:
        """List the moves of a decision that waits, after hidden cards have changed."""
        return self.offer(game)

    def apply(self, game: "DuelState", move: Any) -> None:
        """Make one of the moves that were offered."""


class DuelState:
    """All that the rules read and change. It knows no task but by its interface; `Game` runs them.

    A new field also belongs in `__slots__` and in `Game.copy`.
    """

    __slots__ = (
        "active", "agenda", "announcer", "assigned", "attackers", "defender", "first", "has_statics",
        "is_brisk", "item", "moments", "needs_priority", "options", "outcome", "phase", "player_with_priority",
        "players", "seed", "shuffles", "stack", "stacked", "targets", "triggered", "turn",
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
        # The top is the last.
        self.stack: tuple[StackItem, ...] = ()
        # How many spells and abilities have been put on it this turn.
        self.stacked = 0
        # Abilities that have triggered, and wait to be put on it.
        self.triggered: tuple[StackItem, ...] = ()
        # The spell or ability that is on its way onto the stack, or is resolving; and the targets that it has so
        # far, or that its effects have yet to use.
        self.item: StackItem | None = None
        self.targets: tuple[Thing | None, ...] = ()
        # With only lands, sorceries and plain creatures nobody could ever respond, so priority is not passed around.
        one, other = players[0].deck, players[1].deck
        self.needs_priority = one.needs_priority or other.needs_priority
        # These two only save looking for what neither deck has.
        self.has_statics = one.has_statics or other.has_statics
        self.moments = one.moments | other.moments
        # A search sets this, to pass priority unasked wherever its rules of thumb always would.
        self.is_brisk = False
        # Copies do not inherit it.
        self.announcer: Callable[[str], None] | None = None
        # What is left to do this turn. The next task is the last in the list.
        self.agenda: list[Task] = []

    @property
    def spell(self) -> DuelCard | None:
        """The spell that is being cast, or is resolving."""
        return self.item.card if self.item and self.item.is_spell else None

    @property
    def controller(self) -> Player:
        """The player whose spell or ability is being put on the stack or is resolving."""
        return self.players[self.item.seat] if self.item else self.active

    @property
    def current(self) -> StackItem:
        """`item`, where the rules know that there is one."""
        assert self.item
        return self.item

    def opponent_of(self, player: Player) -> Player:
        return self.players[1 - player.seat]

    def shuffle(self, player: Player) -> None:
        player.shuffle(self._next_shuffle_seed())

    def by_chance(self, cards: list[DuelCard]) -> list[DuelCard]:
        """These cards in a random order."""
        return shuffled(cards, self._next_shuffle_seed())

    def _next_shuffle_seed(self) -> str:
        # Each shuffle is seeded by the game's seed and its own number. A count is far cheaper to copy than a
        # random generator would be.
        self.shuffles += 1
        return f"shuffle {self.shuffles} of seed {self.seed}"

    def announce(self, template: str, *things: object) -> None:
        """Tell whoever narrates the game of something that no move says. With "", they only catch up."""
        if self.announcer:
            self.announcer(template.format(*things))
