"""How often the default 95% interval covers the exact value: python benchmarks/interval_coverage.py [--seeds 1000]

Each question is enumerated once, and then sampled at the default margin with every seed. The last column is the
mean error in standard errors, which shows any bias. Decks come from FOLDER, as for speed.py.
"""

import argparse
import statistics
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from manakit import Toolkit

ELVES = "16 Forest\n4 Stomping Ground\n2 Mountain\n4 Llanowar Elves\n4 Rampant Growth\n30 Grizzly Bears"
ROCKS = "9 Island\n6 Plains\n4 Azorius Guildgate\n3 Flooded Strand\n4 Azorius Signet\n4 Mind Stone\n4 Opt\n26 Absorb"
# A label, a decklist or its file, and the question.
QUESTIONS = [
    ("Jeskai, lands only, 1WWU", "bench/jeskai-a.txt", {"cost": "1WWU", "turn": 4, "lands_only": True}),
    ("Jeskai, UR on turn 2", "bench/jeskai-a.txt", {"cost": "UR", "turn": 2}),
    ("Elves, 3RG on turn 4", ELVES, {"cost": "3RG", "turn": 4}),
    ("Rocks and Opt, 1WWU on turn 3", ROCKS, {"cost": "1WWU", "turn": 3}),
    ("Modern, UU on turn 2", "decks/tournament/modern-004.txt", {"cost": "UU", "turn": 2}),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=1000)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--shared", type=Path, default=Path(__file__).resolve().parents[2] / "shared")
    asked = parser.parse_args()
    kit = Toolkit(cards=asked.shared / "cards/oracle-cards.jsonl.gz", offline=True, workers=1)
    print(f"{'':<32}{'exact':>8}{'games':>8}{'deals':>9}{'covered':>9}{'bias':>7}")
    for label, cards, question in QUESTIONS:
        deck = kit.read_deck(cards) if "\n" in cards else kit.load_deck(asked.shared / cards)
        ask = partial(kit.simulate, deck, **question)
        exact = ask(exact=True, time=600).probability
        with ThreadPoolExecutor(asked.threads) as pool:
            runs = list(pool.map(lambda seed, ask=ask: ask(seed=seed), range(asked.seeds)))
        covered = statistics.mean(run.ci95[0] <= exact <= run.ci95[1] for run in runs)
        bias = statistics.mean((run.probability - exact) * 3.92 / (run.ci95[1] - run.ci95[0]) for run in runs)
        games, deals = (statistics.mean(getattr(run, key) for run in runs) for key in ("games", "deals"))
        print(f"{label:<32}{exact:>8.2%}{games:>8,.0f}{deals:>9,.0f}{covered:>9.1%}{bias:>+7.2f}", flush=True)


if __name__ == "__main__":
    main()
