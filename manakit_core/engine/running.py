"""Running jobs on worker threads. Compiled code releases the interpreter, so threads use every core."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from manakit_core.engine.jobs import Effort, Enumerating, Job, Sampling, Setup, Totals, add_up
from manakit_core.engine.machine_code import announcing_compiles
from manakit_core.errors import TooLarge

T = TypeVar("T")

_STACK_BYTES = 64 << 20
_stack_lock = threading.Lock()
# An exhaustive job that has done less than this when its time is up is given up.
_HOPELESS, _HOPELESS_SAMPLE = 0.25, 0.02


@dataclass(frozen=True)
class Workers:
    """`seconds` is how long an exhaustive job may take to show that it will finish."""

    count: int | None
    seconds: float
    tell: Callable[[str], None]
    progress: Callable[[float], None]

    def sample(
        self, groups: Sequence[Sequence[Setup]], games: int, seed: int, effort: Effort | None = None
    ) -> list[list[Totals]]:
        """Play the same games for every setup. The totals do not depend on the number of workers."""
        workers = self.count or default_workers()
        strategies = (players.strategy for group in groups for _, players in group)
        watched = next((f"strategy {each.name}" for each in strategies if each.exhaustive), None)
        # A worker that keeps a group to itself keeps its caches warm, so groups are split only if few.
        parts = 1 if len(groups) >= 2 * workers or watched or effort else min(workers, games)
        shares = [range(games * part // parts, games * (part + 1) // parts) for part in range(parts)]
        jobs = [[Sampling(group, seed, share, effort) for share in shares] for group in groups]
        # The longest games go first, so that no worker is left with one of them at the end.
        in_order = sorted(jobs, key=lambda shared: -shared[0].group[0][0].goal.turn)
        self.run([job for shared in in_order for job in shared], watched, _HOPELESS_SAMPLE)
        return [add_up(shared) for shared in jobs]

    def enumerate(self, groups: Sequence[Sequence[Setup]]) -> list[list[Totals]]:
        jobs = [[Enumerating(setup) for setup in group] for group in groups]
        self.run([job for group in jobs for job in group], "--exact", _HOPELESS)
        return [[job.totals for job in group if job.totals] for group in jobs]

    def run(self, jobs: Sequence[Job], watched: str | None = None, hopeless: float = 0) -> None:
        """Run jobs until all end, one fails or Ctrl-C comes."""
        # Each exhaustive job may fill its tables, and two at once would double the memory.
        threads = 1 if watched else self.count or default_workers()
        try:
            with announcing_compiles(self.tell), engine_threads(threads) as pool:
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

    def _is_hopeless(self, job: Job, share: float) -> bool:
        since = job.playing_since
        return since is not None and time.monotonic() - since > self.seconds and job.share_done < share


class _Roomy(ThreadPoolExecutor):
    """Threads with room to search: games are kept on the stack, and some systems give threads little."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        # Threads start here, and the size of their stacks is a setting of the whole process.
        with _stack_lock:
            usual = threading.stack_size(_STACK_BYTES)
            try:
                return super().submit(fn, *args, **kwargs)
            finally:
                threading.stack_size(usual)


@contextmanager
def engine_threads(count: int) -> Iterator[ThreadPoolExecutor]:
    """A pool that is left without waiting for its work."""
    pool = _Roomy(count)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)
