"""Lands, and changes to them, as plain values."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeVar

# The engine imports numpy, which takes a while, so it is not loaded until a game is made.
if TYPE_CHECKING:
    from manakit.kernels import Position

T = TypeVar("T")
LibraryAction = Literal["draw", "scry", "surveil", "mill"]
Destination = Literal["graveyard", "hand", "exile"]

# How many ways to pay automatic payment chooses among.
SHORT_LIST = 6


def without(items: Iterable[T], others: Iterable[T]) -> list[T]:
    """The items that are left when each of the others has cancelled one that equals it."""
    left = list(items)
    for other in others:
        if other in left:
            left.remove(other)
    return left


class LandInPlay(NamedTuple):
    """A land, or a token that a land made. `colors` is all that it could make, such as "WU"."""

    name: str
    # The whole name of its own card, whatever it is a copy of, and "" for a token.
    card: str
    tapped: bool
    colors: str
    counters: int
    # The engine's number for it, which tells apart lands that read alike.
    code: int

    def __str__(self) -> str:
        notes = []
        if self.tapped:
            notes.append("tapped")
        if self.counters:
            notes.append(f"counters: {self.counters}")
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


class NonlandInPlay(NamedTuple):
    """A permanent that makes mana or that a land's rule sees. The engine is shown these along with the lands."""

    card: str
    tapped: bool
    sick: bool


class NonlandChange(NamedTuple):
    """What a step does to one such permanent."""

    card: str
    was_tapped: bool
    fate: Literal["tap", "untap", "sacrifice", "return", "exile"]


class LandStep(NamedTuple):
    """One thing that can be done with lands, and all that comes of it. Cards go by their whole names."""

    text: str
    after: "Position"
    life: int = 0
    from_hand: tuple[str, ...] = ()
    from_library: tuple[str, ...] = ()
    to_hand: tuple[str, ...] = ()
    to_graveyard: tuple[str, ...] = ()
    # What is then done with the top of the library, each with its number of cards.
    looks: tuple[tuple[LibraryAction, int], ...] = ()
    shuffles: bool = False
    from_graveyard: tuple[str, ...] = ()
    from_exile: tuple[str, ...] = ()
    to_exile: tuple[str, ...] = ()
    nonlands: tuple[NonlandChange, ...] = ()

    @property
    def lost(self) -> tuple[str, ...]:
        """The permanents that it sacrifices."""
        return self.to_graveyard + tuple([each.card for each in self.nonlands if each.fate == "sacrifice"])

    @property
    def is_plain(self) -> bool:
        """Whether it changes the lands and nothing else, and leaves nothing to decide."""
        moves_cards = self.from_hand or self.from_library or self.to_hand or self.to_graveyard
        moves_cards = moves_cards or self.from_graveyard or self.from_exile or self.to_exile
        return not (
            self.life or self.nonlands or moves_cards or self.looks or self.shuffles or self.after.pending
        )
