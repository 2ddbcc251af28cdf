"""Functions that exist only in compiled code. Each translator gives them their bodies."""

from typing import Any, TypeVar

from manakit_engine.jit.records import Record

R = TypeVar("R", bound=Record)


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
