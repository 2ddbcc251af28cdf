"""Intervals for what was sampled. An exact figure is its own interval."""

from math import sqrt

from manakit_engine.running.totals import Totals

# A 95% interval reaches this many standard errors to either side.
Z = 1.959964


def wilson_interval(mean: float, games: int, variance: float | None = None) -> tuple[float, float]:
    """The 95% interval for the mean of scores from 0 to 1. Unlike the plain one it stays honest at 0 and 1.

    With no `variance`, each score is taken to be a yes or a no, such as a win.
    """
    if variance is None:
        variance = mean * (1 - mean)
    pull = Z**2 / games
    centre = (mean + pull / 2) / (1 + pull)
    spread = sqrt(pull * variance + pull**2 / 4) / (1 + pull)
    return max(min(centre - spread, mean), 0), min(max(centre + spread, mean), 1)


def interval(totals: Totals) -> tuple[float, float]:
    if not totals.games:
        return totals.score, totals.score
    return wilson_interval(totals.score, totals.games, _variance(totals))


def mean_interval(totals: Totals) -> tuple[float, float]:
    """The plain interval, for scores that are amounts rather than chances."""
    spread = Z * sqrt(_variance(totals) / totals.games) if totals.games else 0
    return totals.score - spread, totals.score + spread


def ratio(own: Totals, first: Totals) -> tuple[float, tuple[float, float]]:
    """One score as a share of the first in its group, with an interval that uses their pairing."""
    if not first.score:
        return 1, (1, 1)
    share = own.score / first.score
    spread = _paired_spread(own, first, share) / first.score
    return share, (max(share - spread, 0), share + spread)


def unpaired_difference(own: Totals, other: Totals) -> tuple[float, float]:
    """The interval for one score less another, from games that began with different hands."""
    gap = own.score - other.score
    spread = Z * sqrt((_variance(own) + _variance(other)) / own.games) if own.games else 0
    return gap - spread, gap + spread


def _paired_spread(own: Totals, first: Totals, weight: float) -> float:
    """Half the interval for the mean of `own - weight * first`."""
    if not own.games:
        return 0
    covariance = own.score_times_first - own.score * first.score
    return Z * sqrt(
        max(_variance(own) - 2 * weight * covariance + weight**2 * _variance(first), 0) / own.games
    )


def _variance(totals: Totals) -> float:
    return max(totals.score_squared - totals.score**2, 0)
