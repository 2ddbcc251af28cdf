"""Refusing an output file at the start of a command, before any work can be lost to it."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import typer

from manakit.settings import Settings
from manakit_core.base.errors import ManakitError
from manakit_core.base.paths import bundled_definitions
from manakit_core.base.run_files import note_input, note_output
from manakit_core.base.writing import check_writable
from manakit_core.definitions.schema import toml_files
from manakit_core.plugins.registry import Plugins
from manakit_core.plugins.settings import CONFIG_NAME


def note_usual_inputs(settings: Settings, plugins: Plugins) -> None:
    """These are read late, by other means than `read_text`, or only by the next run."""
    note_input(Path(CONFIG_NAME))
    if settings.cards:
        note_input(settings.cards)
    offered = [path for _, path in plugins.definition_paths]
    for path in (bundled_definitions(), *offered, *settings.definitions):
        # A folder that cannot be read is reported by whatever needs it.
        with suppress(ManakitError):
            for file in toml_files(path):
                note_input(file)
    with suppress(AttributeError, OSError, ValueError):  # It may be no file at all.
        note_input(sys.stdin.fileno())


def named_paths(context: typer.Context, values: dict[str, object]) -> Iterator[Path]:
    """What may be files among a command's values: paths, and arguments, as decks are given as text."""
    arguments = {each.name for each in context.command.params if each.param_type_name == "argument"}
    for name, value in values.items():
        for each in value if isinstance(value, list | tuple) else [value]:
            if isinstance(each, Path) or (isinstance(each, str) and name in arguments):
                yield Path(each)


def reserve(path: Path, flag: str, named: Iterable[Path]) -> None:
    if path == Path("-"):
        raise ManakitError(f"{flag} needs a file's name")
    try:
        note_output(path, named)
        check_writable(path)
    except ManakitError as error:
        raise ManakitError(f"{flag}: {error}") from None
