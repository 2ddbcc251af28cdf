"""Slow work, off the event loop: a few jobs at once, a short queue behind them, and a way to stop each."""

import asyncio
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import ContextVar
from queue import SimpleQueue
from typing import Any

from manakit import ManakitError
from manakit_web import limits

Event = dict[str, Any]

_TICK_SECONDS = 0.1
# The share of a job's time that is kept for scoring the best answer so far.
_FINISHING = 0.1
_current: ContextVar["RequestJob | None"] = ContextVar("job", default=None)


class Busy(ManakitError):
    def __init__(self) -> None:
        super().__init__("busy: manakit is working on other requests; try again in a moment")


class Stopped(ManakitError):
    """Its client has hung up, or the server is shutting down."""

    def __init__(self) -> None:
        super().__init__("stopped")


class ServerFault(ManakitError):
    """Something broke, and the request is not to blame."""


class RequestJob:
    """Its work runs on a thread, and `events` follows it from the event loop."""

    future: Future[Any]

    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.stopped = False
        # Set to ask for the best answer so far, from work that has one.
        self.hurried = False
        self._events: SimpleQueue[Event] = SimpleQueue()
        self._share = 0.0
        self._deadline = float("inf")

    def send(self, **event: Any) -> None:
        self._events.put(event)

    def progress(self, share: float) -> None:
        """Note how far the work is. It raises if the work should end."""
        self._share = share
        if self.stopped:
            raise Stopped
        if time.monotonic() > self._deadline:
            raise ManakitError(
                f"stopped after {limits.JOB_SECONDS} seconds, the server's limit. "
                "Ask for fewer games, or use the command line"
            )

    def should_finish(self) -> bool:
        """For work that can end early with its best answer, and so need not lose it to the time limit."""
        return self.hurried or time.monotonic() > self._deadline - _FINISHING * limits.JOB_SECONDS

    def run(self, work: Callable[["RequestJob"], Any]) -> Any:
        self._deadline = time.monotonic() + limits.JOB_SECONDS
        _current.set(self)
        try:
            return work(self)
        except ManakitError:
            raise
        except Exception as error:
            # After Ctrl-C, a job may fail only because Python is shutting down around it.
            if not self.stopped:
                logging.getLogger("manakit").exception("A request failed")
            raise ServerFault(f"manakit or a plugin failed: {type(error).__name__}: {error}") from None

    def stop(self) -> None:
        self.stopped = True
        self.future.cancel()

    async def events(self) -> AsyncIterator[Event]:
        """What the work sends, and its progress on every tick. It ends with the work, and raises its error."""
        loop = asyncio.get_running_loop()
        ended = asyncio.Event()
        since = time.monotonic()
        self.future.add_done_callback(lambda _: loop.is_closed() or loop.call_soon_threadsafe(ended.set))
        while not ended.is_set():
            try:
                await asyncio.wait_for(ended.wait(), _TICK_SECONDS)
            except TimeoutError:
                if time.monotonic() - since > limits.WAIT_SECONDS:
                    self.future.cancel()  # This does nothing once the work has begun.
                yield {
                    "job": self.id,
                    "progress": round(self._share, 3),
                    "waiting": not self.future.running(),
                }
            while not self._events.empty():
                yield self._events.get()
        if self.future.cancelled():
            raise Busy
        self.future.result()


class JobQueue:
    """Runs jobs in the order that they came. Only the event loop's thread may start one."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(limits.RUNNING, "manakit-job")
        self.jobs: dict[str, RequestJob] = {}

    def start(self, work: Callable[[RequestJob], Any]) -> RequestJob:
        self.jobs = {key: job for key, job in self.jobs.items() if not job.future.done()}
        if len(self.jobs) >= limits.RUNNING + limits.WAITING:
            raise Busy
        job = RequestJob()
        job.future = self._pool.submit(job.run, work)
        self.jobs[job.id] = job
        return job

    def stop(self) -> None:
        for job in self.jobs.values():
            job.stop()


def tell(message: str) -> None:
    """Send a status message to the job that runs on this thread, as one toolkit serves all the jobs."""
    if job := _current.get():
        job.send(status=message)


def progress(share: float) -> None:
    if job := _current.get():
        job.progress(share)
