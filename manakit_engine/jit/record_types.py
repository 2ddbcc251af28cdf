# mypy: disable-error-code="misc, untyped-decorator"
"""Teaching numba about records and the intrinsics. `memory.py` makes their code."""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global
from numba.extending import lower_builtin, models, register_model, type_callable, typeof_impl

from manakit_engine.jit import intrinsics, memory
from manakit_engine.jit.llvm_types import ADDRESS, INT
from manakit_engine.jit.records import RecordClass

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}


class _RecordType(types.Type):
    def __init__(self, layout: memory.Layout) -> None:
        self.layout = layout
        super().__init__(layout.name)


class _ArrayType(types.Type):
    def __init__(self, layout: memory.Layout) -> None:
        self.layout = layout
        super().__init__(layout.name)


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
    return _type_of(memory.kind_of_hint(hint))


def _type_of(kind: Any) -> Any:
    return _SCALARS.get(kind) or (_ArrayType if kind.is_array else _RecordType)(kind)


@infer_getattr
class _FieldTyping(AttributeTemplate):
    key = _RecordType

    def generic_resolve(self, record: _RecordType, name: str) -> Any:
        dtype = record.layout.dtype
        return (
            _type_of(memory.kind_when_read(dtype[name], f"{record}.{name}")) if name in dtype.names else None
        )


@lower_getattr_generic(_RecordType)
def _get_field(context: Any, builder: Any, record: _RecordType, start: Any, name: str) -> Any:
    return memory.load(builder, memory.field(builder, record.layout, start, name))


@lower_setattr_generic(_RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    memory.store(builder, memory.field(builder, signature.args[0].layout, args[0], name), args[1])


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _ItemTyping(AbstractTemplate):
    def generic(self, args: Any, keywords: Any) -> Any:
        if not isinstance(args[0], _ArrayType) or not isinstance(args[1], types.Integer):
            return None
        item = _type_of(memory.kind_when_read(args[0].layout.dtype.subdtype[0], args[0].name))
        is_store = len(args) == 3
        return types.none(args[0], types.int64, item) if is_store else item(args[0], types.int64)


def _item(context: Any, builder: Any, array: _ArrayType, start: Any, index: Any) -> memory.Place:
    function = f"{context.fndesc.modname}.{context.fndesc.qualname}"
    return memory.item(builder, array.layout, start, index, function)


@lower_builtin(operator.getitem, _ArrayType, types.int64)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return memory.load(builder, _item(context, builder, signature.args[0], *args))


@lower_builtin(operator.setitem, _ArrayType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    memory.store(builder, _item(context, builder, signature.args[0], *args[:2]), args[2])
    return context.get_dummy_value()


def _builtin(function: Any, typer: Callable[..., Any], *kinds: Any) -> Any:
    """Give a function a body in compiled code. `typer` works out its result's type."""
    type_callable(function)(lambda context: typer)
    return lower_builtin(function, *kinds)


@_builtin(len, lambda array: types.int64 if isinstance(array, _ArrayType) else None, _ArrayType)
def _len(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return INT(signature.args[0].layout.length)


@_builtin(intrinsics.local, lambda kind: kind.record, _ClassType)
def _local(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return memory.on_stack(builder, signature.return_type.layout)


@_builtin(intrinsics.record_at, lambda kind, where: kind.record, _ClassType, types.Integer)
def _record_at(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.inttoptr(args[1], ADDRESS)


@_builtin(intrinsics.address_of, lambda record: types.int64, _RecordType)
def _address_of(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ptrtoint(args[0], INT)


@_builtin(intrinsics.prefetch, lambda where: types.none, types.Integer)
def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    memory.prefetch(builder, args[0])
    return context.get_dummy_value()


@_builtin(intrinsics.call_int, lambda function, arguments: types.int64, types.Integer, types.BaseTuple)
@_builtin(intrinsics.call_float, lambda function, arguments: types.float64, types.Integer, types.BaseTuple)
def _call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    values = cgutils.unpack_tuple(builder, args[1])
    return memory.call_at(builder, args[0], context.get_value_type(signature.return_type), values)
