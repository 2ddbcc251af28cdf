"""Predicting a manabase's score without playing it, and proposing manabases to race.

The prediction is linear in a few rough figures of the manabase, and in how many lands it has of each family and
kind. Each weight starts as a guess with a standard deviation, its doubt, and every race corrects both.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice

import numpy as np

from manakit import Deck, Goal
from manakit_builder import traits
from manakit_builder.deck_needs import DeckNeeds
from manakit_builder.rough_figures import RoughFigures, RoughModel
from manakit_builder.scoring import Vector
from manakit_builder.space import Counts, Space
from manakit_builder.traits import COLORS

# Gives a value for each of several manabases.
Worth = Callable[[Counts], Vector]

# First guesses at the weights: what the score changes by for each unit of a figure.
_MISSING_COLOR_WEIGHT = -0.6
_TAPPED_LAND_WEIGHT = -0.08
_SCRY_WEIGHT = 0.01
# For colours that fetch lands can find untapped, and again for those that they find on dual lands.
_FETCHABLE_WEIGHT = 0.02

# For the logarithm of each colour's basics, if every game is against a card that punishes other lands.
_BASICS_WEIGHT = 0.02
# A whole game has time to find a colour, so it reacts less than five turns do.
_STRICT_IN_A_WHOLE_GAME = 0.7

# The next five are amounts of score for one land among 24, and are scaled to the deck's number of lands.
# How far the lands of a family may be from what their rough figures predict.
_FAMILY_DOUBT = 0.0005
# The same for lands that play alike in this deck.
_KIND_DOUBT = 0.0003
# What replacing one of the list's own lands must gain to be worth the player's trouble.
_CHANGE_PENALTY = 0.0008
# What a land must gain for each colour on it that the deck cannot use.
_STRAY_PENALTY = 0.0002
# How far the difference between two manabases may be from the prediction, for each land that differs.
_MODEL_ERROR = 0.0003

# For each land that a manabase is short of what the deck needs. It outweighs any score.
_FAULT_PENALTY = 1.0
# For breaking a limit such as the budget. It outweighs any fault.
_BROKEN_LIMIT_PENALTY = 1000.0
# The share of games in which one land among 24 is played.
_PLAYED_SHARE = 0.18
# Added to or taken from the worth of each fetch land, to steer a climb towards or away from them.
_FETCH_BIAS = 0.01
# A guess moves each weight at random, by this many times its standard deviation.
_GUESS_SPREAD = 0.8
# Swaps are tried for this many of the best lands to add, and then of the best lands to cut.
_SHORTLIST = 6
# The most manabases that `neighbours` returns.
_MOST_NEIGHBOURS = 100


class ScoreModel:
    def __init__(
        self,
        space: Space,
        deck: Deck,
        goal: Goal,
        life_price: float,
        needs: DeckNeeds,
        against_share: float,
        seed: int,
        must_hurry: Callable[[], bool],
    ) -> None:
        self._must_hurry = must_hurry
        self._space = space
        self._needs = needs
        self.rough = RoughModel(space, deck, goal)
        self._random = np.random.default_rng(seed)
        # How much one land matters in this deck, against one among 24.
        self._unit = unit = 24 / max(space.total[0], 12)
        colors = {color for nth, color in enumerate(COLORS) if self.rough.pips[nth]} or set(COLORS)
        families = _groups([card.family for card in space.lands])
        kinds = _groups([traits.kind_of(card, colors, deck.identity) for card in space.lands])
        self._groups = np.hstack([families, kinds])
        made = [[color in traits.reach(card, "") for color in sorted(colors)] for card in space.lands]
        self._basics_by_color = np.array(made) * space.basics[:, None] * 1.0
        # Other things equal, a player takes a basic, and a land with no colour that the deck cannot use.
        strays = np.array([len(traits.shown_colors(card) - colors) for card in space.lands])
        nonbasic = np.where(space.basics, 0, 0.25)
        self._land_penalties = unit * (
            _STRAY_PENALTY * (strays + nonbasic) + _PLAYED_SHARE * life_price * needs.unseen_life
        )
        # A score that is a share of mana spent forgives a missing colour if there is another spell to cast.
        # A plain chance does not, so it reacts about twice as strongly.
        strict = 1 if goal.against_perfect_lands else _STRICT_IN_A_WHOLE_GAME if goal.worth else 2
        life = -max(life_price, 0.0005) * min(goal.turn, 4.3 + bool(goal.worth))
        # The weights follow the order of `_figures`. Those for families and kinds come after them.
        colors_missed = [_MISSING_COLOR_WEIGHT * strict] * len(COLORS)
        fetchable = [_FETCHABLE_WEIGHT, _FETCHABLE_WEIGHT]
        guessed = [*fetchable, _BASICS_WEIGHT * strict * against_share]
        known = np.array([*colors_missed, _TAPPED_LAND_WEIGHT * strict, life, _SCRY_WEIGHT, *guessed])
        doubts = list(np.abs(known[: -len(guessed)]) * 0.35)
        doubts += [2 * weight for weight in guessed]
        doubts += [0.004 * strict, 0.0004 * strict]  # For the number of lands, and its square.
        doubts += [_FAMILY_DOUBT * unit * strict] * families.shape[1]
        doubts += [_KIND_DOUBT * unit * strict] * kinds.shape[1]
        self._mean = np.concatenate([known, np.zeros(len(doubts) - len(known))])
        # The weights' covariance is kept as a square root, so that no matrix needs inverting.
        # Its last column lets the weights of all the colours be wrong together.
        self._root = np.hstack([np.diag(doubts), np.zeros((len(doubts), 1))])
        self._root[: len(COLORS), -1] = 0.4 * known[0]
        # By how much the races have differed from the predictions, as a multiple of `_MODEL_ERROR`.
        self._surprise = 3.0
        self._floors = needs.color_floors(self.rough)

    def learn(self, manabase: Counts, against: Counts, gain: float, error: float) -> None:
        """Take in a race's result, by Potter's form of the Kalman update."""
        pair = np.array([manabase, against])
        figures = np.subtract(*self._figures(pair, self.rough.figures(pair)))
        gap = np.concatenate([figures, np.einsum("l,lg->g", manabase - against, self._groups)])
        along = np.einsum("f,fd->d", gap, self._root)
        miss = gain - gap @ self._mean
        # A large gap is known only roughly, and one odd result must not bend the whole model.
        noise = error**2 + self.model_error(manabase, against) ** 2 + (0.15 * gain) ** 2
        oddness = miss**2 / (along @ along + noise)
        noise = max(noise, miss**2 / 6 - along @ along)
        self._surprise = max(self._surprise * np.exp(0.06 * (min(oddness, 6) - 1)), 1)
        variance = along @ along + noise
        pull = np.einsum("fd,d->f", self._root, along) / variance
        self._mean += pull * miss
        self._root -= np.outer(pull, along) / (1 + np.sqrt(noise / variance))

    def model_error(self, manabase: Counts, against: Counts) -> float:
        """How far the true difference of two manabases may be from the prediction, even with the best weights."""
        return float(
            _MODEL_ERROR * self._surprise * self._unit * np.sqrt(1 + np.abs(manabase - against).sum() / 2)
        )

    def expected(self, manabases: Counts) -> Vector:
        """The score to expect, up to a constant."""
        return self._worth(self._mean)(manabases) + self.penalties(manabases)

    def penalties(self, manabases: Counts) -> Vector:
        """What a player holds against a manabase, whatever it scores."""
        return self._penalties(manabases, self.rough.figures(manabases))

    def may_settle_for(self, manabase: Counts) -> bool:
        """Whether time is up and this will do. However late it is, a manabase must keep to the limits."""
        return self._must_hurry() and not self._space.broken(manabase)

    def best(self, start: Counts) -> Counts:
        """The best manabase that single changes lead to from `start`, by the weights as they stand."""
        return self._climb(start, self._mean, is_thorough=True)

    def best_with_and_without_fetches(self, start: Counts) -> list[Counts]:
        """Both are looked for, as single swaps seldom lead from one to the other."""
        biases = (_FETCH_BIAS * self._needs.fetches, -_FETCH_BIAS * self._needs.fetches)
        return [self.best(self._climb(start, self._mean, False, bias)) for bias in biases]

    def guess(self, start: Counts) -> Counts:
        """The best manabase by weights drawn at random from those that the races so far leave plausible."""
        noise = np.einsum("fd,d->f", self._root, self._random.standard_normal(self._root.shape[1]))
        return self._climb(start, self._mean + _GUESS_SPREAD * noise, is_thorough=False)

    def neighbours(self, manabase: Counts) -> list[Counts]:
        """The manabases one change away, most promising first.

        Changing the count of a land that is already played ranks a little above bringing in a new land.
        """
        near, values = map(np.concatenate, zip(*self._moves(manabase, self._worth(self._mean)), strict=True))
        values -= 2 * _MODEL_ERROR * self._unit * ((near > 0) & (manabase == 0)).any(axis=1)
        return list(near[np.argsort(-values, kind="stable")[:_MOST_NEIGHBOURS]])

    def _climb(
        self, manabase: Counts, weights: Vector, is_thorough: bool, bias: Vector | float = 0
    ) -> Counts:
        """Make the best single change again and again, until none helps or time is up."""
        money_weights = [0.0]
        if budget := self._space.budget:
            # Money counts for much at first and then for less, so that the best buys are made first.
            money_weights = [0.03 / budget, 0.01 / budget, 0.003 / budget, 0.0]
        for money_weight in money_weights:
            worth = self._worth(weights, money_weight, bias)
            value = worth(manabase[None])[0]
            while not self.may_settle_for(manabase):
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
        space = self._space
        one = np.eye(len(manabase), dtype=np.int64)
        ins = one[manabase < space.most]
        outs = -one[manabase > space.least]
        singles = manabase + np.vstack([0 * manabase, ins, outs])
        values = worth(singles)
        best = ins[np.argsort(-values[1:][: len(ins)], kind="stable")[:_SHORTLIST]]
        worst = outs[np.argsort(-values[1:][len(ins) :], kind="stable")[:_SHORTLIST]]
        for first, second in ((best, outs), (worst, ins)):
            swaps = manabase + (first[:, None] + second[None]).reshape(-1, len(manabase))
            if len(swaps):
                singles = np.vstack([singles, swaps])
                values = np.concatenate([values, worth(swaps)])
            yield singles, values
            # The first row is the manabase itself, which keeps the next field from being empty.
            singles, values = singles[:1], values[:1]

    def _worth(self, weights: Vector, money_weight: float = 0, bias: Vector | float = 0) -> Worth:
        shared = len(weights) - self._groups.shape[1]
        by_land = np.einsum("lg,g->l", self._groups, weights[shared:]) + bias

        def worth(manabases: Counts) -> Vector:
            counted = self.rough.figures(manabases)
            value: Vector = np.einsum("mf,f->m", self._figures(manabases, counted), weights[:shared])
            value += np.einsum("ml,l->m", manabases, by_land) - self._penalties(manabases, counted)
            return value - money_weight * self._space.cost(manabases) if money_weight else value

        return worth

    def _figures(self, manabases: Counts, counted: RoughFigures) -> Vector:
        """The rough figures, the basics, how many lands there are above the middle of the range, and its square."""
        basics = np.log1p(np.einsum("ml,lc->mc", manabases, self._basics_by_color)).sum(axis=1, keepdims=True)
        extra = (manabases.sum(axis=1, keepdims=True) - sum(self._space.total) / 2) * self._unit
        return np.hstack([counted.figures, basics, extra, extra**2])

    def _penalties(self, manabases: Counts, counted: RoughFigures) -> Vector:
        space = self._space
        fetches = counted.fetches
        # Each fetch land should have two lands to find.
        faults = np.where(fetches > 0, np.maximum(2 - counted.targets, 0), 0).sum(axis=1)
        # Together they should have one land to find for every two of them.
        faults += np.maximum(fetches.sum(axis=1) / 2 - counted.findable, 0)
        faults += np.maximum(counted.duals_short, 0)
        faults += np.maximum(self._floors - counted.sources, 0).sum(axis=1)
        faults += self._needs.unmet(manabases)
        penalties: Vector = (
            _BROKEN_LIMIT_PENALTY * sum(space.excess(manabases).values()) + _FAULT_PENALTY * faults
        )
        penalties += _CHANGE_PENALTY * self._unit * space.changes(manabases)
        penalties += np.einsum("ml,l->m", manabases, self._land_penalties)
        return penalties


def _groups(keys: Sequence[Hashable]) -> Vector:
    """A column for each different key, with ones in the rows that have it."""
    columns: dict[Hashable, int] = {}
    rows = [columns.setdefault(key, len(columns)) for key in keys]
    return np.eye(len(columns))[rows]
