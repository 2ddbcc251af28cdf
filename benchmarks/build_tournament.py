"""Rebuild tournament manabases from nothing, and compare each with its player's own on fresh draws.

    python benchmarks/build_tournament.py DECKS_FOLDER CARDS_FILE [--every N] [--first N] [--show]

`build` is given a list's spells, utility lands and land count, but not its other lands. A file's name starts
with its format, as in `modern-001.txt`. The formats take turns and each row is printed at once, so a run
that is stopped with Ctrl-C is still a fair sample, and is summed up.
"""

import argparse
import statistics
import time
from pathlib import Path

from manakit import Deck, ManakitError, Toolkit
from manakit_builder import Build, BuildOptions, ComparedDeck, build, compare


def rebuild(kit: Toolkit, deck: Deck) -> tuple[Build, ComparedDeck]:
    # A search that is cancelled at once still says which lands it would keep.
    kept = {land.name for land in build(kit, deck, games=1, cancelled=lambda: True).lands if land.kept}
    bare = kit.edit(deck, {each.card: -each.count for each in deck.lands if each.card.name not in kept})
    if deck.format.name == "limited":
        # Its nonbasic lands were opened, so they stay to be chosen from.
        bare = kit.edit(deck, {each.card: -each.count for each in deck.lands if each.card.family == "basic"})
    count = sum(each.count for each in deck.lands)
    # The usual search, 10 x 1,000 games, with a short final score: the comparison takes its place.
    built = build(kit, bare, BuildOptions(lands=(count, count), effort=10), games=1000, seed=1)
    if built.cut_short:
        raise KeyboardInterrupt
    rebuilt = kit.read_deck(built.decklist, format=deck.format.name)
    return built, compare(kit, [deck, rebuilt], by_spell=False, seed=2).decks[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth list")
    parser.add_argument("--first", type=int, default=0, help="the list to start at, from 0")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--show", action="store_true", help="print the lands, with the player's counts")
    asked = parser.parse_args()
    kit = Toolkit(cards=asked.cards, offline=True, allow_unknown=True, workers=asked.workers)
    rows = []
    print(f"{'List':<14}{'Gain':>7}{'±':>6}{'CPU s':>7}  Verdict")
    paths = sorted(asked.decks.glob("*.txt"), key=lambda path: path.stem.split("-")[::-1])
    for path in paths[asked.first :: asked.every]:
        started = time.process_time()
        try:
            deck = kit.load_deck(path, format=path.stem.partition("-")[0])
            built, row = rebuild(kit, deck)
        except ManakitError as error:
            print(f"{path.stem:<14}failed: {error}")
            continue
        except KeyboardInterrupt:
            break
        rows.append(row)
        gain, margin = 100 * row.difference, 100 * (row.ci95[1] - row.difference)
        seconds = time.process_time() - started
        print(f"{path.stem:<14}{gain:>+7.2f}{margin:>6.2f}{seconds:>7.1f}  {row.verdict}", flush=True)
        if asked.show:
            print("    player:", "; ".join(f"{each.count} {each.card.name}" for each in deck.lands))
            lands = (f"{each.count} {each.name}{'*' * each.kept}" for each in built.lands)
            print("    built: ", "; ".join(lands), flush=True)
    sum_up(rows)


def sum_up(rows: list[ComparedDeck]) -> None:
    gains = [100 * row.difference for row in rows]
    print(f"\nAt least as good in {sum(gain >= 0 for gain in gains)} of {len(rows)} lists.")
    for verdict in ("better", "the same", "too close to call", "worse"):
        print(f"{verdict}: {sum(row.verdict == verdict for row in rows)}")
    if len(gains) > 1:
        cuts = statistics.quantiles(gains, n=20, method="inclusive")
        spread = {
            "least": min(gains),
            **{f"{n}%": cuts[n // 5 - 1] for n in (10, 25, 50, 75, 90)},
            "most": max(gains),
        }
        print("Gain in points:", ", ".join(f"{name} {gain:+.2f}" for name, gain in spread.items()))


if __name__ == "__main__":
    main()
