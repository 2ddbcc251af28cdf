"""Where a chart's marks go. Places are percentages from the top left, so that text keeps its size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log
from typing import Any

from manakit import results
from manakit_builder import LandCount

_STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25)
_MOST_TICKS = 5
_MOST_TURN_LABELS = 10
_MOST_COUNT_LABELS = 14


@dataclass(frozen=True)
class Axis:
    """A range of shares that ends on round figures."""

    low: float
    high: float
    step: float

    @classmethod
    def around(cls, shares: Sequence[float]) -> "Axis":
        step = next((step for step in _STEPS if max(shares) - min(shares) <= step * (_MOST_TICKS - 1)), 0.25)
        low = floor(min(shares) / step + 1e-9)
        return cls(low * step, max(ceil(max(shares) / step - 1e-9), low + 1) * step, step)

    def place(self, share: float) -> float:
        return round(100 * (self.high - share) / (self.high - self.low), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        shares = (self.low + nth * self.step for nth in range(round((self.high - self.low) / self.step) + 1))
        return [(self.place(share), f"{round(100 * share, 1):g}%") for share in shares]


def by_turn(spells: Sequence[results.SpellChance]) -> dict[str, Any] | None:
    """A line for each spell, from its turn on the curve through the later ones."""
    lines = [
        [(each.turn, each.probability), *((t.turn, t.probability) for t in each.later)] for each in spells
    ]
    if not lines or len(lines[0]) < 2:
        return None
    first, last = min(line[0][0] for line in lines), max(line[-1][0] for line in lines)
    axis = Axis.around([1, 0.95, *(chance for line in lines for _, chance in line)])
    across = {turn: _across(turn, first, last) for turn in range(first, last + 1)}
    labelled = list(across)[:: ceil(len(across) / _MOST_TURN_LABELS)]
    return {
        "y": axis.ticks,
        "x": [(across[turn], turn) for turn in labelled],
        "lines": [
            (spell, [(across[turn], axis.place(chance)) for turn, chance in line])
            for spell, line in zip(spells, lines, strict=True)
        ],
    }


def settling(estimates: Sequence[tuple[int, float, tuple[float, float]]]) -> dict[str, Any] | None:
    """A figure and its interval after each number of games."""
    by_games = {games: (figure, ci95) for games, figure, ci95 in estimates if games}
    if not by_games:
        return None
    axis = Axis.around([end for _, ci95 in by_games.values() for end in ci95])
    across = {games: _across(log(games), log(min(by_games)), log(max(by_games))) for games in by_games}
    return {
        "y": axis.ticks,
        "x": [(place, f"{games:,}") for games, place in across.items()],
        "line": [(across[games], axis.place(figure)) for games, (figure, _) in by_games.items()],
        "lows": [(across[games], axis.place(ci95[0])) for games, (_, ci95) in by_games.items()],
        "highs": [(across[games], axis.place(ci95[1])) for games, (_, ci95) in by_games.items()],
        "estimates": by_games,
    }


def land_counts(result: LandCount) -> dict[str, Any]:
    """Each number of lands by the points that it falls behind the best, with its interval."""
    axis = Axis.around([0, *(end for each in result.counts for end in each.ci95)])
    first, last = result.counts[0].lands, result.counts[-1].lands
    across = {each.lands: _across(each.lands, first, last) for each in result.counts}
    return {
        "y": [(place, label.removesuffix("%").replace("-", "−")) for place, label in axis.ticks],
        "x": [(place, lands) for lands, place in across.items()][:: ceil(len(across) / _MOST_COUNT_LABELS)],
        "line": [(across[each.lands], axis.place(each.difference)) for each in result.counts],
        "whiskers": [[(across[each.lands], axis.place(end)) for end in each.ci95] for each in result.counts],
    }


def _across(value: float, first: float, last: float) -> float:
    return round(5 + 90 * (value - first) / (last - first), 2) if last > first else 50
