"""This checkout beside an earlier commit: each command's CPU time, and whether its JSON is the same.

    python benchmarks/beside_release.py [--commit 762db28] [--rounds 7] [--shared FOLDER] [--only WORD]

FOLDER is as for speed.py. Both run as whole processes in this environment, with their machine code already made.
They take turns, so that a busy machine slows both alike, and the ratio is the median over the rounds. It needs
git, and Linux or macOS.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]


def commands(shared: Path) -> dict[str, list[object]]:
    cards = ["--cards", shared / "cards/oracle-cards.jsonl.gz", "--offline", "--json"]
    games = [*cards, "--seed", 1, "--workers", 1]
    jeskai = shared / "bench/jeskai-a.txt"
    at_random = ["duel", "gold", "silver", "--agents", "random,random"]
    return {
        "lands, Jeskai": ["lands", jeskai, *cards],
        "analyze --games 1, Jeskai": ["analyze", jeskai, "--games", 1, *games],
        "analyze --games 1, Commander": ["analyze", shared / "bench/commander.txt", "--games", 1, *games],
        "analyze, Jeskai": ["analyze", jeskai, *games],
        "analyze, Commander": ["analyze", shared / "bench/commander.txt", *games],
        "simulate, 10 million games": ["simulate", jeskai, "--cost", "1WWU", "--games", 10**7, *games],
        "build, Jeskai": ["build", jeskai, *games],
        "duel, 200 games": ["duel", "gold", "silver", "--agents", "greedy,random", *games],
        "duel, random, 200 games": [*at_random, *games],
        "duel, random, 10,000 games": [*at_random, "--games", 10_000, *games],
    }


def run(tree: Path, caches: Path, arguments: list[object]) -> tuple[float, Any]:
    """The CPU seconds and the JSON of one command, run from the code in `tree`."""
    ignored = ("PYTHONDONTWRITEBYTECODE", "MANAKIT_COMPILED_DIR")
    env = {name: value for name, value in os.environ.items() if name not in ignored}
    env["PYTHONPATH"] = os.pathsep.join([str(tree), str(tree / "plugins")])
    # In one cache, each version would replace the other's index of the card file on every run.
    env["MANAKIT_CACHE_DIR"] = str(caches / ("this" if tree == ROOT else "earlier"))
    command = [sys.executable, "-P", "-m", "manakit", *map(str, arguments)]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, command)
    seconds = usage.ru_utime + usage.ru_stime
    return seconds, json.loads(output, parse_float=lambda text: round(float(text), 12))


def check_out(commit: str, folder: Path) -> Path:
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "--quiet", commit], check=True)
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commit", default="762db28")
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    parser.add_argument("--only", default="", help="time only the commands whose labels have this word")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        earlier, caches = check_out(asked.commit, Path(scratch, "earlier")), Path(scratch, "caches")
        print(f"{'':<30}{asked.commit:>10}{'this':>8}{'ratio':>8}  JSON")
        for label, arguments in commands(asked.shared).items():
            if asked.only not in label:
                continue
            # The first runs compile, and index the card file.
            old_json, new_json = (run(tree, caches, arguments)[1] for tree in (earlier, ROOT))
            rounds = [
                [run(tree, caches, arguments)[0] for tree in (earlier, ROOT)] for _ in range(asked.rounds)
            ]
            old, new = map(statistics.median, zip(*rounds, strict=True))
            ratio = statistics.median(now / then for then, now in rounds)
            verdict = "same" if old_json == new_json else "differs"
            print(f"{label:<30}{old:>9.2f}s{new:>7.2f}s{ratio:>8.2f}  {verdict}", flush=True)


if __name__ == "__main__":
    main()
