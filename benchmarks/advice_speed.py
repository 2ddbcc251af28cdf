"""How long `land-count` and `hand` take, as multiples of `analyze` on the same list.

    python benchmarks/advice_speed.py CARDS_FILE DECK...

Each is a whole command at its defaults, timed by the clock and in CPU time. The hand is the list's three commonest
lands and its four commonest spells.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

from manakit import Toolkit

COMMANDS = ("land-count", "hand")


def seconds(*words):
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    subprocess.run([sys.executable, "-m", "manakit", *map(str, words)], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.perf_counter() - started, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def hand_of(deck):
    commonest = sorted(deck.main, key=lambda each: -each.count)
    cards = [each.card for each in commonest for _ in range(min(each.count, 2))]
    lands, spells = ([card.name for card in cards if card.is_land == wanted] for wanted in (True, False))
    return "; ".join(lands[:3] + spells[:4])


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path)
    parser.add_argument("decks", type=Path, nargs="+")
    arguments = parser.parse_args()
    kit = Toolkit(cards=arguments.cards, offline=True, allow_unknown=True)
    flags = ("--cards", arguments.cards, "--offline", "--allow-unknown", "--seed", 1)
    ratios = {name: [] for name in COMMANDS}
    for nth, path in enumerate(arguments.decks):
        lines = {"analyze": (), "land-count": (), "hand": (hand_of(kit.load_deck(path)),)}
        # The first list's runs wait for the compiler, and each list's first reads its cards' text.
        for name in lines if nth == 0 else ["analyze"]:
            seconds(name, path, *lines[name], *flags, "--games", 1)
        times = {name: seconds(name, path, *more, *flags) for name, more in lines.items()}
        for name in COMMANDS:
            ratios[name].append([own / base for own, base in zip(times[name], times["analyze"], strict=True)])
        own = (f"{name} {ratios[name][-1][0]:.2f}x ({ratios[name][-1][1]:.2f}x of CPU)" for name in COMMANDS)
        print(f"{path.stem[:20]:<20} analyze {times['analyze'][0]:5.1f} s;", "; ".join(own), flush=True)
    for name, pairs in ratios.items():
        for label, each in zip(("by the clock", "in CPU time"), zip(*pairs, strict=True), strict=True):
            print(f"{name}, {label}: median {statistics.median(each):.2f}x, most {max(each):.2f}x")


if __name__ == "__main__":
    main()
