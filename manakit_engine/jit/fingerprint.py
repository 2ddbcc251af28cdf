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

from manakit_engine.jit.records import Record

_COMPILER_FILES = ("compiler.py", "record_types.py", "records.py", "declaration.py", "machine_code.py")


def fingerprint(function: Callable[..., Any]) -> str:
    """A digest of the function, of all that it calls or reads, and of the compiler."""
    digest, seen, waiting = hashlib.sha256(_compiler()), set(), [inspect.unwrap(function)]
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
    sources = (Path(__file__).with_name(name).read_bytes() for name in _COMPILER_FILES)
    return repr(versions).encode() + b"".join(sources)


@cache
def _read(function: Callable[..., Any]) -> tuple[bytes, list[Callable[..., Any]]]:
    """A digest of one function with the constants and records that it uses, and the functions that it calls."""
    digest = hashlib.sha256(_bytecode(function.__code__))
    callees: list[Callable[..., Any]] = []
    for name, value in _used_by(function):
        digest.update(name.encode())
        if isinstance(value, type) and issubclass(value, Record) and value is not Record:
            digest.update(repr(value.dtype.metadata).encode())  # Its name, which ends in a sum of its fields.
        elif callable(value) and inspect.isfunction(callee := inspect.unwrap(value)):
            digest.update(f"{callee.__module__}.{callee.__qualname__}".encode())
            callees.append(callee)
        else:
            digest.update(_constant(value))
    return digest.digest(), callees


def _used_by(function: Callable[..., Any]) -> Iterator[tuple[str, Any]]:
    """The function's types, and what its names stand for. `layout.LAND` counts as the constant."""
    yield from inspect.get_annotations(function, eval_str=True).items()
    code, closure = function.__code__, function.__closure__ or ()
    named = {name: function.__globals__[name] for name in code.co_names if name in function.__globals__}
    named |= {name: cell.cell_contents for name, cell in zip(code.co_freevars, closure, strict=True)}
    waiting, opened = list(named.items()), set()
    while waiting:
        path, value = waiting.pop()
        if not isinstance(value, ModuleType):
            yield path, value
        elif value not in opened:
            opened.add(value)
            inside = vars(value)
            waiting += [(f"{path}.{name}", inside[name]) for name in code.co_names if name in inside]


def _bytecode(code: CodeType) -> bytes:
    constants = [_bytecode(each) if isinstance(each, CodeType) else each for each in code.co_consts]
    return code.co_code + repr((code.co_names, code.co_freevars, constants)).encode()


def _constant(value: Any) -> bytes:
    """Pickled, because the repr of a long array leaves out its middle."""
    try:
        return pickle.dumps(value)
    except (pickle.PicklingError, TypeError, AttributeError):
        # The compiler could not use such a value either. The name is a field's, which a global happens to share.
        return b""
