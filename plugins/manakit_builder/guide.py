"""Proposing manabases to race: a linear model over the sketch, which learns from every race so far."""

from collections.abc import Callable, Hashable, Sequence

import numpy as np

from manakit import Deck, Goal
from manakit_builder import traits
from manakit_builder.scoring import Vector
from manakit_builder.sketch import Sketch
from manakit_builder.space import Counts, Space
from manakit_builder.traits import COLORS

Worth = Callable[[Counts], Vector]

# First guesses at what the score loses to a missing colour and to tapped lands, and gains from a scry.
_COLOR, _TAPPED, _LOOK = -0.4, -0.09, 0.01
# In score, for one land among 24: how far a family and a kind of land may be from their sketch, what a
# change must gain, and how far a whole manabase may be from the model for each land that differs.
_FAMILY, _KIND, _CHANGE, _MISFIT = 0.0005, 0.0003, 0.0002, 0.0003
# A fault outweighs any score, and a broken constraint any fault.
_FAULT, _BROKEN = 1.0, 1000.0
_SHORTLIST = 5


class Guide:
    def __init__(
        self, space: Space, deck: Deck, goal: Goal, life_price: float, baseline: Counts, seed: int
    ) -> None:
        self._space, self.sketch = space, Sketch(space, deck, goal)
        self._random = np.random.default_rng(seed)
        self._unit = unit = 24 / max(space.total[0], 12)
        colors = {color for nth, color in enumerate(COLORS) if self.sketch.pips[nth]} or set(COLORS)
        families = _groups([card.family for card in space.lands])
        kinds = _groups([traits.kind_of(card, colors, deck.identity) for card in space.lands])
        self._groups = np.hstack([families, kinds])
        self._strays = np.array([len(set(card.card.identity) - colors) for card in space.lands])
        # A share of mana forgives a missing colour if there is another spell to cast. A plain chance does not.
        strict = 1 if goal.against_perfect_lands else 2
        life = -max(life_price, 0.0005) * min(goal.turn, 4.3)
        known = np.array([*[_COLOR * strict] * len(COLORS), _TAPPED * strict, life, _LOOK])
        doubts = [*np.abs(known) * 0.35, 0.004 * strict, 0.0004 * strict]
        doubts += [_FAMILY * unit * strict] * families.shape[1] + [_KIND * unit * strict] * kinds.shape[1]
        self._mean = np.concatenate([known, np.zeros(len(doubts) - len(known))])
        spread = np.diag(np.square(doubts))
        spread[: len(COLORS), : len(COLORS)] += (0.4 * known[0]) ** 2
        self._precision = np.linalg.inv(spread)
        self._evidence = self._precision @ self._mean
        self._floors = self._color_floors(baseline)

    def learn(self, manabase: Counts, against: Counts, gain: float, error: float) -> None:
        gap = np.subtract(*self._features(np.array([manabase, against]))[0])
        weight = 1 / (error**2 + self.misfit(manabase, against) ** 2)
        self._precision += weight * np.outer(gap, gap)
        self._evidence += weight * gain * gap
        self._mean = np.linalg.solve(self._precision, self._evidence)

    def misfit(self, manabase: Counts, against: Counts) -> float:
        return float(_MISFIT * self._unit * np.sqrt(1 + np.abs(manabase - against).sum() / 2))

    def expected(self, manabases: Counts) -> Vector:
        """The score to expect, up to a constant."""
        return self._features(manabases)[0] @ self._mean

    def objections(self, manabases: Counts) -> Vector:
        """What a player holds against a manabase, whatever it scores."""
        return self._objections(manabases, self.sketch.sources(manabases))

    def best(self, start: Counts) -> Counts:
        return self._climb(start, self._mean)

    def guess(self, start: Counts) -> Counts:
        """The best manabase if the truth is one draw from all that the races so far allow."""
        root = np.linalg.cholesky(self._precision)
        noise = np.linalg.solve(root.T, self._random.standard_normal(len(self._mean)))
        return self._climb(start, self._mean + noise)

    def neighbours(self, manabase: Counts) -> list[Counts]:
        """Those one change away, most promising first."""
        worth = self._worth(self._mean, 0)
        near = self._moves(manabase, worth)
        return list(near[np.argsort(-worth(near), kind="stable")])

    def _climb(self, manabase: Counts, weights: Vector) -> Counts:
        # Under a budget, money starts dear and gets cheaper, so that the best buys are made first.
        budget = self._space.budget
        for dearness in [0.03 / budget, 0.01 / budget, 0.003 / budget, 0] if budget else [0]:
            worth = self._worth(weights, dearness)
            value = worth(manabase[None])[0]
            while True:
                near = self._moves(manabase, worth)
                values = worth(near)
                if values.max() <= value + 1e-9:
                    break
                manabase, value = near[values.argmax()], values.max()
        return manabase

    def _moves(self, manabase: Counts, worth: Worth) -> Counts:
        """One land more, one fewer, and the swaps that bring in one of the best or take out one of the worst."""
        space, one = self._space, np.eye(len(manabase), dtype=np.int64)
        ins, outs = one[manabase < space.most], -one[manabase > space.least]
        singles = manabase + np.vstack([0 * manabase, ins, outs])
        values = -worth(singles)[1:]
        best = ins[np.argsort(values[: len(ins)], kind="stable")[:_SHORTLIST]]
        worst = outs[np.argsort(values[len(ins) :], kind="stable")[:_SHORTLIST]]
        swaps = [(a[:, None] + b[None]).reshape(-1, len(manabase)) for a, b in ((best, outs), (worst, ins))]
        return np.vstack([singles, manabase + np.vstack(swaps)])

    def _worth(self, weights: Vector, dearness: float) -> Worth:
        def worth(manabases: Counts) -> Vector:
            features, sources = self._features(manabases)
            value = features @ weights - self._objections(manabases, sources)
            return value - dearness * self._space.cost(manabases) if dearness else value

        return worth

    def _features(self, manabases: Counts) -> tuple[Vector, Vector]:
        figures, sources = self.sketch.figures(manabases)
        extra = (manabases.sum(axis=1, keepdims=True) - sum(self._space.total) / 2) * self._unit
        return np.hstack([figures, extra, extra**2, manabases.astype(float) @ self._groups]), sources

    def _objections(self, manabases: Counts, sources: Vector) -> Vector:
        space, (fetches, targets) = self._space, self.sketch.targets(manabases)
        # Each fetch land has two lands to find, and together they have one for every two of them.
        faults = ((fetches > 0) * np.maximum(2 - targets, 0)).sum(axis=1)
        faults += np.maximum(fetches.sum(axis=1) / 2 - self.sketch.findable(manabases), 0)
        faults += np.maximum(self._floors - sources, 0).sum(axis=1)
        slight = space.changes(manabases) + 0.25 * manabases @ self._strays + 0.25 * manabases @ ~space.basics
        objections: Vector = _BROKEN * sum(space.excess(manabases).values()) + _FAULT * faults
        return objections + _CHANGE * self._unit * slight

    def _color_floors(self, baseline: Counts) -> Vector:
        """The score sees no spell after its last turn, and little of a splash, yet those must stay castable."""
        pips, lands = self.sketch.pips, self._space.total[0]
        wanted = np.where(pips > 0, lands // 8 + 2 * (pips - 1), 0)
        floors: Vector = np.minimum(wanted, np.floor(self.sketch.sources(baseline[None])[0]))
        return floors


def _groups(keys: Sequence[Hashable]) -> Vector:
    """A column for each different key, with ones in the rows that have it."""
    return np.array([[key == each for each in dict.fromkeys(keys)] for key in keys], float)
