"""Where `manakit` and `python -m manakit` start. It takes charge of Ctrl-C before anything slow is imported."""

# `signal` is this module and some enums, whose import would leave Ctrl-C unguarded for several milliseconds.
import _signal  # type: ignore[import-not-found]
import os
import sys

# The exit status that shells give a program stopped by Ctrl-C.
_INTERRUPTED = 130
# Start-up makes many objects and next to no garbage.
_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000


def _interrupt(number: int, frame: object) -> None:
    """An import may swallow a `KeyboardInterrupt` or turn it into another error, so one just ends the program."""
    caller = sys._getframe()
    while caller.f_back:
        caller = caller.f_back
        if caller.f_code.co_filename == "<frozen importlib._bootstrap>":
            os._exit(_INTERRUPTED)
    raise KeyboardInterrupt


def main() -> None:
    try:
        # A job in the background may have been told to ignore Ctrl-C.
        if _signal.getsignal(_signal.SIGINT) is _signal.default_int_handler:
            _signal.signal(_signal.SIGINT, _interrupt)
        import gc

        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        from manakit.shell.app import main as run_and_exit

        run_and_exit()
    except KeyboardInterrupt:
        os._exit(_INTERRUPTED)
    finally:
        # What is left is Python's own shutdown, where it would print a traceback.
        if _signal.getsignal(_signal.SIGINT) is _interrupt:
            _signal.signal(_signal.SIGINT, _signal.SIG_DFL)


if __name__ == "__main__":
    main()
