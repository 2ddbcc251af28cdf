"""Ratings from a round robin, by the Bradley-Terry model: a lead of 400 points is odds of ten to one."""

from collections.abc import Mapping
from math import log

_POINTS_PER_LOG_ODDS = 400 / log(10)
Z95 = 1.96
# Newton's method has long settled by then.
_STEPS = 50


def ratings(agents: int, scores: Mapping[tuple[int, int], tuple[float, int]]) -> list[tuple[float, float]]:
    """Each agent's rating and the half-width of its 95% interval. The ratings average 0.

    `scores` gives, for each pair, the first one's score (a draw is a half) and the number of games.
    """
    import numpy as np  # It takes a while to load, and the hook specs load this package.

    # One more game, drawn, for each pair keeps an agent that never lost from an infinite rating.
    won, played = np.zeros((agents, agents)), np.zeros((agents, agents))
    for (one, other), (score, games) in scores.items():
        won[one, other], won[other, one] = score + 0.5, games - score + 0.5
        played[one, other] = played[other, one] = games + 1
    strengths = np.zeros(agents)
    for _ in range(_STEPS):
        chances = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        weights = played * chances * (1 - chances)
        # Only differences are known, so the information matrix has no inverse. Its pseudo-inverse keeps the mean 0.
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, rcond=1e-10, hermitian=True)
        strengths += covariance @ (won - played * chances).sum(axis=1)
    margins = Z95 * np.sqrt(np.diag(covariance))
    return [
        (float(strength * _POINTS_PER_LOG_ODDS), float(margin * _POINTS_PER_LOG_ODDS))
        for strength, margin in zip(strengths, margins, strict=True)
    ]
