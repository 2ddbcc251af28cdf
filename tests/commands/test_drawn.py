"""`--drawn`: the cards that a question names must really be drawn."""

from pathlib import Path

import pytest

from manakit import Toolkit

QUICK = ("--games", 200, "--seed", 1, "--json")


@pytest.mark.parametrize(
    ("flags", "label"),
    [
        (("--card", "Absorb"), "Chance to draw and cast Absorb {W}{U}{U} by turn 3"),
        (
            ("--steps", "Get Lost on 2, Absorb on 3"),
            "Chance to draw and cast Get Lost on turn 2, Absorb on turn 3",
        ),
        (("--card", "Plains"), "Chance to have Plains in play by turn 4"),
    ],
)
def test_the_label_says_what_is_asked(cli, flags, label):
    assert cli("simulate", "deck.txt", *flags, "--drawn", *QUICK).data["goal"] == label


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--cost", "1W"), "a cost cannot be drawn"),
        (("--steps", "W on 1, Absorb on 3"), "the cost {W} cannot be drawn"),
        (("--card", "Supreme Verdict"), "Supreme Verdict is not in the library"),
        (("--steps", " + ".join(["Get Lost"] * 5) + " on 9"), "the library has only 4"),
    ],
)
def test_what_cannot_be_drawn_is_refused(refusal, flags, message):
    assert message in refusal("simulate", "deck.txt", *flags, "--drawn")


def test_a_commander_is_at_hand_all_the_same(cli):
    Path("deck.txt").write_text("Commander\n1 Grizzly Bears\nDeck\n99 Forest\n")
    result = cli("simulate", "deck.txt", "--card", "Grizzly Bears", "--drawn", *QUICK).data
    assert result["probability"] == 1
    assert "need not be drawn" in result["goal"]


def test_the_settings_file_and_python_take_it_too(cli):
    Path("manakit.toml").write_text('[objective]\ncard = "Absorb"\ndrawn = true\n')
    by_file = cli("simulate", "deck.txt", *QUICK).data
    kit = Toolkit(games=200, seed=1)
    by_keyword = kit.simulate(kit.load_deck("deck.txt"), card="Absorb", drawn=True)
    assert (by_file["goal"], by_file["probability"]) == (by_keyword.goal, by_keyword.probability)
    assert "draw" not in cli("simulate", "deck.txt", "--at-hand", *QUICK).data["goal"]
    assert "draw" not in cli("simulate", "deck.txt", "--cost", "W", *QUICK).data["goal"]
