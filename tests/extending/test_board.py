import pytest

from manakit import ManakitError, hookimpl
from manakit.testing import Board


def test_lands_are_played_by_their_rules():
    Board("Island", hand=["Glacial Fortress"]).play("Glacial Fortress").assert_pays("WU", "UU")
    board = Board("Swamp", hand=["Glacial Fortress"]).play("Glacial Fortress")
    board.assert_cannot_pay("W", "2").next_turn().assert_pays("WB")


def test_a_wrong_claim_fails_and_shows_the_board():
    board = Board("Swamp", hand=["Glacial Fortress"]).play("Glacial Fortress")
    with pytest.raises(AssertionError, match=r"turn 2: Swamp; Glacial Fortress \(tapped\)> cannot pay W$"):
        board.assert_pays("B", "W")
    with pytest.raises(AssertionError, match=r"can pay B$"):
        board.assert_cannot_pay("B", "W")


def test_a_choice_is_never_made_for_you():
    board = Board(hand=["Flooded Strand"], library=["Plains", "Island"]).play("Flooded Strand")
    with pytest.raises(ManakitError, match=r"waits for choose.*search Island; search Plains; decline"):
        board.pays("W")
    with pytest.raises(ManakitError, match="several ways to choose search"):
        board.choose("search")
    board.choose("Island").assert_pays("U").assert_cannot_pay("W")


def test_faces_and_colours_are_picked_by_name():
    Board("Mistgate Pathway").assert_pays("U").assert_cannot_pay("W")
    Board(hand=["Thriving Isle"]).play("Thriving Isle", "R").next_turn().assert_pays("R").assert_cannot_pay(
        "G"
    )


def test_spells_are_cast_and_paid_for_by_name():
    board = Board("Forest", hand=["Llanowar Elves"]).play("Llanowar Elves")
    board.assert_cannot_pay("G").next_turn().assert_pays("GG", "Grizzly Bears")
    Board("Ancient Ziggurat").assert_pays("Llanowar Elves").assert_cannot_pay("G", "Portable Hole")


def test_mistakes_in_a_test_are_errors():
    with pytest.raises(ManakitError, match="did you mean Island"):
        Board("Islnad")
    with pytest.raises(ManakitError, match="cannot play Plains"):
        Board(hand=["Island", "Plains"]).play("Island").play("Plains")
    with pytest.raises(ManakitError, match="1WQ could not be found"):
        Board("Island").assert_cannot_pay("1WQ")


def test_a_broken_plugin_fails_the_test():
    class Broken:
        @hookimpl
        def manakit_land_behaviors(self):
            raise RuntimeError("oops")

    with pytest.raises(ManakitError, match="RuntimeError: oops"):
        Board("Island", plugins=[Broken()])


def test_an_ability_is_picked_by_its_words():
    board = Board("Mage-Ring Network", "Island").activate("Mage-Ring Network").next_turn()
    with pytest.raises(ManakitError, match="several ways to activate Mage-Ring Network"):
        board.activate("Mage-Ring Network")
    board.activate("Mage-Ring Network", "counter").next_turn()
    board.activate("Mage-Ring Network", "add C 2 times").assert_pays("CCU").assert_cannot_pay("4")


def test_targets_of_one_name_are_told_apart():
    board = Board("Deserted Temple", "Forest", "Forest").activate("Deserted Temple")
    with pytest.raises(ManakitError, match="several ways to choose Forest"):
        board.choose("Forest")
    board.choose("tapped Forest")
    assert [each.tapped for each in board.situation.battlefield if each.name == "Forest"] == [False, False]


def test_a_card_is_used_before_the_game():
    board = Board(hand=["Gemstone Caverns", "Island", "Forest"], draw=True)
    board.activate("Gemstone Caverns").choose("exile Forest").play("Island").assert_pays("UR")
