"""A game as a plugin's kind of rule sees and changes it, in plain Python."""

from collections.abc import Callable
from dataclasses import dataclass, field

from manakit_core.cards.costs import COLORS
from manakit_core.cards.rule_values import mana_units
from manakit_engine.rules import layout, plugin_steps


@dataclass(frozen=True)
class SeenCard:
    """All that a rule can tell of a card. Only `fits` and `measure` mean anything off the battlefield."""

    # Which of the rule's phrases it fits, and what the rule's `measure` made of it.
    fits: frozenset[str]
    measure: int
    tapped: bool
    counters: int
    entered_this_turn: bool
    # Where it stands on the battlefield. It tells two permanents apart, and says nothing else.
    place: int = field(repr=False)


@dataclass(frozen=True)
class RuleGame:
    """The fields are as they were when the rule began. Only an effect may call the methods."""

    # The cards that the rule sees, and the permanent or spell whose rule it is.
    cards: tuple[SeenCard, ...]
    source: SeenCard
    turn: int
    lands_played: int
    # What each opponent is taken to have. A rule that reads it sets `reads_opponents`.
    opponent_lands: int
    _take_step: Callable[..., None] = field(repr=False)

    def add_mana(self, mana: str) -> None:
        """Add mana such as `"GG"`, `"{W/U}"` or `"any"`. It lasts for the turn."""
        for unit in mana_units(mana):
            if unit in ("chosen", "identity"):
                raise ValueError(f"a rule cannot add {unit} mana; name its colours, of {COLORS}")
            types = (
                sum(1 << layout.SYMBOLS.index(each) for each in unit.replace("generic", "")) | layout.GENERIC
            )
            self._take_step(plugin_steps.ADD_MANA, types | types << layout.FOR_ABILITIES)

    def draw(self, count: int = 1) -> None:
        self._take_step(plugin_steps.DRAW_CARDS, max(count, 0))

    def add_land_drop(self) -> None:
        """Allow one more land to be played this turn."""
        self._take_step(plugin_steps.ADD_LAND_DROP)

    def add_counters(self, card: SeenCard, count: int = 1) -> None:
        """A negative count removes them."""
        self._take_step(plugin_steps.ADD_COUNTERS, _place_of(card), count)

    def untap(self, card: SeenCard) -> None:
        """One that is untapped is tapped for mana first."""
        self._take_step(plugin_steps.UNTAP, _place_of(card))

    def tap(self, card: SeenCard) -> None:
        self._take_step(plugin_steps.GIVE_UP, _place_of(card), layout.TAP)

    def give_haste(self, card: SeenCard) -> None:
        self._take_step(plugin_steps.GIVE_HASTE, _place_of(card))

    def sacrifice(self, card: SeenCard) -> None:
        """It can still be tapped for mana in response."""
        self._take_step(plugin_steps.GIVE_UP, _place_of(card), layout.SACRIFICE)

    def return_to_hand(self, card: SeenCard) -> None:
        """It can still be tapped for mana in response."""
        self._take_step(plugin_steps.GIVE_UP, _place_of(card), layout.RETURN)

    def become_copy(self, card: SeenCard, as_it_enters: bool = False) -> None:
        """Have the rule's own permanent become a copy. The rule must set `makes_copies`."""
        self._take_step(plugin_steps.BECOME_COPY, _place_of(self.source), _place_of(card), as_it_enters)

    def attach(self, card: SeenCard) -> None:
        """Attach the rule's own permanent to another."""
        self._take_step(plugin_steps.ATTACH, _place_of(self.source), _place_of(card))


def _place_of(card: SeenCard) -> int:
    if not 0 <= card.place < layout.MAX_BOARD:
        raise ValueError("only a card on the battlefield can be acted on")
    return card.place
