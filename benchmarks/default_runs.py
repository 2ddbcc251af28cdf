"""`analyze` at its defaults on real lists, beside an earlier commit: the CPU time, and the precision that it buys.

    python benchmarks/default_runs.py [--commit 762db28] [--decks decks-more] [--every N] [--shared FOLDER]

FOLDER is as for speed.py. Each list is a whole process on one worker, for each version in turn; --at-once runs that
many lists side by side. A run that stopped short of the margin is also given the time that the margin would take, as
if all of its time after start-up went on its widest row. That overstates it, for either version.
"""

import argparse
import json
import statistics
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from beside_release import ROOT, check_out, run


class Timed(NamedTuple):
    seconds: float
    # Half of the widest row's interval, in points.
    widest: float

    def to_margin(self, margin: float, start_up: float) -> float:
        return start_up + (self.seconds - start_up) * max(self.widest / margin, 1) ** 2


def analyze(tree: Path, caches: Path, cards: Path, deck: Path, *more: object) -> Timed:
    flags = ["--cards", cards, "--offline", "--allow-unknown", "--json", "--seed", 1, "--workers", 1]
    seconds, result = run(tree, caches, ["analyze", deck, *flags, *more])
    return Timed(seconds, max(50 * (row["ci95"][1] - row["ci95"][0]) for row in result["cards"]))


def summarise(label: str, times: list[list[float]]) -> None:
    old, new = ([statistics.median(each), statistics.quantiles(each, n=10)[-1], max(each)] for each in times)
    cells = (f"{then:.1f} -> {now:.1f} s ({now / then:.2f})" for then, now in zip(old, new, strict=True))
    print(f"{label:<34}" + "".join(f"{cell:>26}" for cell in cells), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commit", default="762db28")
    parser.add_argument("--decks", default="decks-more")
    parser.add_argument("--every", type=int, default=1, help="take every Nth list")
    parser.add_argument("--at-once", type=int, default=1)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    asked = parser.parse_args()
    folder = asked.shared / asked.decks
    files = json.loads((folder / "manifest.json").read_text())["files"]
    # Each kind of list, with the margin that each version is held to.
    kinds = {
        "Tournament": ([each for each in files if each["file"].startswith("tournament/")], (0.3, 0.3)),
        "Commander": ([each for each in files if each["game_format"] == "commander"], (1, 0.5)),
    }
    with tempfile.TemporaryDirectory() as scratch:
        trees = check_out(asked.commit, Path(scratch, "earlier")), ROOT
        cards = asked.shared / "cards/oracle-cards.jsonl.gz"
        versions = [partial(analyze, tree, Path(scratch, "caches"), cards) for tree in trees]
        for version in versions:  # These compile, and index the card file.
            for deck in ("jeskai-a.txt", "commander.txt"):
                version(asked.shared / "bench" / deck)
        start_ups = [
            version(asked.shared / "bench/jeskai-a.txt", "--games", 1).seconds for version in versions
        ]

        def measure(name: str) -> list[Timed]:
            both = [version(folder / name) for version in versions]
            print(f"{name:<50}", *(f"{each.seconds:6.1f} s ±{each.widest:.2f}" for each in both), flush=True)
            return both

        for kind, (lists, margins) in kinds.items():
            with ThreadPoolExecutor(asked.at_once) as pool:
                measured = list(pool.map(measure, [each["file"] for each in lists[:: asked.every]]))
            runs = list(zip(zip(*measured, strict=True), margins, start_ups, strict=True))
            print(f"{f'{kind}, {len(measured)} lists':<34}{'median':>26}{'90th percentile':>26}{'worst':>26}")
            summarise("As run", [[each.seconds for each in own] for own, _, _ in runs])
            summarise("To the margin", [[each.to_margin(*rest) for each in own] for own, *rest in runs])
            for (own, margin, _), name in zip(runs, (asked.commit, "This"), strict=True):
                within, widest = sum(each.widest <= margin for each in own), max(each.widest for each in own)
                print(f"{name} is within ±{margin} on {within} lists, and ±{widest:.1f} at worst.")


if __name__ == "__main__":
    main()
