"""A small card file: a few real lands with made-up prices, and made-up spells."""

import pytest

from fake_scryfall import card, json_lines
from manakit import Toolkit

EVERYWHERE = ("standard", "pioneer", "modern", "legacy", "commander")


def known(name, type_line, cost, text, formats=EVERYWHERE, usd=None, **fields):
    identity = [color for color in "WUBRG" if f"{{{color}}}" in cost + text]
    legal = dict.fromkeys(formats, "legal")
    fields |= {"color_identity": identity, "legalities": legal, "prices": {"usd": usd}}
    return card(name, type_line, mana_cost=cost, oracle_text=text, **fields)


def land(name, text, oldest, usd, types=""):
    """Legal in `oldest` and every larger format."""
    type_line = f"Land — {types}" if types else "Land"
    return known(name, type_line, "", text, EVERYWHERE[EVERYWHERE.index(oldest) :], usd)


def either(colors):
    return f"{{T}}: Add {{{colors[0]}}} or {{{colors[1]}}}."


def fetch(types):
    find = f"Search your library for a {types} card, put it onto the battlefield, then shuffle."
    return f"{{T}}, Pay 1 life, Sacrifice this land: {find}"


SHOCK = "({})\nAs this land enters, you may pay 2 life. If you don't, it enters tapped."
CHECK = "This land enters tapped unless you control a Plains or an Island.\n"
PAIN = "{{T}}: Add {{C}}.\n{} This land deals 1 damage to you."
AT_ONCE = "you may begin the game with it on the battlefield."
HALVES = (("Wisp", "{W}"), ("Gust", "{U}"))
BASICS = {"Plains": "W", "Island": "U", "Swamp": "B", "Mountain": "R", "Forest": "G"}
CARDS = [
    *(known(name, f"Basic Land — {name}", "", f"({{T}}: Add {{{c}}}.)") for name, c in BASICS.items()),
    land("Azorius Guildgate", f"This land enters tapped.\n{either('WU')}", "standard", "0.10", "Gate"),
    land("Glacial Fortress", CHECK + either("WU"), "standard", "2.00"),
    land("Adarkar Wastes", PAIN.format(either("WU")), "pioneer", None),
    land("Hallowed Fountain", SHOCK.format(either("WU")), "pioneer", "10.00", "Plains Island"),
    land("Steam Vents", SHOCK.format(either("UR")), "pioneer", "10.00", "Island Mountain"),
    land("Sacred Foundry", SHOCK.format(either("RW")), "pioneer", "10.00", "Mountain Plains"),
    land("Mana Confluence", "{T}, Pay 1 life: Add one mana of any color.", "pioneer", "30.00"),
    land("Mutavault", "{T}: Add {C}.\n{1}: This land becomes a 2/2 creature.", "pioneer", "5.00"),
    land("Flooded Strand", fetch("Plains or Island"), "modern", "20.00"),
    land("Bloodstained Mire", fetch("Swamp or Mountain"), "modern", "20.00"),
    land("Tundra", f"({either('WU')})", "legacy", "400.00", "Plains Island"),
    known("Squire", "Creature — Human", "{W}", ""),
    known("Glance", "Instant", "{U}", ""),
    known("Spark", "Instant", "{R}", ""),
    known("Envoy", "Creature — Bird", "{W}{U}", ""),
    known("Denial", "Instant", "{U}{U}", ""),
    known("Marshal", "Creature — Human", "{1}{W}{W}", ""),
    known("Sage", "Creature — Human", "{2}{U}", ""),
    known("Judgment", "Sorcery", "{2}{W}{U}", ""),
    known("Sphinx", "Creature — Sphinx", "{3}{U}{U}", ""),
    known("Archon", "Creature — Archon", "{4}{W}", ""),
    known(
        "Tide Scout", "Creature — Merfolk", "{U}", "Landfall — Whenever a land you control enters, scry 1."
    ),
    known("Stall", "Instant", "{1}{U}", "You may return an Island you control rather than pay this cost."),
    known("Omen", "Enchantment", "{2}{B}{B}", "If this card is in your opening hand, " + AT_ONCE),
    known(
        "Frost", "Instant", "{U}", "Tap X creatures, where X is the number of snow permanents you control."
    ),
    known("Mimic", "Creature — Shapeshifter", "{G/U}", ""),
    known("Snow-Covered Island", "Basic Snow Land — Island", "", "({T}: Add {U}.)"),
    card("Wisp // Gust", card_faces=[{"name": n, "mana_cost": c, "type_line": "Instant"} for n, c in HALVES]),
    known("Ebb // Flow", "Instant", "{1}", ""),
    known("Sky Regent", "Legendary Creature — Bird", "{1}{W}{U}", ""),
]


@pytest.fixture(scope="session")
def known_cards():
    return CARDS


@pytest.fixture(scope="session")
def cards_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("builder") / "cards.jsonl"
    path.write_bytes(json_lines(CARDS))
    return path


@pytest.fixture(scope="session")
def session_kit(cards_file):
    return Toolkit(cards=cards_file, offline=True, workers=1, seed=1, games=500)


@pytest.fixture
def kit(session_kit, cards_file, monkeypatch):
    monkeypatch.setenv("MANAKIT_CACHE_DIR", str(cards_file.parent / "cache"))
    return session_kit


@pytest.fixture
def spells():
    """36 white and blue spells."""
    names = "Squire Glance Envoy Denial Marshal Sage Judgment Sphinx Archon"
    return "".join(f"4 {name}\n" for name in names.split())


@pytest.fixture
def run(cli, kit, cards_file):
    """A command line with the card file, a seed and few games."""

    def call(command, *arguments, **more):
        usual = ("--cards", cards_file, "--offline", "--seed", 1, "--workers", 1, "--games", 300)
        return cli(command, *usual, *arguments, **more)

    return call
