"""The search space: the lands to choose from, and the limits that a manabase must keep to.

A manabase is an array with a count for each land in the pool. `manabases` has one of those in each row.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from manakit import ManakitError, PlayedCard
from manakit_builder.scoring import Vector
from manakit_builder.traits import is_basic

Counts = NDArray[np.int64]


@dataclass(frozen=True)
class Space:
    lands: tuple[PlayedCard, ...]
    # For each land: the list's own copies, the fewest and most allowed, and those that cost nothing.
    own: Counts
    least: Counts
    most: Counts
    free: Counts
    prices: Vector
    # The fewest and most lands in all.
    total: tuple[int, int]
    min_basics: int
    budget: float | None
    swaps: int | None

    @cached_property
    def basics(self) -> NDArray[np.bool_]:
        return np.array([is_basic(card) for card in self.lands])

    def cards(self, manabase: Counts) -> list[PlayedCard]:
        return [card for card, count in zip(self.lands, manabase, strict=True) for _ in range(count)]

    def cost(self, manabases: Counts) -> Vector:
        cost: Vector = (np.maximum(manabases - self.free, 0) * self.prices).sum(axis=-1)
        return cost

    def changes(self, manabases: Counts) -> Counts:
        """How many of the list's own lands are gone."""
        gone: Counts = np.maximum(self.own - manabases, 0).sum(axis=-1)
        return gone

    def excess(self, manabases: Counts) -> dict[str, Vector]:
        """How far each manabase is from meeting each constraint, by what to call it in an error."""
        total = manabases.sum(axis=-1)
        low, high = self.total
        over = {
            "the number of lands": np.maximum(low - total, total - high),
            "--keep": np.maximum(self.least - manabases, 0).sum(axis=-1),
            "the copies allowed": np.maximum(manabases - self.most, 0).sum(axis=-1),
            "--min-basics": self.min_basics - manabases[..., self.basics].sum(axis=-1),
        }
        if self.budget is not None:
            debt = np.round(self.cost(manabases) - self.budget, 6)
            # Even a cent too much counts for something, and a large debt does not swamp the other limits.
            over["--budget"] = np.log1p(np.maximum(debt, 0)) + np.where(debt > 0, 0.1, 0)
        if self.swaps:
            # It weighs most, so that the constraint named is the one that the swaps cannot meet.
            over["--swaps"] = 5 * (self.changes(manabases) - self.swaps)
        return {name: np.maximum(amount, 0) for name, amount in over.items()}

    def broken(self, manabase: Counts) -> list[str]:
        return [name for name, amount in self.excess(manabase).items() if amount]

    def check(self) -> None:
        """Refuse limits that plainly conflict, and say which."""
        high = self.total[1]
        kept = self.least.sum()
        others = self.least[~self.basics].sum()
        if kept > high:
            names = "; ".join(f"{n} {card.name}" for card, n in zip(self.lands, self.least, strict=True) if n)
            raise ManakitError(f"--keep: there is room for {high} lands, and {kept} are kept ({names})")
        if self.min_basics + others > high:
            beside = f" beside the {others} other lands that are kept" if others else ""
            raise ManakitError(f"--min-basics: {self.min_basics} basics do not fit in {high} lands{beside}")
