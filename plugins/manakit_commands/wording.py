"""Phrases that the commands share."""

from math import ceil

from manakit import results
from manakit.shell import percent


def margin(share: float, ci95: tuple[float, float]) -> str:
    """The interval in points, or nothing for an exact figure."""
    points = 100 * max(ci95[1] - share, share - ci95[0])
    return f"±{max(points, 0.01):.{1 if points >= 0.05 else 2}f}" if points else ""


def side_margin(*chances: results.Chance) -> str:
    """The widest margin of their side figures, rounded up; or nothing if those are exact."""
    tenths = ceil(1000 * max((each.side_margin for each in chances), default=0))
    return f"±{tenths / 10:.1f}" if tenths else ""


def only_free_mulligan(result: results.Simulation) -> float:
    """The share of games whose one mulligan was free. What is left by rounding counts as none."""
    share = result.mulligan_rate - result.paid_mulligan_rate
    return share if share > 1e-9 else 0


def mulligans(result: results.Simulation) -> str:
    """The games with one that costs a card, and then any with only a free one."""
    free = only_free_mulligan(result)
    return percent(result.paid_mulligan_rate) + (f", and only the free one {percent(free)}" if free else "")
