"""A table of values by key. Losing an entry costs time, and never changes an answer."""

from typing import Any

from manakit.kernels import Record, compiled, record_at, zeroed

# How many places a key may take. If all are in use, one of them is overwritten.
_PROBES = 4
_FIRST_BITS = 11


class MemoEntry(Record):
    key: int
    value: float


class Memo(Record):
    start: int
    # It starts small, since memory is slow the first time that it is touched, and grows as it fills.
    n_entries: int
    most_entries: int
    n_stored: int


def allocate(memo: Memo, bits: int) -> Any:
    """Give a memo room for 2**bits entries. The caller keeps the returned memory alive."""
    memory = zeroed(MemoEntry.dtype.itemsize << bits)
    memo.start, memo.most_entries = memory.ctypes.data, 1 << bits
    memo.n_entries = 1 << min(bits, _FIRST_BITS)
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
def clear(memo: Memo) -> None:
    for place in range(memo.n_entries):
        record_at(MemoEntry, memo.start + place * 16).key = 0


@compiled
def _grow(memo: Memo) -> None:
    size, memo.n_entries = memo.n_entries, min(4 * memo.n_entries, memo.most_entries)
    for place in range(size):
        old = record_at(MemoEntry, memo.start + place * 16)
        key, old.key = old.key, 0
        if key:
            new = entry_for(memo, key)
            new.key, new.value = key, old.value


@compiled
def store(memo: Memo, key: int, value: float) -> float:
    memo.n_stored += 1
    if 2 * memo.n_stored > memo.n_entries < memo.most_entries:
        _grow(memo)
    entry = entry_for(memo, key)
    entry.key, entry.value = key, value
    return value
