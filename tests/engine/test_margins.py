"""Playing to a margin: picked deals give honest intervals, and every default run stops."""

import statistics
from pathlib import Path

import pytest

from manakit import Toolkit
from manakit.questions import goldfish, row_games
from manakit_engine.running import estimating_job, strata

JESKAI = Path(__file__).parents[2] / "examples/jeskai.txt"
RAMP = "16 Forest\n4 Stomping Ground\n2 Mountain\n4 Llanowar Elves\n4 Rampant Growth\n30 Grizzly Bears"


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, seed=3)


@pytest.fixture(scope="module")
def jeskai(kit):
    return kit.load_deck(JESKAI)


@pytest.fixture
def picking(monkeypatch):
    """A question that is small enough to enumerate may be too cheap for its deals to be picked."""
    monkeypatch.setattr(estimating_job, "_STEPS_WORTH_PICKING", 0)


def reach(chance):
    return max(chance.probability - chance.ci95[0], chance.ci95[1] - chance.probability)


def test_the_margin_is_reached_with_a_fraction_of_the_games(kit, jeskai):
    result = kit.simulate(jeskai, "1WWU", 4)
    plain_games = result.probability * (1 - result.probability) * (1.96 / 0.003) ** 2
    assert 0.002 < reach(result) <= 0.003
    assert result.games < plain_games / 5 and result.deals > plain_games


def test_intervals_cover_the_exact_value_in_a_ramp_deck(kit):
    deck = kit.read_deck(RAMP)
    exact = kit.simulate(deck, "3RG", 4, exact=True).probability
    runs = [kit.simulate(deck, "3RG", 4, seed=seed, margin=0.7) for seed in range(60)]
    errors = [(run.probability - exact) / (reach(run) / 1.96) for run in runs]
    assert all(run.deals > 2 * run.games for run in runs)
    assert abs(statistics.mean(errors)) < 0.4 and 0.75 < statistics.stdev(errors) < 1.25


def test_side_figures_are_within_their_margin(kit, jeskai, picking):
    exact, picked = (kit.simulate(jeskai, "WU", 2, exact=each) for each in (True, False))
    assert picked.deals > picked.games and 0 < picked.side_margin <= 0.006 and exact.side_margin == 0
    within = 1.5 * picked.side_margin
    assert picked.failures.model_dump() == pytest.approx(exact.failures.model_dump(), abs=within)
    for name in ("mulligan_rate", "paid_mulligan_rate", "flood", "probability_given_lands"):
        assert getattr(picked, name) == pytest.approx(getattr(exact, name), abs=within)
    assert picked.life_paid == pytest.approx(exact.life_paid, abs=10 * within)
    assert picked.probability + sum(picked.failures.model_dump().values()) == pytest.approx(1)


def test_later_turns_have_intervals_of_their_own(kit):
    deck = kit.read_deck("10 Plains\n10 Island\n4 Tranquil Cove\n36 Absorb")
    (exact,), (picked,) = (kit.analyze(deck, exact=each).cards for each in (True, False))
    assert picked.deals > picked.games
    for true, found in zip(exact.later, picked.later, strict=True):
        assert abs(found.probability - true.probability) < 1.5 * reach(found) <= 0.0095


def test_a_useless_forecast_costs_games_but_not_truth(kit, jeskai, picking, monkeypatch):
    exact = kit.simulate(jeskai, "WU", 2, exact=True).probability
    informed = kit.simulate(jeskai, "WU", 2)
    monkeypatch.setattr(strata.Strata, "regrow", lambda *arguments: None)
    blind = kit.simulate(jeskai, "WU", 2)
    assert blind.games > 2 * informed.games and abs(blind.probability - exact) < 1.5 * reach(blind) <= 0.0045


def test_a_table_is_the_same_on_any_workers(kit):
    deck = kit.read_deck(RAMP.replace("30 Grizzly Bears", "15 Grizzly Bears\n15 Teferi, Hero of Dominaria"))
    one, three = (kit.analyze(deck, workers=workers) for workers in (1, 3))
    assert one == three and any(row.earlier for row in one.cards)
    assert max(row.side_margin for row in one.cards) < 0.008


def test_a_table_that_is_used_again_answers_as_a_fresh_one(kit):
    spells = {"Grizzly Bears": {"cost": "3GG"}}
    deck = kit.read_deck("24 Forest\n8 Llanowar Elves\n28 Grizzly Bears", spells=spells)
    exact, picked = (kit.analyze(deck, exact=each).cards[-1].earlier for each in (True, False))
    assert [each.turn for each in picked] == [4, 3]
    assert [each.probability for each in picked] == pytest.approx([e.probability for e in exact], abs=0.015)


def test_a_number_of_games_plays_every_one(kit, jeskai):
    result = kit.simulate(jeskai, "1WWU", 4, games=30_000, margin=1)
    assert result.games == result.deals == 30_000
    assert any("margin is not played for" in warning for warning in result.warnings)


@pytest.mark.parametrize("changes", [{"mulligan": "best"}, {"strategy": "random"}, {"hand_size": 20}])
def test_other_ways_to_play_reach_the_margin_too(kit, jeskai, changes):
    picked = kit.simulate(jeskai, "RR", 3, margin=0.6, **changes)
    plain = kit.simulate(jeskai, "RR", 3, games=30_000, **changes)
    assert reach(picked) <= 0.006 and picked.probability == pytest.approx(plain.probability, abs=0.012)


def test_a_slow_row_stops_at_the_same_game_on_any_workers(kit, jeskai, monkeypatch):
    monkeypatch.setattr(row_games, "_ROW_STEPS", 30_000)
    one, two = (kit.analyze(jeskai, on_curve_only=True, workers=workers) for workers in (1, 2))
    slow = max(one.cards, key=lambda card: card.turn)
    assert one == two and reach(slow) > 0.003
    assert any("fewer games" in warning and slow.name in warning for warning in one.warnings)
    asked = kit.analyze(jeskai, on_curve_only=True, margin=0.3)
    assert max(map(reach, asked.cards)) <= 0.003
    assert not any("fewer games" in warning for warning in asked.warnings)


def test_every_question_stops_at_its_work_and_says_so(kit, jeskai, monkeypatch, refused):
    monkeypatch.setattr(goldfish, "MOST_STEPS", 5_000)
    monkeypatch.setattr("manakit.questions.tracing.MOST_STEPS", 5_000)
    hand = ["Plains", "2 Hallowed Fountain", "2 Absorb", "2 Lightning Helix"]
    for result in (kit.simulate(jeskai, "3WU", 5), kit.hand(jeskai, hand, cost="3WU")):
        assert result.games < 1000 and any("fewer games" in warning for warning in result.warnings)
    assert any(
        "fewer games" in each and "lookahead" in each for each in kit.strategies(jeskai, cost="WU").warnings
    )
    with refused("games failed"):
        kit.trace(kit.read_deck("60 Island"), failing=True, cost="U", turn=1, strategy="random")


def test_the_flag_goes_with_neither_games_nor_exact(cli):
    ask = ("simulate", JESKAI, "--cost", "WU", "--offline", "--margin")
    for other in (["--games", "10"], ["--exact"]):
        assert "only one of --margin" in cli(*ask, "1", *other).err
    assert "margin" in cli(*ask, "0").err
    assert "These shares are good to ±" in cli(*ask, "1").out


def test_a_chance_of_nothing_takes_no_more_games_than_its_causes_need(kit, picking):
    deck = kit.read_deck("12 Island\n8 Tranquil Cove\n4 Opt\n36 Absorb")
    result = kit.simulate(deck, "3R", 4)
    assert result.probability == 0 < result.ci95[1] <= 0.003 and result.games < result.deals < 200_000


def test_rows_share_their_games_unless_a_rule_tells_their_spells_apart(kit):
    def likenesses(lands):
        deck = kit.read_deck(f"24 {lands}\n12 Grizzly Bears\n12 Sylvan Caryatid\n12 Rampant Growth")
        return len({deck.likeness(each.spell) for each in deck.spells()[0]})

    assert [likenesses(land) for land in ("Forest", "Ancient Ziggurat", "Cavern of Souls")] == [1, 2, 3]
