"""The one hash function, for the keys of games and for random streams."""

import numpy as np

from manakit_engine.jit.functions import compiled

# SplitMix64's multipliers. The arithmetic is unsigned, since the compiler assumes that signed never overflows.
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@compiled
def mix(number: int) -> int:
    x = np.uint64(number)
    x = (x ^ x >> np.uint64(30)) * _FIRST
    x = (x ^ x >> np.uint64(27)) * _SECOND
    return int(np.int64(x ^ x >> np.uint64(31)))
