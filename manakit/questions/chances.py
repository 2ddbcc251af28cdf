"""From a question's totals to the chance that a result reports."""

from collections.abc import Sequence
from typing import Any

from manakit import results
from manakit.questions import statistics
from manakit_core.plugins.playing import Goal
from manakit_engine.running.totals import Totals


def reach(goal: Goal, totals: Sequence[Totals]) -> float:
    """How far the interval of a group's answer goes, on its longer side."""
    if goal.against_perfect_lands:
        return statistics.reach(*statistics.ratio(totals[-1], totals[0]))
    fields = chance(totals[-1], goal)
    return statistics.reach(fields["probability"], fields["ci95"])


def chance(
    totals: Totals, goal: Goal, yardstick: Totals | None = None, is_a_row: bool = False
) -> dict[str, Any]:
    """The fields of a `results.Chance`."""
    score = totals.score
    ci95 = statistics.interval(totals)
    given = totals.score_with_lands / totals.games_with_lands if totals.games_with_lands else None
    if yardstick:
        # Lands that make two mana can beat perfect ones. The average mana says so; a share stops at 1.
        score, (low, high) = statistics.ratio(totals, yardstick)
        score = min(score, 1)
        ci95 = min(low, 1), min(high, 1)
        best = yardstick.score_with_lands and yardstick.score_with_lands / yardstick.games_with_lands
        given = min(given / best, 1) if given is not None and best else None
    elif goal.par != 1:
        low, high = statistics.mean_interval(totals)
        score, ci95 = min(score / goal.par, 1), (min(max(low / goal.par, 0), 1), min(high / goal.par, 1))
        given = given and min(given / goal.par, 1)
    failures = dict(zip(results.Failures.model_fields, totals.why_not, strict=True))
    return {
        "probability": score,
        "ci95": ci95,
        "probability_given_lands": given,
        "deals": totals.deals,
        "side_margin": statistics.side_margin(totals, goal.turn, is_a_row),
        "failures": results.Failures(**failures) if goal.pays_one_cost else None,
    }
