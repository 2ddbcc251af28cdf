"""What a plugin offers to the command line. Every run loads this, so it imports nothing slow."""

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Command:
    """A subcommand of `manakit`.

    `run` is a function that typer can call, a `typer.Typer` group, or `"module:name"` for either, which is
    imported only when the command is used. `help` is its line in the list of commands.
    """

    name: str
    run: Any
    help: str = ""
