"""When the user started the command, which is some time before any of its code runs."""

from contextvars import ContextVar

# By `time.monotonic`. It is unset when another program runs a command in its own process.
command_started: ContextVar[float] = ContextVar("command_started")
