"""Stopping a build when time is up or the player has had enough, without losing its work."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, Literal

from manakit import Trial
from manakit_builder.scoring import ScoreSums, partial_progress

# The final score is played in batches that grow from this many games, so that it can stop when told to.
_FIRST_BATCH = 40
_LARGEST_BATCH = 100_000
# Even a build that was stopped plays this many games, so that its score means something.
_FEWEST_GAMES = 1000
# How long a stopped build may spend on those games.
_GRACE_SECONDS = 1.0


class _StageStopped(Exception):
    pass


@dataclass
class Clock:
    """Runs the stages of a build. Each has its span of the progress, which is also its share of the time."""

    seconds: float | None
    progress: Callable[[float], None]
    cancelled: Callable[[], bool]

    def __post_init__(self) -> None:
        self.cut_short: Literal["time", "cancelled"] | None = None
        self._started = monotonic()

    def uncounted(self, work: Callable[[], object]) -> None:
        """The first game ever played waits for the compiler, which is no part of the time for a search."""
        started = monotonic()
        work()
        self._started += monotonic() - started

    def run(self, stage: Callable[[Callable[[float], None]], None], start: float, end: float) -> None:
        def report(share: float) -> None:
            if self.cut_short == "cancelled" or self.cancelled():
                self.cut_short = "cancelled"
                raise _StageStopped
            if self.seconds and monotonic() - self._started > end * self.seconds:
                self.cut_short = "time"
                raise _StageStopped
            partial_progress(self.progress, start, end)(share)

        try:
            report(0)
            stage(report)
        except KeyboardInterrupt:
            self.cut_short = "cancelled"
        except _StageStopped:
            pass

    def score(
        self,
        trial: Trial,
        entrants: Sequence[Any],
        games: int,
        executor: Executor | None,
        start: float,
        end: float,
    ) -> ScoreSums:
        """Play the seed's first games. Some are always played, as a result needs a score."""
        sums = ScoreSums(len(entrants))

        def play_on(report: Callable[[float], None]) -> None:
            done = sums.games
            numbers = range(done, min(done + min(4 * done or _FIRST_BATCH, _LARGEST_BATCH), games))
            sums.add(
                *trial.play(
                    entrants, numbers, executor, partial_progress(report, done / games, numbers.stop / games)
                )
            )

        def finish(report: Callable[[float], None]) -> None:
            while sums.games < games:
                play_on(report)

        self.run(finish, start, end)
        deadline = monotonic() + _GRACE_SECONDS
        if not sums.games:
            play_on(lambda share: None)
        with suppress(KeyboardInterrupt):
            while sums.games < min(games, _FEWEST_GAMES) and monotonic() < deadline:
                play_on(lambda share: None)
        return sums

    def notes(self) -> list[str]:
        if not self.cut_short:
            return []
        cause = "--time ran out" if self.cut_short == "time" else "the run was stopped"
        return [f"{cause}, so this is the best manabase so far, and the same seed may give another"]
