"""How far the default strategy falls short of best play for discounts, help in paying and other ways to cast.

    python benchmarks/strategy_gap_for_costs.py CARDS_FILE

The decks and their best chances are those of tests/reference/costs.json. Every game is enumerated, so there is no
sampling error. `depth` 0 is how the default plays a deck that is too large to search whole.
"""

import argparse
import json
import statistics
from pathlib import Path

from manakit import Toolkit

CASES = Path(__file__).resolve().parents[1] / "tests/reference/costs.json"
STRATEGIES = {"default": "lookahead", "depth 0": {"name": "lookahead", "depth": 0}}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path)
    kit = Toolkit(cards=parser.parse_args().cards, offline=True, exact=True, mulligan="none", time=600)
    rows = []
    print(f"{'':<24}{'optimal':>8}{''.join(f'{name:>9}' for name in STRATEGIES)}")
    for case in json.loads(CASES.read_bytes()):
        deck = kit.read_deck(case["cards"] | {"Enormous Baloth": 60 - sum(case["cards"].values())})
        goal = {"name": "cast", "card": case["card"], "turn": case["turn"], "drawn": "drawn" in case}
        results = (
            kit.simulate(deck, objective=goal, draw=not case["on_play"], strategy=each)
            for each in STRATEGIES.values()
        )
        rows.append([100 * abs(case["optimal"] - each.probability) for each in results])
        print(f"{case['name']:<24}{case['optimal']:>8.2%}{_points(rows[-1])}", flush=True)
    for name, summary in (("Mean points given up", statistics.mean), ("Worst", max)):
        print(f"{name:<32}{_points(map(summary, zip(*rows, strict=True)))}")


def _points(gaps):
    return "".join(f"{gap:>9.2f}" for gap in gaps)


if __name__ == "__main__":
    main()
