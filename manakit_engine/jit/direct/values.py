"""The values of a plain function, their kinds, and how one kind becomes another."""

from dataclasses import dataclass
from types import NoneType
from typing import Any

import numpy as np
from llvmlite import ir

from manakit_engine.jit.llvm_types import ADDRESS, BOOL, FLOAT, INT
from manakit_engine.jit.memory import Layout, kind_of_hint

Unsigned = np.uint64
# Where two of these meet, the earlier becomes the later.
NUMBERS = (bool, int, float)
_TYPES = {bool: BOOL, int: INT, Unsigned: INT, float: FLOAT}
_INTEGERS = range(-(1 << 63), 1 << 63)


class NotPlain(Exception):
    """The function is left to numba."""


@dataclass(frozen=True, eq=False)
class Value:
    """`kind` is one of `NUMBERS`, `Unsigned`, `NoneType` or a `Layout`, and `held` is LLVM's value.

    Two kinds exist only while translating: a `tuple` holds values, and an `object` holds a function, module or class.
    """

    kind: Any
    held: Any

    @property
    def known(self) -> Any:
        """The number, if it is a constant."""
        return self.held.constant if isinstance(self.held, ir.Constant) else None


NONE = Value(NoneType, ADDRESS(None))


def type_of(kind: Any) -> Any:
    return _TYPES.get(kind, ADDRESS)


def constant(value: Any) -> Value:
    kind = type(value)
    if value is None:
        return NONE
    if kind is tuple:
        return Value(tuple, tuple(map(constant, value)))
    if kind is Unsigned:
        return Value(kind, INT(int(value)))
    if kind in (bool, float) or (kind is int and value in _INTEGERS):
        return Value(kind, _TYPES[kind](value))
    return Value(object, value)


def common_kind(first: Any, second: Any) -> Any:
    """The kind that can hold either, or None."""
    if first in NUMBERS and second in NUMBERS:
        return max(first, second, key=NUMBERS.index)
    return first if first == second and first not in (tuple, object) else None


def convert(builder: Any, value: Value, kind: Any) -> Any:
    """LLVM's value, as this kind."""
    pair, held = (value.kind, kind), value.held
    if value.kind == kind or pair in ((int, Unsigned), (Unsigned, int)):
        return held
    if pair == (bool, int):
        return builder.zext(held, INT)
    if pair == (bool, float):
        return builder.uitofp(held, FLOAT)
    if pair == (int, float):
        return builder.sitofp(held, FLOAT)
    if pair == (float, int):
        return builder.fptosi(held, INT)
    if pair == (int, bool):
        return builder.icmp_signed("!=", held, INT(0))
    if pair == (float, bool):
        return builder.fcmp_unordered("!=", held, FLOAT(0))
    raise NotPlain(f"{value.kind} as {kind}")


def to_c(builder: Any, value: Value, hint: Any) -> Any:
    """As an argument or a result that has this annotation."""
    held = convert(builder, value, kind_of_hint(hint))
    return builder.zext(held, INT) if hint is bool else held


def from_c(builder: Any, held: Any, hint: Any) -> Value:
    return Value(kind_of_hint(hint), builder.trunc(held, BOOL) if hint is bool else held)


def layout_of(value: Value, is_array: bool) -> Layout:
    if not isinstance(value.kind, Layout) or value.kind.is_array != is_array:
        raise NotPlain(f"{value.kind} as a record or its array")
    return value.kind
