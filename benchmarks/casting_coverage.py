"""How many copies of the cards with a discount or another way to be cast are modelled, have a caveat or are missed.

    python benchmarks/casting_coverage.py DECKS_FOLDER CARDS_FILE [--only FORMAT] [--names]

The cards are found by the search below, which shares nothing with the patterns that read them. Main decks and
commanders count. The exit status is 1 if any card is missed.
"""

import argparse
import re
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

from manakit import GiveUp, ManakitError, Toolkit
from manakit_scryfall.bulk import read_file

KEYWORDS = """
    affinity aftermath assist awaken bestow blitz buyback cleave convoke dash delve disguise disturb emerge entwine
    escalate escape evoke flashback foretell freerunning fuse harmonize impending improvise jump-start kicker madness
    mayhem megamorph miracle morph multikicker mutate ninjutsu offering offspring overload plot prototype prowl
    replicate retrace sneak spectacle splice spree squad surge suspend tiered undaunted warp web-slinging
"""
_OPENS = r"(?:^|^[\w ]+, |^commander |^\w+ (?=offering))"
_CLOSES = r"(?=$| ?[({—,](?! )|, \w+(?:$| \()| [\dX]+—| for | onto | from )"
# Each is tried on every line of a face, in lower case, without its reminder text or what it quotes.
OWN = re.compile(
    rf"{_OPENS}(?:{'|'.join(KEYWORDS.split())}){_CLOSES}"
    r"|this spell costs|this spell's mana cost|(?<!spent )to cast this spell(?!,)|^spend only"
    r"|may cast this (?:spell|card|creature)(?! as though it had flash(?:\.| if (?!you pay)))"
)
FOR_OTHERS = re.compile(
    r"spells?\b[^.]* costs? \S+ less|spells? [^.]*(?:have|has) (?:convoke|improvise|delve|affinity)"
)
ADDITIONAL = re.compile(r"additional cost to cast this|^(?:bargain|casualty|conspire|teamwork)\b")
GROUPS = {"its own cost": OWN, "an additional cost": ADDITIONAL, "other spells' costs": FOR_OTHERS}
VERDICTS = ("modelled", "caveat", "missed")


def lines_by_group(text):
    found = Counter()
    for line in text.lower().splitlines():
        line = re.sub(r'"[^"]*"?', "", line)
        plain = re.sub(r" ?\([^)]*\)", "", line)
        groups = [name for name, search in GROUPS.items() if search.search(plain)]
        # A keyword that is not listed above still explains itself.
        if len(plain.split()) < 4 and re.search(r"cast this (?:spell|card) for", line):
            groups.append("its own cost")
        found.update(groups[:1])
    return found


def verdict(face, group, lines):
    """Modelled means a rule for each line that was found, and no caveat on the card or on any of its ways."""
    rules = face.rules
    if group == "other spells' costs":
        if rules and sum(bool(each.spells) for each in rules.discounts) >= lines:
            return "modelled"
        return "caveat" if face.approximate else "missed"
    if face.caveat or (rules and any(way.caveat for way in rules.ways)):
        return "caveat"
    if not rules:
        return "missed"
    read = [
        *rules.own_discounts,
        *rules.ways,
        *rules.paid_with,
        *[rules.mana_from] * (rules.mana_from is not None),
    ]
    read += [each for each in rules.effects if isinstance(each, GiveUp) and each.or_else == "never_enters"]
    return "modelled" if len(read) >= lines else "missed"


def judged(card, texts):
    """The worst verdict on any face, for each group that the card is in."""
    worst = {}
    for face in card.faces:
        if not face.face.is_land:
            # A card that is known by name comes without its text.
            text = face.face.oracle_text or texts.get(face.face.name)
            for group, lines in lines_by_group(text or "").items():
                found = verdict(face, group, lines)
                worst[group] = max(worst.get(group, found), found, key=VERDICTS.index)
    return worst


def decks_in(kit, folder, only):
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        with suppress(ManakitError):
            deck = kit.load_deck(path)
            if only in (None, deck.format.name):
                yield deck


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decks", type=Path)
    parser.add_argument("cards", type=Path)
    parser.add_argument("--only", help="take only the lists of this format")
    parser.add_argument("--names", action="store_true", help="name the cards with a caveat too")
    arguments = parser.parse_args()
    kit = Toolkit(cards=arguments.cards, offline=True, allow_unknown=True)
    faces = (face for card in read_file(arguments.cards) for face in card.to_card().faces)
    texts = {face.name: face.oracle_text for face in faces}
    decks = list(decks_in(kit, arguments.decks, arguments.only))
    copies = {group: {each: Counter() for each in VERDICTS} for group in (*GROUPS, "any of these")}
    for deck in decks:
        for card, count in [
            *((each.card, each.count) for each in deck.main),
            *((c, 1) for c in deck.commanders),
        ]:
            if verdicts := judged(card, texts):
                verdicts["any of these"] = max(verdicts.values(), key=VERDICTS.index)
            for group, found in verdicts.items():
                copies[group][found][card.name] += count
    print(f"{len(decks)} lists\n{'Text on':20} {'Copies':>6}" + "".join(f"{each:>15}" for each in VERDICTS))
    for group, found in copies.items():
        total = sum(each.total() for each in found.values())
        shares = (f"{each.total()} ({each.total() / (total or 1):.1%})" for each in found.values())
        print(f"{group:20} {total:6}" + "".join(f"{share:>15}" for share in shares))
    everything = copies["any of these"]
    for each in VERDICTS[1 if arguments.names else 2 :]:
        if everything[each]:
            print(
                f"\n{each}:", "; ".join(f"{count} {name}" for name, count in everything[each].most_common())
            )
    sys.exit(bool(everything["missed"]))


if __name__ == "__main__":
    main()
