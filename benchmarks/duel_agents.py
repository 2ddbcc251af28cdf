"""How agents fare against each other in mirror games: python benchmarks/duel_agents.py [--games N] [A,B ...]"""

import argparse
import sys

from manakit import wilson_interval
from manakit_duel import get_8ed_core_gold_deck, get_8ed_core_silver_deck, play_duel

PAIRS = ("greedy,random", "minimax,random", "mcts,random", "minimax,greedy", "mcts,greedy")


def rate(wins: int, games: int) -> str:
    low, high = wilson_interval(wins / games, games)
    return f"{wins / games:.1%} ({low:.1%} to {high:.1%})"


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("pairs", nargs="*", default=PAIRS, metavar="A,B")
    parser.add_argument("--games", type=int, default=100, help="with each deck")
    parser.add_argument("--workers", type=int)
    asked = parser.parse_args()
    print(f"The first agent's win rate and its 95% interval, over {asked.games} games with each deck.")
    print(f"{'':<16}{'gold mirror':>26}{'silver mirror':>26}{'both':>26}")
    for pair in asked.pairs:
        wins = []
        for deck in (get_8ed_core_gold_deck(), get_8ed_core_silver_deck()):
            report = play_duel(deck, deck, pair, games=asked.games, seed=1, workers=asked.workers)
            if report.warnings:
                sys.exit("\n".join(report.warnings))
            wins.append(report.wins[0])
        cells = [*(rate(each, asked.games) for each in wins), rate(sum(wins), 2 * asked.games)]
        print(f"{pair:<16}" + "".join(f"{cell:>26}" for cell in cells), flush=True)


if __name__ == "__main__":
    main()
