"""The switch for checked mode, in which a bad index in compiled code becomes an IndexError.

`index_checks.py` says how. This part is apart from it so that loading saved code does not import numba.
"""

import ctypes
import os

# Read once, because checked code cannot tell unchecked code that called it to stop.
IS_ON = os.environ.get("MANAKIT_CHECKED") == "1"

# How many bad indexes this process has met, on any thread, and that counter's name in machine code.
failures = ctypes.c_int64()
FAILURES_SYMBOL = "manakit_failures"


def python_entry(symbol: str) -> str:
    """The name in machine code of the entry through which Python calls a checked function."""
    return f"{symbol}.from_python"
