"""Faults that other tools shipped, each from a public bug report, through the command line."""

import json
from pathlib import Path

import pytest

CARDS = [
    ("Ornithopter", "{0}", "Artifact Creature — Thopter", "Flying"),
    ("Serra Angel", "{3}{W}{W}", "Creature — Angel", "Flying, vigilance"),
    ("Thought-Knot Seer", "{3}{C}", "Creature — Eldrazi", ""),
    ("White Ballista", "{X}{W}{W}", "Sorcery", "You gain X life."),
    ("Black Queen", "{2/B}{2/B}", "Sorcery", "You gain 1 life."),
    ("Quiet Haven", "", "Land", "{T}: Add {C}.\n{1}{W}, {T}: Target creature gets +0/+1 until end of turn."),
    (
        "Generous Refusal",
        "{U}",
        "Instant",
        "Counter target spell. Its controller creates a Treasure token. "
        '(It\'s an artifact with "{T}, Sacrifice this token: Add one mana of any color.")',
    ),
]
TRANSFORMS = {
    "name": "Search for a Ruin // The Ruin",
    "layout": "transform",
    "card_faces": [
        {"name": "Search for a Ruin", "mana_cost": "{1}{U}", "type_line": "Enchantment", "oracle_text": ""},
        {"name": "The Ruin", "mana_cost": "", "type_line": "Land", "oracle_text": "{T}: Add {U}."},
    ],
}


@pytest.fixture
def ask(cli):
    keys = ("name", "mana_cost", "type_line", "oracle_text")
    cards = [dict(zip(keys, card, strict=True), layout="normal") for card in CARDS]
    Path("cards.json").write_text(json.dumps([{"object": "card"} | card for card in [*cards, TRANSFORMS]]))

    def call(command, cards, *flags):
        Path("deck.txt").write_text(cards.replace("; ", "\n"), encoding="utf-8")
        return cli(command, "deck.txt", "--offline", "--cards", "cards.json", *flags)

    return call


@pytest.fixture
def chance(ask):
    def call(cards, *flags):
        result = ask("simulate", cards, "--exact", "--json", "--mulligan", "none", *flags)
        assert result.status == 0, result.err
        return result.data["probability"]

    return call


@pytest.fixture
def rows(ask):
    return lambda cards, *flags: ask("analyze", cards, "--json", "--games", 200, *flags).data["cards"]


@pytest.mark.parametrize(
    ("cards", "cannot", "can"),
    [
        ("24 Quiet Haven", "W", "1"),
        ("12 Arid Mesa; 12 Mountain", "U", "RRR"),
        ("12 Arid Mesa; 12 Mountain", "W", "RRR"),
        ("23 Fabled Passage; 1 Steam Vents", "2", "1"),
        ("24 Forest", "3C", "4"),
        ("1 Hengegate Pathway; 23 Swamp", "WU", "WB"),
        ("12 Island; 12 Generous Refusal", "R", "U"),
        ("24 Search for a Ruin", "1", "0"),
        ("24 Bala Ged Recovery", "W", "GGG"),
    ],
)
def test_lands_make_only_their_own_mana(chance, cards, cannot, can):
    deck = f"{cards}; 36 Grizzly Bears"
    assert chance(deck, "--cost", cannot, "--turn", 4) == 0 < chance(deck, "--cost", can, "--turn", 4)


def test_colourless_is_not_generic(rows):
    assert [row["probability"] for row in rows("24 Forest; 36 Thought-Knot Seer")] == [0]


def test_a_payment_that_greedy_tapping_misses(chance):
    lands = "1 Tundra; 2 Underground Sea; 1 Savannah; 2 Taiga"
    assert chance(lands, "--cost", "WUUBRG", "--hand-size", 6) == 1
    assert chance(lands, "--cost", "WUBBRG", "--hand-size", 6) == 1
    assert chance(lands, "--cost", "WWUUGG", "--hand-size", 6) == 1
    assert chance(lands, "--cost", "WWUUUB", "--hand-size", 6) == 0


def test_a_pathway_keeps_its_face(chance):
    flags = ("--objective", "sequence", "--hand-size", 1, "--strategy", "optimal", "--steps")
    assert [chance("1 Hengegate Pathway", *flags, f"W on 1, {color} on 2") for color in "WU"] == [1, 0]


def test_hybrid_and_twobrid(chance, rows):
    deck = "24 Plains; 36 Black Queen"
    assert chance(deck, "--cost", "{3}{R/W}") == chance(deck, "--cost", "3W") > 0
    assert [row["turn"] for row in rows(deck)] == [4]
    assert chance(deck, "--card", "Black Queen") == chance(deck, "--cost", "4")


def test_x_is_one_and_shown_and_can_be_set(ask, rows):
    deck = "24 Plains; 36 White Ballista"
    assert "XWW (X=1)" in ask("analyze", deck, "--games", 20).out
    found = (rows(deck, *flags)[0] for flags in ((), ("--x", 0), ("--card-x", "white ballista=3")))
    assert [(row["x"], row["turn"]) for row in found] == [(1, 3), (0, 2), (3, 5)]


def test_decks_with_nothing_to_pay(ask, rows):
    (row,) = rows("60 Ornithopter")
    assert (row["probability"], row["probability_given_lands"]) == (1, None)
    assert "nan" not in ask("analyze", "60 Ornithopter", "--games", 20).out.lower()
    assert rows("60 Plains") == []
    assert "no spells" in ask("analyze", "60 Plains").out
    result = ask("analyze", "Sideboard; 15 Plains")
    assert (result.status, "no main deck" in result.err) == (2, True)


@pytest.mark.parametrize("name", ["Serra Angle", "Hallowed Fountian", "Plains of Nowhere"])
def test_an_unknown_name_is_never_guessed(ask, name):
    result = ask("analyze", f"56 Plains; 4 {name}")
    assert (result.status, result.out) == (2, "")
    assert f"deck.txt, line 2: {name}" in result.err
    assert ("did you mean" in result.err) == (name != "Plains of Nowhere")


@pytest.mark.parametrize(
    ("cards", "sizes"),
    [
        ("48 Plains; ; 12 Island", (60, 0, 0)),
        ("60 Plains; ; 15 Island", (60, 15, 0)),
        ("99 Plains; ; 1 Teferi, Hero of Dominaria", (99, 0, 1)),
        ("Main (60); 60 Plains; SIDEBOARD:; 2 Opt", (60, 2, 0)),
        ("58 Plains; 1 Breeding Pool (PRNA) 246p; 1 Opt (LCI) 131 *F*; 1 Forest (M20)", (61, 0, 0)),
        ("60x Plains (eld) 250; 1x Opt (eld) 59 [For Upgrade{noDeck}{noPrice}]", (60, 0, 0)),
    ],
)
def test_lists_are_split_as_their_owners_meant(ask, cards, sizes):
    data = ask("deck", cards, "--json").data
    assert (
        tuple(sum(card["count"] for card in data[zone]) for zone in ("main", "sideboard", "commanders"))
        == sizes
    )
    assert data["unread"] == data["unknown"] == []


def test_a_companion_is_one_card_outside_the_library(ask, rows):
    deck = "Companion; 1 Serra Angel; ; Deck; 60 Plains; ; Sideboard; 1 Serra Angel"
    assert ask("deck", deck, "--json").data["companion"] == "Serra Angel"
    assert [(row["zone"], row["count"]) for row in rows(deck)] == [("companion", 1)]


def test_the_plain_chance_comes_first(ask):
    out = ask("simulate", "17 Plains; 23 Serra Angel", "--card", "Serra Angel", "--exact").out
    first, second = out.splitlines()[:2]
    assert 50 < float(first.split()[-1].rstrip("%")) < 80
    assert " ".join(second.split()) == "In games with 5 or more lands 100%"


def test_the_real_cards_of_the_reports(real_kit):
    for cards, cost in [("24 Kor Haven", "W"), ("24 Search for Azcanta", "1")]:
        assert real_kit.simulate(real_kit.read_deck(cards), cost, 3, exact=True).probability == 0
    deck = real_kit.read_deck("20 Mountain\n1 Dead/Gone\n1 Commit /// Memory\n1 Bonecrusher Giant")
    names = {row.name for row in real_kit.analyze(deck, True, games=9).cards}
    assert (deck.size, names) == (23, {"Dead", "Gone", "Commit", "Memory", "Bonecrusher Giant", "Stomp"})
