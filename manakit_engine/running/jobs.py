"""One worker's share of the work. It is done in short batches, so that it can show progress and be stopped."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from manakit_core.base.errors import ManakitError
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question
from manakit_engine.packing.spare_tables import SpareTables
from manakit_engine.running.runner import Players, Runner
from manakit_engine.running.sampling import LONGEST_BATCH

# Each batch is sized to take about this long, going by the one before.
_BATCH_SECONDS = 0.05
# Small, since one game may be a long search.
_FIRST_BATCH = 4
# A batch is at most this many times the one before, which may have been quick by luck.
_MOST_GROWTH = 8

Setup = tuple[Question, Players]


class GivenUp(ManakitError):
    """An exhaustive job got too little done in `seconds`, or, if that is None, ran out of memory."""

    def __init__(self, seconds: float | None = None) -> None:
        super().__init__("this question is too large to answer exhaustively")
        self.seconds = seconds


@dataclass
class Job:
    """A worker thread calls `run`. Another thread watches its progress, and may call `stop`."""

    tables: SpareTables | None = field(default=None, kw_only=True)
    share_done: float = field(default=0, init=False)
    # When play began, after any compiling; None before that and once it is over.
    playing_since: float | None = field(default=None, init=False)
    # Once it has ended: the cards that were found to make mana in a loop.
    loops: set[str] = field(default_factory=set, init=False)
    _runners: list[Runner] = field(default_factory=list, init=False)
    _stopped: bool = field(default=False, init=False)

    @property
    def question(self) -> Question:
        raise NotImplementedError

    def run(self) -> None:
        play = self._prepare()
        play(0)  # An empty batch does any compiling, which must not count as time spent playing.
        self.playing_since = time.monotonic()
        batch = _FIRST_BATCH
        while self.share_done < 1 and not self._stopped:
            started = time.perf_counter()
            play(batch)
            seconds = max(time.perf_counter() - started, 1e-6)
            growth = min(_BATCH_SECONDS / seconds, _MOST_GROWTH)
            batch = max(1, min(int(batch * growth), LONGEST_BATCH))
        self.playing_since = None
        self.loops = {name for runner in self._runners for name in runner.table.loops}
        for runner in self._runners:
            # Plain Python may have added prices to a table, which would then not be as a fresh one is.
            if self.tables and not runner.callbacks.is_slow:
                self.tables.put_back(runner.table)
        self._runners = []  # Their tables are large, and the job is kept until all the others end.

    def stop(self) -> None:
        self._stopped = True
        for runner in self._runners:
            runner.stop()

    def _set_up(self, setups: Sequence[Setup], seed: int, games: int) -> None:
        packing = self.tables.take if self.tables else pack
        self._runners = [
            Runner(question, players, seed, games, packing(question)) for question, players in setups
        ]

    def _prepare(self) -> Callable[[int], None]:
        """Set up the runners, and return a function that does a batch of about the size that it is given."""
        raise NotImplementedError
