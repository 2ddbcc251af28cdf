"""Spreading batches of games over an executor, or over processes of our own."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from manakit import ManakitError, run_tasks
from manakit_duel.matches.pairing import MatchTally, Pairing, play_batch

T = TypeVar("T")

# Games are timed in this process for at least this long, before it is judged how long the rest will take.
_TRIAL_SECONDS = 0.3
# A process takes a second or two to start, so a duel with less than this to go stays in this one.
_WORTH_A_POOL_SECONDS = 3.0
# A batch for one of our own processes takes about this long: worth sending, yet progress shows smoothly.
_BATCH_SECONDS = 0.25
# Nothing is known of the speed of a caller's executor, so it gets each pairing in about this many batches.
_BATCHES_FOR_AN_EXECUTOR = 100
# But none has more games than this, so that a long run still shows progress and can be stopped.
_MOST_GAMES_IN_A_BATCH = 100
# Windows can wait on no more processes than this.
_MOST_PROCESSES = 61
# What pickle raises for something that it cannot send.
_UNSENDABLE = (pickle.PicklingError, AttributeError, TypeError)


class _QuietPool(ProcessPoolExecutor):
    """A pool whose tasks only `shutdown` can cancel.

    Ctrl-C ends the worker processes, and Python 3.11's pool then prints a traceback if a caller has cancelled
    one of its futures, as `run_tasks` does. So callers get a stand-in for each.
    """

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        stand_in: Future[T] = Future()
        stand_in.set_running_or_notify_cancel()  # A running future cannot be cancelled.

        def pass_on(done: Future[T]) -> None:
            # An error is not raised here: its traceback would keep the pool's queues from being closed.
            if done.cancelled():
                stand_in.set_exception(CancelledError())
            elif (error := done.exception()) is not None:
                stand_in.set_exception(error)
            else:
                stand_in.set_result(done.result())

        super().submit(fn, *args, **kwargs).add_done_callback(pass_on)
        return stand_in


def play_batches(
    pairings: Sequence[Pairing], games: int, workers: int | None, executor: Executor | None
) -> Generator[tuple[int, MatchTally], None, None]:
    """Play each pairing's games, and yield a pairing's index with each batch that comes back."""
    if executor:
        size = max(1, min(games // _BATCHES_FOR_AN_EXECUTOR, _MOST_GAMES_IN_A_BATCH))
        yield from _on_executor(executor, pairings, range(1, games + 1), size)
        return
    workers = workers or _cores()
    if workers == 1:
        yield from _in_this_process(pairings, games)
        return
    # A round is one game of each pairing. Rounds are played here until the rest prove worth a pool.
    started = 0.0
    for number in range(1, games + 1):
        if number > 2 and (spent := time.perf_counter() - started) > _TRIAL_SECONDS:
            seconds_a_round = spent / (number - 2)
            rest = range(number, games + 1)
            if seconds_a_round * len(rest) > _WORTH_A_POOL_SECONDS:
                size = max(1, int(_BATCH_SECONDS * len(pairings) / seconds_a_round))
                yield from _on_processes(workers, pairings, rest, size)
                return
        for index, pairing in enumerate(pairings):
            yield index, play_batch(pairing, range(number, number + 1))
        # The first round is not timed: it loads the engine, and compiles it once for every worker.
        if number == 1:
            started = time.perf_counter()


def _in_this_process(pairings: Sequence[Pairing], games: int) -> Iterator[tuple[int, MatchTally]]:
    """Batches grow for as long as they are quick, since each costs about as much as a few moves."""
    numbers, size = range(1, games + 1), 1
    while numbers:
        started = time.perf_counter()
        for index, pairing in enumerate(pairings):
            yield index, play_batch(pairing, numbers[:size])
        numbers = numbers[size:]
        if time.perf_counter() - started < _BATCH_SECONDS / 8:
            size *= 2


def _on_processes(
    workers: int, pairings: Sequence[Pairing], games: range, size: int
) -> Iterator[tuple[int, MatchTally]]:
    _check_portable(pairings)
    context = multiprocessing.get_context("spawn")
    pool = _QuietPool(min(workers, _MOST_PROCESSES), context, initializer=_follow_parent)
    try:
        yield from _on_executor(pool, pairings, games, size)
    finally:
        pool.shutdown(cancel_futures=True)


def _on_executor(
    executor: Executor, pairings: Sequence[Pairing], games: range, size: int
) -> Iterator[tuple[int, MatchTally]]:
    """Play the games with these numbers, `size` to a batch."""
    batches = (
        (index, partial(play_batch, pairing, games[start : start + size]))
        for start in range(0, len(games), size)
        for index, pairing in enumerate(pairings)
    )
    try:
        with closing(run_tasks(executor, batches)) as finished:
            for index, future in finished:
                yield index, future.result()
    except BrokenExecutor:
        raise ManakitError(
            "a worker process stopped. Agents must be importable, and a script must start duels under "
            '`if __name__ == "__main__":`. With one worker and no executor, games stay in this process.'
        ) from None
    except _UNSENDABLE:
        # This is not checked beforehand, since threads need no copies and Dask can send more than pickle can.
        _check_portable(pairings)
        raise


def _check_portable(pairings: Sequence[Pairing]) -> None:
    try:
        pickle.dumps(pairings)
    except _UNSENDABLE as error:
        raise ManakitError(
            f"an agent or effect cannot be sent to another process ({error}). "
            "Define it at the top of a module, or use one worker."
        ) from None


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _follow_parent() -> None:
    """Have a worker end quietly on Ctrl-C, and not outlive the program."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
