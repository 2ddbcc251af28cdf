"""Random gold-against-silver games a second, and the time to copy one: python benchmarks/duel_speed.py"""

import random
import time
from collections.abc import Iterator

from manakit_duel import Game, Player, get_8ed_core_gold_deck, get_8ed_core_silver_deck, replay

GAMES, ROUNDS, COPIES = 2_000, 5, 20


def play(seeds: range, quick: bool) -> Iterator[Game]:
    choose = random.Random(seeds.start).choice
    for seed in seeds:
        players = Player(get_8ed_core_gold_deck()), Player(get_8ed_core_silver_deck())
        game = Game(*players, seed=seed, auto_pay=quick, skip_forced=quick)
        game.start_game()
        while not game.is_over():
            game.make_move(choose(game.get_moves()))
        yield game


def time_games(label: str, seeds: range, quick: bool) -> None:
    start = time.process_time()
    moves = sum(len(game.history) for game in play(seeds, quick))
    rate = len(seeds) / (time.process_time() - start)
    print(f"{label:<52}{rate:>8,.0f} games/s, {moves / len(seeds):.0f} moves each")


def main() -> None:
    print("CPU time on one core. No two games are the same.")
    next(play(range(1), True))  # This loads the engine.
    for nth in range(ROUNDS):
        seeds = range(nth * GAMES, (nth + 1) * GAMES)
        time_games(f"Automatic payment, forced moves skipped, round {nth + 1}", seeds, True)
    time_games("Every payment and pass by hand", range(GAMES // 4), False)

    positions = [position for game in play(range(50), True) for position in replay(game)]
    start = time.process_time()
    for _ in range(COPIES):
        for position in positions:
            position.copy()
    print(f"{'A copy':<52}{(time.process_time() - start) / COPIES / len(positions) * 1e6:>8.1f} microseconds")


if __name__ == "__main__":
    main()
