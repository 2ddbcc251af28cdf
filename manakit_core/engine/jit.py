"""How the engine uses numba.

Compiled code here reads like C: functions take integers and records, records are passed by address, and
nothing is allocated. That keeps numba's reference counting out of every call.
"""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic, models, register_model, typeof_impl
from numpy.typing import NDArray

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R", bound="Record")

Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]

_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, type(None): types.none}
_OPTIONS = {"nopython": True, "nogil": True, "_nrt": False, "error_model": "numpy"}
_CACHE_LINE = 64


class _Fields(np.void):
    """A numpy record with its fields as attributes. numpy's own such class copies nested records."""

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.names or ()):
            raise AttributeError(name)
        return self[name]

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class _RecordClass(type):
    """Lets numba recognise a Record class itself as a value, as in `local(Game)`."""


class Record(metaclass=_RecordClass):
    """A block of memory laid out by its annotations. `Annotated[list[int], 8]` is an array of eight."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = [(name, _field(hint)) for name, hint in hints.items() if name != "dtype"]
        if taken := [name for name, _ in fields if hasattr(np.void, name)]:
            raise TypeError(f"{cls.__name__} cannot have the fields {taken}: numpy's records use those names")
        cls.dtype = np.dtype((_Fields, np.dtype(fields, align=True)))

    @classmethod
    def new(cls, **values: Any) -> Self:
        """A zeroed record, for Python code. Compiled code uses `local`."""
        record = zeroed(cls.dtype.itemsize).view(cls.dtype)[0]
        for name, value in values.items():
            record[name] = value
        return cast(Self, record)


def zeroed(size: int) -> NDArray[np.uint8]:
    """Bytes that start on a cache line. The system hands out only the pages that get used."""
    block = np.zeros(size + _CACHE_LINE, np.uint8)
    return block[-block.ctypes.data % _CACHE_LINE :][:size]


def _field(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return hint.dtype if issubclass(hint, Record) else {int: np.int64, float: np.float64}[hint]
    inner, detail = get_args(hint)
    return (_field(get_args(inner)[0]), (detail,)) if get_origin(inner) is list else detail


def address(record: Record) -> int:
    return int(np.frombuffer(cast(Any, record), np.uint8).ctypes.data)


@cache
def _numba_type(hint: Any) -> Any:
    return _SCALARS.get(hint) or numba.from_dtype(hint.dtype)


def _signature(function: Callable[..., Any]) -> Any:
    hints = get_type_hints(function)
    result = _numba_type(hints.pop("return"))
    return result(*map(_numba_type, hints.values()))


@cache
def _digest(folder: Path) -> str:
    sources = sorted({*folder.glob("*.py"), *Path(__file__).parent.glob("*.py")})
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:10]


class _Dispatcher(CPUDispatcher):  # type: ignore[misc]
    """Compiles on first use and for the annotated types only, however narrow the arguments are."""

    def compile(self, sig: Any) -> Any:
        return super().compile(_signature(self.py_func))


class _InnerDispatcher(_Dispatcher):
    def __call__(self, *args: Any) -> None:
        raise TypeError("only compiled code can call a @compiled function; use @entry_point")


def _dispatcher(kind: type[_Dispatcher], function: Callable[..., Any], **options: bool) -> Any:
    # numba's cache misses edits to a callee in another file, so the name carries a digest of them all.
    function.__qualname__ += "_" + _digest(Path(inspect.getfile(function)).parent)
    dispatcher = kind(function, targetoptions=_OPTIONS | options)
    with suppress(RuntimeError):  # With no writable folder, every run compiles.
        dispatcher.enable_caching()
    return dispatcher


def compiled(function: F) -> F:
    """Compile a function for other compiled code to call. Calling it from Python is an error."""
    return cast(F, _dispatcher(_InnerDispatcher, function, no_cpython_wrapper=True, no_cfunc_wrapper=True))


def entry_point(function: F) -> F:
    """Compile a function that Python, other compiled code or a `Kernel` can call."""
    return cast(F, _dispatcher(_Dispatcher, function))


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
        """Compile an `@entry_point`. `keep` is whatever else `memory` holds the address of."""
        dispatcher = cast(Any, function)
        dispatcher.compile(None)
        (result,) = dispatcher.overloads.values()
        start = result.library.get_pointer_to_function(result.fndesc.llvm_cfunc_wrapper_name)
        return cls(start, 0 if memory is None else address(memory), (memory, keep), check)


def _intrinsic(definition: Callable[..., Any]) -> Callable[[F], F]:
    """Give machine code, written in `definition`, the typed face of the decorated stub."""
    return lambda stub: cast(F, intrinsic(definition))


class _RecordClassType(types.Opaque):  # type: ignore[misc]
    def __init__(self, record: type[Record]) -> None:
        self.record = _numba_type(record)
        super().__init__(f"class {record.__module__}.{record.__name__}")


register_model(_RecordClassType)(models.OpaqueModel)
typeof_impl.register(_RecordClass)(lambda record, context: _RecordClassType(record))


def _local(typing: Any, kind: Any) -> Any:
    record = kind.record

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            space = builder.alloca(ir.ArrayType(ir.IntType(64), record.size // 8 + 1))
        return builder.bitcast(space, context.get_value_type(record))

    return record(kind), build


@_intrinsic(_local)
def local(kind: type[R]) -> R:
    """An uninitialised record on the stack, which lasts until the function returns."""
    raise NotImplementedError


def _record_at(typing: Any, kind: Any, where: Any) -> Any:
    record = kind.record

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.inttoptr(args[1], context.get_value_type(record))

    return record(kind, types.int64), build


@_intrinsic(_record_at)
def record_at(kind: type[R], where: int) -> R:
    """The record at an address."""
    raise NotImplementedError


def _caller(result: Any) -> Callable[..., Any]:
    def define(typing: Any, function: Any, arguments: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            values = [builder.extract_value(args[1], i) for i in range(len(arguments))]
            shape = ir.FunctionType(context.get_value_type(result), [value.type for value in values])
            return builder.call(builder.inttoptr(args[0], shape.as_pointer()), values)

        return result(types.int64, arguments), build

    return define


@_intrinsic(_caller(types.int64))
def call_int(function: int, arguments: tuple[Any, ...]) -> int:
    """Call the C function at an address."""
    raise NotImplementedError


@_intrinsic(_caller(types.float64))
def call_float(function: int, arguments: tuple[Any, ...]) -> float:
    """Call the C function at an address."""
    raise NotImplementedError


def _address_of(typing: Any, record: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ptrtoint(args[0], ir.IntType(64))

    return types.int64(record), build


@_intrinsic(_address_of)
def address_of(record: Record) -> int:
    """A record's address, in compiled code. Python code uses `address`."""
    raise NotImplementedError
