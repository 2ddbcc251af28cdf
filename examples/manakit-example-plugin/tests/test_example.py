from random import Random

from manakit import Toolkit
from manakit.testing import Board
from manakit_example.strategy import TappedFirst


def test_the_bastion_keeps_a_depletion_land_going():
    board = Board("Peat Bog", "Karn's Bastion", *["Swamp"] * 4)
    board.activate("Karn's Bastion").choose("pay Swamp + Swamp + Swamp + Swamp", "Peat Bog")
    counters = {each.name: each.counters for each in board.situation.battlefield}
    assert counters == {"Peat Bog": 3, "Karn's Bastion": 0, "Swamp": 0}
    board.assert_pays("BB").assert_cannot_pay("3")


def test_the_strategy_leads_on_a_tapped_land():
    situation = Board(hand=["Forest", "Jungle Hollow"], cost="BG").situation
    assert TappedFirst().choose(situation, situation.legal_plays(), Random(0)).name == "Jungle Hollow"


def test_the_objective_wants_each_cost_by_itself():
    kit = Toolkit(offline=True, games=100, seed=1, mulligan="none", strategy="tapped-first")
    deck = kit.read_deck("60 Forest")
    for costs, chance in [(["GG", "1G"], 1), (["GG", "B"], 0)]:
        objective = {"name": "keep-open", "costs": costs, "turn": 2}
        assert kit.simulate(deck, objective=objective).probability == chance
