"""A helper process of the compiler. It does the tasks on its standard input, and ends as soon as that closes."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import Any

READY = b"manakit's helper is ready\n"


def main() -> None:
    # Ctrl-C is for the program to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever is printed from now on must not be taken for an answer.
    answers = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    requests: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()
    answers.write(READY)
    while True:
        answers.flush()
        pickle.dump(_answer(*requests.get()), answers)


def _listen(requests: SimpleQueue[Any]) -> None:
    """A thread of its own notices that the program has ended, even during a task."""
    try:
        while True:
            requests.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer(task: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    try:
        return task(*arguments)
    except Exception:  # The program does the task again itself, and so gets the error with its traceback.
        return None


if __name__ == "__main__":
    main()
