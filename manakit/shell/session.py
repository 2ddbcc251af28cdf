"""What a command works with: a toolkit set up from its flags, and somewhere to show results."""

import json
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from manakit.reports import Report
from manakit.results import Warned
from manakit.settings import Settings
from manakit.shell.output_files import reserve
from manakit.shell.progress import ProgressDisplay
from manakit.shell.report_file import ReportFile
from manakit.shell.start import command_started
from manakit.shell.terminal import console, say
from manakit.toolkit import Toolkit
from manakit_core.base.files import read_stream
from manakit_core.cards.deck import Deck
from manakit_core.plugins.registry import Plugins

if TYPE_CHECKING:
    from rich.console import Console

Result = TypeVar("Result", bound=Warned)


class Shell:
    def __init__(
        self,
        plugins: Plugins,
        settings: Settings,
        as_json: bool,
        executor: Executor | None,
        report: ReportFile | None = None,
        named: Sequence[Path] = (),
    ) -> None:
        self.plugins = plugins
        self.executor = executor
        self.kit = Toolkit(settings, plugins=plugins, tell=self.tell, progress=self.progress)
        self.as_json = as_json
        # By `time.monotonic`, for a command that has a time limit.
        self.started = command_started.get(time.monotonic())
        self._report = report
        self._named = named
        self._decks: list[Deck] = []
        self._progress = ProgressDisplay()

    def load_deck(self, path: str) -> Deck:
        """Read a deck from a path, or from standard input if it is `-`."""
        if path == "-":
            deck = self.kit.read_deck(read_stream(sys.stdin.buffer, "standard input"), "standard input")
        else:
            deck = self.kit.load_deck(path)
        self._decks.append(deck)
        return deck

    def reserve_output(self, path: Path, flag: str) -> None:
        """Call this first for a file that `manakit.write_text` will write. `flag` is its name in errors.

        It is refused if it cannot be written, or if the command reads it, before or after, or writes it twice.
        """
        reserve(path, flag, self._named)

    def tell(self, message: str) -> None:
        say("", "", message)

    def progress(self, share: float) -> None:
        """Show nothing for a short run; for a longer one, how far it has got and how long it may yet take."""
        self._progress.show(share)

    def show(
        self, result: Result, render: Callable[["Console", Result], None], decks: Sequence[Deck] | None = None
    ) -> None:
        """Print a result as JSON or through `render`. Its warnings go to standard error.

        With `--html`, it is also written to that file, with `decks` or else those that `load_deck` has read.
        """
        self.close()
        try:
            if self.as_json:
                print(json.dumps(result.model_dump(), indent=2, allow_nan=False))
            else:
                render(console(), result)
            sys.stdout.flush()
        finally:
            # Even if nobody reads standard output to its end, as with `| head`.
            self._warn_and_report(result, self._decks if decks is None else decks)

    def _warn_and_report(self, result: Warned, decks: Sequence[Deck]) -> None:
        try:
            for warning in result.warnings:
                say("warning: ", "yellow", warning)
        finally:
            if file := self._report:
                file.write(Report(result, tuple(decks), self.kit, file.options))
                self.close()
                self.tell(f"Wrote {file.path}")

    def close(self) -> None:
        self._progress.close()
