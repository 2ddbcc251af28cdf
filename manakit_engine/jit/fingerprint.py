"""Telling whether saved machine code is still right for a function.

Machine code holds a copy of every function, constant and record layout that its function uses, wherever those
are defined. So the fingerprint follows each name in the function's bytecode to what it means in this process,
and on through every callee. Editing a comment, or a function that is not called, changes nothing.
"""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from manakit_engine.jit import checked_mode
from manakit_engine.jit.records import Record


def fingerprint(function: Callable[..., Any]) -> str:
    """A digest of the function, of all that it calls or reads, and of the compiler."""
    digest = hashlib.sha256(_compiler())
    seen = set()
    waiting = [inspect.unwrap(function)]
    while waiting:
        current = waiting.pop()
        if current not in seen:
            seen.add(current)
            own, callees = _read(current)
            digest.update(own)
            waiting += callees
    return digest.hexdigest()[:20]


@cache
def _compiler() -> bytes:
    # numba's version comes from its metadata, since importing it takes most of a second.
    versions = (sys.version_info[:2], metadata.version("numba"), metadata.version("llvmlite"))
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return repr((versions, checked_mode.IS_ON)).encode() + b"".join(sources)


@cache
def _read(function: Callable[..., Any]) -> tuple[bytes, list[Callable[..., Any]]]:
    """A digest of one function with the constants and records that it uses, and the functions that it calls."""
    digest = hashlib.sha256(_bytecode(function.__code__))
    callees: list[Callable[..., Any]] = []
    for name, value in used_by(function):
        digest.update(name.encode())
        if isinstance(value, type) and issubclass(value, Record) and value is not Record:
            # The metadata is the record's name, which ends in a checksum of its fields.
            digest.update(repr(value.dtype.metadata).encode())
        elif callable(value) and inspect.isfunction(callee := inspect.unwrap(value)):
            digest.update(f"{callee.__module__}.{callee.__qualname__}".encode())
            callees.append(callee)
        else:
            digest.update(_constant(value))
    return digest.digest(), callees


def used_by(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    """The function's types, and what its names stand for. `layout.LAND` counts as the constant."""
    yield from inspect.get_annotations(function, eval_str=True).items()
    code = function.__code__
    waiting = list(named_by(function).items())
    opened = set()
    while waiting:
        path, value = waiting.pop()
        if not isinstance(value, ModuleType):
            yield path, value
        elif value not in opened:
            opened.add(value)
            inside = vars(value)
            waiting += [(f"{path}.{name}", inside[name]) for name in code.co_names if name in inside]


def named_by(function: Callable[..., Any]) -> dict[str, Any]:
    """The function's globals and the variables of its closure, by name."""
    code = function.__code__
    closure = function.__closure__ or ()
    named = {name: function.__globals__[name] for name in code.co_names if name in function.__globals__}
    return named | {name: cell.cell_contents for name, cell in zip(code.co_freevars, closure, strict=True)}


def _bytecode(code: CodeType) -> bytes:
    constants = [_bytecode(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code + repr((code.co_names, code.co_freevars, constants)).encode()


def _constant(value: Any) -> bytes:
    """Pickled, because the repr of a long array leaves out its middle."""
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        # The compiler could not use such a value either, so the function does not mean it: one of the
        # fields that it reads happens to have the same name as this global.
        return b""
