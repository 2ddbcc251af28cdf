"""The files that one command reads and writes, so that no output lands on an input or on another output.

Reading and writing report here themselves, so a command need not list what it reads. Outside a command
nothing is noted: a program may well read a file and then save it.
"""

import os
import stat
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from manakit_core.base.errors import ManakitError


class _RunFiles(NamedTuple):
    inputs: set[Hashable]
    outputs: list[Path]


_current: ContextVar[_RunFiles | None] = ContextVar("run_files", default=None)


@contextmanager
def guarding_files() -> Iterator[None]:
    """All that is read and written inside this belongs to one command."""
    token = _current.set(_RunFiles(set(), []))
    try:
        yield
    finally:
        _current.reset(token)


def note_input(file: Path | int) -> None:
    """Say that a file, or an open descriptor, is read or will be. It is refused if it is also an output."""
    if (run := _current.get()) and (identity := _identity(file)):
        run.inputs.add(identity)
        for output in run.outputs:
            if _identity(output) == identity:
                raise _in_use(output)


def note_output(path: Path, named: Iterable[Path]) -> None:
    """Say that a file will be written. `named` is every path that the command was given.

    One of those may be this output. A second that leads to the same file is for some other use.
    """
    check_unused(path)
    if run := _current.get():
        if _count_same(path, named) > 1 or _count_same(path, run.outputs):
            raise _in_use(path)
        run.outputs.append(path)


def check_unused(path: Path) -> None:
    if run := _current.get():
        # Where names ignore case, two outputs show themselves to be one only when the first has been written.
        others = (output for output in run.outputs if output != path)
        if _identity(path) in run.inputs or _count_same(path, others):
            raise _in_use(path)


def _count_same(path: Path, others: Iterable[Path]) -> int:
    identity = _identity(path)
    return sum(_identity(other) == identity for other in others) if identity else 0


def _identity(file: Path | int) -> Hashable | None:
    """The same for every link to a file and every spelling of it. A pipe or a device has nothing to lose."""
    try:
        found = os.stat(file)
    except OSError:
        return None if isinstance(file, int) else os.path.normcase(os.path.realpath(file))
    except ValueError:
        return None  # No file can have such a name.
    return (found.st_dev, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def _in_use(path: Path) -> ManakitError:
    return ManakitError(f"this command also uses {path}, which it never overwrites; name another file")
