"""Look for faults in the engine: random tiny decks of any test cards, against the tests' slow rules.

    python benchmarks/rule_sweep.py [--seeds FIRST LAST] [--with CARD ...] [--without CARD ...]

A deck on which `optimal` and brute force disagree is shrunk, and printed. The exit status is then 1.
The shortcuts in docs/rule-language.md show as disagreements too; `--without` leaves out the cards that meet them.
"""

import argparse
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from manakit import TooLarge, Toolkit, read_toml

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

from rule_cases import CARDS, SPELLS, SUBJECTS, Case, random_cost
from slow_play import TooManyGames

# Brute force gives a deck up after this many positions, or about half a second.
MOST_GAMES = 2500
# Its recursion also has no end where cards can go round and round.
TOO_LARGE = TooManyGames, RecursionError


def mixed_case(seed, names, always):
    """Cards that work together, and others thrown in."""
    random = Random(seed)
    subject = random.choice([each for each in SUBJECTS if {each.card, *each.needs} <= {*names}])
    cards = always or [subject.card, *subject.needs]
    cards = [*cards, *random.choices(names, k=random.randint(1, 2))]
    cards += random.choices([*cards, "Forest", "Forest", "Island"], k=random.randint(0, 1))
    last_turn = random.choice([1, 2, 2, 2, 3, 3, 4] if len(cards) < 5 else [1, 2, 2, 3])
    spells = {random.choice(SPELLS), *map(str, range(2, last_turn + 6))}
    spells |= {random_cost(random, last_turn + 3) for _ in range(3)}
    goals = tuple((spell, last_turn) for spell in sorted(spells))
    hand_size = max(len(cards) - random.choice([0, 0, 0, 1, 1, 2]), 1)
    return Case(tuple(sorted(cards)), hand_size, random.random() < 0.5, goals)


def disagreements(kit, case):
    deck = case.deck(kit)
    expected = case.by_brute_force(deck, MOST_GAMES)
    # Beyond the first generic cost that cannot be paid, there is nothing to learn.
    right = dict(zip(case.goals, expected, strict=True))
    goals = [
        (spell, turn)
        for spell, turn in right
        if not spell.isdigit() or right.get((str(int(spell) - 1), turn), 1)
    ]
    answers = zip(
        goals, case._replace(goals=goals).by_the_engine(kit, deck), map(right.get, goals), strict=True
    )
    return [(goal, got, right) for goal, got, right in answers if abs(got - right) > 1e-6]


def smaller(case):
    ((spell, turn),) = case.goals
    for card in sorted(set(case.cards)):
        cards = list(case.cards)
        cards.remove(card)
        for hand_size in {case.hand_size, case.hand_size - 1} & set(range(1, len(cards) + 1)):
            yield case._replace(cards=tuple(cards), hand_size=hand_size)
        if card not in ("Blank", "Forest"):
            yield case._replace(cards=(*cards, "Blank"))
            yield case._replace(cards=(*cards, "Forest"))
    if turn > 1:
        yield case._replace(goals=((spell, turn - 1),))
    if case.hand_size < len(case.cards):
        yield case._replace(hand_size=len(case.cards))
    if case.on_the_draw:
        yield case._replace(on_the_draw=False)


def shrunk(kit, case, found):
    """A fault that lets the engine do too much is the worse one, so that is the one to follow."""
    worst = max(found, key=lambda each: each[1] > each[2])
    (spell, _), got, right = worst
    for each in smaller(case._replace(goals=worst[:1])):
        # With a card fewer, it may be a smaller cost that shows the fault.
        spells = [
            spell,
            *(str(int(spell) - less) for less in (1, 2) if spell.isdigit() and int(spell) > less),
        ]
        each = each._replace(goals=tuple((spell, each.last_turn) for spell in spells))
        with suppress(*TOO_LARGE):
            if still := [
                other for other in disagreements(kit, each) if (other[1] > other[2]) == (got > right)
            ]:
                return shrunk(kit, each, still)
    return case, worst


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, nargs=2, default=[1, 100])
    parser.add_argument("--with", dest="always", nargs="+", default=[], help="cards for every deck")
    parser.add_argument("--without", nargs="+", default=[], help="cards to leave out")
    arguments = parser.parse_args()
    kit = Toolkit(offline=True, definitions=[CARDS], workers=1, time=5)
    names = [
        name for name in [*read_toml(CARDS)["cards"], "Forest", "Island"] if name not in arguments.without
    ]
    tally = Counter()
    for seed in range(arguments.seeds[0], arguments.seeds[1] + 1):
        case = mixed_case(seed, names, arguments.always)
        try:
            found = disagreements(kit, case)
        except TooLarge:
            print(f"{seed}: {'; '.join(case.cards)} | too large for the engine alone", flush=True)
            continue
        except TOO_LARGE:
            tally["decks too large"] += 1
            continue
        tally.update({"decks": 1, "decks that disagree": bool(found)})
        if found:
            case, ((spell, turn), got, right) = shrunk(kit, case, found)
            print(
                f"{seed}: {'; '.join(sorted(case.cards))} | hand {case.hand_size}, on the "
                f"{'draw' if case.on_the_draw else 'play'} | {spell} by {turn}: engine {got:.4f}, slow {right:.4f}",
                flush=True,
            )
    print(", ".join(f"{count} {what}" for what, count in tally.items()))
    sys.exit(bool(tally["decks that disagree"]))


if __name__ == "__main__":
    main()
