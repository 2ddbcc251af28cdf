"""The lands that manakit knows by name."""

from collections import Counter

import pytest

from manakit import Condition, GiveUp, Mana, Search
from manakit_core.base.paths import bundled_definitions
from manakit_core.cards.describe import describe
from manakit_core.definitions.catalog import Catalog
from manakit_core.definitions.checks import check_file
from manakit_core.definitions.schema import read_file, toml_files

CYCLES_OF_TEN = (
    "dual shock pain fast slow battle bond unlucky triome tri-land scry surveil thriving landscape filter "
    "hybrid-filter verge pathway"
)


def rules(bundled, name, face=0):
    return bundled.play(bundled.card(name)).faces[face].rules


def test_every_file_passes_the_checks_that_a_users_file_must(plugins):
    catalog = Catalog(read_file(path) for path in toml_files(bundled_definitions()))
    for file in catalog.files:
        check_file(file, catalog, plugins)
    assert [entries[0].name for entries in catalog.entries_by_card if len(entries) > 1] == []


def test_every_land_plays_and_can_be_described(bundled):
    played = [bundled.play(bundled.card(name)) for name in bundled.land_names()]
    assert all(card.is_land and card.family and describe(card).endswith(".") for card in played)
    assert bundled.problems == []
    sizes = Counter(card.family for card in played)
    assert {family: sizes[family] for family in CYCLES_OF_TEN.split() if sizes[family] != 10} == {}
    assert sizes["basic"] == 12


def test_grizzly_bears_is_known_but_is_no_land(bundled):
    assert "Grizzly Bears" in set(bundled.names()) - set(bundled.land_names())
    (face,) = bundled.play(bundled.card("Grizzly Bears")).faces
    assert (face.face.mana_cost, face.rules) == ("{1}{G}", None)
    assert face.tags == {"creature", "bear", "green", "monocolored", "permanent", "attacker"}


@pytest.mark.parametrize(
    "name",
    [
        "Hengegate Pathway",
        "mistgate pathway",
        "Hengegate Pathway/Mistgate Pathway",
        "HENGEGATE PATHWAY /// Mistgate Pathway",
    ],
)
def test_a_two_faced_card_answers_to_any_of_its_names(bundled, name):
    played = bundled.play(bundled.card(name))
    assert played.name == "Hengegate Pathway // Mistgate Pathway"
    assert [face.rules.mana for face in played.faces] == [(Mana(add="W"),), (Mana(add="U"),)]


def test_names_are_matched_whole(bundled):
    assert bundled.card("Raffine’s tower").name == "Raffine's Tower"
    assert bundled.card("Hallowed") is None
    assert not bundled.needs_lookup("Hallowed") and not bundled.needs_lookup("Plains")


def test_a_spell_with_a_land_face_is_a_land_drop(bundled):
    played = bundled.play(bundled.card("Bala Ged Recovery"))
    spell, land = played.faces
    assert played.is_land
    assert (spell.face.mana_cost, spell.rules) == ("{2}{G}", None)
    assert land.rules.enters_tapped and land.rules.mana == (Mana(add="G"),)


def test_a_fetch_land_makes_nothing_itself(bundled):
    mesa = rules(bundled, "Arid Mesa")
    assert mesa.mana == ()
    assert mesa.effects == (Search(find=["Mountain", "Plains"], crack=True, life=1),)


def test_fabled_passage_finds_only_basics(bundled):
    (search,) = rules(bundled, "Fabled Passage").effects
    assert (search.find, search.tapped) == (("basic land",), True)
    assert search.untap_if == Condition(control="land", at_least=4)


def test_lotus_field(bundled):
    field = rules(bundled, "Lotus Field")
    assert field.enters_tapped and field.effects == (GiveUp(do="sacrifice", what="land", count=2),)
    assert field.mana == (Mana(add=["WWW", "UUU", "BBB", "RRR", "GGG"]),)


@pytest.mark.parametrize(
    ("name", "identity"),
    [("Tundra", "WU"), ("Mystic Gate", "WU"), ("Kor Haven", "W"), ("Lotus Field", ""), ("Arid Mesa", "")],
)
def test_colour_identity_needs_no_text(bundled, name, identity):
    assert bundled.card(name).identity == identity
