"""Telling a list's format, and what each format allows."""

import json
from pathlib import Path

import pytest

from manakit import ManakitError, Toolkit
from manakit_builder import BuildOptions, build

EVERYWHERE = dict.fromkeys(("brawl", "commander", "vintage", "modern", "oathbreaker"), "legal")
CHOOSES = "If Any Piper is your commander, choose a color before the game begins.\nPartner"


def card(name, type_line, cost="", text="", identity="", **legalities):
    return {
        "object": "card",
        "name": name,
        "layout": "normal",
        "type_line": type_line,
        "mana_cost": cost,
        "oracle_text": text,
        "color_identity": list(identity),
        "legalities": EVERYWHERE | legalities,
    }


CARDS = [
    card("Red Walker", "Legendary Planeswalker — Walker", "{1}{R}", identity="R"),
    card("Quick Spark", "Instant", "{R}", identity="R"),
    card("Quick Thought", "Instant", "{U}", identity="U"),
    card("Red Captain", "Legendary Creature — Human", "{1}{R}", "Partner", "R"),
    card("Any Piper", "Legendary Creature — Shapeshifter", "{5}", CHOOSES),
    card("Green Cub", "Creature — Bear", "{G}", identity="G"),
    card("Few Dwarves", "Creature", "{R}", "A deck can have up to seven cards named Few Dwarves.", "R"),
    card("Many Rats", "Creature — Rat", "{R}", "A deck can have any number of cards named Many Rats.", "R"),
    card("Old Jewel", "Artifact", "{0}", vintage="restricted"),
    card("Old Spring", "Land", text="{T}: Add {R} or {G}.", identity="RG", vintage="restricted"),
    # It is bundled, so its legality is not at hand until it is asked for.
    card("Sol Ring", "Artifact", "{1}", "{T}: Add {C}{C}.", vintage="restricted", brawl="not_legal"),
]


@pytest.fixture
def kit():
    Path("cards.json").write_text(json.dumps(CARDS))
    return Toolkit(cards="cards.json", offline=True, mulligan="none", games=50, seed=1)


@pytest.mark.parametrize(
    "text",
    [
        "Oathbreaker\n1 Red Walker\nSignature Spell\n1 Quick Spark\nDeck\n58 Mountain",
        "Commander\n1 Red Walker\n1 Quick Spark\nDeck\n58 Mountain",
    ],
)
def test_an_oathbreaker_list_is_legal(kit, text):
    deck = kit.read_deck(text)
    assert (deck.format.name, deck.size, deck.identity, deck.warnings) == ("oathbreaker", 58, "R", ())
    assert any("needs its oathbreaker in play" in warning for warning in kit.analyze(deck).warnings)


def test_a_signature_spell_adds_no_colour(kit):
    deck = kit.read_deck("Oathbreaker\n1 Red Walker\nSignature Spell\n1 Quick Thought\nDeck\n58 Mountain")
    assert deck.warnings == ("outside the commander's colour identity: Quick Thought",)


@pytest.mark.parametrize(
    ("extra", "name", "reason"),
    [
        ("Quick Spark", "brawl", "is legal in Brawl"),
        ("Sol Ring", "commander", "Sol Ring is not legal in Brawl"),
    ],
)
def test_arenas_own_list_is_brawl_if_its_cards_are_legal_there(kit, extra, name, reason):
    deck = kit.read_deck(
        f"Commander\n1 Red Captain (AAA) 1\n\nDeck\n98 Mountain (AAA) 2\n1 {extra} (AAA) 3\n"
    )
    assert deck.format.name == name and reason in deck.format_reason


def test_another_sites_list_is_commander_whatever_its_cards(kit):
    assert kit.read_deck("1 Red Captain *CMDR*\n98 Mountain\n1 Quick Spark").format.name == "commander"


def test_real_commander_decks_in_arenas_layout_stay_commander(real_kit, shared):
    paths = list(shared.glob("decks/arena/*-commander-header.txt"))
    assert {real_kit.load_deck(path, allow_unknown=True).format.name for path in paths} == {"commander"}


@pytest.mark.parametrize(
    ("name", "size", "free_mulligan"),
    [("competitivebrawl", 100, False), ("tlr", 50, False), ("brawl", 100, True)],
)
def test_formats_of_two_players_with_a_commander(kit, name, size, free_mulligan):
    deck = kit.read_deck(f"Commander\n1 Red Captain\nDeck\n{size - 1} Mountain", format=name)
    assert (deck.format.free_mulligan, deck.format.opponents, deck.warnings) == (free_mulligan, 1, ())


def test_a_stated_format_that_is_not_known_is_named(kit):
    deck = kit.read_deck("// FORMAT: Canadian Highlander\n60 Mountain")
    assert "canadian highlander, is not known" in deck.warnings[0]


def test_a_commander_that_chooses_a_colour_takes_the_one_that_the_deck_needs(kit):
    deck = kit.read_deck("Commander\n1 Any Piper\n1 Red Captain\nDeck\n97 Command Tower\n1 Green Cub")
    assert deck.identity == "RG"
    assert any("Any Piper's chosen colour is taken to be green" in each for each in deck.warnings)
    assert kit.simulate(deck, card="Green Cub").probability == 1


def test_it_chooses_only_one_colour(kit):
    deck = kit.read_deck("Commander\n1 Any Piper\nDeck\n97 Forest\n1 Green Cub\n1 Quick Thought")
    assert deck.identity == "G"
    assert "outside the commander's colour identity: Quick Thought" in deck.warnings


@pytest.mark.parametrize(
    ("lines", "game_format", "faults"),
    [
        ("4 Old Jewel", "vintage", ["more copies than the 1 that vintage allows: 4 Old Jewel"]),
        ("2 Sol Ring", "vintage", ["more copies than the 1 that vintage allows: 2 Sol Ring"]),
        (
            "1 Old Jewel\nSB: 1 Old Jewel",
            "vintage",
            ["more copies than the 1 that vintage allows: 2 Old Jewel with the sideboard"],
        ),
        ("8 Few Dwarves", "modern", ["more copies than the 7 that modern allows: 8 Few Dwarves"]),
        (
            "4 Steam Vents",
            "vintage",
            ["there is no card data on whether vintage restricts these: Steam Vents"],
        ),
        ("4 Old Jewel", "modern", []),
        ("7 Few Dwarves\n20 Many Rats", "modern", []),
        ("8 Few Dwarves", "limited", []),
    ],
)
def test_limits_on_copies(kit, lines, game_format, faults):
    warnings = kit.read_deck(f"60 Mountain\n{lines}", format=game_format).warnings
    assert [each for each in warnings if not each.startswith("the restricted list is from")] == faults


@pytest.mark.parametrize(("game_format", "most"), [("vintage", 1), ("modern", 4)])
@pytest.mark.parametrize("own", [0, 4])
def test_build_keeps_to_a_restricted_list(kit, game_format, most, own):
    lands = {"Old Spring": own, "Forest": 12 - own, "Mountain": 12}
    deck = kit.read_deck({"Many Rats": 18, "Green Cub": 18} | lands, format=game_format)
    built = build(kit, deck, BuildOptions(effort=0.1))
    assert {land.name: land.count for land in built.lands}["Old Spring"] == most
    assert any("so the rest were cut" in warning for warning in built.warnings) == (own > most)


@pytest.mark.parametrize(
    "names",
    [
        ("Sumpf", "Forêt", "Insel"),
        ("Pântano", "Bosque", "Isola"),
        ("Болото", "Лес", "Остров"),
        ("沼", "森", "島"),
        ("늪", "숲", "섬"),
        ("沼泽", "樹林", "海岛"),
    ],
)
def test_basics_are_known_in_every_language_with_no_card_data(names):
    deck = Toolkit(offline=True).read_deck("".join(f"19 {name}\n" for name in names) + "3 Swamp")
    assert {each.card.name: each.count for each in deck.main} == {"Swamp": 22, "Forest": 19, "Island": 19}
    assert deck.warnings == ()


@pytest.mark.parametrize(
    "cards",
    [
        ["Island"] * 56 + ["Opt"] * 4,
        ("56 Island", "4x Opt"),
        {"Island": 56, "Opt": 4},
        ["Island\n"] * 56 + ["Opt"] * 4,
    ],
)
def test_a_deck_from_names_alone(cards):
    deck = Toolkit(offline=True).read_deck(cards)
    assert {each.card.name: each.count for each in deck.main} == {"Island": 56, "Opt": 4}
    assert (deck.sideboard, deck.warnings) == ((), ())


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ({"Island": -1}, "the count of Island is -1"),
        ({"Island": 2.5}, "the count of Island is 2.5"),
        (["Island", None], "None is not the name of a card"),
        (["Island", "Islnad"], "line 2: Islnad"),
        ([], "empty"),
        (Path("deck.txt"), "load_deck reads a file"),
    ],
)
def test_names_that_are_no_deck_are_refused_with_the_cause(cards, cause):
    with pytest.raises(ManakitError, match=cause):
        Toolkit(offline=True).read_deck(cards)
