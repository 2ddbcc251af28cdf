"""Games a second on one worker, beside landlord's npm package in the same run.

    python benchmarks/speed.py [--shared FOLDER] [--landlord PREFIX]

FOLDER holds `cards/oracle-cards.jsonl.gz` and `bench/`: the decks, and `landlord.mjs`, which times landlord.
landlord is installed with npm into a temporary folder, unless PREFIX has it already.
"""

import argparse
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from manakit import Toolkit

LANDLORD = "@mtgoncurve/landlord@2025.4.1"
# manakit sets up once per question and learns as it plays, so its rate grows with the number of games.
SHORT_RUN = 100_000


def rate(play: Callable[..., object], games: int) -> float:
    """The median of three runs, by CPU time. Each packs the deck anew and starts with empty caches."""
    rates = []
    for seed in range(3):
        start = time.process_time()
        play(games=games, seed=seed)
        rates.append(games / (time.process_time() - start))
    return statistics.median(rates)


def landlord_rate(driver: Path, prefix: Path, deck: Path, *spell: str) -> float:
    command = ["node", str(driver), str(prefix), str(deck), str(2 * SHORT_RUN), *spell]
    return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout)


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
        ("Jeskai, 1WWU on turn 4", partial(kit.simulate, jeskai, "1WWU", 4), 10**7, "jeskai-a.txt"),
        ("Jeskai, on curve only", partial(kit.analyze, jeskai, True), 10**7, "jeskai-a.txt"),
        ("Commander, on curve only", partial(kit.analyze, commander, True), 300_000, "commander.txt"),
        ("Jeskai, full table", partial(kit.analyze, jeskai), 10**6, None),
        ("Commander, full table", partial(kit.analyze, commander), SHORT_RUN, None),
    ]
    print(f"{'Games a second':<26}{'landlord':>10}{f'in {SHORT_RUN:,}':>20}{'in a long run':>20}")
    for nth, (label, play, long_run, deck) in enumerate(rows):
        play(games=100)  # This loads the engine.
        theirs = 0.0
        if landlord and deck:
            spell = ["Supreme Verdict"] if nth == 0 else []
            theirs = landlord_rate(bench / "landlord.mjs", landlord, bench / deck, *spell)
        ours = {games: rate(play, games) for games in {SHORT_RUN, long_run}}
        cells = [
            f"{ours[games]:,.0f}" + (f" ({ours[games] / theirs:.2f}x)" if theirs else "")
            for games in (SHORT_RUN, long_run)
        ]
        shown = f"{theirs:,.0f}" if theirs else ""
        print(f"{label:<26}{shown:>10}{cells[0]:>20}{cells[1]:>20} of {long_run:,}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    parser.add_argument("--landlord", type=Path)
    arguments = parser.parse_args()
    if not (arguments.shared / "bench").is_dir():
        parser.error(f"{arguments.shared} has no bench folder")
    with tempfile.TemporaryDirectory() as scratch:
        measure(arguments.shared, arguments.landlord or install_landlord(Path(scratch)))


if __name__ == "__main__":
    main()
