"""TOML that is valid but misspelt gets a warning with the likely spelling."""

import json
from pathlib import Path

import pytest

from manakit import Toolkit

DUEL_CARDS = """
[cards."Grizzly Bears"]
power = 2
toughness = 2

[cards."Lava Axe"]
effects = [{ do = "damage", amount = 5 }]
"""


def write(text, name="mine.toml"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def tapped(name):
    return write(f'[cards."{name}"]\nfamily = "tapped"\ncolors = "W"\n')


@pytest.mark.parametrize(
    ("name", "meant"), [("Waste Land", "Wasteland"), ("Exotc Orchard", "Exotic Orchard")]
)
def test_a_misspelt_name_overrides_nothing_and_is_pointed_out(cli, name, meant):
    checked = cli("check", tapped(name), "--json")
    assert checked.data["warnings"] == [f'mine.toml: no card is known as "{name}" (did you mean {meant}?)']
    write(f"4 {meant}\n56 Island", "deck.txt")
    flags = ("lands", "deck.txt", "--offline", "--json")
    with_it, without = cli(*flags, "--definitions", "mine.toml").data, cli(*flags).data
    assert with_it["lands"] == without["lands"]
    assert f"your definition of {name} is not used (did you mean {meant}?)" in with_it["warnings"]


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("urzas saga", "Urza's Saga"),
        ("Boseiju Who Endures", "Boseiju, Who Endures"),
        ("Snow Covered Island", "Snow-Covered Island"),
        ("Firelit Thicket", "Fire-Lit Thicket"),
    ],
)
def test_case_and_punctuation_are_no_misspelling(name, meant):
    kit = Toolkit(definitions=tapped(name), offline=True)
    assert kit.read_deck(f"1 {meant}").main[0].card.family == "tapped"
    assert kit.check("mine.toml").warnings == ()


def test_check_knows_the_names_in_a_card_file(cli):
    land = {
        "object": "card",
        "name": "Seldom Shore",
        "layout": "normal",
        "type_line": "Land",
        "oracle_text": "",
    }
    write(json.dumps([land]), "cards.json")
    assert cli("check", tapped("Seldom Shor")).err == ""
    assert "did you mean Seldom Shore?" in cli("check", "mine.toml", "--cards", "cards.json").err
    assert "warning" not in cli("check", tapped("Seldom Shore"), "--cards", "cards.json").err


@pytest.mark.parametrize(
    ("rules", "word", "meant"),
    [
        ('mana = { add = "W", for_each = "enchantmnet" }', "enchantmnet", "enchantment"),
        ('enters_tapped = true\nunless = { any_of = [{ control = "basic Islands" }] }', "islands", "island"),
        ('effects = { do = "search", find = "non-legendry land" }', "legendry", "legendary"),
        ('grants = { types = "Swmap" }', "swmap", "swamp"),
        ('family = "check"\ncolors = "W"\nneeds = "Plians"', "plian", "plains"),
    ],
)
def test_a_misspelt_word_is_pointed_out_by_check_and_by_every_result(rules, word, meant):
    kit = Toolkit(definitions=write(f'[cards."Own Shrine"]\n{rules}\n'), offline=True)
    warning = f'mine.toml: cards."Own Shrine": no card is known to be "{word}" (did you mean {meant}?)'
    assert kit.check("mine.toml").warnings == (warning,)
    assert warning in kit.lands(kit.read_deck("4 Own Shrine")).warnings


def test_a_word_that_some_definition_gives_is_no_misspelling():
    text = '[cards.One]\ntags = "islander"\n[cards.Two]\nmana = { add = "W", for_each = "islander" }\n'
    assert Toolkit().check(write(text)).warnings == ()


def test_no_real_type_is_taken_for_a_misspelling(real_cards):
    types = {word for card in real_cards if card.legal_in for face in card.faces for word in face.types}
    assert len(types) > 300
    text = f"[cards.One]\nmana = {{ add = 'W', only_for = {json.dumps(sorted(types), ensure_ascii=False)} }}"
    assert Toolkit().check(write(text)).warnings == ()


def test_check_reads_duel_cards(cli):
    assert cli("check", write(DUEL_CARDS)).out == "No faults in mine.toml.\n"
    assert "did you mean Grizzly Bears?" in cli("check", write(DUEL_CARDS.replace("Grizzly", "Grizly"))).err
    errors = (
        Toolkit().check(write(DUEL_CARDS.replace("toughness = 2", "").replace("damage", "dammage"))).errors
    )
    assert [error.split(": ")[1] for error in errors] == ["cards.Grizzly Bears", "cards.Lava Axe"]
    assert "no effect is called 'dammage'" in errors[1]
