"""The whole board's mana, real costs, mulligans and Blood Moon, against best play as computed outside manakit."""

import json
from pathlib import Path
from statistics import mean

import pytest

FILES = {
    name: {case["name"]: case for case in json.loads(Path(__file__).with_name(name).read_bytes())}
    for name in ("engines.json", "costs.json", "advice.json")
}
CASES = {name: case for cases in FILES.values() for name, case in cases.items()}


@pytest.fixture
def chance(real_kit):
    def play(name, **settings):
        case = CASES[name]
        deck = real_kit.read_deck(case["cards"] | {"Enormous Baloth": 60 - sum(case["cards"].values())})
        goal = {"name": "cast", "card": case["card"], "turn": case["turn"], "drawn": "drawn" in case}
        asked = {"objective": goal, "draw": not case["on_play"], "mulligan": case.get("mulligan", "none")}
        asked |= {"against": case.get("against"), "exact": True, "time": 600}
        return real_kit.simulate(deck, **asked | settings).probability

    return play


@pytest.mark.parametrize("name", CASES)
def test_optimal_equals_the_reference(chance, name):
    assert chance(name, strategy="optimal") == pytest.approx(CASES[name]["optimal"], abs=1e-6)


@pytest.mark.parametrize("file", FILES)
def test_the_default_strategy_is_close_to_optimal(chance, file):
    gaps = {name: case["optimal"] - chance(name) for name, case in FILES[file].items()}
    assert {name: gap for name, gap in gaps.items() if not -1e-6 < gap <= 0.01} == {}
    assert mean(gaps.values()) <= 0.003


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "mulligan" in case])
def test_a_mulligan_that_is_learnt_comes_within_a_point(chance, name):
    assert -0.01 < chance(name, exact=False) - CASES[name]["optimal"] < 0.004
