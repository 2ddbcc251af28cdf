"""Every strategy against the best play, as computed outside manakit."""

import json
from functools import cache
from math import sqrt
from pathlib import Path
from statistics import mean

import pytest

CASES = {case["name"]: case for case in json.loads(Path(__file__).with_name("optimal.json").read_bytes())}
GAMES = 4000


@pytest.fixture(scope="module")
def chance(kit, filled):
    deck = cache(lambda name: filled(CASES[name]["cards"], CASES[name]["deck_size"]))

    def play(name, **settings):
        case = CASES[name]
        asked = {"cost": case["cost"], "turn": case["turn"], "draw": not case["on_play"], "mulligan": "none"}
        return kit.simulate(deck(name), **asked, **settings).probability

    return play


def sampling_error(chance):
    return 4 * sqrt(chance * (1 - chance) / GAMES)


@pytest.mark.parametrize("name", CASES)
def test_optimal_equals_the_reference(chance, name):
    assert chance(name, strategy="optimal", exact=True) == pytest.approx(CASES[name]["optimal"], abs=1e-6)


@pytest.mark.parametrize("tier", ["core", "more", "ramp"])
def test_the_default_strategy_is_close_to_optimal(chance, tier):
    cases = (case for case in CASES.values() if case["tier"] == tier)
    gaps = {case["name"]: case["optimal"] - chance(case["name"], exact=True) for case in cases}
    assert {name: gap for name, gap in gaps.items() if not -1e-6 < gap <= 0.005} == {}
    assert mean(gaps.values()) <= 0.0015


@pytest.mark.parametrize("name", CASES)
def test_only_hindsight_beats_optimal(chance, name):
    best = CASES[name]["optimal"]
    sampled = {
        strategy: chance(name, strategy=strategy, games=GAMES)
        for strategy in ("optimal", "hindsight", "random")
    }
    assert sampled["optimal"] == pytest.approx(best, abs=sampling_error(best))
    assert sampled["hindsight"] >= best - sampling_error(best)
    assert sampled["random"] <= best + sampling_error(best)
    assert chance(name, strategy="score", exact=True) <= best + 1e-6
