"""Records and calls in LLVM's language, the same for both translators.

A record is a pointer, and a field is a load or a store at an offset. numba's own records are slower: they check for
negative indexes, and hide from LLVM that two fields never overlap.
"""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from types import NoneType
from typing import Any

import numpy as np
from llvmlite import ir

from manakit_engine.jit import index_checks
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.llvm_types import ADDRESS, BOOL, FLOAT, INT, call_named, function_named

# A bool crosses a call as a 64-bit integer, which every system passes in the same way.
_C_TYPES = {int: INT, bool: INT, float: FLOAT}


@dataclass(frozen=True)
class Layout:
    """A kind of record, named "module.Record.checksum", or the array in one of its fields, named with ".field" too."""

    name: str
    dtype: Any = dataclasses.field(compare=False, repr=False)

    @property
    def is_array(self) -> bool:
        return self.dtype.subdtype is not None

    @property
    def length(self) -> int:
        return int(self.dtype.shape[0])


@dataclass(frozen=True)
class Place:
    """A field, or an item of the array in a field."""

    address: Any
    dtype: Any
    field: str

    @property
    def kind(self) -> Any:
        return kind_when_read(self.dtype, self.field)


def layout_of_class(record: Any) -> Layout:
    return Layout(record.dtype.metadata["name"], record.dtype)


def kind_of_hint(hint: Any) -> Any:
    return hint if hint in (int, bool, float, NoneType) else layout_of_class(hint)


def kind_when_read(dtype: Any, field: str) -> Any:
    """A `Layout`, `float` or `int`. Every integer reads as 64 bits."""
    if dtype.subdtype:
        return Layout(field, dtype)
    if dtype.names:
        return Layout(dtype.metadata["name"], dtype)
    return float if dtype == np.float64 else int


def field(builder: Any, record: Layout, start: Any, name: str) -> Place:
    dtype, offset = record.dtype.fields[name]
    return Place(builder.gep(start, [INT(offset)], inbounds=True), dtype, f"{record.name}.{name}")


def item(builder: Any, array: Layout, start: Any, index: Any, function: str) -> Place:
    """`function` is the name of the one that is being translated, for checked mode to report."""
    *_, record, _, name = array.name.split(".")
    index_checks.check_index(builder, index, array.length, function, f"{record}.{name}")
    dtype = array.dtype.subdtype[0]
    offset = builder.mul(index, INT(dtype.itemsize), flags=["nsw"])
    return Place(builder.gep(start, [offset], inbounds=True), dtype, array.name)


def load(builder: Any, place: Place) -> Any:
    kind = place.kind
    if isinstance(kind, Layout):
        return place.address  # Arrays and records are passed around by address.
    value = builder.load(_number_at(builder, place))
    _mark_field(value, place.field)
    return value if kind is float else builder.sext(value, INT)


def store(builder: Any, place: Place, value: Any) -> None:
    kind, size = place.kind, place.dtype.itemsize
    if isinstance(kind, Layout):
        call_named(builder, "llvm.memmove.p0.p0.i64", ir.VoidType(), place.address, value, INT(size), BOOL(0))
        return
    narrow = value if kind is float else builder.trunc(value, ir.IntType(8 * size))
    _mark_field(builder.store(narrow, _number_at(builder, place)), place.field)


def _number_at(builder: Any, place: Place) -> Any:
    number = FLOAT if place.dtype == np.float64 else ir.IntType(8 * place.dtype.itemsize)
    return builder.bitcast(place.address, number.as_pointer())


def _mark_field(access: Any, field: str) -> None:
    """Tell LLVM that this access touches nothing but this field, so that other fields can stay in registers."""
    node = access.module.add_metadata
    own = node([field, node(["record fields"]), INT(0)])
    access.set_metadata("tbaa", node([own, own, INT(0)]))


def on_stack(builder: Any, record: Layout) -> Any:
    size = record.dtype.itemsize
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(INT, size // 8 + 1))
    start = builder.bitcast(space, ADDRESS)
    index_checks.spoil(builder, start, size)
    return start


def prefetch(builder: Any, where: Any) -> None:
    # The flags mean: for reading, into the nearest cache, as data rather than instructions.
    flags = map(ir.IntType(32), (0, 3, 1))
    call_named(builder, "llvm.prefetch.p0", ir.VoidType(), builder.inttoptr(where, ADDRESS), *flags)


def declare(module: Any, function: Declaration) -> Any:
    """A compiled function, as C would call it. One that returns nothing returns a null pointer."""
    result, arguments = function.hints
    shape = ir.FunctionType(
        _C_TYPES.get(result, ADDRESS), [_C_TYPES.get(hint, ADDRESS) for hint in arguments]
    )
    return function_named(module, function.symbol, shape)


def call_at(builder: Any, where: Any, result: Any, arguments: Sequence[Any]) -> Any:
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return index_checks.call(builder, builder.inttoptr(where, shape.as_pointer()), arguments)
