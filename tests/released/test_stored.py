"""What users stored with a release opens whole."""

import pytest

from manakit.testing import Board
from manakit_duel import load_game, save_game
from released import stored
from released.compatibility import lost_values
from released.folders import recorded


@pytest.mark.parametrize("kind", stored.OPENERS)
def test_it_holds_what_it_held_in_the_release(release, kind):
    assert lost_values(recorded(release, f"opened/{kind}"), stored.OPENERS[kind](release)) == []


def test_check_finds_no_fault(release, cli):
    done = cli("check", release / "written/cards.toml", release / "written/manakit.toml", "--json")
    assert (done.status, done.data["errors"]) == (0, [])


def test_the_settings_govern_a_run(release, cli):
    written = release / "written"
    result = cli("simulate", written / "deck.txt", "--config", written / "manakit.toml", "--json").data
    expected = {
        "format": "modern",
        "on_the_play": False,
        "lands_only": True,
        "games": 50,
        "seed": 7,
        "turn": 4,
    }
    assert lost_values(expected, result) == []


def test_defined_cards_play_by_their_rules(release):
    files = {"definitions": [release / "written/cards.toml"], "cards": release / "written/cards.jsonl"}
    assert Board("Thorn Coast", "Misty Steps", **files).pays("GW")
    assert not Board(hand=["Echoing Dome"], **files).play("Echoing Dome").pays("W")
    assert Board("Kindly Cavern", hand=["Dripping Hall"], **files).play("Dripping Hall").pays("U")
    flat = Board(hand=["Tidal Flat"], **files).play("Tidal Flat")
    assert not flat.pays("U")
    assert flat.next_turn().pays("U")


def test_a_duel_can_be_saved_again(release, tmp_path):
    for name, table in recorded(release, "opened/duels").items():
        save_game(load_game(release / "duels" / name), tmp_path / name)
        assert lost_values(table, stored.duel(load_game(tmp_path / name))) == [], name
