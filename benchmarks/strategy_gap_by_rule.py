"""How far the default strategy falls short of best play, for each part of the rule language.

    python benchmarks/strategy_gap_by_rule.py [--turn N] [--seed N] [--only TEXT ...]

Each row is a deck of 60 test cards, and the cost whose chance the part changes most. Every game is enumerated, so
there is no sampling error. `depth` 0 and 1 are how the default plays a deck that is too large to search whole.
"""

import argparse
import statistics
import sys
from pathlib import Path

from manakit import TooLarge, Toolkit

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from rule_cases import CARDS, SUBJECTS, full_sized_case, without

STRATEGIES = {
    "default": "lookahead",
    "depth 0": {"name": "lookahead", "depth": 0},
    "depth 1": {"name": "lookahead", "depth": 1},
}


def most_telling(kit, case, deck, subject):
    """The case with only that goal. A few games with each deck are enough to pick it."""
    rough = {"exact": False, "games": 300, "seed": 1, "strategy": STRATEGIES["depth 1"]}
    own, other = (case.by_the_engine(kit, each, **rough) for each in (deck, without(deck, subject)))
    # Where the part changes nothing, a chance near a half leaves the most to get wrong.
    ranks = [(abs(one - two), -abs(one - 0.5)) for one, two in zip(own, other, strict=True)]
    return case._replace(goals=(case.goals[ranks.index(max(ranks))],))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--turn", type=int, default=3, help="by turn 4, some rows take minutes")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=[""], help="take the parts and cards with this text")
    arguments = parser.parse_args()
    kit = Toolkit(offline=True, definitions=[CARDS], workers=1, time=3)
    rows, too_large = [], []
    print(f"{'':<58}{'optimal':>8}{''.join(f'{name:>9}' for name in STRATEGIES)}")
    for subject in (each for each in SUBJECTS if any(text in str(each) for text in arguments.only)):
        case = full_sized_case(subject, arguments.seed, arguments.turn)
        deck = case.deck(kit)
        case = most_telling(kit, case, deck, subject)
        try:
            (best,) = case.by_the_engine(kit, deck)
            chances = [case.by_the_engine(kit, deck, strategy=each)[0] for each in STRATEGIES.values()]
        except TooLarge:
            too_large.append(str(subject))
            continue
        rows.append([100 * (best - chance) for chance in chances])
        ((spell, turn),) = case.goals
        print(f"{subject!s:<40}{f'{spell} by {turn}':<18}{best:>8.2%}{_points(rows[-1])}", flush=True)
    for name, summary in (("Mean", statistics.mean), ("Worst", max)):
        print(
            f"{f'{name} points given up, of {len(rows)}':<66}{_points(map(summary, zip(*rows, strict=True)))}"
        )
    print(f"Too large to enumerate: {'; '.join(too_large) or 'none'}")


def _points(gaps):
    return "".join(f"{gap:>9.2f}" for gap in gaps)


if __name__ == "__main__":
    main()
