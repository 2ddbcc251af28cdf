"""The job of sampling a range of games, and turning its sums into averages."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from manakit_engine.packing.question import Question
from manakit_engine.running.jobs import Job, Setup
from manakit_engine.running.runner import Endings, Integers, Runner
from manakit_engine.running.sampling import GameSums
from manakit_engine.running.segments import FULL_SCORE
from manakit_engine.running.totals import Totals

# Scores are summed as whole numbers out of FULL_SCORE, so these sums are too large by these factors.
_SCALES = {
    "score": FULL_SCORE,
    "score_with_lands": FULL_SCORE,
    "score_squared": FULL_SCORE**2,
    "score_times_first": FULL_SCORE**2,
}
_AVERAGED = {*(GameSums.dtype.names or ()), *_SCALES} & Totals.__annotations__.keys()


@dataclass
class Sampling(Job):
    """Plays the games with these numbers for a group of setups."""

    group: Sequence[Setup]
    seed: int
    numbers: range
    sums: list[Counter[str]] = field(default_factory=list)

    @property
    def question(self) -> Question:
        return self.group[0][0]

    def _prepare(self) -> Callable[[int], None]:
        self._set_up(self.group, self.seed, len(self.numbers))
        self.sums = [runner.sums for runner in self._runners]
        return self._play

    def _play(self, count: int) -> None:
        done = int(self.sums[0]["games"])
        numbers = self.numbers[done : done + count]
        play_in_step(self._runners, numbers)
        self.share_done = (done + len(numbers)) / len(self.numbers)


def play_in_step(
    runners: Sequence[Runner], numbers: range | Integers, weights: int | Integers = 1
) -> Endings:
    """Play the same games on each, and pair their scores with the first's. Returns how the last's ended."""
    endings = [runner.play(numbers, weights) for runner in runners]
    for runner, own in zip(runners[1:], endings[1:], strict=True):
        runner.sums["score_times_first"] += int(own["score"] @ endings[0]["score"])
    return endings[-1]


def add_up(jobs: Sequence[Sampling]) -> list[Totals]:
    """The totals for each setup of a group whose games these jobs shared."""
    return [averages(parts) for parts in zip(*(job.sums for job in jobs), strict=True)]


def averages(parts: Sequence[Counter[str]]) -> Totals:
    games, deals = (sum(part[name] for part in parts) for name in ("games", "deals"))
    means: dict[str, Any] = {
        name: sum(part[name] for part in parts) / (deals * _SCALES.get(name, 1)) for name in _AVERAGED
    }
    # These two were summed as arrays.
    means["why_not"] = list(means["why_not"])
    means["met_on"] = list(means["met_on"])
    means["games"], means["deals"] = games, deals
    return Totals(**means)
