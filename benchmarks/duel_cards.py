"""How many real cards a duel can play.

    python benchmarks/duel_cards.py CARDS_FILE [--sample N] [--seed N]

It counts through the released API alone, so it runs on any release. With --sample it also shows, for so many cards
that only patterns read, the Oracle text beside what a duel makes of it.
"""

import argparse
import gzip
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random

from manakit import Copies, ManakitError, Toolkit
from manakit_duel import Cardbook, DuelCard

# Names are looked up this many at a time, which is within the size of a deck.
BATCH = 200


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--sample", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with gzip.open(asked.cards, "rt", encoding="utf-8") as lines:
        names = [json.loads(line)["name"] for line in lines]
    kit, book = Toolkit(cards=asked.cards, offline=True, allow_unknown=True), Cardbook()
    counts = Counter[str]()
    spells: list[DuelCard] = []
    for start in range(0, len(names), BATCH):
        deck = kit.read_deck("\n".join(f"1 {name}" for name in names[start : start + BATCH]))
        for card in (copies.card for copies in deck.main):
            if card.name in deck.unknown:  # A duel would play it as a blank.
                counts["names that a decklist cannot give"] += 1
                continue
            kind = "lands" if card.is_land else "spells"
            try:
                alone = book.prepare(
                    replace(deck, main=(Copies(card, 7),), commanders=(), companion=None, warnings=())
                )
            except ManakitError:
                counts[f"{kind} refused"] += 1
                continue
            is_partial = any("finds nothing" not in warning for warning in alone.warnings)
            counts[f"{kind} played {'in part, with a warning' if is_partial else 'in full'}"] += 1
            if not card.is_land:
                spells.append(alone.cards[0])
    for kind, count in sorted(counts.items()):
        print(f"{kind:<40}{count:>8,}")
    # A card with no text of its own is bundled, and one with only keywords needs no pattern.
    read = [
        card
        for card in spells
        if asked.sample
        and card.printed.faces[0].face.oracle_text
        and card.script.model_fields_set - {"power", "toughness", "keywords"}
    ]
    for card in Random(asked.seed).sample(read, asked.sample):
        face = card.printed.faces[0].face
        print(f"\n{card.name}, {face.type_line}\n{face.oracle_text}")
        print("".join(f"  -> {line}\n" for line in card.describe()), end="")


if __name__ == "__main__":
    main()
