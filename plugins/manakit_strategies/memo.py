"""A fixed-size table of values by key. Losing an entry costs time, and never changes an answer."""

from typing import Any

from manakit.kernels import Record, compiled, record_at, zeroed

_PROBES = 4


class Slot(Record):
    key: int
    value: float


class Memo(Record):
    start: int
    n_slots: int


def allocate(memo: Memo, bits: int) -> Any:
    """Give a memo 2**bits slots. The caller keeps the returned memory alive."""
    memory = zeroed(Slot.dtype.itemsize << bits)
    memo.start, memo.n_slots = memory.ctypes.data, 1 << bits
    return memory


@compiled
def slot_for(memo: Memo, key: int) -> Slot:
    """The slot that holds this key, or else the one to put it in."""
    for probe in range(_PROBES):
        slot = record_at(Slot, memo.start + ((key + probe) & (memo.n_slots - 1)) * 16)
        if slot.key == key or slot.key == 0:
            return slot
    return record_at(Slot, memo.start + ((key + (key >> 62 & 3)) & (memo.n_slots - 1)) * 16)


@compiled
def store(memo: Memo, key: int, value: float) -> float:
    slot = slot_for(memo, key)
    slot.key, slot.value = key, value
    return value
