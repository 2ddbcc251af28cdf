"""The `manakit` command: mounts the plugins' commands, and turns failures into messages."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import metadata
from typing import Annotated

import typer

from manakit_core.errors import ManakitError
from manakit_core.registry import Plugins
from manakit_core.shell.terminal import say

BAD_INPUT, INTERRUPTED = 2, 130


def _version(asked: bool) -> None:
    if asked:
        print(f"manakit {metadata.version('manakit')}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_version, help="Show the version.")] = False,
) -> None:
    """Will your lands cast your spells on time? manakit plays games by each land's real rules to find out."""


def build(plugins: Plugins) -> typer.Typer:
    app = typer.Typer(callback=_root, no_args_is_help=True, pretty_exceptions_enable=False)
    for offer in plugins.offers("commands"):
        try:
            if (
                not offer.plugin.startswith("manakit_")
                or plugins.origins[offer.plugin].split()[0] != "manakit"
            ):
                # typer reads every command when it starts, so an outsider's is tried alone first.
                typer.main.get_command(_mount(typer.Typer(), offer.name, offer.value.run))
            _mount(app, offer.name, offer.value.run)
        except Exception as error:
            plugins.problems.append(f"plugin {offer.plugin}'s command {offer.name} is left out: {error}")
    return app


def _mount(app: typer.Typer, name: str, run: object) -> typer.Typer:
    if isinstance(run, typer.Typer):
        app.add_typer(run, name=name)
    else:
        app.command(name)(run)  # type: ignore[type-var]
    return app


def run(arguments: Sequence[str], plugins: Plugins | None = None) -> int:
    """Run one command line and return its exit status."""
    plugins = plugins or Plugins()
    try:
        typer.main.get_command(build(plugins)).main(list(arguments), "manakit", obj=plugins)
    except SystemExit as stop:
        if stop.code == INTERRUPTED:
            say("", "", "Stopped.")
        if stop.code == BAD_INPUT:  # A command that is missing may be a broken plugin's.
            _warn_of(plugins)
        return stop.code if isinstance(stop.code, int) else 0
    except (ManakitError, OSError) as error:
        _warn_of(plugins)
        say("error: ", "bold red", error)
        return BAD_INPUT
    return 0


def _warn_of(plugins: Plugins) -> None:
    for problem in plugins.problems:
        say("warning: ", "yellow", problem)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = INTERRUPTED
    if status:
        # A worker may be deep in compiled code, and output may be unwritable: wait for neither.
        with suppress(OSError):
            sys.stderr.flush()
            sys.stdout.flush()
        os._exit(status)
