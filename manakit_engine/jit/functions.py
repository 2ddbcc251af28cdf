"""Compiled functions: declaring them, and calling them from Python.

Compiled code here reads like C: functions take numbers and records, records are passed by address, and nothing
is allocated or raised. Indexes are checked only in checked mode. numba is imported only when machine code is missing.
"""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

from manakit_engine.jit import checked_mode
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.records import Record, address

F = TypeVar("F", bound=Callable[..., Any])

_C_TYPES = {int: ctypes.c_int64, bool: ctypes.c_int64, float: ctypes.c_double, type(None): None}


class Compiled(Declaration):
    """Its machine code is made, with that of all that it calls, when Python first needs it."""

    @property
    def start(self) -> int:
        """The address at which C or compiled code calls it."""
        return self._addresses[self.symbol]

    @cached_property
    def _addresses(self) -> dict[str, int]:
        from manakit_engine.jit.machine_code import load  # It imports LLVM, which takes a while.

        return load(self)

    @cached_property
    def _c_function(self) -> Any:
        result, arguments = self.hints
        types: list[Any] = [_C_TYPES.get(hint, ctypes.c_void_p) for hint in (result, *arguments)]
        if checked_mode.IS_ON:
            # Unlike CFUNCTYPE, this raises an error that the function has set.
            return ctypes.PYFUNCTYPE(*types)(self._addresses[checked_mode.python_entry(self.symbol)])
        return ctypes.CFUNCTYPE(*types)(self.start)

    def __call__(self, *values: Any) -> Any:
        result, arguments = self.hints
        pairs = zip(arguments, values, strict=True)
        answer = self._c_function(
            *[kind(value) if kind in _C_TYPES else _address_of(kind, value) for kind, value in pairs]
        )
        return bool(answer) if result is bool else answer


def _address_of(kind: type[Record], record: Any) -> int:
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
    # Whatever must not be freed while the two addresses are in use.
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
