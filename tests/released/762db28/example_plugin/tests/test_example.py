from random import Random

from manakit import Toolkit
from manakit.testing import Board
from manakit_example.strategy import TappedFirst


def test_three_opponents_have_eight_lands_by_your_fourth_turn():
    board = Board("Island", "Island", hand=["Turbulent Fen", "Turbulent Moor"], format="commander")
    board.play("Turbulent Fen").assert_pays("UU").assert_cannot_pay("G")
    board.next_turn().play("Turbulent Moor").assert_pays("WUUG")


def test_on_the_draw_it_is_a_turn_sooner():
    board = Board("Island", "Island", hand=["Turbulent Fen"], format="commander", draw=True)
    board.play("Turbulent Fen").assert_pays("UUG")


def test_one_opponent_takes_longer():
    Board(*["Island"] * 7, hand=["Turbulent Fen"]).play("Turbulent Fen").assert_cannot_pay("G")
    Board(*["Island"] * 8, hand=["Turbulent Fen"]).play("Turbulent Fen").assert_pays("G")


def test_the_strategy_leads_on_a_tapped_land():
    situation = Board(hand=["Forest", "Turbulent Fen"], cost="BG").situation
    assert TappedFirst().choose(situation, situation.legal_plays(), Random(0)).name == "Turbulent Fen"


def test_the_objective_wants_each_cost_by_itself():
    kit = Toolkit(offline=True, games=100, seed=1, mulligan="none", strategy="tapped-first")
    deck = kit.read_deck("60 Forest")
    for costs, chance in [(["GG", "1G"], 1), (["GG", "B"], 0)]:
        objective = {"name": "keep-open", "costs": costs, "turn": 2}
        assert kit.simulate(deck, objective=objective).probability == chance
