"""Calls: of compiled functions, of the intrinsics, and of Python's own functions."""

import inspect
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from typing import Any

from manakit_engine.jit import index_checks, intrinsics, memory
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.direct import arithmetic
from manakit_engine.jit.direct.values import (
    NONE,
    NotPlain,
    Value,
    constant,
    from_c,
    layout_of,
    to_c,
    type_of,
)
from manakit_engine.jit.llvm_types import ADDRESS, INT
from manakit_engine.jit.records import RecordClass


def call(builder: Any, callee: Value, arguments: Sequence[Value]) -> Value:
    function = callee.held if callee.kind is object else None
    if isinstance(function, Declaration) and len(arguments) == len(function.hints[1]):
        result, hints = function.hints
        values = [to_c(builder, *pair) for pair in zip(arguments, hints, strict=True)]
        held = index_checks.call(builder, memory.declare(builder.module, function), values)
        return from_c(builder, held, result)
    body = _FUNCTIONS.get(function) if isinstance(function, Hashable) else None
    if body is None or not _takes(body, len(arguments)):
        raise NotPlain(f"a call of {function}")
    return body(builder, *arguments)


@cache
def _takes(body: Callable[..., Value], count: int) -> bool:
    try:
        inspect.signature(body).bind("builder", *range(count))
    except TypeError:
        return False
    return True


def _record_named(kind: Value) -> memory.Layout:
    if not isinstance(kind.held, RecordClass):
        raise NotPlain(f"{kind.kind} as a class of record")
    return memory.layout_of_class(kind.held)


def _address(where: Value) -> Any:
    if where.kind is not int:
        raise NotPlain(f"{where.kind} as an address")
    return where.held


def _len(builder: Any, value: Value) -> Value:
    return constant(len(value.held) if value.kind is tuple else layout_of(value, is_array=True).length)


def _local(builder: Any, kind: Value) -> Value:
    layout = _record_named(kind)
    return Value(layout, memory.on_stack(builder, layout))


def _record_at(builder: Any, kind: Value, where: Value) -> Value:
    return Value(_record_named(kind), builder.inttoptr(_address(where), ADDRESS))


def _address_of(builder: Any, record: Value) -> Value:
    layout_of(record, is_array=False)
    return Value(int, builder.ptrtoint(record.held, INT))


def _prefetch(builder: Any, where: Value) -> Value:
    memory.prefetch(builder, _address(where))
    return NONE


def _call_by_address(result: type) -> Callable[..., Value]:
    def body(builder: Any, function: Value, arguments: Value) -> Value:
        if arguments.kind is not tuple or any(each.kind in (tuple, object) for each in arguments.held):
            raise NotPlain("arguments that C has no type for")
        values = [each.held for each in arguments.held]
        return Value(result, memory.call_at(builder, _address(function), type_of(result), values))

    return body


_FUNCTIONS: dict[Any, Callable[..., Value]] = {
    **arithmetic.FUNCTIONS,
    len: _len,
    intrinsics.address_of: _address_of,
    intrinsics.call_float: _call_by_address(float),
    intrinsics.call_int: _call_by_address(int),
    intrinsics.local: _local,
    intrinsics.prefetch: _prefetch,
    intrinsics.record_at: _record_at,
}
