"""A mana ability that taps its permanent. These are used in paying a cost, and are never a play of their own."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from manakit_core.base.model import Model
from manakit_core.cards.quantities import Condition, Quantity
from manakit_core.cards.rule_values import Amount, Match, Output, Price, listed, mana_units


class Mana(Model):
    """A mana ability that taps its permanent. It makes one of the choices in `add`."""

    add: Annotated[tuple[Output, ...], BeforeValidator(listed), Field(min_length=1, max_length=15)]
    for_each: Match | None = None
    other: bool = False
    # As `for_each`, but for any quantity.
    times: Quantity | None = None
    could_be_made_by: Match | None = None
    cost: Price = ""
    life: Amount = 0
    counters: Amount = 0
    sacrifice: Literal["never", "always", "when_empty"] = "never"
    skips_untap: bool = False
    when: Condition | None = None
    only_for: Match | None = None

    @property
    def choices(self) -> list[tuple[str, ...]]:
        """Each choice in `add` as single mana: a string of colours, or `chosen`, `identity` or `generic`."""
        return [mana_units(choice) for choice in self.add]

    @property
    def quantity(self) -> Quantity | None:
        """How many times over it makes its mana, if that depends on the game."""
        return Quantity(control=self.for_each, other=self.other) if self.for_each else self.times

    @model_validator(mode="after")
    def _reads_the_board_for_one_mana(self) -> Self:
        if self.for_each and self.times:
            raise ValueError("give for_each or times, not both")
        reads_the_board = self.for_each or self.times or self.could_be_made_by
        if reads_the_board and any(len(mana_units(add)) > 1 for add in self.add):
            raise ValueError("with for_each, times or could_be_made_by, each choice in add is a single mana")
        return self
