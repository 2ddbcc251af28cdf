"""How long `manakit build` takes: python benchmarks/build_speed.py [--shared FOLDER]

FOLDER is as for speed.py. Each build is a whole process on two workers, after one short run that compiles the
engine and indexes the cards. It is given the deck's spells alone, which is the longer search.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path

from manakit import Toolkit
from manakit_builder import decklist

DECKS = (("jeskai-a.txt", "modern", 30), ("commander.txt", "commander", 120))


def build(spells: str, *flags: object) -> tuple[float, float, int]:
    """The seconds by the clock and of CPU, and the games that the search played."""
    command = [sys.executable, "-m", "manakit", "build", "-", "--offline", "--json", *map(str, flags)]
    before = os.times()
    started = time.perf_counter()
    done = subprocess.run(command, input=spells, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    cpu = sum(os.times()[2:4]) - sum(before[2:4])
    return time.perf_counter() - started, cpu, json.loads(done.stdout)["search_games"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    shared = parser.parse_args().shared
    cards = shared / "cards/oracle-cards.jsonl.gz"
    kit = Toolkit(cards=cards, offline=True)
    for nth, (name, game_format, target) in enumerate(DECKS):
        deck = kit.load_deck(shared / "bench" / name)
        spells = decklist(kit.edit(deck, {each.card: -each.count for each in deck.lands}))
        flags = ("--cards", cards, "--format", game_format, "--workers", 2, "--seed", 1)
        if not nth:
            build(spells, *flags, "--time", 0.1)
        seconds, cpu, games = build(spells, *flags)
        print(
            f"{name:<15}{seconds:6.1f} s (target {target}), {cpu:.1f} s of CPU, {games:,} games", flush=True
        )


if __name__ == "__main__":
    main()
