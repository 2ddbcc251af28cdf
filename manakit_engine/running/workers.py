"""Running jobs on worker threads. Compiled code releases the interpreter, so threads use every core."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import compress
from math import inf
from typing import Any, TypeVar

from manakit_core.plugins.playing import Goal
from manakit_engine.jit.machine_code import announcing_compiles
from manakit_engine.packing.spare_tables import SpareTables
from manakit_engine.running.deals import Deals
from manakit_engine.running.effort import Effort
from manakit_engine.running.estimating_job import Estimating
from manakit_engine.running.exact_job import Enumerating
from manakit_engine.running.jobs import GivenUp, Job, Setup
from manakit_engine.running.sampling_job import Sampling, add_up
from manakit_engine.running.tasks import run_tasks
from manakit_engine.running.totals import Totals

T = TypeVar("T")

_STACK_BYTES = 64 << 20
_stack_lock = threading.Lock()
# An enumeration that has covered less than this share of the hands when its time is up is given up.
_LEAST_ENUMERATED = 0.25
# Sampling with an exhaustive strategy needs less to go on, as later games reuse what the first ones searched.
LEAST_SAMPLED = 0.02
# A search that goes further than this turn is either refused or has found shortcuts.
_LAST_DOUBLING_TURN = 6


@dataclass(frozen=True)
class Workers:
    """`seconds` is how long an exhaustive job may take to show that it will finish."""

    count: int | None
    seconds: float
    tell: Callable[[str], None]
    progress: Callable[[float], None]
    # Gains the name of each card that a job finds to make mana in a loop.
    loops: set[str] = field(default_factory=set)
    tables: SpareTables | None = None

    def sample(self, groups: Sequence[Sequence[Setup]], games: int, seed: int) -> list[list[Totals]]:
        """Play the same games for every setup. The totals do not depend on the number of workers."""
        workers, least_share = self.count or default_workers(), _least_share(groups)
        # A worker that keeps a group to itself keeps its caches warm, so groups are split only if they are
        # few. Exhaustive jobs run one at a time anyway.
        parts = min(workers, games) if len(groups) < 2 * workers and least_share is None else 1
        shares = [range(games * part // parts, games * (part + 1) // parts) for part in range(parts)]
        jobs = [[Sampling(group, seed, share, tables=self.tables) for share in shares] for group in groups]
        self.run([job for shared in jobs for job in shared], least_share)
        return [add_up(shared) for shared in jobs]

    def estimate(self, asked: Sequence[tuple[Sequence[Setup], Effort]], seed: int) -> list[list[Totals]]:
        """Play each group for as long as its effort says, on one worker.

        Lone setups with a margin and no number of games share their deals, so may differ only in their goals.
        """
        picks = [len(group) == 1 and effort.margin and effort.games == inf for group, effort in asked]
        pickers = [group[0] for group, _ in compress(asked, picks)]
        deals = Deals(pickers, seed) if pickers else None
        jobs = [
            Estimating(group, seed, effort, deals if may_pick else None, tables=self.tables)
            for (group, effort), may_pick in zip(asked, picks, strict=True)
        ]
        self.run(jobs, _least_share([group for group, _ in asked]))
        return [job.totals for job in jobs]

    def enumerate(self, groups: Sequence[Sequence[Setup]]) -> list[list[Totals]]:
        jobs = [[Enumerating(setup) for setup in group] for group in groups]
        self.run([job for group in jobs for job in group], _LEAST_ENUMERATED)
        return [[job.totals for job in group if job.totals] for group in jobs]

    def run(self, jobs: Sequence[Job], least_share: float | None = None) -> None:
        """Run jobs until all end, one fails or Ctrl-C comes.

        Give `least_share` for exhaustive jobs: one that has done less than that after `seconds` is given up.
        """
        # The slowest games go first: no worker is left with one at the end, and a refusal comes early.
        jobs = sorted(jobs, key=lambda job: _slowness(job.question.goal), reverse=True)
        work = [1 if least_share is None else _search_work(job) for job in jobs]

        def watch() -> None:
            self.progress(
                sum(job.share_done * size for job, size in zip(jobs, work, strict=True)) / sum(work)
            )
            if least_share is not None and any(self._is_hopeless(job, least_share) for job in jobs):
                raise GivenUp(self.seconds)

        # Each exhaustive job may fill its tables, and two at once would double the memory.
        threads = (self.count or default_workers()) if least_share is None else 1
        try:
            with announcing_compiles(self.tell), engine_threads(threads) as pool:
                for _, future in run_tasks(pool, enumerate(job.run for job in jobs), watch):
                    future.result()
        finally:
            for job in jobs:
                job.stop()
                self.loops.update(job.loops)

    def _is_hopeless(self, job: Job, share: float) -> bool:
        since = job.playing_since
        return since is not None and time.monotonic() - since > self.seconds and job.share_done < share


def _least_share(groups: Sequence[Sequence[Setup]]) -> float | None:
    is_exhaustive = any(players.strategy.exhaustive for group in groups for _, players in group)
    return LEAST_SAMPLED if is_exhaustive else None


def _slowness(goal: Goal) -> tuple[bool, int]:
    """A price that depends on the board has more cards played for it."""
    return not all(spell.is_plain for spell in goal.spells), goal.turn


def _search_work(job: Job) -> int:
    """Roughly how long an exhaustive job takes, beside others on the same deck. It doubles with each early turn."""
    return 1 << min(job.question.goal.turn, _LAST_DOUBLING_TURN)


class _DeepStackPool(ThreadPoolExecutor):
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
    """A pool of threads. Leaving it does not wait for them, as one may be deep in a search."""
    pool = _DeepStackPool(count)
    try:
        yield pool
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)
