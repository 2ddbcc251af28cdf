"""Records: blocks of memory that Python and compiled code both read by field name."""

import mmap
from contextlib import suppress
from typing import Annotated, Any, ClassVar, Self, cast, get_args, get_origin, get_type_hints
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]

_CACHE_LINE_BYTES = 64
# A block this large is mapped from the system, which zeroes a page only when it is first used.
_LEAST_BYTES_TO_MAP = 1 << 18
# A block this large asks for huge pages, which are quicker to get and to look things up in.
_LEAST_BYTES_FOR_HUGE_PAGES = 1 << 20
_HUGE_PAGE_BYTES = 1 << 21


class _WithAttributes(np.void):  # type: ignore[misc]
    """A numpy record with its fields as attributes. numpy's own such class copies nested records."""

    @classmethod
    def add_field(cls, name: str) -> None:
        """A property is several times quicker than `__getattr__`, which runs only after an error is made."""

        def read(record: Any) -> Any:
            try:
                return record[name]
            except (ValueError, IndexError):  # It is a field of some other kind of record.
                raise AttributeError(name) from None

        setattr(cls, name, property(read))

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value


class RecordClass(type):
    """Lets numba recognise a Record class itself as a value, as in `local(GameState)`."""


class Record(metaclass=RecordClass):
    """A block of memory laid out by its annotations. `Annotated[list[int], 8]` is an array of eight."""

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        hints = get_type_hints(cls, include_extras=True)
        fields = [(name, _field(hint)) for name, hint in hints.items() if name != "dtype"]
        if taken := [name for name, _ in fields if hasattr(np.void, name)]:
            raise TypeError(f"{cls.__name__} cannot have the fields {taken}: numpy's records use those names")
        for name, _ in fields:
            _WithAttributes.add_field(name)
        plain = np.dtype(fields, align=True)
        # The compiler knows a record by this name, so one that is defined again with other fields gets another.
        name = f"{cls.__module__}.{cls.__qualname__}.{crc32(repr(plain.descr).encode()):08x}"
        cls.dtype = np.dtype((_WithAttributes, plain), metadata={"name": name})

    @classmethod
    def new(cls, **values: Any) -> Self:
        """A zeroed record, for Python code. Compiled code uses `local`."""
        record = zeroed(cls.dtype.itemsize).view(cls.dtype)[0]
        for name, value in values.items():
            record[name] = value
        return cast(Self, record)


def zeroed(size: int) -> NDArray[np.uint8]:
    """Bytes that start on a cache line. The system hands out only the pages that get used."""
    if size >= _LEAST_BYTES_TO_MAP:
        is_huge = size >= _LEAST_BYTES_FOR_HUGE_PAGES and hasattr(mmap, "MADV_HUGEPAGE")
        pages = mmap.mmap(-1, size + (-size % _HUGE_PAGE_BYTES if is_huge else 0), access=mmap.ACCESS_COPY)
        if is_huge:
            with suppress(OSError):
                pages.madvise(mmap.MADV_HUGEPAGE)
        return np.frombuffer(pages, np.uint8, size)
    block = np.zeros(size + _CACHE_LINE_BYTES, np.uint8)
    return block[-block.ctypes.data % _CACHE_LINE_BYTES :][:size]


def _field(hint: Any) -> Any:
    """numpy's type for a field with this annotation."""
    if get_origin(hint) is not Annotated:
        return hint.dtype if issubclass(hint, Record) else {int: np.int64, float: np.float64}[hint]
    inner, detail = get_args(hint)
    if get_origin(inner) is list:
        (item,) = get_args(inner)
        return _field(item), (detail,)
    return detail  # A narrower number, as in `Short`.


def offset(kind: type[Record], field: str) -> int:
    """How many bytes into a record a field starts."""
    fields: Any = kind.dtype.fields
    return int(fields[field][1])


def address(record: Record) -> int:
    return int(np.asarray(record).ctypes.data)
