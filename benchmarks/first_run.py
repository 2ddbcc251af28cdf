"""The waits for the compiler, beside an earlier commit: for the first table, and then for each other question.

    python benchmarks/first_run.py [--commit 762db28] [--rounds 3] [--only-first] [--shared FOLDER]

FOLDER is as for speed.py. Each version runs from a fresh copy, with its bytecode made and the card file indexed.
A wait is a command's first time less its second, by the clock and in CPU time with that of its helper processes.
Each other question starts from what the first `analyze` left. It needs git, and Linux or macOS.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Its lands and spells use the kinds of rule that plugins supply.
WITH_RULE_KINDS = (
    "4 Thespian's Stage\n4 Vesuva\n4 Nykthos, Shrine to Nyx\n20 Forest\n4 Arbor Elf\n4 Utopia Sprawl\n"
    "4 Explore\n16 Colossal Dreadmaw\n"
)


def questions(deck: Path, with_kinds: Path) -> dict[str, list[object]]:
    """Each plays few games where it can, as they would only blur the wait."""
    cost, few = [deck, "--cost", "1WWU"], ["--games", 200]
    objectives = ("land-drops", "whole-game", "castable-hand", "curve-out")
    return {
        "simulate": ["simulate", *cost],
        "simulate --exact": ["simulate", deck, "--cost", "W", "--exact"],
        "simulate --mulligan best": ["simulate", deck, "--cost", "WU", "--mulligan", "best", *few],
        "objective sequence": [
            "simulate",
            deck,
            "--objective",
            "sequence",
            "--steps",
            "W on 1, UU on 2",
            *few,
        ],
        **{f"objective {name}": ["simulate", deck, "--objective", name, *few] for name in objectives},
        "hand": ["hand", deck, "Raugrin Triome; Steam Vents; Plains; 2 Get Lost; 2 Absorb", *few],
        "trace": ["trace", *cost],
        "strategies": ["strategies", deck, "--cost", "WU", *few],
        "compare": ["compare", deck, "--swap", "-1 Glacial Fortress, +1 Mountain", *few],
        "build": ["build", deck, "--swaps", 1, *few],
        "land-count": ["land-count", deck, *few],
        "duel": ["duel", "gold", "silver", "--agents", "greedy,random", "--games", 2],
        "analyze, kinds of rule": ["analyze", with_kinds, *few],
    }


class Install:
    """One version, with all that it writes, in a folder of its own. The earlier one saves code beside its source."""

    def __init__(self, folder: Path, commit: str | None, cards: Path, deck: Path) -> None:
        self._folder, self._cards = folder, cards
        if commit:
            subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, folder], check=True)
            subprocess.run(["git", "-C", folder, "checkout", "--quiet", commit], check=True)
        else:
            shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
        subprocess.run([sys.executable, "-m", "compileall", "-q", folder], check=True)
        self._run(["lands", deck])
        self.keep()

    def keep(self) -> None:
        """Let all that has been written so far stay."""
        self._kept = set(self._folder.rglob("*"))

    def forget(self) -> None:
        for path in set(self._folder.rglob("*")) - self._kept:
            if path.is_file():
                path.unlink()

    def wait(self, arguments: list[object]) -> tuple[float, float]:
        self.forget()
        first, second = self._run(arguments), self._run(arguments)
        return first[0] - second[0], first[1] - second[1]

    def _run(self, arguments: list[object]) -> tuple[float, float]:
        ignored = ("PYTHONDONTWRITEBYTECODE", "MANAKIT_COMPILED_DIR")
        env = {name: value for name, value in os.environ.items() if name not in ignored}
        env["PYTHONPATH"] = os.pathsep.join([str(self._folder), str(self._folder / "plugins")])
        env["MANAKIT_CACHE_DIR"] = str(self._folder / "cache")
        command = [sys.executable, "-P", "-m", "manakit", *arguments, "--cards", self._cards, "--offline"]
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run(list(map(str, command)), env=env, capture_output=True, check=True)
        clock, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        return clock, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def cell(clock: float, cpu: float) -> str:
    return f"{clock:>8.1f} s ({cpu:>4.1f} CPU)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--commit", default="762db28")
    parser.add_argument("--rounds", type=int, default=3, help="of the first analyze")
    parser.add_argument("--only-first", action="store_true", help="leave out the other questions")
    parser.add_argument("--shared", type=Path, default=ROOT.parent / "shared")
    asked = parser.parse_args()
    deck, cards = ROOT / "examples/jeskai.txt", asked.shared.resolve() / "cards/oracle-cards.jsonl.gz"
    with tempfile.TemporaryDirectory() as scratch:
        earlier = Install(Path(scratch, "earlier"), asked.commit, cards, deck)
        this = Install(Path(scratch, "this"), None, cards, deck)
        rounds = [[each.wait(["analyze", deck]) for each in (earlier, this)] for _ in range(asked.rounds)]
        cells = [
            cell(*map(statistics.median, zip(*waits, strict=True))) for waits in zip(*rounds, strict=True)
        ]
        ratio = statistics.median(now[0] / then[0] for then, now in rounds)
        print(f"{'':<28}{asked.commit:>21}{'this':>21}")
        print(f"{'the first analyze':<28}{''.join(cells)}   {ratio:.2f} of the wait by the clock", flush=True)
        if asked.only_first:
            return
        earlier.keep()
        this.keep()
        with_kinds = Path(scratch, "kinds.txt")
        with_kinds.write_text(WITH_RULE_KINDS)
        for label, arguments in questions(deck, with_kinds).items():
            try:
                then = cell(*earlier.wait(arguments))
            except subprocess.CalledProcessError:
                then = "cannot ask it"
            print(f"{label:<28}{then:>21}{cell(*this.wait(arguments))}", flush=True)


if __name__ == "__main__":
    main()
