"""Results that can be repeated, intervals that mean what they say, and play that does not peek."""

from collections import defaultdict
from itertools import takewhile

import pytest

from manakit import Plugins, hookimpl

BUSY = """
4 Flooded Strand\n2 Hallowed Fountain\n3 Temple of Enlightenment\n2 Azorius Chancery\n2 Mystic Gate\n3 Plains
3 Island\n2 Hengegate Pathway\n2 Opt\n2 Azorius Signet\n4 White One\n4 Blue Two\n4 Gold Three\n23 Grizzly Bears
"""
PLAIN = "6 Azorius Guildgate\n4 Flooded Strand\n7 Plains\n7 Island\n12 White One\n12 Blue Two\n12 Gold Three"
QUESTIONS = {
    "cast": {"cost": "WWU", "turn": 3},
    "curve-out": {"turn": 3},
    "castable-hand": {"turn": 3},
    "sequence": {"steps": "W on 1, UU on 2"},
    "land-drops": {"turn": 3},
}


@pytest.fixture(scope="module")
def busy(kit):
    return kit.read_deck(BUSY)


def asking(objective, **settings):
    return {"objective": objective, "mulligan": "london", "seed": 5, **QUESTIONS[objective], **settings}


@pytest.mark.parametrize(
    ("objective", "strategy"),
    [(name, "lookahead") for name in QUESTIONS]
    + [("cast", name) for name in ("score", "random", "hindsight")],
)
def test_results_do_not_depend_on_the_number_of_workers(kit, busy, objective, strategy):
    one, *more = (
        kit.simulate(busy, **asking(objective, strategy=strategy, games=101, workers=n)) for n in (1, 2, 7)
    )
    assert 0 < one.probability < 1
    assert more == [one, one]


def test_an_analysis_does_not_depend_on_the_number_of_workers(kit):
    deck = kit.read_deck(PLAIN)
    one, many = (kit.analyze(deck, games=301, seed=5, mulligan="london", workers=n) for n in (1, 5))
    assert one == many


def test_the_printed_seed_repeats_a_run_and_another_does_not(kit, busy):
    first = kit.simulate(busy, "WU", 2, games=2000)
    assert kit.simulate(busy, "WU", 2, games=2000, seed=first.seed) == first
    assert len({kit.simulate(busy, "WU", 2, games=2000, seed=seed).probability for seed in range(3)}) > 1


def test_the_order_of_the_list_changes_nothing(kit, busy):
    backwards = kit.read_deck("\n".join(reversed(BUSY.splitlines())))
    assert kit.simulate(backwards, **asking("cast", games=300)) == kit.simulate(
        busy, **asking("cast", games=300)
    )


class Uncached(Plugins().find("strategies", "lookahead")):
    """The same play, without the promise that lets the engine remember it."""

    deterministic = False


class UncachedPlugin:
    @hookimpl
    def manakit_strategies(self):
        return [Uncached]


@pytest.mark.parametrize("objective", QUESTIONS)
@pytest.mark.parametrize(("cards", "games"), [(BUSY, 150), (PLAIN, 1500)], ids=["busy", "plain"])
def test_cached_play_equals_uncached_play(kit, kit_with, objective, cards, games):
    deck, asked = kit.read_deck(cards), asking(objective, games=games)
    cached, uncached = (each.simulate(deck, **asked) for each in (kit, kit_with(UncachedPlugin())))
    assert cached.model_dump(exclude={"warnings"}) == uncached.model_dump(exclude={"warnings"})


@pytest.mark.parametrize("objective", QUESTIONS)
def test_sampling_agrees_with_enumeration_on_every_figure(kit, objective):
    cards = (
        "3 Flooded Strand\n3 Temple of Enlightenment\n2 Hallowed Fountain\n2 Island\n3 Blue Two\n9 White One"
    )
    deck = kit.read_deck(cards)
    exact, sampled = (
        kit.simulate(deck, **asking(objective, **how)) for how in ({"exact": True}, {"games": 20_000})
    )
    for key in ("probability", "probability_given_lands", "mulligan_rate", "screw", "flood"):
        assert getattr(sampled, key) == pytest.approx(getattr(exact, key), abs=0.014), key
    assert sampled.life_paid == pytest.approx(exact.life_paid, abs=0.05)
    if exact.failures:
        assert sampled.failures.model_dump() == pytest.approx(exact.failures.model_dump(), abs=0.014)
        for each in (exact, sampled):
            assert each.probability + sum(each.failures.model_dump().values()) == pytest.approx(1)


@pytest.mark.parametrize("objective", ["cast", "castable-hand", "curve-out"])
def test_intervals_cover_the_exact_value_about_95_times_in_100(kit, objective):
    deck = kit.read_deck("8 Azorius Guildgate\n16 Plains\n18 White One\n18 Blue Two")
    asked = asking(objective) | ({"turn": 2} if objective == "curve-out" else {})
    exact = kit.simulate(deck, **asked, exact=True).probability
    runs = [kit.simulate(deck, **asked | {"games": 300, "seed": seed}) for seed in range(200)]
    covered = sum(low <= exact <= high for low, high in (run.ci95 for run in runs))
    # Three standard deviations either way.
    assert 181 <= covered <= 199


@pytest.mark.parametrize("strategy", ["lookahead", "optimal", "score", "hindsight"])
def test_only_hindsight_changes_its_play_when_the_unseen_library_is_reordered(kit, strategy):
    deck = kit.read_deck("4 Hengegate Pathway\n1 Plains\n1 Island")
    plays = defaultdict(list)
    for game in range(1, 41):
        trace = kit.trace(deck, game, cost="WU", turn=2, hand_size=1, strategy=strategy, seed=1)
        plays[trace.kept].append(tuple(takewhile(lambda event: "Draw" not in event, trace.turns[0].events)))
    assert len(plays["Hengegate Pathway // Mistgate Pathway",]) > 15
    assert any(len(set(each)) > 1 for each in plays.values()) == (strategy == "hindsight")


def test_random_plays_by_its_own_stream_and_not_by_the_library(kit):
    """A Pathway played blind matches the basic that follows half of the time; played knowing it, always."""
    deck = kit.read_deck("1 Hengegate Pathway\n1 Plains\n1 Island")
    blind, knowing = (
        kit.hand(
            deck, ["Hengegate Pathway"], cost="WU", turn=2, hand_size=1, games=4000, seed=1, strategy=name
        )
        for name in ("random", "hindsight")
    )
    assert (blind.probability, knowing.probability) == (pytest.approx(0.5, abs=0.03), 1)


def test_hindsight_is_labelled_and_cannot_be_enumerated(kit, busy, refused):
    assert "upper bound" in kit.simulate(busy, "W", 1, strategy="hindsight", games=9).warnings[-1]
    for strategy in ("hindsight", "random"):
        with refused("leave out --exact"):
            kit.simulate(busy, "W", 1, strategy=strategy, exact=True)
