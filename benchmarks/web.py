"""How soon a warm server answers for a 60-card deck: python benchmarks/web.py [DECK...] [--cards FILE]

It starts `manakit serve` on a free loopback port. Each request has its own seed, and no answer is cached.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import requests

EXAMPLE = Path(__file__).parents[1] / "examples" / "jeskai.txt"
REPEATS, AT_ONCE = 5, 20


def post(url: str, stream: bool = False, **body: object) -> requests.Response:
    return requests.post(url, json=body, stream=stream, timeout=300, proxies={"http": ""})


def first_on_the_page(url: str, deck: str, seed: int) -> float:
    """The page goes on to closer estimates. Here it is asked for its first alone, so that none overlap."""
    start = time.perf_counter()
    with post(f"{url}page/analyze", True, deck=deck, seed=seed, games=500) as reply:
        times = [time.perf_counter() for line in reply.iter_lines() if "html" in json.loads(line)]
    return times[0] - start


def through_the_api(url: str, deck: str, seed: int) -> float:
    start = time.perf_counter()
    post(f"{url}api/analyze", deck=deck, seed=seed).raise_for_status()
    return time.perf_counter() - start


def measure(url: str, files: list[Path]) -> None:
    decks = {file.name: file.read_text(encoding="utf-8") for file in files}
    example = EXAMPLE.read_text(encoding="utf-8")
    through_the_api(url, next(iter(decks.values())), 0)  # This waits for the engine and the card index.
    print(f"Seconds by the clock, as the median (and slowest) of {REPEATS}")
    print(f"{'':<28}{'page, first result':>20}{'/api/analyze':>20}")
    for name, deck in decks.items():
        runs = [
            [way(url, deck, seed) for seed in range(REPEATS)] for way in (first_on_the_page, through_the_api)
        ]
        print(f"{name:<28}" + "".join(f"{median(each):.2f} ({max(each):.2f})".rjust(20) for each in runs))

    start = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        replies = pool.map(lambda seed: post(f"{url}api/analyze", deck=example, seed=seed), range(AT_ONCE))
        statuses = Counter(reply.status_code for reply in replies)
    print(
        f"{AT_ONCE} at once: {statuses[200]} answered, {statuses[503]} busy, {time.perf_counter() - start:.1f} s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", type=Path, default=[EXAMPLE])
    parser.add_argument("--cards", help="a Scryfall bulk file")
    arguments = parser.parse_args()
    command = [sys.executable, "-m", "manakit", "serve", "--port", "0", "--offline", "--json"]
    command += ["--cards", arguments.cards] if arguments.cards else []
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            measure(json.loads(server.stdout.readline())["url"], arguments.decks)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
