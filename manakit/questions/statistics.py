"""Intervals for what was sampled. An exact figure is its own interval."""

from collections.abc import Sequence
from math import sqrt

from manakit_engine.running.effort import Z
from manakit_engine.running.totals import Totals


def wilson_interval(mean: float, games: float, variance: float | None = None) -> tuple[float, float]:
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
    return wilson_interval(totals.score, _like_games(totals), _variance(totals))


def by_later_turn(totals: Totals, turn: int, later: int) -> tuple[float, tuple[float, float]]:
    """The chance of meeting a goal for `turn` within so many more turns, and its interval."""
    share = min(sum(totals.met_on[: turn + later + 1]), 1)
    return share, wilson_interval(share, _like_games(totals, later)) if totals.games else (share, share)


def side_margin(totals: Totals, turn: int, is_a_row: bool) -> float:
    """How far the widest interval reaches, among the shares of games that are shown with a score."""
    if totals.like_games or not totals.games:
        return Z * totals.side_error
    later = [min(sum(totals.met_on[: turn + end]), 1) for end in (2, 3)]
    shares = [*totals.why_not, *(later if is_a_row else [totals.mulliganed, totals.screwed, totals.flooded])]
    return max(reach(share, wilson_interval(share, totals.games)) for share in shares)


def reach(figure: float, ci95: Sequence[float]) -> float:
    """How far an interval goes from its figure, on its longer side."""
    return max(figure - ci95[0], ci95[1] - figure)


def mean_interval(totals: Totals) -> tuple[float, float]:
    """The plain interval, for scores that are amounts rather than chances."""
    spread = Z * sqrt(_variance(totals) / _like_games(totals)) if totals.games else 0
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
    spread = Z * sqrt(_variance(own) / own.games + _variance(other) / other.games) if own.games else 0
    return gap - spread, gap + spread


def _paired_spread(own: Totals, first: Totals, weight: float) -> float:
    """Half the interval for the mean of `own - weight * first`."""
    if not own.games:
        return 0
    covariance = own.score_times_first - own.score * first.score
    return Z * sqrt(
        max(_variance(own) - 2 * weight * covariance + weight**2 * _variance(first), 0) / own.games
    )


def _like_games(totals: Totals, later: int = 0) -> float:
    return totals.like_games[later] if totals.like_games else totals.games


def _variance(totals: Totals) -> float:
    return max(totals.score_squared - totals.score**2, 0)
