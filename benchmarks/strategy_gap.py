"""How far the default strategy falls short of best play on real decks.

    python benchmarks/strategy_gap.py DECKS_FOLDER CARDS_FILE [--every N] [--ramp]

For each deck it takes, of the spells due on each of turns 2, 3 and 4, the one with most coloured symbols, and
enumerates every game under both strategies, so there is no sampling error. Games are on the play with no
mulligan, and with lands only unless --ramp is given. Questions too large to enumerate are counted.
"""

import argparse
import statistics
from pathlib import Path

from manakit import ManakitError, TooLarge, Toolkit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("decks", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take every Nth list")
    parser.add_argument("--ramp", action="store_true", help="with mana from spells, scry and surveil")
    arguments = parser.parse_args()
    kit = Toolkit(cards=arguments.cards, offline=True, exact=True, mulligan="none", time=2)
    gaps, too_large, unread = [], 0, 0
    for path in sorted(arguments.decks.iterdir())[:: arguments.every]:
        try:
            deck = kit.load_deck(path)
        except ManakitError:
            unread += 1
            continue
        spells = sorted(deck.spells()[0], key=lambda each: (len(each.spell.cost.symbols), each.spell.name))
        for turn, spell in sorted(
            {each.turn: each.spell for each in spells if each.turn in (2, 3, 4)}.items()
        ):
            try:
                best, own = (
                    kit.simulate(deck, card=spell.name, strategy=name, lands_only=not arguments.ramp)
                    for name in ("optimal", "lookahead")
                )
            except TooLarge:
                too_large += 1
                continue
            gaps.append(100 * (best.probability - own.probability))
            print(
                f"{path.name:<20}{spell.cost!s:<14}turn {turn}{best.probability:>9.3%}{gaps[-1]:>8.3f}",
                flush=True,
            )
    print(f"{len(gaps)} questions; {too_large} more too large, and {unread} lists with unknown cards.")
    print(f"Points given up: mean {statistics.mean(gaps):.3f}, worst {max(gaps):.3f}")


if __name__ == "__main__":
    main()
