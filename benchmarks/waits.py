"""What a user waits for, and the memory that it takes: python benchmarks/waits.py [--shared FOLDER]

FOLDER is as for speed.py. Commands are timed as whole processes, by the clock. Memory needs Linux or macOS.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random

from manakit import Play, Situation, Strategy, Toolkit, hookimpl


class MostColors(Strategy):
    """A strategy as a plugin's author would write it: plain Python, with no kernel."""

    name = "most-colors"
    deterministic = True

    def choose(self, situation: Situation, plays: Sequence[Play], random: Random) -> Play:
        have = {color for permanent in situation.battlefield for color in permanent.colors}
        hurry = situation.turn >= situation.goal.turn
        lands = [play for play in plays if play.action in ("land", "search")]
        return max(lands or plays, key=lambda play: (play.tapped != hurry, len(set(play.colors) - have)))


class Plugin:
    @hookimpl
    def manakit_strategies(self) -> list[type[Strategy]]:
        return [MostColors]


def run(*arguments: object) -> tuple[float, float, str]:
    """A command's seconds, its peak megabytes and its output."""
    command = [sys.executable, "-P", "-m", "manakit", *map(str, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read().decode() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output


def warm(*arguments: object) -> float:
    run(*arguments)
    return statistics.median(run(*arguments)[0] for _ in range(5))


def show(label: str, figure: str) -> None:
    print(f"{label:<52}{figure}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    shared = parser.parse_args().shared
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    cards = shared / "cards/oracle-cards.jsonl.gz"
    jeskai, commander = (
        (shared / "bench" / name, "--cards", cards, "--offline") for name in ("jeskai-a.txt", "commander.txt")
    )
    show("--help", f"{warm('--help'):.2f} s")
    show("analyze, one game", f"{warm('analyze', *jeskai, '--games', 1):.2f} s")
    for label, deck in (("60 cards", jeskai), ("Commander with ramp", commander)):
        rows = json.loads(run("analyze", *deck, "--json")[2])["cards"]
        widest = max(row["ci95"][1] - row["ci95"][0] for row in rows) * 50
        show(f"analyze, {label}", f"{warm('analyze', *deck):.2f} s, within {widest:.2f} points")
        one, two = (warm("analyze", *deck, "--seed", 1, "--workers", workers) for workers in (1, 2))
        start_up = warm("deck", *deck)
        show(
            "  on two workers against one",
            f"{one / two:.2f}x, or {(one - start_up) / (two - start_up):.2f}x after start-up",
        )

    question = ("simulate", *jeskai, "--cost", "1WWU", "--turn", 4, "--lands-only", "--games")
    show("1 million games", f"{run(*question, 10**6, '--workers', 2)[1]:.0f} MB")
    (one, _, _), (two, memory, _) = (run(*question, 10**8, "--workers", workers) for workers in (1, 2))
    show(
        "100 million games",
        f"{memory:.0f} MB; {one:.1f} s on one worker, {two:.1f} s on two ({one / two:.2f}x)",
    )

    kit = Toolkit(cards=cards, offline=True, workers=1, lands_only=True, plugins=[Plugin()])
    deck = kit.load_deck(jeskai[0])
    kit.simulate(deck, "1WWU", 4, strategy=MostColors.name, games=100)
    for games in (10**5, 10**6, 10**7):
        start = time.process_time()
        kit.simulate(deck, "1WWU", 4, strategy=MostColors.name, games=games)
        show(
            f"A plain-Python strategy, {games:,} games",
            f"{games / (time.process_time() - start):,.0f} a second",
        )


if __name__ == "__main__":
    main()
