"""The figures that the page works out for itself, and its wording."""

import re
from pathlib import Path

import pytest

from manakit import Toolkit
from manakit_web.views import controls
from manakit_web.views.analysis import analysis_view, count_colors, rank
from manakit_web.views.charts import Axis
from manakit_web.views.rendering import render


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, games=500, seed=1, workers=1)


def shown(events):
    html = [event["html"] for event in events if "html" in event][-1]
    return " ".join(re.sub("<[^>]*>", "", html).split())


@pytest.mark.parametrize("example", controls.examples(), ids=lambda example: example.name)
def test_an_example_is_a_legal_deck_that_needs_no_card_data(kit, example):
    deck = kit.read_deck(example.text)
    assert deck.name == example.name
    assert [note for note in deck.warnings if "is approximated" not in note] == []


def test_pips_and_sources_are_counted_by_colour(kit):
    deck = kit.read_deck(
        "4 Absorb\n2 Wilt-Leaf Liege\n4 Hallowed Fountain\n3 Floodfarm Verge\n2 Evolving Wilds\n5 Forest"
    )
    counts = count_colors(kit.analyze(deck, True))
    assert [(each.color, each.pips, each.sources, each.conditional) for each in counts] == [
        ("W", 7, 7, 0),
        ("U", 8, 4, 3),
        ("G", 3, 7, 0),
    ]


def test_spells_that_better_lands_would_help_come_first_and_then_the_least_cast(kit):
    deck = kit.read_deck("4 Absorb\n20 Portable Hole\n12 Austere Command\n24 Plains")
    ranked = rank(kit.analyze(deck, True).cards)
    assert [each.spell.name for each in ranked] == ["Absorb", "Austere Command", "Portable Hole"]


@pytest.mark.parametrize("shares", [[0, 1], [1, 1], [0, 0], [0.071, 0.0712], [-0.03, 0.02]])
def test_an_axis_holds_its_points(shares):
    axis = Axis.around(shares)
    assert all(0 <= axis.place(share) <= 100 for share in shares)
    assert 2 <= len(axis.ticks) <= 7


def test_the_page_shows_the_toolkits_figures(site, kit, deck):
    result = kit.analyze(kit.read_deck(deck))
    text = shown(site.events("analyze", deck=deck, games=500, seed=1))
    assert f"Your lands cost you {1 - result.headline.probability:.1%} of your mana" in text
    assert all(f"{spell.probability:.1%}" in text for spell in result.cards)


def test_a_list_with_no_lands_gets_no_perfect_score(site):
    text = shown(site.events("analyze", deck="36 Absorb", games=10))
    assert "This list has no lands" in text and "How sure" not in text


def test_an_approximated_land_is_marked_with_the_reason(site, kit, deck):
    land = next(land for land in kit.lands().lands if land.name == "Aether Hub")
    text = shown(site.events("analyze", deck=f"{deck}1 {land.name}", games=10))
    assert text.count("≈ Approximate") == 1 and land.reason in text


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("simulate", {"cost": "Absorbb"}, "did you mean Absorb?"),
        ("simulate", {"cost": "1WQ"}, "not a mana symbol"),
        ("analyze", {"objective": "sequence"}, "“Steps”"),
        ("analyze", {"deck": "4 Absorbb\n56 Plains"}, "Play unknown cards as blank spells"),
        ("analyze", {"deck": "https://decks.example/1\n"}, "That is a link"),
        ("build", {"keep": ["Mutavalt"]}, "“Always play”"),
        ("build", {"min_basics": 60}, "“Fewest basics”"),
    ],
)
def test_errors_speak_of_the_page_and_not_of_flags(site, deck, route, body, words):
    error = site.events(route, **{"deck": deck, "games": 10} | body)[-1]["error"]
    assert words in error and "--" not in error


def test_rows_show_their_ways_and_caveats_as_text():
    kit = Toolkit(
        definitions=Path(__file__).parents[1] / "commands/casting.toml", games=50, seed=1, workers=1
    )
    deck = kit.read_deck("20 Island\n4 Swamp\n4 Drifter\n4 Riddle\n4 Torch\n4 Demon\n20 Raise")
    html = render("analysis", live=False, **analysis_view(kit, deck, kit.analyze(deck), []))
    text = shown([{"html": html}])
    for words in ("Drifter (evoke)", "Torch X = 4", "Demon not cast", "Needs an unblocked attacker"):
        assert words in text
    assert "<b>not</b>" not in html and "few lands" not in text.lower()
