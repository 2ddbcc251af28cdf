"""How soon a warm server answers for a 60-card deck: python benchmarks/web.py [DECK...] [--cards FILE]

The server runs in this process, on a free loopback port. Each request has its own seed.
"""

import argparse
import json
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

import requests

from manakit import Plugins, Settings
from manakit_web import server
from manakit_web.refining import GLIMPSE

EXAMPLE = Path(__file__).parents[1] / "examples" / "jeskai.txt"
REPEATS, AT_ONCE = 5, 20


def post(url: str, **body: object) -> requests.Response:
    return requests.post(url, json=body, timeout=300, proxies={"http": ""})


def on_the_page(url: str, deck: str, seed: int, games: int) -> None:
    """The page's rounds, up to the one with this many games."""
    lines = post(f"{url}page/analyze", deck=deck, seed=seed, games=games).text.splitlines()
    if error := json.loads(lines[-1]).get("error"):
        raise SystemExit(error)


def through_the_api(url: str, deck: str, seed: int) -> None:
    post(f"{url}api/analyze", deck=deck, seed=seed).raise_for_status()


def timed(ask: Callable[[str, str, int], None], url: str, deck: str) -> str:
    clock, cpu = [], []
    for seed in range(REPEATS):
        start, start_cpu = time.perf_counter(), time.process_time()
        ask(url, deck, seed)
        clock.append(time.perf_counter() - start)
        cpu.append(time.process_time() - start_cpu)
    return f"{median(clock):.2f} (CPU {median(cpu):.2f})"


def measure(url: str, files: list[Path]) -> None:
    decks = [file.read_text(encoding="utf-8") for file in files]
    on_the_page(url, decks[0], 0, 1)  # This waits for the engine and the card index.
    ways: dict[str, Callable[[str, str, int], None]] = {
        f"page, {games} games": partial(on_the_page, games=games) for games in (GLIMPSE, 500)
    }
    ways["/api/analyze"] = through_the_api
    print(f"Seconds, median of {REPEATS}".ljust(24) + "".join(label.rjust(20) for label in ways))
    for file, deck in zip(files, decks, strict=True):
        print(file.name.ljust(24) + "".join(timed(ask, url, deck).rjust(20) for ask in ways.values()))

    start = time.perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        replies = pool.map(lambda seed: post(f"{url}api/analyze", deck=decks[0], seed=seed), range(AT_ONCE))
        statuses = Counter(reply.status_code for reply in replies)
    seconds = time.perf_counter() - start
    print(f"{AT_ONCE} at once: {statuses[200]} answered and {statuses[503]} busy, in {seconds:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", nargs="*", type=Path, default=[EXAMPLE])
    parser.add_argument("--cards", type=Path, help="a Scryfall bulk file")
    arguments = parser.parse_args()
    running = server.Server(server.create_app(Settings(offline=True, cards=arguments.cards), Plugins()))
    with server.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=running.run, args=([listener],))
        thread.start()
        try:
            measure(server.url_of(listener), arguments.decks)
        finally:
            running.should_exit = True
            thread.join()


if __name__ == "__main__":
    main()
