"""Names are matched loosely, but a card whose name was written exactly is always the one meant."""

import json
from pathlib import Path

import pytest

from fake_scryfall import card

CARDS = [
    card("Waste Land", "Land", oracle_text="{T}: Add {B}."),
    card("Lava, Axe", "Creature", mana_cost="{R}"),
    card("Rampant, Growth", "Creature", mana_cost="{G}"),
    card("Lantern Bearer // Opt", "Creature", layout="prepare"),
]
BOTH = "20 Mountain\n2 Lava Axe\n3 Lava, Axe\n\nSideboard\n1 Waste Land\n2 Wasteland"


@pytest.fixture
def ask(cli):
    Path("cards.json").write_text(json.dumps(CARDS))

    def call(command, cards, *flags):
        Path("deck.txt").write_text(cards)
        result = cli(command, "deck.txt", "--offline", "--cards", "cards.json", "--json", *flags)
        assert result.status == 0, result.err
        return result.data

    return call


def counts(zone):
    return {each["name"]: each["count"] for each in zone}


def test_cards_that_differ_only_in_spacing_stay_apart(ask):
    lands = ask("lands", "4 Wasteland\n3 waste  land\n2 Urzas Saga\n1 Hallowed-Fountain")["lands"]
    assert counts(lands) == {"Wasteland": 4, "Waste Land": 3, "Urza's Saga": 2, "Hallowed Fountain": 1}
    assert [land["colors"] for land in lands[:2]] == ["C", "B"]


def test_a_card_does_not_borrow_the_rules_of_its_namesake(ask):
    def chance(name):
        return ask("simulate", f"5 Forest\n2 {name}\n1 Plains", "--cost", 4, "--turn", 3, "--exact")[
            "probability"
        ]

    assert chance("Rampant, Growth") == 0 < chance("Rampant Growth")


@pytest.mark.parametrize("name", ["Lava Axe", "Lava, Axe"])
def test_flags_pick_the_exact_name(ask, name):
    for cards in (BOTH, "20 Mountain\n2 Lava Axe", "20 Mountain\n2 Lava, Axe"):
        assert f"cast {name} {{" in ask("simulate", cards, "--card", name, "--games", 9)["goal"]
    assert ask("hand", BOTH, name, "--cost", "R", "--games", 9)["hand"] == [name]
    rows = ask("analyze", BOTH, "--card-turn", f"{name}=9", "--games", 9, "--on-curve-only")["cards"]
    assert [row["name"] for row in rows if row["turn"] == 9] == [name]
    side = ask("deck", BOTH, "--sideboard", f"-1 {name}, +1 Wasteland")["sideboard"]
    assert counts(side) == {"Waste Land": 1, "Wasteland": 1, name: 1}


def test_a_whole_card_wins_over_a_face_in_the_deck(ask):
    goal = ask("simulate", "20 Island\n4 Lantern Bearer", "--card", "Opt", "--games", 9)["goal"]
    assert goal == "Chance to cast Opt {U} by turn 1"


def test_only_the_first_unknown_names_are_given_suggestions(ask):
    sideboard = "".join(f"1 Lava Axe {number}\n" for number in range(100))
    warnings = ask("deck", f"20 Mountain\n\nSideboard\n{sideboard}")["warnings"]
    assert sum("unknown in the sideboard" in each for each in warnings) == 100
    assert sum("did you mean" in each for each in warnings) == 60
