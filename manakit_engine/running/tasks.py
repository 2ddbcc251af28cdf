"""The one loop that hands tasks to an executor, be it threads, processes or a cluster."""

from collections.abc import Callable, Generator, Iterable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from typing import TypeVar

Key = TypeVar("Key")
Result = TypeVar("Result")

# Enough to keep a large cluster busy, without holding a long run's every task in memory.
_MOST_UNFINISHED = 256
_TICK_SECONDS = 0.1


def run_tasks(
    executor: Executor,
    tasks: Iterable[tuple[Key, Callable[[], Result]]],
    tick: Callable[[], None] = lambda: None,
) -> Generator[tuple[Key, Future[Result]], None, None]:
    """Run each `(key, task)`, and yield its key and its finished future, in the order that they finish.

    A task that the executor will not take comes back as a future that failed. `tick` is called after each
    round of results and at least ten times a second while waiting, to show progress or to stop the run by
    raising. Use this with `contextlib.closing`, so that leaving early cancels the tasks not yet started.
    """
    unfinished: dict[Future[Result], Key] = {}

    def collect() -> Generator[tuple[Key, Future[Result]], None, None]:
        for future in wait(unfinished, _TICK_SECONDS, FIRST_COMPLETED).done:
            yield unfinished.pop(future), future
        tick()

    try:
        for key, task in tasks:
            unfinished[_submit(executor, task)] = key
            while len(unfinished) == _MOST_UNFINISHED:
                yield from collect()
        while unfinished:
            yield from collect()
    finally:
        for future in unfinished:
            future.cancel()


def _submit(executor: Executor, task: Callable[[], Result]) -> Future[Result]:
    try:
        return executor.submit(task)
    except Exception as error:
        refused: Future[Result] = Future()
        refused.set_exception(error)
        return refused
