"""Lands, and changes to them, as plain values."""

from typing import TYPE_CHECKING, Literal, NamedTuple

# The engine imports numpy, which takes a while, so it is not loaded until a game is made.
if TYPE_CHECKING:
    from manakit.kernels import Position

LibraryAction = Literal["draw", "scry", "surveil"]

# How many ways to pay automatic payment chooses among.
SHORT_LIST = 6


class LandInPlay(NamedTuple):
    """A land, or a token that a land made. `colors` is all that it could make, such as "WU"."""

    name: str
    # The whole card's name, and "" for a token.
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

    @property
    def is_plain(self) -> bool:
        """Whether it changes the lands and nothing else, and leaves nothing to decide."""
        moves_cards = self.from_hand or self.from_library or self.to_hand or self.to_graveyard
        return not (self.life or moves_cards or self.looks or self.shuffles or self.after.pending)
