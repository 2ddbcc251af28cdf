"""Proposing manabases to race: a linear model over the sketch, which learns from every race so far."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice

import numpy as np

from manakit import Deck, Goal
from manakit_builder import traits
from manakit_builder.scoring import Vector
from manakit_builder.sketch import Reckoning, Sketch
from manakit_builder.space import Counts, Space
from manakit_builder.traits import COLORS
from manakit_builder.wants import Wants

Worth = Callable[[Counts], Vector]

# First guesses at what the score loses to a missing colour and to tapped lands, and gains from a scry
# and from fetching untapped lands and duals.
_COLOR, _TAPPED, _LOOK, _FETCHED = -0.6, -0.08, 0.01, 0.02
# In score, for one land among 24: how far a family and a kind of land may be from their sketch, what a
# change must gain, and how far a whole manabase may be from the model for each land that differs.
_FAMILY, _KIND, _CHANGE, _MISFIT = 0.0005, 0.0003, 0.0002, 0.0003
# A fault outweighs any score, and a broken constraint any fault.
_FAULT, _BROKEN = 1.0, 1000.0
# The share of games in which one land among 24 is played.
_PLAYED = 0.18
# The push for or against each fetch land, and the share of its doubt that a guess acts on.
_LEANING, _DARING = 0.01, 0.8
_SHORTLIST, _NEIGHBOURS = 6, 100


class Guide:
    def __init__(
        self, space: Space, deck: Deck, goal: Goal, life_price: float, wants: Wants, seed: int
    ) -> None:
        self._space, self._wants, self.sketch = space, wants, Sketch(space, deck, goal)
        self._random = np.random.default_rng(seed)
        self._unit = unit = 24 / max(space.total[0], 12)
        colors = {color for nth, color in enumerate(COLORS) if self.sketch.pips[nth]} or set(COLORS)
        families = _groups([card.family for card in space.lands])
        kinds = _groups([traits.kind_of(card, colors, deck.identity) for card in space.lands])
        self._groups = np.hstack([families, kinds])
        # Other things equal, a player takes a basic, and a land with no colour that the deck cannot use.
        strays = np.array([len(traits.shown_colors(card) - colors) for card in space.lands])
        self._dislikes = unit * (
            _CHANGE * (strays + ~space.basics / 4) + _PLAYED * life_price * wants.late_life
        )
        # A share of mana forgives a missing colour if there is another spell to cast. A plain chance does not.
        strict = 1 if goal.against_perfect_lands else 2
        life = -max(life_price, 0.0005) * min(goal.turn, 4.3)
        known = np.array(
            [*[_COLOR * strict] * len(COLORS), _TAPPED * strict, life, _LOOK, _FETCHED, _FETCHED]
        )
        doubts = [*np.abs(known[:-2]) * 0.35, 2 * _FETCHED, 2 * _FETCHED, 0.004 * strict, 0.0004 * strict]
        doubts += [_FAMILY * unit * strict] * families.shape[1] + [_KIND * unit * strict] * kinds.shape[1]
        self._mean = np.concatenate([known, np.zeros(len(doubts) - len(known))])
        # The doubt is kept as a square root of its covariance, so that no matrix needs inverting.
        # Its last column is the doubt that the colours share.
        self._root = np.hstack([np.diag(doubts), np.zeros((len(doubts), 1))])
        self._root[: len(COLORS), -1] = 0.4 * known[0]
        # By how much the races have missed the model, as a multiple of the misfit first expected.
        self._surprise = 3.0
        self._floors = wants.color_floors(self.sketch)

    def learn(self, manabase: Counts, against: Counts, gain: float, error: float) -> None:
        """Take in a race's result, by Potter's form of the Kalman update."""
        pair = np.array([manabase, against])
        figures = np.subtract(*self._figures(pair, self.sketch.reckon(pair)))
        gap = np.concatenate([figures, np.einsum("l,lg->g", manabase - against, self._groups)])
        along, miss = np.einsum("f,fd->d", gap, self._root), gain - gap @ self._mean
        # A large gap is known only roughly, and one odd result must not bend the whole model.
        noise = error**2 + self.misfit(manabase, against) ** 2 + (0.15 * gain) ** 2
        oddness = miss**2 / (along @ along + noise)
        noise = max(noise, miss**2 / 6 - along @ along)
        self._surprise = max(self._surprise * np.exp(0.06 * (min(oddness, 6) - 1)), 1)
        variance = along @ along + noise
        pull = np.einsum("fd,d->f", self._root, along) / variance
        self._mean += pull * miss
        self._root -= np.outer(pull, along) / (1 + np.sqrt(noise / variance))

    def misfit(self, manabase: Counts, against: Counts) -> float:
        return float(
            _MISFIT * self._surprise * self._unit * np.sqrt(1 + np.abs(manabase - against).sum() / 2)
        )

    def expected(self, manabases: Counts) -> Vector:
        """The score to expect, up to a constant."""
        return self._worth(self._mean)(manabases) + self.objections(manabases)

    def objections(self, manabases: Counts) -> Vector:
        """What a player holds against a manabase, whatever it scores."""
        return self._objections(manabases, self.sketch.reckon(manabases))

    def best(self, start: Counts) -> Counts:
        return self._climb(start, self._mean, is_thorough=True)

    def schools(self, start: Counts) -> list[Counts]:
        """The best with fetch lands and the best without. Swap by swap, one is seldom found from the other."""
        leanings = (_LEANING * self._wants.fetches, -_LEANING * self._wants.fetches)
        return [self.best(self._climb(start, self._mean, False, leaning)) for leaning in leanings]

    def guess(self, start: Counts) -> Counts:
        """The best manabase if the truth is one draw from all that the races so far allow."""
        noise = np.einsum("fd,d->f", self._root, self._random.standard_normal(self._root.shape[1]))
        return self._climb(start, self._mean + _DARING * noise, is_thorough=False)

    def neighbours(self, manabase: Counts) -> list[Counts]:
        """Those one change away, most promising first. Another count of a land that it plays gets a head start."""
        near, values = map(np.concatenate, zip(*self._moves(manabase, self._worth(self._mean)), strict=True))
        values -= 2 * _MISFIT * self._unit * ((near > 0) & (manabase == 0)).any(axis=1)
        return list(near[np.argsort(-values, kind="stable")[:_NEIGHBOURS]])

    def _climb(
        self, manabase: Counts, weights: Vector, is_thorough: bool, leaning: Vector | float = 0
    ) -> Counts:
        # Under a budget, money starts dear and gets cheaper, so that the best buys are made first.
        budget = self._space.budget
        for dearness in [0.03 / budget, 0.01 / budget, 0.003 / budget, 0] if budget else [0]:
            worth = self._worth(weights, dearness, leaning)
            value = worth(manabase[None])[0]
            while True:
                moves = islice(self._moves(manabase, worth), None if is_thorough else 1)
                for near, values in moves:
                    if values.max() > value + 1e-9:
                        manabase, value = near[values.argmax()], values.max()
                        break
                else:
                    break
        return manabase

    def _moves(self, manabase: Counts, worth: Worth) -> Iterator[tuple[Counts, Vector]]:
        """Manabases one change away, and their worth: first the likely few, then a wider field."""
        space, one = self._space, np.eye(len(manabase), dtype=np.int64)
        ins, outs = one[manabase < space.most], -one[manabase > space.least]
        singles = manabase + np.vstack([0 * manabase, ins, outs])
        values = worth(singles)
        best = ins[np.argsort(-values[1:][: len(ins)], kind="stable")[:_SHORTLIST]]
        worst = outs[np.argsort(-values[1:][len(ins) :], kind="stable")[:_SHORTLIST]]
        for first, second in ((best, outs), (worst, ins)):
            swaps = manabase + (first[:, None] + second[None]).reshape(-1, len(manabase))
            if len(swaps):
                singles, values = np.vstack([singles, swaps]), np.concatenate([values, worth(swaps)])
            yield singles, values
            singles, values = singles[:1], values[:1]

    def _worth(self, weights: Vector, dearness: float = 0, leaning: Vector | float = 0) -> Worth:
        shared = len(weights) - self._groups.shape[1]
        by_land = np.einsum("lg,g->l", self._groups, weights[shared:]) + leaning

        def worth(manabases: Counts) -> Vector:
            reckoning = self.sketch.reckon(manabases)
            value: Vector = np.einsum("mf,f->m", self._figures(manabases, reckoning), weights[:shared])
            value += np.einsum("ml,l->m", manabases, by_land) - self._objections(manabases, reckoning)
            return value - dearness * self._space.cost(manabases) if dearness else value

        return worth

    def _figures(self, manabases: Counts, reckoning: Reckoning) -> Vector:
        extra = (manabases.sum(axis=1, keepdims=True) - sum(self._space.total) / 2) * self._unit
        return np.hstack([reckoning.figures, extra, extra**2])

    def _objections(self, manabases: Counts, reckoning: Reckoning) -> Vector:
        space, fetches, targets = self._space, reckoning.fetches, reckoning.targets
        # Each fetch land has two lands to find, and together they have one for every two of them.
        faults = ((fetches > 0) * np.maximum(2 - targets, 0)).sum(axis=1)
        faults += np.maximum(fetches.sum(axis=1) / 2 - reckoning.findable, 0)
        faults += np.maximum(self._floors - reckoning.sources, 0).sum(axis=1)
        faults += self._wants.unmet(manabases)
        objections: Vector = _BROKEN * sum(space.excess(manabases).values()) + _FAULT * faults
        objections += _CHANGE * self._unit * space.changes(manabases)
        objections += np.einsum("ml,l->m", manabases, self._dislikes)
        return objections


def _groups(keys: Sequence[Hashable]) -> Vector:
    """A column for each different key, with ones in the rows that have it."""
    columns: dict[Hashable, int] = {}
    rows = [columns.setdefault(key, len(columns)) for key in keys]
    return np.eye(len(columns))[rows]
