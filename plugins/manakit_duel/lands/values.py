"""Lands, and changes to them, as plain values."""

from typing import NamedTuple

# How many ways to pay automatic payment chooses among.
SHORT_LIST = 6


class Lands(NamedTuple):
    """A player's lands and mana pool, in the engine's own numbers. Ask a `Manabase` what they mean."""

    board: tuple[int, ...] = ()
    pool: tuple[int, ...] = ()
    # Effects that wait for a choice.
    pending: tuple[tuple[int, int, int, int], ...] = ()
    # These three are filled in only where a land's rules read them.
    land_played: bool = False
    turn: int = 0
    hand: tuple[int, ...] = ()


class Land(NamedTuple):
    """A land, or a token that a land made. `colors` is all that it could make, such as "WU"."""

    name: str
    # The whole card's name, and "" for a token.
    card: str
    tapped: bool
    colors: str
    counters: int
    code: int

    def __str__(self) -> str:
        notes = ["tapped"] * self.tapped + [f"counters: {self.counters}"] * (self.counters > 0)
        return f"{self.name} ({', '.join(notes)})" if notes else self.name


class LandStep(NamedTuple):
    """One thing that can be done with lands, and all that comes of it. Cards go by their whole names."""

    text: str
    after: Lands
    life: int = 0
    from_hand: tuple[str, ...] = ()
    from_library: tuple[str, ...] = ()
    to_hand: tuple[str, ...] = ()
    to_graveyard: tuple[str, ...] = ()
    # Each "draw", "scry" or "surveil" that follows, with its number of cards.
    looks: tuple[tuple[str, int], ...] = ()
    shuffles: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it changes the lands and nothing else, and leaves nothing to decide."""
        return not (any(self[2:]) or self.after.pending)
