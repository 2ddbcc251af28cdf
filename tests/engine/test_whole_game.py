"""The objective `whole-game`: games with one right score, and the default strategy beside the best."""

from math import exp

import pytest

from manakit import Goal, ManakitError, Objective, Toolkit, Worth, hookimpl
from rule_cases import CARDS

SHORT = {"name": "whole-game", "midpoint": 3, "turn": 4, "spare_mana": 0.3}
WEIGHTS = [1 / (1 + exp(turn - 3)) for turn in (1, 2, 3, 4)]
PAR = sum(weight * (turn + 1) for turn, weight in enumerate(WEIGHTS, 1))
AS_A_REAL_LIST = {"name": "lookahead", "depth": 0}


@pytest.fixture(scope="module")
def kit():
    definitions = [CARDS, CARDS.with_name("casting.toml")]
    return Toolkit(offline=True, definitions=definitions, workers=1, seed=1, mulligan="none", time=600)


@pytest.mark.parametrize("strategy", ["optimal", AS_A_REAL_LIST])
@pytest.mark.parametrize(
    ("hand", "by_turn"),
    [
        # Spare mana counts from turn 3, and not on the last.
        ("4 Forest; 1 Plain Elf", [2, 0, 0.9, 0]),
        ("4 Forest; 2 Plain Elf; 1 Elf Three", [2, 2, 4, 0]),
        ("4 Forest; 1 Free Golem", [1, 0, 0.9, 0]),
        # A tapped land's mana is half spare.
        ("4 Tapped Grove; 1 Plain Elf", [0, 2, 0.75, 0]),
        # One that is untapped at once is not counted twice.
        ("4 Tapped Grove; 1 Amulet", [1, 0, 0.9, 0]),
        # Cheap ramp is worth only its mana.
        ("2 Forest; 1 Mana Elf; 1 Elf Three", [0, 4, 0.9, 0]),
        # A discounted spell counts its mana value.
        ("2 Forest; 1 Free Golem; 1 Plain Elf; 1 Convoked Four", [3, 5, 0.6, 0]),
    ],
)
def test_a_game_is_worth_its_spells_and_spare_mana_by_turn(kit, strategy, hand, by_turn):
    deck = kit.read_deck(hand.split("; "), format="constructed")
    result = kit.simulate(deck, objective=SHORT, hand_size=deck.size, strategy=strategy, games=1)
    worth = sum(weight * each for weight, each in zip(WEIGHTS, by_turn, strict=True))
    assert result.probability == pytest.approx(worth / PAR, abs=0.003)


@pytest.fixture(scope="module")
def deck(kit):
    cards = {"Forest": 14, "Tapped Grove": 10, "Plain Elf": 14, "Mana Elf": 6, "Elf Three": 16}
    return kit.read_deck(cards)


def test_sampling_agrees_with_enumeration_and_the_default_is_near_the_best(kit, deck):
    best, own = (
        kit.simulate(deck, objective=SHORT, strategy=each, exact=True, hand_size=5).probability
        for each in ("optimal", AS_A_REAL_LIST)
    )
    assert 0 <= best - own < 0.01
    low, high = kit.simulate(deck, objective=SHORT, strategy=AS_A_REAL_LIST, hand_size=5, games=3000).ci95
    assert low < own < high


def test_the_python_score_equals_the_kernel(kit, deck, monkeypatch):
    asked = {"objective": SHORT, "strategy": AS_A_REAL_LIST, "games": 30}
    compiled = kit.simulate(deck, **asked)
    monkeypatch.setattr("manakit_objectives.whole_game.WholeGame.kernel", lambda self, table: None)
    assert kit.simulate(deck, **asked) == compiled


def test_a_score_above_par_says_so(kit):
    deck = kit.read_deck({"Free Golem": 20}, format="constructed")
    result = kit.simulate(deck, objective=SHORT, hand_size=20, games=1, strategy=AS_A_REAL_LIST)
    assert result.probability == 1
    assert any("stops at 100%" in line for line in result.warnings)


def test_a_plugin_s_worth_must_cover_every_turn(deck):
    class Short(Objective):
        name = "short"

        def goal(self, deck):
            return Goal(3, counts="worth", worth=Worth(1, (0,), (1,)))

    class Plugin:
        @hookimpl
        def manakit_objectives(self):
            return [Short]

    with pytest.raises(ManakitError, match="an entry for each turn"):
        Toolkit(offline=True, plugins=[Plugin()]).simulate(deck, objective="short")
