"""Abilities that can be used without end: games still end, and a result says if that made mana."""

from pathlib import Path

import pytest

from manakit import Toolkit

CARDS = """
[cards."Endless Rock"]
type = "Artifact"
cost = "1"
mana = { add = "CC" }
abilities = { cost = "1", effects = { do = "untap" } }

[cards."Idle Rock"]
type = "Artifact"
cost = "1"
mana = { add = "CC" }
abilities = { cost = "2", effects = { do = "untap" } }

[cards."Twin Lodge"]
mana = { add = "C" }
abilities = { tap = true, effects = { do = "untap", what = "land", other = true, count = 2 } }
"""
ENDLESS = [{"Endless Rock": 2, "Wastes": 20}, {"Twin Lodge": 12, "Wastes": 12}]
WAYS = {
    "optimal": {"strategy": "optimal", "exact": True},
    "default": {"games": 100},
    "depth 0": {"strategy": {"name": "lookahead", "depth": 0}, "games": 100},
    "random": {"strategy": "random", "games": 100},
}


@pytest.fixture
def simulate():
    Path("loops.toml").write_text(CARDS)
    kit = Toolkit(offline=True, definitions="loops.toml", workers=1, seed=1, mulligan="none", time=600)

    def play(cards, cost, **settings):
        deck = kit.read_deck(cards | {"Absorb": 60 - sum(cards.values())})
        return kit.simulate(deck, cost, 3, **settings)

    return play


def loop_warnings(result):
    return [warning for warning in result.warnings if "endless mana" in warning]


@pytest.mark.parametrize("way", ["optimal", "default"])
@pytest.mark.parametrize("cards", ENDLESS, ids=lambda cards: next(iter(cards)))
def test_endless_mana_pays_a_large_cost_and_is_reported(simulate, cards, way):
    result = simulate(cards, "20", **WAYS[way])
    assert result.probability > 0.1
    (warning,) = loop_warnings(result)
    assert any(name in warning for name in cards)


@pytest.mark.parametrize("way", ["default", "depth 0", "random"])
@pytest.mark.parametrize("cards", ENDLESS, ids=lambda cards: next(iter(cards)))
def test_a_game_ends_though_endless_mana_is_of_no_use(simulate, cards, way):
    assert simulate(cards, "R", **WAYS[way]).probability == 0


def test_a_loop_that_gains_nothing_ends_and_is_not_reported(simulate):
    result = simulate({"Idle Rock": 1, "Wastes": 20}, "6", **WAYS["optimal"])
    assert (result.probability, loop_warnings(result)) == (0, [])
