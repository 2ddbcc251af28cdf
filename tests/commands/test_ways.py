"""The rows of `analyze` for spells with other ways, changing prices and caveats, and the turns they are judged on."""

import csv
import io
from pathlib import Path

import pytest

from manakit import Toolkit
from manakit_builder import compare

CARDS = Path(__file__).with_name("casting.toml")
FLAGS = ("--definitions", CARDS, "--games", 200, "--seed", 1, "--workers", 1)


@pytest.fixture
def kit():
    return Toolkit(definitions=CARDS, offline=True, games=200, seed=1, workers=1)


@pytest.fixture
def rows(kit):
    def analyze(text, on_curve_only=False, with_sideboard=None, lands_only=None, **reading):
        deck = kit.read_deck(text, **reading)
        return kit.analyze(deck, on_curve_only, with_sideboard=with_sideboard, lands_only=lands_only).cards

    return analyze


def test_each_way_follows_its_card_on_a_turn_of_its_own(rows):
    found = rows("40 Island\n4 Drifter\n16 Teferi, Hero of Dominaria")
    assert [(row.name, row.way, row.cost, row.turn) for row in found[:3]] == [
        ("Drifter", None, "{4}{U}", 5),
        ("Drifter", "evoke", "{2}{U}", 3),
        ("Drifter", "ninjutsu", "{U}", 2),
    ]
    assert [row.caveat for row in found] == [None, None, "needs an unblocked attacker", None]


def test_any_way_counts_for_a_card_by_name_and_a_caveat_is_named(kit):
    result = kit.simulate(kit.read_deck("56 Island\n4 Drifter"), card="Drifter", turn=3)
    assert result.probability == 1
    assert result.goal == "Chance to cast Drifter {4}{U} (or by evoke or ninjutsu) by turn 3"
    assert "Drifter (ninjutsu): needs an unblocked attacker" in result.warnings


def test_every_result_names_a_caveat_that_affects_it(kit):
    deck = kit.read_deck("56 Island\n4 Riddle")
    results = [
        kit.analyze(deck),
        kit.simulate(deck, card="Riddle"),
        kit.simulate(deck, steps="Riddle on 2"),
        kit.hand(deck, ["6 Island", "Riddle"]),
        kit.trace(deck),
        compare(kit, [deck], ["-1 Island, +1 Plains"], cost="U"),
    ]
    assert all(any(note.startswith("Riddle: costs less") for note in each.warnings) for each in results)
    assert not any("Riddle" in note for note in kit.simulate(deck, cost="U").warnings)


@pytest.mark.parametrize(
    ("name", "reading", "values"),
    [
        ("Torch", {}, [(1, 2), (2, 3), (4, 5)]),
        ("Ballista", {}, [(1, 3), (2, 6)]),
        ("Torch", {"x": 1}, [(1, 2)]),
        ("Torch", {"spells": {"Torch": {"x": 3}}}, [(3, 4)]),
        ("Torch", {"spells": {"Torch": {"turn": 6}}}, [(1, 6), (2, 3), (4, 5)]),
    ],
)
def test_x_gets_several_rows_unless_it_is_given(rows, name, reading, values):
    assert [(row.x, row.turn) for row in rows(f"56 Mountain\n4 {name}", True, **reading)] == values


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        ("56 Island\n4 Golem", [3]),
        ("56 Plains\n4 Golem", [6]),
        ("56 Mountain\n4 Blast", [6, 2]),
        ("56 Island\n4 Blast", [6, 6]),
    ],
)
def test_a_price_that_hangs_on_the_board_is_judged_once_half_of_games_can_pay_it(rows, text, turns):
    assert [row.turn for row in rows(text)] == turns


def test_another_cards_discount_sets_a_turn_only_if_it_is_often_drawn(rows):
    def turn(amulets):
        found = rows(f"{40 - amulets} Island\n{amulets} Amulet\n20 Memory Deluge", True)
        return next(row.turn for row in found if row.name == "Memory Deluge")

    assert (turn(1), turn(12)) == (4, 2)


def test_the_usual_turn_is_the_same_for_every_question_seed_and_strategy(kit):
    deck = kit.read_deck("19 Island\n9 Plains\n32 Golem")
    (turn,) = {kit.analyze(deck, True, seed=seed, workers=1 + seed % 2).cards[0].turn for seed in range(3)}
    assert 3 <= turn < 6
    assert kit.simulate(deck, card="Golem", strategy="score").turn == turn
    compared = compare(kit, [deck], ["-19 Island, +19 Plains"], card="Golem")
    assert [spell.turn for spell in compared.spells] == [turn]
    assert compared.decks[1].score == 0


@pytest.mark.parametrize(
    ("name", "settings", "row"),
    [
        ("Golem", {"cost": "U"}, ("{U}", 3)),
        ("Golem", {"cost": "3U"}, ("{3}{U}", 4)),
        ("Golem", {"cost": "U", "turn": 1}, ("{U}", 1)),
        ("Drifter", {"cost": "U"}, ("{U}", 5)),
    ],
)
def test_a_cost_that_is_given_replaces_every_way_and_keeps_the_usual_turn(rows, name, settings, row):
    found = rows(f"56 Island\n4 {name}", spells={name: settings})
    assert [(each.cost, each.turn) for each in found] == [row]


def test_earlier_turns_are_for_ramp_and_for_changing_prices(rows):
    def earlier(text, name, **how):
        row = next(row for row in rows(text, **how) if row.name == name)
        return {each.turn: each.probability for each in row.earlier}

    ramp = "30 Island\n26 Mind Stone\n4 Memory Deluge"
    assert list(earlier(ramp, "Memory Deluge")) == [3, 2]
    assert earlier(ramp, "Memory Deluge")[3] > 0.5
    assert earlier(ramp, "Mind Stone") == {}
    assert earlier(ramp, "Memory Deluge", on_curve_only=True) == {}
    assert earlier(ramp, "Memory Deluge", lands_only=True) == {}
    assert earlier("56 Island\n4 Memory Deluge", "Memory Deluge") == {}
    assert earlier("56 Island\n4 Golem", "Golem") == {2: 0, 1: 0}


def test_help_that_games_leave_out_is_a_caveat(rows):
    def caveat(text, name, **how):
        return next(row.caveat for row in rows(text, True, **how) if row.name == name)

    assert caveat("56 Island\n4 Cruise", "Cruise") is None
    assert "Looting" in caveat("52 Island\n4 Cruise\n4 Looting", "Cruise")
    assert caveat("52 Island\n4 Chorus\n4 Looting", "Chorus") is None
    assert "lands only" in caveat("52 Island\n4 Chorus\n4 Snacker", "Chorus", lands_only=True)
    assert caveat("56 Island\n4 Golem", "Golem", lands_only=True) is None


def test_the_sideboard_has_rows_on_request_and_no_part_in_the_headline(cli):
    without, both = (
        cli("analyze", "deck.txt", *FLAGS, *more, "--json").data for more in ([], ["--with-sideboard"])
    )
    added = both["cards"][len(without["cards"]) :]
    assert [(row["name"], row["zone"]) for row in added] == [
        ("Supreme Verdict", "sideboard"),
        ("Teferi, Hero of Dominaria", "sideboard"),
    ]
    assert both["headline"] == without["headline"]
    assert "Supreme Verdict (sideboard)" in cli("analyze", "deck.txt", *FLAGS, "--with-sideboard").out
    assert (
        "Supreme Verdict" in cli("analyze", "deck.txt", "deck.txt", *FLAGS, "--with-sideboard", "--csv").out
    )


def test_the_table_names_ways_and_has_footnotes_under_what_stands_out(cli):
    Path("deck.txt").write_text("12 Island\n12 Plains\n4 Drifter\n32 Absorb")
    lines = cli("analyze", "deck.txt", *FLAGS).out.splitlines()
    assert lines[3].startswith("Suffer most") and "Absorb" in lines[3]
    assert lines[4] == "Sources, in lands: W 12; U 12."
    assert any(line.startswith("  Drifter (ninjutsu) [1] ") for line in lines)
    assert "[1] Needs an unblocked attacker." in lines
    assert "Missing" not in "".join(lines)


def test_a_commander_table_is_brief_unless_asked(cli):
    text = (Path(__file__).parents[2] / "plugins/manakit_web/examples/2-bant.txt").read_text(encoding="utf-8")
    Path("deck.txt").write_text(text, encoding="utf-8")
    brief, whole = (cli("analyze", "deck.txt", *FLAGS, *more).out for more in ([], ["--all"]))
    assert len(brief.splitlines()) <= 32 < len(whole.splitlines())
    assert "(commander)" in brief and "--all" in brief and "--all" not in whole


def test_new_columns_come_last_in_a_spreadsheet(cli):
    Path("deck.txt").write_text("56 Island\n4 Drifter")
    header, *cells = csv.reader(io.StringIO(cli("analyze", "deck.txt", *FLAGS, "--csv").out))
    assert header.index("card") == header.index("seed") + 1 == 21
    assert [row[header.index("way")] for row in cells] == ["", "evoke", "ninjutsu"]
