"""What plugins provide to play games: objectives, strategies and mulligans."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, ClassVar, Literal, TypeAlias

from manakit_core.cards.deck import Deck
from manakit_core.cards.played import PlayedCard
from manakit_core.cards.spells import Spell
from manakit_core.plugins.components import Component

# These three are the engine's, and the core stands below the engine, so it only passes them through.
# A subclass annotates its methods with the real ones, from `manakit` and `manakit.kernels`.
Situation: TypeAlias = Any
Table: TypeAlias = Any
Kernel: TypeAlias = Any


@dataclass(frozen=True)
class Permanent:
    name: str
    tapped: bool
    # Every kind of mana that it could make, such as "WU", whether or not it can right now.
    colors: str
    counters: int
    tags: frozenset[str]


@dataclass(frozen=True)
class Play:
    """One legal play. docs/plugins.md lists the actions.

    `name` is the face that is played or found, or the card that is given up. For a land, `colors` is what
    it could make (for a fetch land, what it could find) and `tapped` whether its mana must wait a turn.
    """

    action: str
    name: str = ""
    chosen: str = ""
    colors: str = ""
    tapped: bool = False
    index: int = field(default=0, repr=False)

    def __str__(self) -> str:
        return " ".join(filter(None, (self.action, self.name, self.chosen and f"({self.chosen})")))


@dataclass(frozen=True)
class Worth:
    """How a goal that counts worth adds it up, in mana. Its objective's score must be in proportion to the sum.

    Each tuple has an entry for each turn, from turn 1.
    """

    # `Situation.progress` is a whole number, so it has this many to the mana.
    UNITS: ClassVar[int] = 100_000

    # What a spell is worth beyond its mana.
    spell: float
    # What each mana is worth that a lasting source could still make as the turn is passed. That of a land
    # which entered tapped is worth half.
    spare_mana: tuple[float, ...]
    # All that a turn is worth is multiplied by this.
    weights: tuple[float, ...]
    # The names of the spells that are worth nothing but the mana that they bring.
    only_for_mana: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Goal:
    """What an objective asks of a deck: the spells that matter, and the turn to be ready by."""

    turn: int
    spells: tuple[Spell, ...] = ()
    label: str = ""
    # True if the goal is just to pay for its one spell, so that failures can be explained.
    pays_one_cost: bool = False
    # What becomes of a drawn card that is one of `spells`: nothing, it shows in hand, or it can be cast.
    drawn: Literal["ignored", "held", "cast"] = "ignored"
    # Spells that start in hand without being in the deck, each with the only turn for it, or None for any.
    given: tuple[tuple[Spell, int | None], ...] = ()
    # What `Situation.progress` counts: mana spent on spells, spells cast, land drops made, or `worth`.
    counts: Literal["mana", "spells", "land_drops", "worth"] | None = None
    # What `Objective.count` counts, if its average is to be reported.
    count_label: str | None = None
    # True reports the score as a share of what the same draws score with perfect lands.
    against_perfect_lands: bool = False
    # The name of a land that is wanted on the battlefield, and how many of it.
    in_play: tuple[str, int] | None = None
    worth: Worth | None = None
    # The score that results report as 100%, for an objective whose games all score far less than 1.
    par: float = 1


class Objective(Component):
    """Judges a game. A game ends as soon as it scores 1, and otherwise with the goal's turn."""

    # False promises that cards with the same rules are alike to it, so that the engine may merge them.
    reads_names: ClassVar[bool] = True

    def goal(self, deck: Deck) -> Goal:
        raise NotImplementedError

    def score(self, situation: Situation) -> float:
        """From 0 to 1: what the game is worth if it stops here. It must depend on nothing else."""
        raise NotImplementedError

    def count(self, situation: Situation) -> int:
        """A second figure, from 0 to 1,000, to report the average of. See `Goal.count_label`."""
        return 0

    def kernel(self, table: Table) -> Kernel | None:
        """A compiled `score`, for speed."""
        return None

    @classmethod
    def goal_for_spell(cls, spell: Spell, turn: int) -> Goal:
        """The goal for one row of `analyze`. An objective without this gives the headline figure instead."""
        raise NotImplementedError

    @classmethod
    def judges_spells(cls) -> bool:
        return any("goal_for_spell" in vars(each) for each in cls.__mro__[: cls.__mro__.index(Objective)])


class Strategy(Component):
    """Chooses plays. It sees what the library holds, not the order."""

    # True promises the same choice in the same situation, so that the engine may cache it.
    deterministic: ClassVar[bool] = False
    # True if it searches the whole game, so that a run should be given up when it is plainly too large.
    exhaustive: ClassVar[bool] = False
    # True hands its kernel the library's order, and labels its results as an upper bound.
    sees_order: ClassVar[bool] = False
    # False promises that cards with the same rules are alike to it, so that the engine may merge them.
    reads_names: ClassVar[bool] = True

    def choose(self, situation: Situation, plays: Sequence[Play], random: Random) -> Play:
        """Pick one of `plays`. Take any chance from `random`, the game's own stream."""
        raise NotImplementedError

    def kernel(self, table: Table) -> Kernel | None:
        """A compiled `choose`, for speed. It is asked for once per worker, so its memory is its own."""
        return None


@dataclass(frozen=True)
class Keep:
    """Keep the hand, after putting this many lands and spells on the bottom."""

    bottom_lands: int = 0
    bottom_spells: int = 0


@dataclass(frozen=True)
class ByValue:
    """Keep a hand if, with its best cards bottomed, it is worth at least a further mulligan to the objective."""

    # A hand of this many cards is always kept.
    always_keep: int
    # The most games to learn what hands are worth from, unless the answer is to be exact.
    games: int


class Mulligan(Component):
    """Settles on an opening hand. It is asked once per case, not once per game."""

    def decide(self, lands: int, cards: int, mulligans: int, first_is_free: bool) -> Keep | None:
        """Judge a fresh hand of `cards` cards after `mulligans` mulligans. None takes another."""
        raise NotImplementedError

    def decide_by_cards(
        self, hand: Sequence[PlayedCard], mulligans: int, first_is_free: bool
    ) -> Sequence[PlayedCard] | None:
        """In place of `decide`: the cards to put on the bottom of a hand that is kept. None takes another."""
        raise NotImplementedError

    def by_value(self) -> ByValue | None:
        """In place of either, have the engine judge each hand by playing it."""
        return None

    def smoothed(self, odds: Sequence[float], land_share: float) -> Sequence[float]:
        """The chance of being dealt each number of lands, from 0. `odds` are those of a fair shuffle."""
        return odds

    def result_notes(self) -> Sequence[str]:
        """What every result under this rule should warn of."""
        return ()

    @classmethod
    def sees_cards(cls) -> bool:
        return cls.decide_by_cards is not Mulligan.decide_by_cards
