"""Compiled functions: declaring them, and calling them from Python.

Compiled code here reads like C: functions take numbers and records, records are passed by address, indexes
are not checked, and nothing is allocated or raised. numba is imported only when machine code is missing.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast, get_type_hints

from manakit_core.engine.fingerprint import fingerprint
from manakit_core.engine.records import Record, address

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound=Record)

_C_TYPES = {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double, type(None): None}


class Compiled:
    """Its machine code is made, with that of all that it calls, when Python first needs it."""

    def __init__(self, function: Callable[..., Any]) -> None:
        update_wrapper(self, function)
        self.function = function
        self.name = f"{function.__module__}.{function.__qualname__}"

    @cached_property
    def symbol(self) -> str:
        """Its name in machine code. Two functions of one name, as a factory makes them, get different ones."""
        return f"{self.name}.{fingerprint(self.function)}"

    @cached_property
    def hints(self) -> tuple[Any, tuple[Any, ...]]:
        """The types of the result and of the arguments."""
        hints = get_type_hints(self.function)
        return hints.pop("return"), tuple(hints.values())

    @cached_property
    def start(self) -> int:
        from manakit_core.engine.machine_code import load

        return load(self)

    @cached_property
    def _c_function(self) -> Any:
        result, arguments = self.hints
        types: list[Any] = [_C_TYPES.get(hint, ctypes.c_void_p) for hint in (result, *arguments)]
        return ctypes.CFUNCTYPE(*types)(self.start)

    def __call__(self, *values: Any) -> Any:
        result, arguments = self.hints
        pairs = zip(arguments, values, strict=True)
        answer = self._c_function(
            *[kind(value) if kind in _C_TYPES else _at(kind, value) for kind, value in pairs]
        )
        return bool(answer) if result is bool else answer


def _at(kind: type[Record], record: Any) -> int:
    if record.dtype is not kind.dtype and record.dtype != kind.dtype:
        raise TypeError(f"a {kind.__name__} record is wanted here")
    return address(record)


def compiled(function: F) -> F:
    """Compile a function for its annotated types. Python, a `Kernel` and other compiled code can call it."""
    return cast(F, Compiled(function))


@dataclass(frozen=True)
class Kernel:
    """A function that the engine calls by address, and the record that is passed to it as its memory."""

    function: int
    memory: int
    keep_alive: Any
    # Called between batches of games, to raise what the compiled function cannot.
    check: Callable[[], None] | None = None

    @classmethod
    def of(
        cls,
        function: Callable[..., Any],
        memory: Record | None = None,
        *keep: Any,
        check: Callable[[], None] | None = None,
    ) -> "Kernel":
        """`function` is `@compiled`. `keep` is whatever else `memory` holds the address of."""
        start = cast(Compiled, function).start
        return cls(start, 0 if memory is None else address(memory), (memory, keep), check)


# These exist only in compiled code. `record_types.py` gives them their bodies.


def local(kind: type[R]) -> R:
    """An uninitialised record on the stack, which lasts until the function returns."""
    raise NotImplementedError


def record_at(kind: type[R], where: int) -> R:
    """The record at an address."""
    raise NotImplementedError


def address_of(record: Record) -> int:
    """A record's address. Python code uses `address`."""
    raise NotImplementedError


def prefetch(where: int) -> None:
    """Start loading the memory at an address, without waiting for it."""
    raise NotImplementedError


def call_int(function: int, arguments: tuple[Any, ...]) -> int:
    """Call the C function at an address."""
    raise NotImplementedError


def call_float(function: int, arguments: tuple[Any, ...]) -> float:
    """Call the C function at an address."""
    raise NotImplementedError
