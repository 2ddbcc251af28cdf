"""Showing how far a run has got, and how long the rest may take."""

import sys
from time import monotonic
from typing import Any

from manakit.shell.terminal import console, say

# A run that is over by then shows nothing.
_QUIET_SECONDS = 1.0
# The same for one that has yet to finish a game, as it may be waiting for the compiler, which says so itself.
_QUIET_SECONDS_AT_NOTHING = 10.0
# Between the lines in a log.
_LOG_SECONDS = 5.0
# A share may fall back by this much through rounding alone.
_ROUNDING = 1e-9
_LABEL = "Playing games"


class ProgressDisplay:
    """A bar on a terminal, and a line now and then in a log."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._share = 0.0
        self._next_report: float | None = None
        # The time and the share of the first report of any headway. The pace is measured from there.
        self._origin: tuple[float, float] | None = None

    def show(self, share: float) -> None:
        now = monotonic()
        if self._next_report is None:
            self._next_report = now + _QUIET_SECONDS_AT_NOTHING
        if share < self._share - _ROUNDING:  # The command has gone on to its next question.
            self._origin = None
        self._share = share
        if share and self._origin is None:
            self._origin = now, share
            self._next_report = min(self._next_report, now + _QUIET_SECONDS)
        if now < self._next_report:
            return
        if sys.stderr.isatty():
            self._show_bar(self._wait(now))
        elif self._origin is None or now > self._origin[0]:
            self._next_report = now + _LOG_SECONDS
            say("", "", f"{_LABEL}: {share:.0%}, {self._wait(now)}")

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = self._next_report = self._origin = None

    def _wait(self, now: float) -> str:
        if self._origin is None or self._share == self._origin[1]:
            return "too few done to estimate the wait"
        since, share_then = self._origin
        seconds = (now - since) / (self._share - share_then) * (1 - self._share)
        return f"about {_roughly(seconds)} left at this pace"

    def _show_bar(self, wait: str) -> None:
        if self._bar is None:
            from rich.progress import BarColumn, Progress, TaskProgressColumn

            columns = (_LABEL, BarColumn(), TaskProgressColumn(), "{task.description}")
            self._bar = Progress(*columns, console=console(errors=True), transient=True)
            self._bar.add_task(wait, total=1)
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=self._share, description=wait)


def _roughly(seconds: float) -> str:
    if seconds < 100:
        return f"{max(seconds, 1):.0f} s"
    if seconds < 100 * 60:
        return f"{seconds / 60:.0f} min"
    return f"{seconds / 3600:,.0f} hours"
