"""Stopping a build when time is up or the player has had enough, without losing its work."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any, Literal

from manakit import Trial
from manakit_builder.scoring import Tally, part_of

# The final score is played in batches that grow, so that it can stop when told to.
_FIRST_BATCH, _LARGEST_BATCH = 40, 100_000
# Even a build that was stopped plays this many games for its score, if they take no longer than this.
_FEWEST_GAMES, _GRACE_SECONDS = 1000, 1.0


class _Stop(Exception):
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
                raise _Stop
            if self.seconds and monotonic() - self._started > end * self.seconds:
                self.cut_short = "time"
                raise _Stop
            part_of(self.progress, start, end)(share)

        try:
            report(0)
            stage(report)
        except KeyboardInterrupt:
            self.cut_short = "cancelled"
        except _Stop:
            pass

    def score(
        self,
        trial: Trial,
        entrants: Sequence[Any],
        games: int,
        executor: Executor | None,
        start: float,
        end: float,
    ) -> Tally:
        """Play the seed's first games. Some are always played, as a result needs a score."""
        tally = Tally(len(entrants))

        def play_on(report: Callable[[float], None]) -> None:
            done = tally.games
            numbers = range(done, min(done + min(4 * done or _FIRST_BATCH, _LARGEST_BATCH), games))
            tally.add(
                *trial.play(entrants, numbers, executor, part_of(report, done / games, numbers.stop / games))
            )

        def finish(report: Callable[[float], None]) -> None:
            while tally.games < games:
                play_on(report)

        self.run(finish, start, end)
        hurry = monotonic() + _GRACE_SECONDS
        if not tally.games:
            play_on(lambda share: None)
        with suppress(KeyboardInterrupt):
            while tally.games < min(games, _FEWEST_GAMES) and monotonic() < hurry:
                play_on(lambda share: None)
        return tally

    def notes(self) -> list[str]:
        cause = "--time ran out" if self.cut_short == "time" else "the run was stopped"
        note = f"{cause}, so this is the best manabase so far, and the same seed may give another"
        return [note] * bool(self.cut_short)
