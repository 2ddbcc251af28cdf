"""`land-count` and Karsten's formula, beside the numbers of lands that tournament players chose.

    python benchmarks/land_count.py DECKS_FOLDER CARDS_FILE [--only FORMAT ...] [--moved] [--mulligans]

A list's format is the start of its file's name. With --moved, four of each list's spells, picked at random, are also
turned into its commonest land, to show how far that moves the answer. With --mulligans, it gives how many seven-card
hands `best` sends back, on the play and on the draw together.
"""

import argparse
import json
import random
from collections import Counter, defaultdict
from pathlib import Path
from statistics import mean

from manakit import Toolkit
from manakit_builder import land_count


def with_more_lands(kit, deck):
    spells = [each.card for each in deck.main if not each.card.is_land for _ in range(each.count)]
    changes = {card: -count for card, count in Counter(random.Random(1).sample(spells, 4)).items()}
    return kit.edit(deck, changes | {max(deck.lands, key=lambda each: each.count).card: 4})


def measure(kit, deck, arguments):
    result = land_count(kit, deck)
    row = {"own": result.own, "best": result.best, "karsten": result.karsten}
    if arguments.moved:
        row["moved"] = land_count(kit, with_more_lands(kit, deck)).best - result.best
    if arguments.mulligans:
        asked = {"objective": kit.settings.advice.model_dump(), "mulligan": "best", "games": 4_000}
        row["sent back"] = mean(
            kit.simulate(deck, draw=draw, **asked).mulligan_rate for draw in (False, True)
        )
    return row


def summary(name, rows):
    off = {key: mean(abs(row[key] - row["own"]) for row in rows) for key in ("best", "karsten")}
    line = f"{name}: {len(rows)} lists; off by {off['best']:.2f}, and Karsten by {off['karsten']:.2f}"
    line += f"; {mean(row['best'] - row['own'] for row in rows):+.1f} against players"
    if "moved" in rows[0]:
        line += f"; moved by {dict(sorted(Counter(abs(row['moved']) for row in rows).items()))}"
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("decks", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--only", nargs="+")
    parser.add_argument("--moved", action="store_true")
    parser.add_argument("--mulligans", action="store_true")
    parser.add_argument("--options", type=json.loads, default={}, help="for whole-game, as JSON")
    arguments = parser.parse_args()
    advice = {"name": "whole-game", **arguments.options}
    kit = Toolkit(cards=arguments.cards, offline=True, allow_unknown=True, seed=1, advice=advice)
    by_format = defaultdict(list)
    for path in sorted(arguments.decks.glob("*.txt")):
        name = path.stem.partition("-")[0]
        if not arguments.only or name in arguments.only:
            by_format[name].append(row := measure(kit, kit.load_deck(path), arguments))
            print(
                f"{path.stem:<14}", *(f"{key} {value or 0:<6.3g}" for key, value in row.items()), flush=True
            )
    # A list with hardly any lands counts as spells alone, and has no count of its own.
    by_format = {name: [row for row in rows if row["own"]] for name, rows in by_format.items()}
    by_format["all"] = [row for rows in by_format.values() for row in rows]
    for name, rows in by_format.items():
        print(summary(name, rows))


if __name__ == "__main__":
    main()
