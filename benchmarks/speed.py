"""The time to the precision of landlord's 100,000 games, beside its npm package in the same run.

    python benchmarks/speed.py [--shared FOLDER] [--landlord PREFIX]

FOLDER holds `cards/oracle-cards.jsonl.gz` and `bench/`: the decks, and `landlord.mjs`, which times landlord.
landlord is installed with npm into a temporary folder, unless PREFIX has it already. The precision is the 95%
interval that so many plain games give the widest row. Times are CPU time on one worker, without start-up.
"""

import argparse
import gc
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from math import sqrt
from pathlib import Path

from manakit import Toolkit

LANDLORD = "@mtgoncurve/landlord@2025.4.1"
GAMES = 100_000


def seconds(play: Callable[..., object], margin: float) -> float:
    """The median of five seeds. Each packs the deck anew and starts with empty caches."""
    times = []
    for seed in range(5):
        start = time.process_time()
        play(margin=margin, seed=seed)
        times.append(time.process_time() - start)
    return statistics.median(times)


def landlord_seconds(driver: Path, prefix: Path, deck: Path, *spell: str) -> float:
    command = ["node", str(driver), str(prefix), str(deck), str(GAMES), *spell]
    return GAMES / float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


def install_landlord(folder: Path) -> Path | None:
    npm = shutil.which("npm")
    if npm and not subprocess.run([npm, "install", "--silent", "--prefix", str(folder), LANDLORD]).returncode:
        return folder
    print("landlord is left out: npm is missing, or could not install it.")
    return None


def measure(shared: Path, landlord: Path | None) -> None:
    kit = Toolkit(cards=shared / "cards/oracle-cards.jsonl.gz", offline=True, workers=1, lands_only=True)
    bench = shared / "bench"
    jeskai, commander = (kit.load_deck(bench / name) for name in ("jeskai-a.txt", "commander.txt"))
    rows = [
        (
            "Jeskai, 1WWU on turn 4",
            partial(kit.simulate, jeskai, "1WWU", 4),
            ["jeskai-a.txt", "Supreme Verdict"],
        ),
        ("Jeskai, on curve only", partial(kit.analyze, jeskai, True), ["jeskai-a.txt"]),
        ("Commander, on curve only", partial(kit.analyze, commander, True), ["commander.txt"]),
    ]
    print(f"{'':<26}{'points':>8}{'manakit':>10}{'landlord':>10}{'speed':>8}")
    for label, play, (deck, *spell) in rows:
        first = play(seed=0)  # This also loads the engine.
        chances = [row.probability for row in getattr(first, "cards", [first])]
        margin = max(196 * sqrt(chance * (1 - chance) / GAMES) for chance in chances)
        ours = seconds(play, margin)
        line = f"{label:<26}{margin:>8.2f}{1000 * ours:>7.0f} ms"
        if landlord:
            theirs = landlord_seconds(bench / "landlord.mjs", landlord, bench / deck, *spell)
            line += f"{1000 * theirs:>7.0f} ms{theirs / ours:>7.2f}x"
        print(line, flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--landlord", type=Path)
    arguments = parser.parse_args()
    if not (arguments.shared / "bench").is_dir():
        parser.error(f"{arguments.shared} has no bench folder")
    gc.disable()  # The command all but turns it off too.
    with tempfile.TemporaryDirectory() as scratch:
        measure(arguments.shared, arguments.landlord or install_landlord(Path(scratch)))


if __name__ == "__main__":
    main()
