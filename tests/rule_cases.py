"""Tiny decks and goals, made at random around one part of the rule language. The cards are engine/kinds.toml's."""

from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from manakit import Model, Rules
from slow_board import Table
from slow_play import BruteForce

CARDS = Path(__file__).parent / "engine/kinds.toml"
# Goals with types, for restricted mana and for discounts.
SPELLS = ["Golem Four", "Elf Three", "Thrifty Four"]
COMMON_LANDS = ["Tapped Grove", "Checked Grove", "Shock Grove", "Slow Fetch", "Filter Grove"]


class Subject(NamedTuple):
    """A card with the `part` in its rules, cards that it needs, and the first turn on which it can matter."""

    part: str
    card: str
    needs: tuple[str, ...]
    turn: int

    def __str__(self):
        return f"{self.part}, {self.card}"


def subjects(table):
    rows = ([cell.strip() for cell in line.split("|")] for line in table.strip().splitlines())
    return [Subject(part, card, tuple(needs.split(", ")), int(turn)) for part, card, needs, turn in rows]


SUBJECTS = subjects("""
    do=search               | Ramp            | Forest, Island                 | 2
    do=search               | Twin Verge      | Forest, Island                 | 2
    crack                   | Landscape       | Island                         | 2
    crack                   | Bauble          | Forest, Island                 | 2
    do=put                  | Grazer          | Forest, Bounce Grove           | 2
    do=put                  | Regrowing       | Forest, Diamond                | 2
    zone=graveyard          | Rising Ruin     | Forest, Diamond                | 2
    do=dig                  | Stirrings       | Forest, Island                 | 2
    do=dig                  | Wayfinding      | Forest, Island                 | 2
    do=dig                  | Thicket         | Island                         | 2
    do=sacrifice            | Hungry Tower    | Forest, Plain Elf              | 2
    do=return               | Bounce Grove    | Forest                         | 2
    do=tap                  | Drum            | Free Golem, Forest             | 1
    do=discard              | Diamond         | Forest                         | 1
    do=exile                | Imprint Mox     | Forest, Plain Elf              | 1
    do=exile                | Grave Lens      | Forest, Diamond                | 1
    do=pay                  | Toll Spire      | Forest, Island                 | 2
    do=add                  | Battle Song     | Forest, Free Golem             | 1
    exiles                  | Spirit Guide    | Island                         | 1
    do=counter              | Storehouse      | Forest                         | 2
    do=draw                 | Cycling Moor    | Forest, Island                 | 2
    do=scry                 | Scry Temple     | Island                         | 2
    do=surveil              | Surveil Maze    | Grave Marsh, Island            | 2
    do=mill                 | Mill Pond       | Grave Count, Forest            | 2
    do=create               | Muster          | Cradle, Forest                 | 2
    do=untap                | Strings         | Legend Spring                  | 1
    do=untap                | Candles         | Legend Spring                  | 1
    do=untap                | Arbor           | Forest                         | 2
    do=copy                 | Stage           | Tapped Grove                   | 3
    do=copy                 | Mimic Land      | Dry Well                       | 3
    do=give_haste           | Battlements     | Hedge Sage                     | 1
    do=attach               | Sprawl          | Forest                         | 2
    do=extra_land_drop      | Exploit         | Forest, Legend Spring          | 2
    on=opening              | Caverns         | Forest                         | 1
    on=enter                | Cobra           | Forest, True Fetch             | 2
    on=enter_tapped         | Amulet          | Bounce Grove, Forest           | 1
    on=tapped_for_mana      | Doubler         | Forest                         | 2
    on=tapped_for_mana      | Brittle Spring  | Blue Rock                      | 2
    on=dies                 | Mourner         | Forest, Slow Fetch, Island     | 2
    on=dies                 | Flagstones      | Flagstones, Island             | 2
    on=land_drop            | Traitor Town    | Forest                         | 3
    on=cast                 | Storyteller     | Forest, Free Golem             | 1
    on=upkeep               | Taxing Temple   | Mana Elf, Forest               | 3
    on=upkeep               | Sleeping Store  | Forest                         | 3
    on=turn                 | Dawn Chorus     | Island                         | 2
    on=end_step             | Evening Toll    | Forest                         | 3
    count=devotion          | Shrine          | Forest, Free Idol              | 2
    count=distinct          | Domain Tower    | Shock Grove                    | 2
    count=card_types        | Delirious Marsh | True Fetch, Forest, Petal      | 2
    do=remove_counters      | Ebbing Pool     | Forest                         | 2
    count=lands_behind      | Lagging Field   | Forest                         | 2
    for_each                | Cradle          | Free Golem                     | 1
    control                 | Opal            | Free Golem                     | 1
    in_hand                 | Full Library    | Forest                         | 1
    in_graveyard            | Grave Marsh     | True Fetch, Forest             | 2
    fact=turn               | Late Spring     | Forest                         | 2
    fact=on_the_play        | Caverns         | Island                         | 1
    fact=land_played        | Tearful River   | Forest                         | 2
    fact=counters           | Counter Count   | Forest                         | 2
    fact=entered_this_turn  | Fresh Spring    | Forest                         | 2
    fact=tapped             | Resting Well    | Forest                         | 2
    fact=opponents          | Party Grove     | Forest                         | 1
    fact=opponent_lands     | Orchard         | Forest                         | 2
    fact=all_opponent_lands | Crowded Plaza   | Forest                         | 2
    fact=opponent_colors    | Orchard         | Forest                         | 2
    replaces                | Flood Moon      | Forest, Bounce Grove           | 2
    grants                  | Gift            | Forest                         | 2
    grants                  | Rite            | Forest, Free Golem             | 2
    discounts               | Medallion       | Forest, Island                 | 2
    land_drops              | Exploring       | Forest, Island                 | 2
    once_a_turn             | Ranger          | Forest, Mana Elf               | 2
    never_untaps            | Heavy Vault     | Forest, Lantern                | 2
    skips_untap             | Weary Spring    | Blue Rock                      | 2
    only_for                | Powerstone      | Filter Grove                   | 1
    cycling                 | Cycling Barrens | Forest, Island                 | 2
""")


def parts_of(rule):
    """Each key that is set within a rule, however deep, and with its value where that is a word."""
    found = set()
    for key, value in vars(rule).items():
        for item in value if isinstance(value, tuple) else [value]:
            if isinstance(item, Model):
                found |= parts_of(item)
                found.add(f"{key}={getattr(item, 'name', '')}")
            if item:
                found |= {key, f"{key}={item}"} if isinstance(item, str) else {key}
    return found | {f"do={rule.do}"} if hasattr(rule, "do") else found


def without(deck, subject):
    """The deck with the part struck from the subject's card, and with it any rule that it is inside."""
    part = subject.part

    def strike(rules):
        if part in Rules.model_fields:
            return rules.model_copy(update={part: Rules.model_fields[part].default})
        lists = ("mana", "effects", "abilities", "grants")
        return rules.model_copy(update={key: tuple(what_is_left(getattr(rules, key))) for key in lists})

    def what_is_left(rules):
        for rule in rules:
            if part in ("skips_untap", "replaces"):
                yield rule.model_copy(update={part: False})
            elif part not in parts_of(rule):
                yield rule

    def changed(card):
        if card.name != subject.card:
            return card
        return replace(card, faces=tuple(replace(face, rules=strike(face.rules)) for face in card.faces))

    return replace(deck, main=tuple(replace(copies, card=changed(copies.card)) for copies in deck.main))


class Case(NamedTuple):
    """A deck, and pairs of a spell (a cost or a name) and a turn to ask of it."""

    cards: tuple[str, ...]
    hand_size: int
    on_the_draw: bool
    goals: tuple[tuple[str, int], ...]
    opponent_lands_per_turn: int = 1
    opponent_colors_from: int | None = None

    @property
    def last_turn(self):
        return max(turn for _, turn in self.goals)

    def deck(self, kit):
        return kit.read_deck(Counter(self.cards), format="constructed")

    def by_brute_force(self, deck, most_games=None):
        """The chance of each goal."""
        goals = [(deck.look_up(spell) if spell in SPELLS else spell, turn) for spell, turn in self.goals]
        assumed = {key: value for key, value in self._asdict().items() if key in Table._fields}
        return list(BruteForce(deck, self.hand_size, self.last_turn, most_games, **assumed).cast_each(goals))

    def by_the_engine(self, kit, deck, **changes):
        opponents = {"lands_per_turn": self.opponent_lands_per_turn, "colors_from": self.opponent_colors_from}
        settings = {"strategy": "optimal", "exact": True, "mulligan": "none", "opponents": opponents}
        settings |= {"hand_size": self.hand_size, "draw": self.on_the_draw, **changes}
        asked = ({"card" if spell in SPELLS else "cost": spell, "turn": turn} for spell, turn in self.goals)
        return [kit.simulate(deck, **goal, **settings).probability for goal in asked]


def random_cost(random, most):
    size = random.randint(1, most)
    pips = random.choices("UUUUGGGCR", k=random.randint(0, min(size, 2)))
    return str(size - len(pips) or "") + "".join(sorted(pips))


def random_cases(subject, seed):
    """Small enough for brute force to take a fraction of a second."""
    random = Random(f"{subject} {seed}")
    while True:
        own = [subject.card, *subject.needs]
        cards = [
            *own,
            random.choice(own),
            random.choice(["Forest", "Island"]),
            *["Blank"] * random.randint(2, 3),
        ]
        spells = {random.choice(SPELLS), *(random_cost(random, subject.turn + 2) for _ in range(6))}
        goals = [(spell, subject.turn) for spell in sorted(spells)]
        opponents = random.randint(1, 2), random.choice([None, 1, 2])
        yield Case(
            tuple(sorted(cards)), random.randint(3, 4), random.random() < 0.5, tuple(goals), *opponents
        )


def full_sized_case(subject, seed, turn):
    """Sixty cards of five to eight kinds, with costs to choose a goal from."""
    random = Random(f"{subject} {seed}")
    counts = dict.fromkeys(random.sample(COMMON_LANDS, random.randint(1, 2)), 4)
    counts |= {"Forest": 7, "Island": 5} | dict.fromkeys([subject.card, *subject.needs], 7)
    counts["Blank"] = 60 - sum(counts.values())
    spells = [
        *SPELLS,
        *(f"{size - len(pips)}{pips}" for size in range(turn, turn + 3) for pips in ("", "UU")),
    ]
    goals = tuple((spell, turn) for spell in spells)
    return Case(tuple(Counter(counts).elements()), 7, random.random() < 0.5, goals, 1, 2)
