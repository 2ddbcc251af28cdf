"""How the agents fare against each other in mirror games: python benchmarks/duel_agents.py [GAMES] [WORKERS]"""

import sys

from manakit_duel import get_8ed_core_gold_deck, get_8ed_core_silver_deck, play_duel

PAIRS = (
    ("greedy", "random"),
    ("minimax", "random"),
    ("mcts", "random"),
    ("minimax", "greedy"),
    ("mcts", "greedy"),
)


def main(games: int = 200, workers: int | None = None) -> None:
    print(f"The first agent's win rate and its 95% interval, over {games} games with each deck.")
    print(f"{'':<24}{'gold mirror':>24}{'silver mirror':>24}")
    for agents in PAIRS:
        cells = []
        for deck in (get_8ed_core_gold_deck(), get_8ed_core_silver_deck()):
            report = play_duel(deck, deck, agents, games=games, seed=1, workers=workers)
            if report.warnings:
                sys.exit("\n".join(report.warnings))
            cells.append(f"{report.wins[0] / games:.1%} ({report.ci95[0]:.1%} to {report.ci95[1]:.1%})")
        print(f"{' against '.join(agents):<24}{cells[0]:>24}{cells[1]:>24}", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
