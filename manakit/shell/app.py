"""The `manakit` command: runs a plugin's command, and turns failures into messages."""

import gc
import io
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress

from manakit.shell.menu import menu
from manakit.shell.start import command_started
from manakit_core.base.errors import ManakitError
from manakit_core.plugins.registry import Plugins

# The exit status that typer gives a wrong flag, and so the one for all bad input.
BAD_INPUT = 2
# The exit status that shells give a program stopped by Ctrl-C.
INTERRUPTED = 130
# The exit status that typer and rich give when nobody reads the output any more, as after `| head`.
_UNREAD = 1


def run(arguments: Sequence[str] | None = None, plugins: Plugins | None = None) -> int:
    """Run one command line and return its exit status. By default it is this process's own."""
    plugins = plugins or Plugins()
    try:
        # Left to read the command line itself, typer expands `*.txt` on Windows, where no shell does.
        try:
            menu(plugins).main(arguments, "manakit", obj=plugins)
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            _say("", "", "Stopped.")
        if stop.code == BAD_INPUT:  # A command that is missing may be a broken plugin's.
            _warn_of(plugins)
        return stop.code if isinstance(stop.code, int) else 0
    except BrokenPipeError:
        return _UNREAD
    except (ManakitError, OSError) as error:
        _warn_of(plugins)
        _say("error: ", "bold red", error)
        return BAD_INPUT
    return 0


def _say(label: str, style: str, message: object) -> None:
    from manakit.shell.terminal import say

    say(label, style, message)


def _warn_of(plugins: Plugins) -> None:
    for problem in plugins.problems:
        _say("warning: ", "yellow", problem)


def _prepare_streams() -> None:
    """A standard stream that is closed leads nowhere, or the next file to be opened would take its place."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def main() -> None:
    # So far the process has only been importing, so its age is about the processor time that it has used.
    command_started.set(time.monotonic() - time.process_time())
    # numpy's linear algebra would start threads that spin on the cores that games need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would read the metadata of every installed package, in search of plugins of its own.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    _prepare_streams()
    try:
        status = run()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except (OSError, SystemExit):  # Even the error could not be shown. rich exits if nobody reads.
        status = BAD_INPUT
    if status:
        # A worker may be deep in compiled code, and output may be unwritable: wait for neither.
        for stream in (sys.stderr, sys.stdout):
            with suppress(OSError):
                stream.flush()
        os._exit(status)
    # Skip the garbage collection at exit: it takes a sixth of a short run, and the system frees it all anyway.
    gc.freeze()
