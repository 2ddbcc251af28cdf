"""Spreading batches of games over an executor, or over processes of our own."""

import multiprocessing
import os
import pickle
import signal
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from itertools import islice

from manakit import ManakitError
from manakit_duel.matches.pairing import MatchTally, Pairing, play_batch

# A process takes a second or two to start, so a duel that would be over by then stays in this one.
_TRIAL_SECONDS = 0.3
_WORTH_A_POOL_SECONDS = 3.0
_BATCH_SECONDS = 0.25
_IN_FLIGHT = 256
_UNSENDABLE = (pickle.PicklingError, AttributeError, TypeError)


def tallies(
    pairings: Sequence[Pairing], games: int, workers: int | None, executor: Executor | None
) -> Generator[tuple[int, MatchTally], None, None]:
    """Play each pairing's games, and yield a pairing's index with each batch that comes back."""
    if executor:
        yield from _on_executor(executor, pairings, games)
        return
    workers = workers or _cores()
    started = seconds_a_round = 0.0
    for number in range(1, games + 1):
        if workers > 1 and number > 2 and (spent := time.perf_counter() - started) > _TRIAL_SECONDS:
            seconds_a_round = spent / (number - 2)
            if seconds_a_round * (games - number + 1) > _WORTH_A_POOL_SECONDS:
                break
        for index, pairing in enumerate(pairings):
            yield index, play_batch(pairing, range(number, number + 1))
        # The first round is not timed: it loads the engine, and compiles it once for every worker.
        started = started or time.perf_counter()
    else:
        return
    _check_portable(pairings)
    size = max(1, int(_BATCH_SECONDS * len(pairings) / seconds_a_round))
    context = multiprocessing.get_context("spawn")
    # Windows can wait on no more than 61 processes.
    pool = ProcessPoolExecutor(min(workers, 61), context, initializer=_follow_parent)
    try:
        yield from _spread(pool, pairings, range(number, games + 1), size, {})
    finally:
        # The pool cancels its own: on Ctrl-C, Python 3.11's prints a traceback if another has done so.
        pool.shutdown(cancel_futures=True)


def _on_executor(
    executor: Executor, pairings: Sequence[Pairing], games: int
) -> Iterator[tuple[int, MatchTally]]:
    running: dict[Future[MatchTally], int] = {}
    try:
        yield from _spread(executor, pairings, range(1, games + 1), max(1, min(games // 100, 100)), running)
    except _UNSENDABLE:
        # Only now, since threads need no copies and Dask can send more than pickle can.
        _check_portable(pairings)
        raise
    finally:
        for future in running:
            future.cancel()


def _spread(
    executor: Executor,
    pairings: Sequence[Pairing],
    games: range,
    size: int,
    running: dict[Future[MatchTally], int],
) -> Iterator[tuple[int, MatchTally]]:
    """`running` is left holding the batches that have not come back."""
    batches = (
        (index, games[start : start + size])
        for start in range(0, len(games), size)
        for index in range(len(pairings))
    )
    try:
        while True:
            for index, numbers in islice(batches, _IN_FLIGHT - len(running)):
                running[executor.submit(play_batch, pairings[index], numbers)] = index
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenExecutor:
        raise ManakitError(
            "a worker process stopped. Agents must be importable, and a script must start duels under "
            '`if __name__ == "__main__":`. With one worker and no executor, games stay in this process.'
        ) from None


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
