"""Processes that share the compiler's work, since llvmlite lets only one thread at a time into LLVM.

They are not `multiprocessing`'s, which would run again a program that has no `__main__` guard. Whatever a helper
cannot do is done in this process instead, so an error is raised here, just as it would be with no helpers.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from manakit_engine.jit import checked_mode, helper_main

T = TypeVar("T")

# Each takes memory, and more would spend longer starting than working.
_MOST = 4
# A question's entry points are compiled one after another, so helpers wait this long for the next.
_IDLE_SECONDS = 10.0


class _HelperProcess:
    def __init__(self) -> None:
        settings = {
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "MANAKIT_CHECKED": str(int(checked_mode.IS_ON)),
        }
        self._process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", helper_main.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | settings,
        )
        self._is_ready = False

    def ask(self, request: Any) -> Any:
        """The task's result, or None if it failed."""
        # Python's own start-up may have printed something first.
        self._is_ready = self._is_ready or any(
            line.endswith(helper_main.READY) for line in self._process.stdout
        )
        pickle.dump(request, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):  # Part of a request may be unsent.
                pipe.close()


class _Team:
    """The helpers that are running. Each is lent to one thread at a time."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[_HelperProcess] = []
        self._timer: threading.Timer | None = None

    @property
    def is_waiting(self) -> bool:
        return bool(self._idle)

    def ask(self, request: Any) -> Any:
        with self._lock:
            helper = self._idle.pop() if self._idle else _HelperProcess()
        try:
            answer = helper.ask(request)
        except BaseException:
            helper.stop()
            raise
        with self._lock:
            self._idle.append(helper)
        return answer

    def dismiss_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(_IDLE_SECONDS, self.dismiss)
        self._timer.daemon = True
        self._timer.start()

    def dismiss(self) -> None:
        with self._lock:
            while self._idle:
                self._idle.pop().stop()


_team = _Team()
atexit.register(_team.dismiss)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_team.forget)


def run_all(task: Callable[..., T], arguments: Iterable[tuple[Any, ...]], is_long: bool) -> Iterator[T]:
    """The result of `task` for each of `arguments`, in order. Helpers are started only for long work."""
    count = min(_cores(), _MOST)
    # In a frozen program, `sys.executable` is the program itself.
    can_start = count > 1 and sys.executable and not getattr(sys, "frozen", False)
    if not (_team.is_waiting or (is_long and can_start)):
        yield from (task(*each) for each in arguments)
        return
    lost_one = threading.Event()

    def delegate(each: tuple[Any, ...]) -> Any:
        try:
            return each, None if lost_one.is_set() else _team.ask((task, each))
        except (OSError, EOFError, pickle.UnpicklingError):
            lost_one.set()  # Another would probably be lost too.
            return each, None

    threads = ThreadPoolExecutor(count)
    try:
        for each, answer in threads.map(delegate, arguments):
            yield task(*each) if answer is None else answer
    finally:
        threads.shutdown(cancel_futures=True)
        _team.dismiss_later()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
