"""The job of sampling a range of games, and turning its sums into averages."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from manakit_engine.packing.question import Question
from manakit_engine.running.jobs import Job, Setup
from manakit_engine.running.runner import Runner
from manakit_engine.running.sampling import RECORDED
from manakit_engine.running.segments import FULL_SCORE
from manakit_engine.running.totals import Totals

# Scores are summed as whole numbers out of FULL_SCORE, so these sums are too large by these factors.
_SCALES = {
    "score": FULL_SCORE,
    "score_with_lands": FULL_SCORE,
    "score_squared": FULL_SCORE**2,
    "score_times_first": FULL_SCORE**2,
}


@dataclass(frozen=True)
class Effort:
    """Once the fewest games are played, stop at this standard error, or after this many steps of the engine."""

    error: float
    steps: int
    fewest_games: int
    # Games so slow that even the fewest would take this many steps stop there, after a tenth of the fewest.
    most_steps: int

    def batch(self, games: int, steps: int) -> int:
        """How many games to play next, after `games` that took `steps`.

        It depends on no clock, so that every run stops at the same game. It is small enough not to overshoot
        by much: at most as many again, and at most what would take a sixteenth of the steps allowed.
        """
        affordable = games * self.steps // (16 * steps + 1)
        return max(min(games, affordable, 4096), 32)

    def share_done(self, sums: Counter[str], steps: int) -> float:
        games = int(sums["games"])
        mean = sums["score"] / FULL_SCORE / max(games, 1)
        games_needed = max(mean * (1 - mean) / self.error**2, 1)
        toward_a_stop = max(games / games_needed, steps / self.steps)
        toward_the_limit = min(steps / self.most_steps, 10 * games / self.fewest_games)
        return min(max(min(games / self.fewest_games, toward_a_stop), toward_the_limit), 1)


@dataclass
class Sampling(Job):
    """Plays a group of setups in step, so that their scores can be paired game by game.

    `numbers` are the games to play. An `effort` may end the job sooner, and goes by the group's last setup.
    """

    group: Sequence[Setup]
    seed: int
    numbers: range
    effort: Effort | None = None
    sums: list[Counter[str]] = field(default_factory=list)

    @property
    def question(self) -> Question:
        return self.group[0][0]

    def _prepare(self) -> Callable[[int], None]:
        self._runners = [Runner(*setup, self.seed, len(self.numbers)) for setup in self.group]
        self.sums = [runner.sums for runner in self._runners]
        return self._play

    def _play(self, count: int) -> None:
        packed = self._runners[-1].table.packed
        done = int(self.sums[0]["games"])
        if count and self.effort:
            count = self.effort.batch(done, int(packed.steps))
        if len(self._runners) > 1:
            count = min(count, RECORDED)  # Pairing needs every game's own score.
        numbers = self.numbers[done : done + count]
        scores = [runner.play(numbers)[0] for runner in self._runners]
        for sums, own in zip(self.sums[1:], scores[1:], strict=True):
            sums["score_times_first"] += int(own @ scores[0])
        self.share_done = (done + len(numbers)) / len(self.numbers)
        if self.effort:
            spent = self.effort.share_done(self.sums[-1], int(packed.steps))
            self.share_done = max(self.share_done, spent)


def add_up(jobs: Sequence[Sampling]) -> list[Totals]:
    """The totals for each setup of a group whose games these jobs shared."""
    return [_averages(parts) for parts in zip(*(job.sums for job in jobs), strict=True)]


def _averages(parts: Sequence[Counter[str]]) -> Totals:
    games = sum(part["games"] for part in parts)
    means: dict[str, Any] = {
        name: sum(part[name] for part in parts) / (games * _SCALES.get(name, 1))
        for name in Totals.__annotations__
    }
    means["games"] = games
    # These two were summed as arrays.
    means["why_not"] = list(means["why_not"])
    means["met_on"] = list(means["met_on"])
    return Totals(**means)
