"""How far the default strategy falls short of best play under `whole-game`.

    python benchmarks/strategy_gap_for_whole_games.py CARDS_FILE

Both play the same games, with no mulligan. So that `optimal` can search them, the decks have few kinds of card, and
most play shorter games. The default plays them all as it does a real list. Card draw is too much for `optimal`.
"""

import argparse
import statistics
from pathlib import Path

from manakit import Toolkit

_SHORT = {"midpoint": 4.5, "turn": 6}
_SHORTER = {"midpoint": 4, "turn": 5}
CASES = {
    "burn": ("19 Mountain; 20 Lightning Bolt; 13 Lightning Strike; 8 Gray Ogre", {}),
    "midrange": ("24 Forest; 16 Grizzly Bears; 12 Trained Armodon; 8 Spined Wurm", {}),
    "curve": ("24 Mountain; 10 Lightning Bolt; 10 Lightning Strike; 8 Gray Ogre; 8 Hill Giant", _SHORT),
    "two colours": ("9 Forest; 8 Mountain; 9 Grizzly Bears; 8 Trained Armodon; 6 Hill Giant", _SHORT),
    "tapped lands": (
        "14 Mountain; 10 Gruul Guildgate; 14 Lightning Bolt; 12 Grizzly Bears; 10 Gray Ogre",
        _SHORT,
    ),
    "fast lands": (
        "12 Forest; 12 Copperline Gorge; 12 Lightning Bolt; 12 Trained Armodon; 12 Hill Giant",
        _SHORT,
    ),
    "fetch lands": (
        "8 Forest; 8 Mountain; 8 Evolving Wilds; 18 Lightning Strike; 18 Trained Armodon",
        _SHORTER,
    ),
    "elves": ("21 Forest; 10 Llanowar Elves; 9 Grizzly Bears; 12 Trained Armodon; 8 Spined Wurm", _SHORT),
    "rocks": ("24 Mountain; 8 Mind Stone; 12 Lightning Strike; 10 Hill Giant; 6 Shivan Dragon", _SHORT),
}
GAMES = 10_000
AS_A_REAL_LIST = {"name": "lookahead", "depth": 0}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path)
    kit = Toolkit(cards=parser.parse_args().cards, offline=True, seed=1, mulligan="none", time=600, workers=1)
    gaps = []
    print(f"{'':<16}{'optimal':>9}{'gap':>7}")
    for name, (cards, options) in CASES.items():
        deck, objective = kit.read_deck(cards.split("; ")), {"name": "whole-game", **options}
        library = [each.card for each in deck.main for _ in range(each.count)]
        trials = (kit.trial(deck, objective=objective, strategy=each) for each in ("optimal", AS_A_REAL_LIST))
        best, own = (trial.play([trial.entrant(library)], range(GAMES))[0][0] for trial in trials)
        gaps.append(100 * (best - own).mean())
        spread = 196 * (best - own).std() / GAMES**0.5
        print(f"{name:<16}{best.mean():>9.2%}{gaps[-1]:>7.2f} ±{spread:.2f}", flush=True)
    print(f"Points given up: {statistics.mean(gaps):.2f} on average, and {max(gaps):.2f} at worst")


if __name__ == "__main__":
    main()
