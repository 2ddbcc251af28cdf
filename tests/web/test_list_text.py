"""Editing a list's text, in each layout, and the new routes and reports that need no browser."""

import pytest

from manakit import Toolkit
from manakit_web import list_text
from manakit_web.views.wording import in_page_words


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True)


def swapped(kit, text, swaps):
    deck = kit.read_deck(text, allow_unknown=True)
    after = {each.card: each.count for each in kit.edit(deck, swaps).main}
    before = {each.card: each.count for each in deck.main}
    return list_text.changed(
        kit, text, {card: after.get(card, 0) - before.get(card, 0) for card in before | after}, None
    )


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("2 Island\n58 Absorb\n\n2 Island", "1 Island\n1 Plains\n58 Absorb\n\n2 Island"),
        ("59 Absorb\n1 Island", "59 Absorb\n1 Plains\n"),
        (
            "Sideboard\n1 Island\nDeck\n3 Island\n57 Absorb\n",
            "Sideboard\n1 Island\nDeck\n2 Island\n1 Plains\n57 Absorb\n",
        ),
        ("Island\nIsland\n58 Absorb\n", "Island\nPlains\n58 Absorb\n"),
        ("  2X Island [M21] # old\n58 Absorb\n", "  1X Island [M21] # old\n  1X Plains\n58 Absorb\n"),
        (
            "Name,Count,Set\nIsland,2,M21\nAbsorb,58,RNA\n",
            "Name,Count,Set\nIsland,1,M21\nPlains,1,\nAbsorb,58,RNA\n",
        ),
    ],
)
def test_only_the_lines_concerned_change(kit, text, wanted):
    assert swapped(kit, text, "-1 Island, +1 Plains") == (wanted, True)


def test_a_layout_without_lines_becomes_a_plain_list_and_says_so(kit):
    text = '<Deck><Cards Quantity="2" Name="Island"/><Cards Quantity="58" Name="Absorb"/></Deck>'
    assert swapped(kit, text, "-1 Island, +1 Plains") == ("58 Absorb\n1 Island\n1 Plains\n", False)


def test_a_name_with_a_comma_is_quoted_in_a_table(kit):
    mended = list_text.renamed(
        kit, "Name,Count\nTeferi Hero,3\n", 2, "Teferi Hero", "Teferi, Hero of Dominaria"
    )
    assert mended == 'Name,Count\n"Teferi, Hero of Dominaria",3\n'


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ("lands.0: Input should be less than or equal to 2000", "“Number of lands” must be at most 2000"),
        ("spells.Fire // Ice.turn: Input should be greater than or equal to 1", "“Turn” must be at least 1"),
        (
            "x: Input should be a valid integer, got a number with a fractional part",
            "“X in costs” must be a whole number",
        ),
    ],
)
def test_faults_are_in_a_players_words(message, words):
    assert in_page_words(message) == words


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["simulate", "--card", "Absorb", "--drawn"], "draw and cast Absorb"),
        (["hand", "3 Plains", "4 Get Lost"], "Which land to lead on"),
        (["trace", "--cost", "WUU", "--failing"], "Failure"),
        (["land-count"], "These spells do best with"),
        (["compare", "--swap", "-1 Swamp, +1 Island"], "Which cards differ"),
    ],
)
def test_each_answer_has_a_report(cli, deck_file, tmp_path, arguments, words):
    command, *rest = arguments
    cli(
        command,
        deck_file,
        *rest,
        "--games",
        "100",
        "--seed",
        "1",
        "--offline",
        "--html",
        tmp_path / "report.html",
    )
    assert words in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_api_traces_one_way_and_plays_to_a_margin(site, deck):
    objective = {"name": "cast", "way": "printed"}
    game = site.post("api/trace", deck=deck, card="Absorb", objective=objective, failing=True, seed=1).json()
    assert game["outcome"].startswith("Failure") and len(game["turns"]) == 3
    refused = site.post("api/trace", deck=deck, card="Absorb", objective=objective | {"way": "evoke"})
    assert "its ways are printed" in refused.json()["error"]
    rows = site.post("api/analyze", deck=deck, margin=2, on_curve_only=True, seed=1).json()["cards"]
    assert all(row["games"] < 5000 and row["ci95"][1] - row["ci95"][0] <= 0.04 for row in rows)
