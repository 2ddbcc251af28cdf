"""What is on the stack, and the events that put triggered abilities there."""

from typing import Literal, NamedTuple

from manakit_duel.cards.card import DuelCard, DuelPermanent, Effects
from manakit_duel.cards.card_effect import in_order
from manakit_duel.cards.conditions import DuelCondition
from manakit_duel.cards.script import Moment
from manakit_duel.cards.ways import MADNESS, Zone
from manakit_duel.moves import OnStack, Thing


class StackItem(NamedTuple):
    """A spell or an ability. `seat` is its controller's, and `source` the permanent whose ability it is."""

    card: DuelCard
    seat: int
    effects: Effects = ()
    source: DuelPermanent | None = None
    # For a spell, where it was cast from. None marks an ability.
    cast_from: Zone | None = None
    # How its card was cast.
    way: str = ""
    # One for each targeted effect, and None for one that has gone.
    targets: tuple[Thing | None, ...] = ()
    # What "that" means to its effects: what triggered it, and then its latest target.
    that: Thing | None = None
    # A trigger's condition, which must still hold as it resolves.
    when: DuelCondition | None = None
    gave_up: tuple[DuelCard, ...] = ()
    agreed: bool = False
    # Itself as a target, once it is on the stack.
    place: OnStack | None = None

    @property
    def is_spell(self) -> bool:
        return self.cast_from is not None

    @property
    def is_madness(self) -> bool:
        """Whether it is the ability that lets a discarded card be cast (702.35a)."""
        return self.way == MADNESS and not (self.is_spell or self.effects)

    @property
    def goes_to(self) -> Literal["graveyard", "exile"]:
        """Where a spell's card goes from the stack, unless to the battlefield (702.34a)."""
        return "exile" if self.cast_from == "graveyard" else "graveyard"

    def __str__(self) -> str:
        if self.is_spell:
            return f"{self.card} ({self.way})" if self.way else self.card.name
        return f"{self.source or self.card} ({MADNESS if self.is_madness else in_order(self.effects)})"


class Event(NamedTuple):
    """Something that has happened to a `thing`."""

    moment: Moment
    thing: Thing
    # For entering: how it was cast.
    way: str = ""
    # For a draw: which of the turn's it is.
    nth: int = 0
    # What a trigger means by "that", if not the thing: the player that it damaged, or what targeted it.
    that: Thing | None = None
    # For a land, which may have left since: its tags.
    tags: frozenset[str] | None = None
