"""Cards that a deck holds for something other than casting them."""

from pathlib import Path

import pytest

from manakit import Toolkit
from manakit_builder import compare

CARDS = Path(__file__).with_name("casting.toml")
FLAGS = ("--definitions", CARDS, "--games", 100, "--seed", 1, "--json")
REANIMATOR = "20 Swamp\n36 Raise\n4 Demon"


@pytest.fixture
def kit():
    return Toolkit(definitions=CARDS, offline=True, games=100, seed=1, workers=1)


def uncast(deck):
    return {each.card for each in deck.spells()[0] if each.uncast}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (REANIMATOR, {"Demon"}),
        ("53 Swamp\n3 Raise\n4 Demon", set()),
        ("40 Swamp\n12 Mind Stone\n4 Raise\n4 Demon", set()),
        ("Commander\n1 Imp\nDeck\n60 Swamp\n38 Raise\n1 Demon", set()),
        ("52 Swamp\n8 Imp", {"Imp"}),
        ("56 Swamp\n4 Imp", set()),
        ("20 Mountain\n36 Torch\n4 Snacker", {"Snacker"}),
        ("36 Torch\n4 Snacker", {"Snacker"}),
        ("4 Snacker", set()),
        ("19 Mountain\n1 Island\n36 Torch\n4 Snacker", set()),
        ("16 Mountain\n4 Steam Vents\n36 Torch\n4 Snacker", set()),
        ("20 Mountain\n35 Torch\n1 Riddle\n4 Snacker", set()),
    ],
)
def test_only_plain_cases_are_marked(kit, text, names):
    assert uncast(kit.read_deck(text)) == names


def test_the_row_stays_and_says_why(kit):
    result = kit.analyze(kit.read_deck(REANIMATOR))
    assert [(row.name, row.cast) for row in result.cards] == [("Raise", True), ("Demon", False)]
    assert result.cards[1].caveat == "not cast: it is there to be put into play by Raise"
    assert any("never cast" in note and "Demon" in note for note in result.warnings)


def test_flags_and_settings_overrule_and_the_headline_follows(cli, refusal):
    Path("deck.txt").write_text("20 Mountain\n20 Fiery Impulse\n20 Snacker")

    def lost(*flags):
        return 1 - cli("analyze", "deck.txt", *FLAGS, *flags).data["headline"]["probability"]

    assert lost() == 0 < lost("--cast", "snacker")
    Path("manakit.toml").write_text("[spells.Snacker]\ncast = true\n")
    assert lost("--not-cast", "Snacker") == 0 < lost()
    assert "not both" in refusal("analyze", "deck.txt", "--cast", "Snacker", "--not-cast", "snacker")


def test_versions_of_a_deck_get_a_verdict_only_on_the_same_cards(kit):
    deck = kit.read_deck("20 Mountain\n20 Fiery Impulse\n20 Snacker")
    result = compare(kit, [deck], ["-8 Mountain, +8 Island"])
    assert result.decks[1].verdict == "no verdict"
    assert any("only one of the decks is taken to cast Snacker" in note for note in result.warnings)
    deck = kit.read_deck("20 Mountain\n20 Fiery Impulse\n20 Snacker", spells={"Snacker": {"cast": True}})
    assert compare(kit, [deck], ["-8 Mountain, +8 Island"]).decks[1].verdict == "better"


def test_real_lists(shared, real_kit):
    def marked(name):
        return uncast(real_kit.load_deck(shared / f"decks/tournament/{name}.txt", allow_unknown=True))

    assert marked("modern-012") >= {"Griselbrand", "Atraxa, Grand Unifier", "Xenagos, God of Revels"}
    assert "Allosaurus Rider" not in marked("modern-012")
    assert marked("modern-007") == marked("modern-015") == marked("pioneer-031") == set()
