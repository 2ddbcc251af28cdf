"""Stopping a build when time is up or the player has had enough, without losing its work."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic, process_time
from typing import Any, Literal, Self

from manakit import Trial
from manakit_builder.scoring import ScoreSums, partial_progress

# The final score is played in batches that grow from this many games, so that it can stop when told to.
_FIRST_BATCH = 40
_LARGEST_BATCH = 100_000
# A build that was stopped still tries for this many games, so that its score means something.
_ENOUGH_GAMES = 1000
# How long it may spend on them after being cancelled.
_SECONDS_AFTER_CANCELLING = 1.0
# The same past its time limit. That is promised to within a second, which must cover the output too.
_SECONDS_PAST_THE_LIMIT = 0.3
# Reading the cards may use up all the time. A first guess at the lands still gets this long.
_SECONDS_TO_GUESS = 0.2
# A first game that takes longer than this has waited for the compiler.
_SECONDS_WITHOUT_COMPILING = 1.0
# A look-up that is idle for longer than this has waited for the network.
_IDLE_SECONDS_WITHOUT_FETCHING = 3.0
# The share of the time after which no more lands are read from the card data.
_READING_ENDS = 0.5


class _StageStopped(Exception):
    pass


@dataclass
class Clock:
    """Runs the stages of a build. Each has its span of the progress, which is also its share of the time.

    It counts from `started`. From `begin_search` to the end of its `with` block, Ctrl-C only asks it
    to stop, and so cannot land in the middle of anything. A second Ctrl-C is an ordinary one.
    """

    seconds: float | None
    progress: Callable[[float], None]
    cancelled: Callable[[], bool] = lambda: False
    announce: Callable[[], None] = lambda: None
    started: float = field(default_factory=lambda: monotonic())

    def __post_init__(self) -> None:
        self.cut_short: Literal["time", "cancelled"] | None = None
        self._search_began = self.started
        self._share_done = 0.0
        self._has_skipped_lands = False
        self._is_interrupted = False
        self._undo = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._undo.close()

    def warm_up(self, first_game: Callable[[], object]) -> None:
        """The first game ever played waits for the compiler, which is no part of the time for a build."""
        started = monotonic()
        first_game()
        if (seconds := monotonic() - started) > _SECONDS_WITHOUT_COMPILING:
            self.started += seconds

    @contextmanager
    def looking_up(self) -> Iterator[Callable[[], bool]]:
        """For finding the lands. It gives a function that says whether to make do with those found so far.

        The day's first build waits for the list of lands, which would leave a short search no time at all.
        """
        started = monotonic()
        worked = process_time()

        def fetching_seconds() -> float:
            idle = monotonic() - started - (process_time() - worked)
            return idle if idle > _IDLE_SECONDS_WITHOUT_FETCHING else 0

        def hurry() -> bool:
            if (
                self.seconds
                and monotonic() - self.started - fetching_seconds() > _READING_ENDS * self.seconds
            ):
                self._has_skipped_lands = True
                self.cut_short = "time"
            return self._has_skipped_lands

        yield hurry
        self.started += fetching_seconds()

    def begin_search(self) -> None:
        usual = signal.getsignal(signal.SIGINT)

        def interrupt(number: int, frame: object) -> None:
            self._is_interrupted = True
            signal.signal(signal.SIGINT, usual)

        # Only the main thread gets signals, and a job in the background may be set to ignore this one.
        if callable(usual) and threading.current_thread() is threading.main_thread():
            self._undo.callback(signal.signal, signal.SIGINT, usual)
            signal.signal(signal.SIGINT, interrupt)
        self._search_began = monotonic()
        self.announce()

    def must_hurry(self, end: float) -> bool:
        """For the work between games, which has something to show even if it ends early."""
        return monotonic() - self._search_began > _SECONDS_TO_GUESS and self._is_over(end)

    def run(self, stage: Callable[[Callable[[float], None]], None], start: float, end: float) -> None:
        def report(share: float) -> None:
            if self._is_over(end):
                raise _StageStopped
            self._share_done = max(self._share_done, start + share * (end - start), self._share_of_time())
            self.progress(min(self._share_done, 1))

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

        def play_on(most: int, report: Callable[[float], None]) -> None:
            done = sums.games
            numbers = range(done, min(done + min(most, _LARGEST_BATCH), games))
            within = partial_progress(report, done / games, numbers.stop / games)
            sums.add(*trial.play(entrants, numbers, executor, within))

        def finish(report: Callable[[float], None]) -> None:
            # The first batch is not stopped, as it would only have to be played again.
            play_on(_FIRST_BATCH, lambda share: None)
            while sums.games < games:
                report(sums.games / games)
                play_on(4 * sums.games, report)

        self.run(finish, start, end)
        if not sums.games:
            play_on(_FIRST_BATCH, lambda share: None)
        deadline = monotonic() + _SECONDS_AFTER_CANCELLING
        if self.seconds:
            deadline = min(deadline, self.started + self.seconds + _SECONDS_PAST_THE_LIMIT)

        def stop_at_deadline(share: float) -> None:
            if monotonic() > deadline:
                raise _StageStopped

        enough = min(games, _ENOUGH_GAMES)
        with suppress(KeyboardInterrupt, _StageStopped):
            while sums.games < enough and monotonic() < deadline:
                play_on(min(2 * sums.games, enough - sums.games), stop_at_deadline)
        return sums

    def notes(self, has_raced: bool, score_games: int) -> list[str]:
        if not self.cut_short:
            return []
        cause = "--time ran out" if self.cut_short == "time" else "the run was stopped"
        notes = [f"{cause}, so this is the best manabase so far, and the same seed may give another"]
        if self._has_skipped_lands:
            notes.append("there was no time to read every land, so better ones may have been missed")
        if not has_raced:
            notes.append("the search had no time to try lands in games, so it made only one rough guess")
        if score_games < _ENOUGH_GAMES:
            notes.append(f"the scores rest on only {score_games} games, so they may be several points out")
        return notes

    def _is_over(self, end: float) -> bool:
        """Whether a stage that has until this share of the time must stop. If so, the build is cut short."""
        if self.cut_short == "cancelled" or self._is_interrupted or self.cancelled():
            self.cut_short = "cancelled"
            return True
        if self._share_of_time() > end:
            self.cut_short = "time"
            return True
        return False

    def _share_of_time(self) -> float:
        return (monotonic() - self.started) / self.seconds if self.seconds else 0
