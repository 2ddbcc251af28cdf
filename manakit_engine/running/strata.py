"""Choosing which deals to play, so that few games give a narrow interval.

Deals are cheap and games are dear. So each deal is put in a stratum by its forecast, and one game stands for the next
several deals of its stratum: many where games have always gone the same way, and few where they have varied. That
number is fixed before the game is played, so the weighted mean is unbiased whatever the forecast is worth.
"""

from math import sqrt
from typing import Annotated, Any

import numpy as np

from manakit_engine.jit.functions import Kernel, compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Record
from manakit_engine.packing.question import Table
from manakit_engine.running.deal_counts import Counts, Sorting, count_cards, sorting_for
from manakit_engine.running.deals import BLOCK, DealBlock, Deals, deal_block
from manakit_engine.running.effort import Figures
from manakit_engine.running.forecast import (
    FORECASTS,
    MOST_TREES,
    SIDE_BY_SIDE,
    UNIT,
    Examples,
    Forecasts,
    Forest,
    forecast,
    grow_forest,
    odds_in,
)
from manakit_engine.running.runner import Integers
from manakit_engine.running.sampling import LONGEST_BATCH

# The first figure's log-odds are cut into this many bands, each so wide.
_BANDS = 7
_BAND = int(1.6 * UNIT)
# The other figures divide each band into no and yes. Most say how a game fails, so the lowest bands also have unsure.
_FAILING_BANDS = 2
_SURE = int(2.5 * UNIT)
_STRATA = _BANDS * 3 ** (FORECASTS - 1)
# A stratum whose games have all gone one way is taken to have had this much of a game go the other.
_SURPRISE_IN_PICKING = 0.25
_SURPRISE_IN_INTERVALS = 0.1
# Sorting a deal takes about as long as this many steps of the engine, and a tree this many more.
_STEPS_PER_DEAL = 0.15
_STEPS_PER_TREE = 0.01
# Dearer games repay more trees: there are so many that their square times this is the steps played.
_STEPS_PER_SQUARED_TREE = 600
_FEWEST_TREES = 8
# Growing a tree takes about as long as this many steps for each game, and repays about half of what is left.
_STEPS_TO_GROW = 1.5
# Bounds on how many deals a game stands for, times the standard deviation in its stratum.
_LEAST_THRIFT, _MOST_THRIFT = 1.5, 6.0
# The forest is grown again once there are this many times the games.
_REGROWTH = 1.8


class _Stratum(Record):
    # How many deals a game stands for, how many more its latest may, and that game's place among the picks.
    stride: int
    left: int
    pick: int


class _Pick(Record):
    number: int
    weight: int
    stratum: int
    counts: Counts


class _Picking(Record):
    n_picks: int
    strata: Annotated[list[_Stratum], _STRATA]
    picks: Annotated[list[_Pick], LONGEST_BATCH]


@compiled
def _stratum_of(lanes: int) -> int:
    stratum = min(max(odds_in(lanes, 0) + _BANDS * _BAND // 2, 0) // _BAND, _BANDS - 1)
    sure = _SURE if stratum < _FAILING_BANDS else 0
    for figure in range(1, FORECASTS):
        odds = odds_in(lanes, figure)
        stratum = 3 * stratum + (odds > -sure) + (odds > sure)
    return stratum


@compiled
def _pick(
    sorting: Sorting, forest: Forest, block: DealBlock, start: int, end: int, most: int, work: _Picking
) -> int:
    """Go through these deals of one block, or until `most` are picked. Returns the number of the next."""
    forecasts = local(Forecasts)
    for first in range(start, end, SIDE_BY_SIDE):
        size = min(end - first, SIDE_BY_SIDE)
        for nth in range(size):
            count_cards(sorting, block.deals[first + nth & BLOCK - 1], forecasts.counts[nth])
        forecast(forest, size, forecasts)
        for nth in range(size):
            if work.n_picks == most:
                return first + nth
            place = _stratum_of(forecasts.lanes[nth])
            stratum = work.strata[place]
            if not stratum.left:
                stratum.left, stratum.pick = stratum.stride, work.n_picks
                work.n_picks += 1
                pick = work.picks[stratum.pick]
                pick.number, pick.weight, pick.stratum, pick.counts = (
                    first + nth,
                    0,
                    place,
                    forecasts.counts[nth],
                )
            stratum.left -= 1
            work.picks[stratum.pick].weight += 1
    return end


def load_machine_code() -> None:
    """Compile what strata need now, rather than in the middle of a run."""
    for function in (_pick, grow_forest, deal_block):
        Kernel.of(function)


class Strata:
    """`pick` and `learn` take turns."""

    def __init__(self, table: Table, deals: Deals, played: Figures) -> None:
        """`played` are the first games, of which none was passed over."""
        self._deals = deals
        self._sorting = sorting_for(table, deals.cards)
        self._forest, self._grown_on = Forest.new(), 0
        self._examples: Any = Examples.new()
        self._work: Any = _Picking.new()
        # The score is forecast, and the other figures that vary most.
        others = 1 + np.argsort(-played[:, 1:].var(axis=0), kind="stable")
        self._forecast_columns = [0, *others][:FORECASTS]
        # By stratum and figure, the sums of 1, y and y² over its games: plain, and times w(w - 1) for a weight of w.
        self._plain, self._weighted = np.zeros((2, 3, _STRATA, played.shape[1]))
        self._set_strides(1)
        self.pick(range(len(played)), len(played))
        self._note_examples(played)

    @property
    def steps_per_deal(self) -> float:
        return _STEPS_PER_DEAL + _STEPS_PER_TREE * int(self._forest.n_trees)

    def regrow(self, steps_per_game: float, steps_left: float) -> None:
        """Forecast anew, if there are many more games to learn from and enough left to play."""
        games = int(self._examples.count)
        trees = int(
            min(max(sqrt(games * steps_per_game / _STEPS_PER_SQUARED_TREE), _FEWEST_TREES), MOST_TREES)
        )
        is_worth_it = games >= _REGROWTH * self._grown_on and steps_left > _STEPS_TO_GROW * trees * games
        if is_worth_it or not self._grown_on:
            grow_forest(self._sorting, self._examples, trees, self._forest)
            self._grown_on = games

    def allocate(self, urgencies: Figures, variances: Figures, steps_per_game: float) -> None:
        """Neyman's allocation, for the figures' variances as weighed by their urgencies."""
        thrift = sqrt(variances @ urgencies * steps_per_game / self.steps_per_deal)
        # A stratum with no games yet gets 1/4, the variance of a coin.
        within = (_scatter(self._plain) + _SURPRISE_IN_PICKING) / (self._plain[0] + 4 * _SURPRISE_IN_PICKING)
        strides = min(max(thrift, _LEAST_THRIFT), _MOST_THRIFT) / np.sqrt(within @ urgencies)
        self._set_strides(np.maximum(strides, 1))

    def pick(self, numbers: range, most: int) -> tuple[Integers, Integers]:
        """Up to `most` games, and their weights, to stand for the first of these deals."""
        work, start = self._work, numbers.start
        work.n_picks = work.strata["left"] = 0
        while start < numbers.stop and work.n_picks < most:
            block, end = self._deals.block(start // BLOCK), min((start // BLOCK + 1) * BLOCK, numbers.stop)
            start = _pick(self._sorting, self._forest, block, start, end, most, work)
        picks = work.picks[: work.n_picks]
        return picks["number"].copy(), picks["weight"].copy()

    def learn(self, figures: Figures) -> None:
        """Take in how the latest picks went."""
        picks, width = self._work.picks[: len(figures)], figures.shape[1]
        cells = (picks["stratum"][:, None] * width + np.arange(width)).ravel()
        extra = np.repeat(picks["weight"] * (picks["weight"] - 1.0), width)
        values = figures.ravel()
        for power, each in enumerate((np.ones_like(values), values, values * values)):
            self._plain[power] += np.bincount(cells, each, _STRATA * width).reshape(-1, width)
            self._weighted[power] += np.bincount(cells, each * extra, _STRATA * width).reshape(-1, width)
        self._note_examples(figures)

    def added_variance(self) -> Figures:
        """For each figure, how much more its weighted sum varies than if every deal had been played."""
        games = np.maximum(self._plain[0], 1)
        seen = _scatter(self._weighted) * games / np.maximum(games - 1, 1)
        unseen = _SURPRISE_IN_INTERVALS * self._weighted[0] / games
        return (seen + unseen).sum(axis=0)  # type: ignore[no-any-return]

    def unseen(self) -> Figures:
        """For each figure, the deals that are taken to have gone another way than the games that stand for them."""
        return _SURPRISE_IN_INTERVALS * np.sqrt(self._weighted[0] / np.maximum(self._plain[0], 1)).sum(axis=0)  # type: ignore[no-any-return]

    def _set_strides(self, strides: Figures | int) -> None:
        self._work.strata["stride"] = strides

    def _note_examples(self, figures: Figures) -> None:
        examples = self._examples
        room = examples.items[examples.count : examples.count + len(figures)]
        room["counts"] = self._work.picks["counts"][: len(room)]
        room["figures"][:, : len(self._forecast_columns)] = figures[: len(room), self._forecast_columns]
        examples.count += len(room)


def _scatter(sums: Figures) -> Figures:
    """The squared distances from the mean, added up, from the sums of 1, y and y²."""
    count, total, squares = sums
    return np.maximum(squares - total**2 / np.maximum(count, 1), 0)  # type: ignore[no-any-return]
