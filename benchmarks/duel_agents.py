"""How agents fare against each other in mirror games.

    python benchmarks/duel_agents.py [A,B ...] [--games N] [--cards FILE DECK ...]

The decks are the two starters, unless a card file and decklists are given.
"""

import argparse
import sys
from pathlib import Path

from manakit import Toolkit, wilson_interval
from manakit_duel import Cardbook, get_8ed_core_gold_deck, get_8ed_core_silver_deck, play_duel

PAIRS = ("greedy,random", "minimax,random", "mcts,random", "minimax,greedy", "mcts,greedy")


def rate(wins: int, games: int) -> str:
    low, high = wilson_interval(wins / games, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("pairs", nargs="*", default=PAIRS, metavar="A,B")
    parser.add_argument("--games", type=int, default=100, help="with each deck")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--cards", type=Path, nargs="+", metavar=("FILE", "DECK"))
    asked = parser.parse_args()
    decks = [get_8ed_core_gold_deck(), get_8ed_core_silver_deck()]
    if asked.cards:
        kit = Toolkit(cards=asked.cards[0], offline=True)
        decks = [Cardbook().prepare(kit.load_deck(path)) for path in asked.cards[1:]]
    print(f"The first agent's win rate and its 95% interval, over {asked.games} games with each deck.")
    print(" " * 16 + "".join(f"{name:>26}" for name in (*(Path(deck.name).stem for deck in decks), "all")))
    for pair in asked.pairs:
        wins = []
        for deck in decks:
            report = play_duel(deck, deck, pair, games=asked.games, seed=1, workers=asked.workers)
            if any(standing.forfeits for standing in report.standings):
                sys.exit("\n".join(report.warnings))
            wins.append(report.wins[0])
        cells = [*(rate(each, asked.games) for each in wins), rate(sum(wins), len(decks) * asked.games)]
        print(f"{pair:<16}" + "".join(f"{cell:>26}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
