"""Rules that were once played wrongly, each with the smallest case that shows it."""

from pathlib import Path

import pytest

from manakit import Toolkit
from manakit.testing import Board

CARDS = """
[cards."Toll Road"]
mana = { add = "G" }
effects = { do = "pay", on = "end_step", cost = "1" }

[cards."Counting House"]
mana = { add = "G", for_each = "Swamp" }
"""


@pytest.fixture(autouse=True)
def cards():
    Path("cards.toml").write_text(CARDS)


def board(*lands, **more):
    return Board(*lands, definitions="cards.toml", **more)


def names(played):
    return sorted(each.name for each in played.situation.battlefield)


def test_reflecting_pool_finds_no_colour_in_an_ability_that_would_make_no_mana():
    board("Cabal Coffers", "Reflecting Pool", "Mountain").assert_pays("RR").assert_cannot_pay("B")
    board("Counting House", "Reflecting Pool").assert_cannot_pay("1")
    board("Counting House", "Reflecting Pool", "Swamp").assert_pays("GGB")


def test_coffers_and_pool_never_make_black_without_a_swamp(kit):
    deck = kit.read_deck("4 Cabal Coffers\n4 Reflecting Pool\n16 Mountain\n36 Absorb")
    assert kit.simulate(deck, "B", 2, exact=True, strategy="optimal").probability == 0


def test_a_payment_at_the_end_step_is_asked_then_and_of_its_own_land():
    def at_the_end_step():
        played = board("Plains", "Swamp", hand=["Toll Road"]).play("Toll Road").next_turn()
        assert played.situation.turn == 3
        return played

    declined = at_the_end_step().choose("decline")
    assert (declined.situation.turn, names(declined)) == (4, ["Plains", "Swamp"])
    paid = at_the_end_step().choose("pay Plains")
    assert (paid.situation.turn, names(paid)) == (4, ["Plains", "Swamp", "Toll Road"])
    paid.assert_pays("WBG")


def test_mana_left_from_the_main_phase_cannot_pay_at_the_end_step():
    played = board(hand=["Toll Road", "Crumbling Vestige"]).play("Toll Road").next_turn().choose("pay")
    played.play("Crumbling Vestige").next_turn()
    assert list(map(str, played.situation.legal_plays())) == ["pay Toll Road", "decline"]


@pytest.mark.parametrize("strategy", ["lookahead", "optimal"])
@pytest.mark.parametrize("exact", [True, False])
def test_a_land_that_pays_its_own_toll_is_as_good_as_a_forest(strategy, exact):
    kit = Toolkit(
        definitions="cards.toml", offline=True, mulligan="none", strategy=strategy, seed=1, games=500
    )
    toll, forest = (
        kit.simulate(kit.read_deck(f"12 {name}\n12 Plains\n36 Absorb"), "1GW", 3, exact=exact).probability
        for name in ("Toll Road", "Forest")
    )
    assert toll == pytest.approx(forest, abs=1e-9 if exact else 0.08)
