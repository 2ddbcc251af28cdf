"""A fixed-size table of values by key. Losing an entry costs time, and never changes an answer."""

from typing import Any

from manakit.kernels import Record, compiled, record_at, zeroed

# How many places a key may take. If all are in use, one of them is overwritten.
_PROBES = 4


class MemoEntry(Record):
    key: int
    value: float


class Memo(Record):
    start: int
    n_entries: int


def allocate(memo: Memo, bits: int) -> Any:
    """Give a memo 2**bits entries. The caller keeps the returned memory alive."""
    memory = zeroed(MemoEntry.dtype.itemsize << bits)
    memo.start, memo.n_entries = memory.ctypes.data, 1 << bits
    return memory


@compiled
def entry_for(memo: Memo, key: int) -> MemoEntry:
    """The entry that holds this key, or else the one to put it in."""
    for probe in range(_PROBES):
        entry = record_at(MemoEntry, memo.start + ((key + probe) & (memo.n_entries - 1)) * 16)
        if entry.key == key or entry.key == 0:
            return entry
    return record_at(MemoEntry, memo.start + ((key + (key >> 62 & 3)) & (memo.n_entries - 1)) * 16)


@compiled
def store(memo: Memo, key: int, value: float) -> float:
    entry = entry_for(memo, key)
    entry.key, entry.value = key, value
    return value
