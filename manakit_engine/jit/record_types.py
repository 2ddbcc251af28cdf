# mypy: disable-error-code="misc, untyped-decorator"
"""Teaching numba about records: each is a pointer, and a field is a load or a store at an offset.

numba's own records are slower: they check for negative indexes, and hide from LLVM that two fields never overlap.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from manakit_engine.jit import index_checks, intrinsics
from manakit_engine.jit.records import RecordClass

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
_ADDRESS = ir.IntType(8).as_pointer()
_INDEX = ir.IntType(64)


class _RecordType(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(dtype.metadata["name"])


class _ArrayType(types.Type):
    def __init__(self, dtype: Any, field: str) -> None:
        self.item, (self.length,) = dtype.subdtype
        # `field` is "module.Record.checksum.field", and people know it as "Record.field".
        *_, record, _, name = field.split(".")
        self.short_name = f"{record}.{name}"
        super().__init__(field)


class _ClassType(types.Opaque):
    """A Record class itself, as in `local(GameState)`."""

    def __init__(self, record: Any) -> None:
        self.record = numba_type(record)
        super().__init__(f"class {self.record}")


for _kind in (_RecordType, _ArrayType, _ClassType):
    register_model(_kind)(models.OpaqueModel)
typeof_impl.register(RecordClass)(lambda record, context: _ClassType(record))


@cache
def numba_type(hint: Any) -> Any:
    return _SCALARS.get(hint) or _RecordType(hint.dtype)


def _type_when_read(dtype: Any, field: str) -> Any:
    """numba's type for the value of a field or an item. Every integer reads as 64 bits."""
    if dtype.subdtype:
        return _ArrayType(dtype, field)
    if dtype.names:
        return _RecordType(dtype)
    return types.float64 if dtype == np.float64 else types.int64


def _scalar_at(builder: Any, where: Any, dtype: Any) -> Any:
    kind = ir.DoubleType() if dtype == np.float64 else ir.IntType(8 * dtype.itemsize)
    return builder.bitcast(where, kind.as_pointer())


def _mark_field(access: Any, field: str) -> None:
    """Tell LLVM that this access touches nothing but this field, so that other fields can stay in registers."""
    node = access.module.add_metadata
    own = node([field, node(["record fields"]), _INDEX(0)])
    access.set_metadata("tbaa", node([own, own, _INDEX(0)]))


def _load(builder: Any, where: Any, dtype: Any, field: str) -> Any:
    if dtype.subdtype or dtype.names:
        return where  # Arrays and records are passed around by address.
    value = builder.load(_scalar_at(builder, where, dtype))
    _mark_field(value, field)
    return value if dtype == np.float64 else builder.sext(value, _INDEX)


def _store(builder: Any, where: Any, dtype: Any, field: str, value: Any) -> None:
    if dtype.subdtype or dtype.names:
        cgutils.raw_memmove(builder, where, value, _INDEX(dtype.itemsize), 1)
        return
    narrow = value if dtype == np.float64 else builder.trunc(value, ir.IntType(8 * dtype.itemsize))
    _mark_field(builder.store(narrow, _scalar_at(builder, where, dtype)), field)


@infer_getattr
class _FieldTyping(AttributeTemplate):
    key = _RecordType

    def generic_resolve(self, record: _RecordType, name: str) -> Any:
        return _type_when_read(record.dtype[name], f"{record}.{name}") if name in record.dtype.names else None


def _field(builder: Any, record: _RecordType, start: Any, name: str) -> tuple[Any, Any, str]:
    """A field's address, its dtype and its full name."""
    dtype, offset = record.dtype.fields[name]
    return builder.gep(start, [_INDEX(offset)], inbounds=True), dtype, f"{record}.{name}"


@lower_getattr_generic(_RecordType)
def _get_field(context: Any, builder: Any, record: _RecordType, start: Any, name: str) -> Any:
    return _load(builder, *_field(builder, record, start, name))


@lower_setattr_generic(_RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    _store(builder, *_field(builder, signature.args[0], args[0], name), args[1])


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _ItemTyping(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if not isinstance(args[0], _ArrayType) or not isinstance(args[1], types.Integer):
            return None
        item = _type_when_read(args[0].item, args[0].name)
        is_store = len(args) == 3
        return types.none(args[0], types.int64, item) if is_store else item(args[0], types.int64)


def _item(context: Any, builder: Any, array: _ArrayType, start: Any, index: Any) -> tuple[Any, Any, str]:
    """An item's address, its dtype and the name of its field."""
    index_checks.check_index(context, builder, index, array.short_name, array.length)
    offset = builder.mul(index, _INDEX(array.item.itemsize), flags=["nsw"])
    return builder.gep(start, [offset], inbounds=True), array.item, array.name


@lower_builtin(operator.getitem, _ArrayType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _load(builder, *_item(context, builder, signature.args[0], *args))


@lower_builtin(operator.setitem, _ArrayType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    _store(builder, *_item(context, builder, signature.args[0], *args[:2]), args[2])
    return context.get_dummy_value()


def _builtin(function: Any, typer: Callable[..., Any], *kinds: Any) -> Any:
    """Give a function a body in compiled code. `typer` works out its result's type."""
    type_callable(function)(lambda context: typer)
    return lower_builtin(function, *kinds)


@_builtin(len, lambda array: types.int64 if isinstance(array, _ArrayType) else None, _ArrayType)
def _len(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return _INDEX(signature.args[0].length)


@_builtin(intrinsics.local, lambda kind: kind.record, _ClassType)
def _local(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    size = signature.return_type.dtype.itemsize
    with builder.goto_entry_block():
        space = builder.alloca(ir.ArrayType(_INDEX, size // 8 + 1))
    start = builder.bitcast(space, _ADDRESS)
    index_checks.spoil(builder, start, size)
    return start


@_builtin(intrinsics.record_at, lambda kind, where: kind.record, _ClassType, types.Integer)
def _record_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.inttoptr(args[1], _ADDRESS)


@_builtin(intrinsics.address_of, lambda record: types.int64, _RecordType)
def _address_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ptrtoint(args[0], _INDEX)


@_builtin(intrinsics.prefetch, lambda where: types.none, types.Integer)
def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    flag = ir.IntType(32)
    shape = ir.FunctionType(ir.VoidType(), [_ADDRESS, flag, flag, flag])
    function = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    # The flags mean: for reading, into the nearest cache, as data rather than instructions.
    builder.call(function, [builder.inttoptr(args[0], _ADDRESS), flag(0), flag(3), flag(1)])
    return context.get_dummy_value()


@_builtin(intrinsics.call_int, lambda function, arguments: types.int64, types.Integer, types.BaseTuple)
@_builtin(intrinsics.call_float, lambda function, arguments: types.float64, types.Integer, types.BaseTuple)
def _call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    values = cgutils.unpack_tuple(builder, args[1])
    shape = ir.FunctionType(context.get_value_type(signature.return_type), [value.type for value in values])
    return index_checks.call(builder, builder.inttoptr(args[0], shape.as_pointer()), values)
