"""How far the default strategy falls short of best play on real decks.

    python benchmarks/strategy_gap.py DECKS_FOLDER CARDS_FILE [--every N] [--ramp]

For each deck it takes, of the spells due on each of turns 2, 3 and 4, the one with most coloured symbols. Games are
on the play with no mulligan, and with lands only unless --ramp is given. Where it can, it enumerates every game under
the default and under `optimal`, so there is no sampling error. Otherwise it plays the same sample of deals under
`optimal`, or failing that under `hindsight`, whose lead is more than the true gap because it sees the draws.
"""

import argparse
import statistics
from collections import defaultdict
from pathlib import Path

from manakit import Deck, ManakitError, TooLarge, Toolkit

SAMPLE = {"games": 20_000, "seed": 1}
# In the order tried: a name for the method, the strategy to compare with, and how both are played.
METHODS = [
    ("enumerated", "optimal", {"exact": True, "time": 2}),
    ("sampled", "optimal", {**SAMPLE, "time": 4}),
    ("bounded", "hindsight", {**SAMPLE, "time": 8}),
]


def gap(kit: Toolkit, deck: Deck, card: str) -> tuple[str, float, float] | None:
    """The method that worked, the better strategy's chance, and the points given up."""
    for method, better, how in METHODS:
        try:
            best, own = (
                kit.simulate(deck, card=card, strategy=name, **how) for name in (better, "lookahead")
            )
        except TooLarge:
            continue
        return method, best.probability, 100 * (best.probability - own.probability)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("decks", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth list")
    parser.add_argument("--ramp", action="store_true", help="with mana from spells, scry and surveil")
    arguments = parser.parse_args()
    kit = Toolkit(cards=arguments.cards, offline=True, mulligan="none", lands_only=not arguments.ramp)
    gaps, too_large, unread = defaultdict(list), 0, 0
    for path in sorted(arguments.decks.iterdir())[:: arguments.every]:
        try:
            deck = kit.load_deck(path)
        except ManakitError:
            unread += 1
            continue
        spells = sorted(deck.spells()[0], key=lambda each: (len(each.spell.cost.symbols), each.spell.name))
        due = {each.turn: each.spell for each in spells if each.turn in (2, 3, 4)}
        for turn, spell in sorted(due.items()):
            found = gap(kit, deck, spell.name)
            if found is None:
                too_large += 1
                continue
            method, best, points = found
            gaps[method].append(points)
            print(
                f"{path.name:<20}{spell.cost!s:<14}turn {turn}{best:>9.3%}{points:>8.3f}  {method}",
                flush=True,
            )
    for method, found in gaps.items():
        print(
            f"{len(found)} {method}: points given up, mean {statistics.mean(found):.3f}, worst {max(found):.3f}"
        )
    print(f"{too_large} questions too large for all three, and {unread} lists with unknown cards.")


if __name__ == "__main__":
    main()
