"""How long whole runs take that play next to no games: python benchmarks/startup.py [RUNS]"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

MANAKIT = Path(sys.executable).with_name("manakit")
DECK = Path(__file__).parents[1] / "examples" / "jeskai.txt"
COMMANDS = {
    "Python alone": [sys.executable, "-c", "pass"],
    "--help": [MANAKIT, "--help"],
    "deck": [MANAKIT, "deck", DECK, "--offline"],
    "analyze --games 1": [MANAKIT, "analyze", DECK, "--offline", "--games", "1"],
    "analyze": [MANAKIT, "analyze", DECK, "--offline"],
}


def seconds(command):
    """By the clock, and on the processor. Windows gives 0 for the second."""
    started, before = time.perf_counter(), os.times()
    subprocess.run(command, check=True, capture_output=True)
    after = os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    return time.perf_counter() - started, used


def main(runs=9):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    print(f"{f'Median of {runs}':20}  clock    CPU")
    for name, command in COMMANDS.items():
        seconds(command)  # It fills the caches.
        clock, cpu = map(statistics.median, zip(*(seconds(command) for _ in range(runs)), strict=True))
        print(f"{name:20} {clock:5.2f}s {cpu:5.2f}s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
