"""What a player reads."""

from pathlib import Path

from manakit.shell import terminal

QUICK = ("--games", 50, "--seed", 7)


def test_an_analysis_keeps_its_words_whole_in_80_columns(cli, monkeypatch):
    monkeypatch.setattr(terminal, "_PIPED_WIDTH", 80)
    Path("deck.txt").write_text("12 Plains\n12 Island\n4 Teferi, Hero of Dominaria\n4 The Wandering Emperor")
    out = cli("analyze", "deck.txt", *QUICK).out
    assert {"Dominaria", "Wandering", "3WU", "Tapped"} <= set(out.split())
    assert "…" not in out


def test_an_option_that_one_objective_takes_asks_for_it(cli):
    data = cli("simulate", "deck.txt", "--steps", "W on 1, UU on 3", "--json", *QUICK).data
    assert (data["objective"], data["turn"]) == ("sequence", 3)


def test_an_unknown_option_lists_the_known_ones(refusal):
    assert "(it takes turn)" in refusal("simulate", "deck.txt", "--objective", "land-drops", "--cost", "W")


def test_a_trace_says_what_went_wrong(cli):
    Path("deck.txt").write_text("3 Hallowed Fountain\n2 Get Lost\n2 Grizzly Bears")
    out = cli("trace", "deck.txt", "--steps", "W on 1, G on 2", "--strategy", "score").out
    assert "Failure: did not cast" in out
    assert "(2 life)" in cli("trace", "deck.txt", "--steps", "W on 1").out
    assert "Mana spent: 4, and 8 with perfect lands" in cli("trace", "deck.txt", "--failing").out
