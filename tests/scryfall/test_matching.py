"""Which card a line means. The answer is the same from a file, the bulk download and the API."""

from functools import partial

import pytest

from fake_scryfall import card, json_lines
from manakit import CardRef
from manakit_scryfall import update_cards

SPELLINGS = {
    "  lightning BOLT ": "Lightning Bolt",
    "Emeritus of Conflict": "Emeritus of Conflict // Lightning Bolt",
    "Dead/Gone": "Dead // Gone",
    "Dead // Gone": "Dead // Gone",
    "Commit /// Memory": "Commit // Memory",
    "Who/What/When/Where/Why": "Who // What // When // Where // Why",
    "Bonecrusher Giant": "Bonecrusher Giant // Stomp",
    "Stomp": "Bonecrusher Giant // Stomp",
    "Lorien Revealed": "Lórien Revealed",
    "Legion’s Landing": "Legion's Landing // Adanto, the First Fort",
    "AEther Spellbomb": "Aether Spellbomb",
    "Æther Spellbomb": "Aether Spellbomb",
    "Summon: Choco/Mog": "Summon: Choco/Mog",
    "Steam Vents // Steam Vents": "Steam Vents",
    "Godzilla, King of the Monsters": "Zilortha, Strength Incarnate",
}


@pytest.fixture(params=["file", "bulk", "api"])
def anywhere(request, run, server, cards_file):
    if request.param == "file":
        return partial(run, cards_file=cards_file, offline=True)
    if request.param == "bulk":
        update_cards()
    return partial(run, offline=request.param == "bulk")


def printed(name, set_code, number):
    return CardRef(name=name, set_code=set_code, number=number)


def test_spellings(anywhere):
    result = anywhere(*SPELLINGS)
    assert (result.names, result.warnings, result.trouble) == (SPELLINGS, [], None)


def test_a_whole_name_beats_a_back_face_met_earlier(anywhere):
    anywhere("Emeritus of Conflict")
    assert anywhere("Lightning Bolt").names == {"Lightning Bolt": "Lightning Bolt"}


def test_near_misses_and_tokens_are_not_cards(anywhere):
    result = anywhere(
        "Lightnig Bolt", "Goblin", "Dead // Memory", "", "//", "x" * 5000, "'; DROP TABLE cards;\0"
    )
    assert (result.names, result.trouble) == ({}, None)
    assert result.suggest("Lightnig Bolt") == ["Lightning Bolt"]
    assert result.suggest("Qqqqqqq") == result.suggest("") == []


def test_an_alchemy_name_falls_back_with_a_warning(anywhere):
    result = anywhere("A-Luminarch Aspirant", "A-Dead // A-Gone")
    assert list(result.names.values()) == ["Luminarch Aspirant", "Dead // Gone"]
    assert "using Luminarch Aspirant" in result.warnings[0]


def test_an_alchemy_card_that_exists_is_used(run, server, cards_file):
    server.cards.append(card("A-Shock"))
    assert run("A-Shock", cards_file=cards_file).names == {"A-Shock": "A-Shock"}


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        (printed("Blitzschlag", "M10", "146"), "Lightning Bolt"),
        (printed("ラノワールのエルフ", "DAR", "0168"), "Llanowar Elves"),
        (printed("Lightnig Bolt", "M10", "146"), "Lightning Bolt"),
    ],
)
def test_set_and_number_resolve_an_unknown_name_but_never_silently(anywhere, line, meant):
    result = anywhere(line)
    assert result.names == {line.name: meant}
    assert line.name in result.warnings[0] and f"using {meant}" in result.warnings[0]


def test_the_name_beats_the_set_and_number(anywhere):
    anywhere("Lightning Bolt")
    result = anywhere(printed("Shock", "M10", "146"), printed("Stomp", "M10", "146"))
    assert result.names == {"Shock": "Shock", "Stomp": "Bonecrusher Giant // Stomp"}


def test_a_misspelling_with_another_cards_number_is_refused(anywhere):
    result = anywhere("Llanowar Elves", printed("Llanowar Elfes", "M19", "156"))
    assert "Llanowar Elfes" not in result.names
    assert "looks like Llanowar Elves, but (M19) 156 is Shock" in result.warnings[0]


def test_names_that_share_a_key_go_by_spelling_then_legality(run, cards_file):
    cards_file.write_bytes(
        json_lines([card("Waste Land"), card("Wasteland", legalities={"legacy": "legal"})])
    )
    result = run("Waste Land", "wasteland", "Waste-land", cards_file=cards_file, offline=True)
    assert list(result.names.values()) == ["Waste Land", "Wasteland", "Wasteland"]


def test_a_translation_is_an_alias_unless_two_cards_share_it(run, cards_file):
    cards = [
        card("Shock", printed_name="Schock"),
        card("Shock", printed_name="Choc"),
        card("Jolt", printed_name="Choc"),
    ]
    cards_file.write_bytes(json_lines(cards))
    assert run("Schock", "Choc", cards_file=cards_file, offline=True).names == {"Schock": "Shock"}


def test_a_first_name_suggests_the_whole(run, cards_file):
    assert run(cards_file=cards_file, offline=True).suggest("zilortha") == ["Zilortha, Strength Incarnate"]


def test_real_cards(run, shared, real_cache):
    asked = [
        "Dead/Gone",
        "Commit /// Memory",
        "Lorien Revealed",
        "AEther Spellbomb",
        "Lava Axe",
        "Lightning Bolt",
    ]
    result = run(
        *asked, cards_file=shared / "cards" / "oracle-cards.jsonl.gz", cache_dir=real_cache, offline=True
    )
    assert list(result.names.values()) == [
        "Dead // Gone",
        "Commit // Memory",
        "Lórien Revealed",
        "Aether Spellbomb",
        "Lava Axe",
        "Lightning Bolt",
    ]
    assert result.suggest("Thoughtsieze")[0] == "Thoughtseize"


def test_a_blank_is_part_of_a_name(run, cards_file):
    cards_file.write_bytes(json_lines([card("_____ Goblin")]))
    result = run("Goblin", "___ Goblin", cards_file=cards_file, offline=True)
    assert result.names == {"___ Goblin": "_____ Goblin"}
