"""Running jobs on worker threads. Compiled code releases the interpreter, so threads use every core."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from numba.core import event

from manakit_core.engine.jobs import Enumerating, Job, Players, Sampling, Totals, add_up
from manakit_core.engine.pack import Question
from manakit_core.errors import TooLarge

_STACK_BYTES = 64 << 20
# An exhaustive job that has done less than this when its time is up is given up.
_HOPELESS = 0.25


@dataclass(frozen=True)
class Workers:
    """`seconds` is how long an exhaustive job may take to show that it will finish."""

    count: int | None
    seconds: float
    tell: Callable[[str], None]
    progress: Callable[[float], None]

    def sample(self, questions: Sequence[Question], players: Players, games: int, seed: int) -> list[Totals]:
        """Play the same games for each question. The totals do not depend on the number of workers."""
        workers = self.count or default_workers()
        # A worker that keeps a question to itself keeps its cache warm, so questions are split only if few.
        alone = len(questions) >= 2 * workers or players.strategy.exhaustive
        parts = 1 if alone else min(workers, games)
        shares = [range(games * part // parts, games * (part + 1) // parts) for part in range(parts)]
        jobs = [[Sampling(question, players, seed, share) for share in shares] for question in questions]
        watched = f"strategy {players.strategy.name}" if players.strategy.exhaustive else None
        self.run([job for group in jobs for job in group], watched, 0.001)
        return [add_up(group) for group in jobs]

    def enumerate(self, questions: Sequence[Question], players: Players) -> list[Totals]:
        jobs = [Enumerating(question, players) for question in questions]
        self.run(jobs, "--exact", _HOPELESS)
        return [job.totals for job in jobs if job.totals]

    def run(self, jobs: Sequence[Job], watched: str | None = None, hopeless: float = 0) -> None:
        """Run jobs until all end, one fails or Ctrl-C comes."""
        # Each exhaustive job may fill its tables, and two at once would double the memory.
        pool = ThreadPoolExecutor(1 if watched else self.count or default_workers())
        # Searches keep their games on the stack, and some systems give threads little.
        usual = threading.stack_size(_STACK_BYTES)
        try:
            with announcing_compiles(self.tell):
                waiting = {pool.submit(job.run) for job in jobs}
                while waiting:
                    finished, waiting = wait(waiting, 0.1, FIRST_EXCEPTION)
                    for future in finished:
                        future.result()
                    self.progress(sum(job.share_done for job in jobs) / len(jobs))
                    if watched and any(self._is_hopeless(job, hopeless) for job in jobs):
                        raise TooLarge(watched, self.seconds)
        finally:
            for job in jobs:
                job.stop()
            threading.stack_size(usual)
            pool.shutdown(wait=False, cancel_futures=True)

    def _is_hopeless(self, job: Job, share: float) -> bool:
        since = job.playing_since
        return since is not None and time.monotonic() - since > self.seconds and job.share_done < share


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


@contextmanager
def announcing_compiles(tell: Callable[[str], None]) -> Iterator[None]:
    class Listener(event.Listener):  # type: ignore[misc]
        told = False

        def on_start(self, what: Any) -> None:
            # numba compiles small helpers of its own on the way, and they are not worth a word.
            if not self.told and what.data["dispatcher"].py_func.__module__.startswith("manakit"):
                self.told = True
                tell("Compiling the engine. This happens once, and takes up to a minute.")

        def on_end(self, what: Any) -> None:
            pass

    with event.install_listener("numba:compile", Listener()):
        yield
