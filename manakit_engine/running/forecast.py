"""Forecasting how a game will go from its deal alone, by boosted trees that are grown on games already played.

A forecast only decides which deals are worth playing. A poor one costs time, and cannot make an answer wrong.
It is written here since importing a library for it would take longer than a whole analysis.
"""

from math import exp
from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Record, Short
from manakit_engine.running.deal_counts import COUNTS, Counts, Sorting

# So many figures are forecast at once. Their log-odds are the lanes of one integer, so one addition sums them all.
FORECASTS = 4
MOST_TREES = 32
CROWD = 64
MOST_EXAMPLES = 1 << 13
# Log-odds of 1 are this many units of a lane.
UNIT = 64
_LANE_BITS = 16
# Lanes start from half their range, so that none borrows from the next.
_MIDDLE = 1 << _LANE_BITS - 1
_ALL_MIDDLES = sum(_MIDDLE << _LANE_BITS * lane for lane in range(FORECASTS)) - (1 << 64)
_DEPTH = 5
_LEAVES = 1 << _DEPTH
# Counts from here up are not told apart.
_LEVELS = 16
# A count is never this high, so a question that asks for it sends every deal the same way.
_UNREACHED = 127
# A tree mends this share of the error that it finds, and mends less where it has seen little.
_RATE = 0.7
_CAUTION = 1.0
_LONGEST_STEP = 2.5
# A split that gains less than this is taken for noise.
_LEAST_GAIN = 1.5
# Errors and doubts are summed as whole numbers out of this, as the two halves of one integer.
_SCALE = 1 << 12
# An example that is forecast this nearly is passed over in choosing splits.
_SETTLED = 0.01


class _Split(Record):
    """Deals with `least` or more of this count go to the second branch."""

    count: Short
    least: Short


class _Tree(Record):
    # The branches of split n are 2n and 2n + 1, and the root is 1.
    splits: Annotated[list[_Split], _LEAVES]
    leaves: Annotated[list[int], _LEAVES]


class Forest(Record):
    n_trees: int
    trees: Annotated[list[_Tree], MOST_TREES]


class Crowd(Record):
    """Deals that are forecast together. `odds_in` takes the lanes apart."""

    nodes: Annotated[list[int], CROWD]
    lanes: Annotated[list[int], CROWD]
    counts: Annotated[list[Counts], CROWD]


class _Example(Record):
    counts: Counts
    # How the game went, each figure from 0 to 1, and the odds that the trees so far give it.
    figures: Annotated[list[float], FORECASTS]
    odds: Annotated[list[float], FORECASTS]
    # For the figure that a tree is being grown for: its error and its doubt, which is p(1 - p).
    residue: int
    # For each useful count, the place of its level in the histograms.
    bins: Annotated[list[Short], COUNTS]


class Examples(Record):
    count: int
    order: Annotated[list[int], MOST_EXAMPLES]
    items: Annotated[list[_Example], MOST_EXAMPLES]


class _Histograms(Record):
    """The residues of some examples: in all, and for each level of each useful count."""

    whole: int
    sums: Annotated[list[int], COUNTS * _LEVELS]


class _LeafSums(Record):
    errors: Annotated[list[float], _LEAVES * FORECASTS]
    doubts: Annotated[list[float], _LEAVES * FORECASTS]


@compiled
def _branch(tree: _Tree, counts: Counts, node: int) -> int:
    return 2 * node + (counts.items[tree.splits[node].count] >= tree.splits[node].least)


@compiled
def forecast(forest: Forest, size: int, crowd: Crowd) -> None:
    """Set the first so many `lanes`. Deals go down each tree side by side, so that their look-ups overlap."""
    for nth in range(size):
        crowd.lanes[nth] = _ALL_MIDDLES
    for place in range(forest.n_trees):
        tree = forest.trees[place]
        for nth in range(size):
            counts = crowd.counts[nth]
            crowd.nodes[nth] = _branch(tree, counts, _branch(tree, counts, 1))
        for _ in range(_DEPTH - 3):
            for nth in range(size):
                crowd.nodes[nth] = _branch(tree, crowd.counts[nth], crowd.nodes[nth])
        for nth in range(size):
            crowd.lanes[nth] += tree.leaves[_branch(tree, crowd.counts[nth], crowd.nodes[nth]) - _LEAVES]


@compiled
def odds_in(lanes: int, figure: int) -> int:
    return (lanes >> _LANE_BITS * figure & (1 << _LANE_BITS) - 1) - _MIDDLE


@compiled
def _fit(residue: int) -> float:
    """How much one leaf could gain on examples whose residues add up to this."""
    error, doubt = (residue >> 32) / _SCALE, (residue & 0xFFFFFFFF) / _SCALE
    return error * error / (doubt + _CAUTION)


@compiled
def _sum_up(sorting: Sorting, examples: Examples, start: int, end: int, histograms: _Histograms) -> None:
    size = sorting.n_useful
    for place in range(size * _LEVELS):
        histograms.sums[place] = 0
    histograms.whole = 0
    for place in range(start, end):
        example = examples.items[examples.order[place]]
        residue = example.residue
        histograms.whole += residue
        for nth in range(0, size, 4):
            histograms.sums[example.bins[nth]] += residue
            histograms.sums[example.bins[nth + 1]] += residue
            histograms.sums[example.bins[nth + 2]] += residue
            histograms.sums[example.bins[nth + 3]] += residue


@compiled
def _choose_split(sorting: Sorting, histograms: _Histograms, split: _Split) -> None:
    whole = histograms.whole
    best = _fit(whole) + _LEAST_GAIN
    for nth in range(sorting.n_useful):
        below = 0
        for level in range(_LEVELS):
            here = histograms.sums[nth * _LEVELS + level]
            below += here
            if below == whole:
                break
            if here and _fit(below) + _fit(whole - below) > best:
                best = _fit(below) + _fit(whole - below)
                split.count, split.least = sorting.useful[nth], level + 1


@compiled
def _grow_branch(
    sorting: Sorting,
    examples: Examples,
    tree: _Tree,
    node: int,
    start: int,
    end: int,
    histograms: _Histograms,
) -> None:
    """`histograms` are those of the examples from `start` to `end` in the order, and are used up."""
    split = tree.splits[node]
    _choose_split(sorting, histograms, split)
    if split.least == _UNREACHED or 2 * node >= _LEAVES:
        return
    middle = start
    for place in range(start, end):
        example = examples.order[place]
        examples.order[place], examples.order[middle] = examples.order[middle], example
        middle += examples.items[example].counts.items[split.count] < split.least
    # Only the smaller branch is summed. The other has what is left.
    smaller, is_first = local(_Histograms), middle - start < end - middle
    _sum_up(sorting, examples, start if is_first else middle, middle if is_first else end, smaller)
    histograms.whole -= smaller.whole
    for place in range(sorting.n_useful * _LEVELS):
        histograms.sums[place] -= smaller.sums[place]
    _grow_branch(sorting, examples, tree, 2 * node, start, middle, smaller if is_first else histograms)
    _grow_branch(sorting, examples, tree, 2 * node + 1, middle, end, histograms if is_first else smaller)


@compiled
def _set_leaves(examples: Examples, tree: _Tree) -> None:
    """Take a step of Newton's method for every figure, whichever the tree was grown for."""
    sums = local(_LeafSums)
    for place in range(_LEAVES * FORECASTS):
        sums.errors[place] = sums.doubts[place] = 0.0
    for nth in range(examples.count):
        example = examples.items[nth]
        node = 1
        for _ in range(_DEPTH):
            node = _branch(tree, example.counts, node)
        leaf = examples.order[nth] = node - _LEAVES
        for figure in range(FORECASTS):
            chance = example.odds[figure] / (1 + example.odds[figure])
            sums.errors[leaf * FORECASTS + figure] += example.figures[figure] - chance
            sums.doubts[leaf * FORECASTS + figure] += chance * (1 - chance)
    for leaf in range(_LEAVES):
        tree.leaves[leaf] = 0
        for figure in range(FORECASTS):
            place = leaf * FORECASTS + figure
            step = _RATE * sums.errors[place] / (sums.doubts[place] + _CAUTION)
            units = int(UNIT * max(min(step, _LONGEST_STEP), -_LONGEST_STEP))
            tree.leaves[leaf] += units << _LANE_BITS * figure
            sums.errors[place] = exp(units / UNIT)  # From here on, what the leaf multiplies the odds by.
    for nth in range(examples.count):
        for figure in range(FORECASTS):
            examples.items[nth].odds[figure] *= sums.errors[examples.order[nth] * FORECASTS + figure]


@compiled
def _grow_tree(sorting: Sorting, examples: Examples, figure: int, tree: _Tree) -> bool:
    """False if nothing more can be learned of this figure."""
    unsettled = 0
    for nth in range(examples.count):
        example = examples.items[nth]
        chance = example.odds[figure] / (1 + example.odds[figure])
        error = example.figures[figure] - chance
        example.residue = (int(error * _SCALE) << 32) + int(chance * (1 - chance) * _SCALE)
        examples.order[unsettled] = nth
        unsettled += abs(error) > _SETTLED
    for node in range(_LEAVES):
        tree.splits[node].count, tree.splits[node].least = 0, _UNREACHED
    histograms = local(_Histograms)
    _sum_up(sorting, examples, 0, unsettled, histograms)
    _grow_branch(sorting, examples, tree, 1, 0, unsettled, histograms)
    return tree.splits[1].least != _UNREACHED


@compiled
def grow_forest(sorting: Sorting, examples: Examples, most_trees: int, forest: Forest) -> None:
    """Start again from nothing. The first figure matters most, and has every other tree."""
    for nth in range(examples.count):
        example = examples.items[nth]
        for figure in range(FORECASTS):
            example.odds[figure] = 1.0
        for place in range(sorting.n_useful + 3 & -4):  # `_sum_up` takes them four at a time.
            example.bins[place] = place * _LEVELS + min(
                example.counts.items[sorting.useful[place]], _LEVELS - 1
            )
    forest.n_trees = learned = turn = 0
    while forest.n_trees < most_trees and learned != (1 << FORECASTS) - 1:
        figure = 1 + turn // 2 % (FORECASTS - 1) if turn & 1 else 0
        turn += 1
        if learned >> figure & 1:
            continue
        if _grow_tree(sorting, examples, figure, forest.trees[forest.n_trees]):
            _set_leaves(examples, forest.trees[forest.n_trees])
            forest.n_trees += 1
        else:
            learned |= 1 << figure
