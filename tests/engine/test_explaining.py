"""The figures that explain a deck: its headline, why spells fail, traces, and advice on a hand."""

import re
from statistics import mean

import pytest

SPELLS = """
4 Portable Hole\n4 Fiery Impulse\n4 Lightning Helix\n4 No More Lies\n4 Get Lost\n4 Mantis Rider\n3 Absorb
3 Supreme Verdict\n3 The Wandering Emperor\n2 Teferi, Hero of Dominaria\n2 Plains\n2 Island\n1 Mountain
"""
SHOCKS = "4 Hallowed Fountain\n4 Sacred Foundry\n3 Steam Vents\n"
FAST = "4 Seachrome Coast\n4 Inspiring Vantage\n3 Spirebluff Canal\n"
VERGES = "4 Floodfarm Verge\n3 Sunbillow Verge\n2 Riverpyre Verge\n"
PATHWAYS = "4 Hengegate Pathway\n3 Needleverge Pathway\n2 Riverglide Pathway\n"
TAPPED = "4 Azorius Guildgate\n4 Boros Guildgate\n4 Izzet Guildgate\n4 Mystic Monastery\n4 Raugrin Triome\n"
BUSY = """
4 Flooded Strand\n3 Hallowed Fountain\n4 Temple of Enlightenment\n2 Azorius Chancery\n2 Plains\n2 Swamp
2 Island\n2 Opt\n2 Azorius Signet\n6 White One\n6 Blue Two\n6 Gold Three\n5 Grizzly Bears
"""


def test_curve_out_puts_the_tapped_lands_clearly_last(kit):
    decks = (
        kit.read_deck(SPELLS + lands) for lands in (SHOCKS + VERGES, FAST + PATHWAYS, FAST + VERGES, TAPPED)
    )
    *others, tapped = (
        kit.simulate(deck, objective="curve-out", games=600, seed=1, mulligan="london") for deck in decks
    )
    assert tapped.ci95[1] + 0.03 < min(each.ci95[0] for each in others)
    assert [each.life_paid > 0 for each in (*others, tapped)] == [True, False, False, False]


def test_lands_that_are_as_good_as_perfect_cost_nothing(kit):
    headline = kit.analyze(kit.read_deck("24 Plains\n36 White One"), games=500).headline
    assert headline.probability == 1
    assert headline.average.value == headline.average.with_perfect_lands > 3


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("1 Plains; 2 Grizzly Bears", "too_few_lands"),
        ("1 Plains; 2 Island", "wrong_colors"),
        ("3 Azorius Guildgate", "tapped_lands"),
    ],
)
def test_a_failure_has_its_cause(kit, cards, cause):
    result = kit.simulate(kit.read_deck(cards.replace("; ", "\n")), "WW", 2, hand_size=3, exact=True)
    assert {name: share for name, share in result.failures if share} == {cause: 1}


@pytest.mark.parametrize(
    ("cards", "cost", "life"),
    [
        ("1 Hallowed Fountain", "W", 2),
        ("1 Adarkar Wastes", "W", 1),
        ("1 Adarkar Wastes", "1", 0),
        ("1 Ancient Tomb", "2", 2),
    ],
)
def test_life_is_paid_only_when_it_must_be(kit, cards, cost, life):
    deck = kit.read_deck(cards.replace("; ", "\n"))
    result = kit.simulate(deck, cost, 1, hand_size=deck.size, exact=True)
    assert (result.probability, result.life_paid) == (1, life)


def test_mana_spent_on_other_spells_is_no_lack_of_lands(kit):
    deck = kit.read_deck("18 Island\n6 Plains\n16 Opt\n20 Gold Three", spells={"Gold Three": {"cost": "WW"}})
    failures = (
        kit.analyze(deck, games=500, seed=1, mulligan="london", headline={"turn": 1}).cards[-1].failures
    )
    # A kept hand nearly always has two lands.
    assert failures.too_few_lands < 0.005 < 0.5 < failures.wrong_colors


def test_a_deck_of_cantrips_and_odd_lands_is_played_in_good_time(kit):
    """Searching every card that they could see never ends. The figure shows that they are still cast."""
    deck = kit.read_deck("4 Urza's Saga\n4 Flooded Strand\n4 Tundra\n6 Island\n12 Ponder\n30 Grizzly Bears")
    digging, idle = (kit.simulate(deck, "6U", games=2000, seed=1, lands_only=only) for only in (False, True))
    assert digging.ci95[0] > idle.ci95[1]


def test_each_row_of_an_analysis_is_what_simulate_gives(kit):
    deck = kit.read_deck("6 Azorius Guildgate\n9 Plains\n9 Island\n12 White One\n12 Blue Two\n12 Gold Three")
    rows = kit.analyze(deck, exact=True, mulligan="london", headline={"turn": 1}).cards
    assert [(row.name, row.turn) for row in rows] == [("White One", 1), ("Blue Two", 2), ("Gold Three", 3)]
    for row in rows:
        alone, *later = (
            kit.simulate(deck, card=row.name, turn=row.turn + n, exact=True, mulligan="london")
            for n in range(3)
        )
        assert row.probability == pytest.approx(alone.probability)
        assert row.probability_given_lands == pytest.approx(alone.probability_given_lands)
        # The row's lands are sequenced for its own turn, so a later turn can only do as well as a plan for it.
        for got, best in zip(row.later, later, strict=True):
            assert best.probability - 0.01 < got.probability <= best.probability + 1e-9


@pytest.mark.parametrize("strategy", ["lookahead", "score", "random", "hindsight"])
def test_traces_are_the_games_that_were_sampled(kit, strategy):
    deck = kit.read_deck(BUSY)
    asked = {"cost": "WW", "turn": 2, "mulligan": "london", "seed": 3, "strategy": strategy}
    scores = [kit.trace(deck, game, **asked).score for game in range(1, 21)]
    for games in (2, 5, 9, 14, 20):
        assert kit.simulate(deck, games=games, **asked).probability == pytest.approx(mean(scores[:games]))
    failing = kit.trace(deck, failing=True, **asked)
    assert (failing.game, failing.outcome[:7]) == (scores.index(0) + 1, "Failure")


def test_traces_spend_the_mana_that_was_sampled(kit):
    deck, asked = kit.read_deck(BUSY), {"objective": "curve-out", "turn": 3, "mulligan": "london", "seed": 3}
    spent = [re.findall("[0-9]+", kit.trace(deck, game, **asked).outcome) for game in range(1, 11)]
    average = kit.simulate(deck, games=10, **asked).average
    own, perfect = (mean(map(int, each)) for each in zip(*spent, strict=True))
    assert (own, perfect) == pytest.approx((average.value, average.with_perfect_lands))


def test_a_trace_tells_each_step(kit):
    trace = kit.trace(kit.read_deck("1 Plains\n1 Azorius Chancery"), cost="WWU", turn=3, hand_size=2)
    assert [turn.events for turn in trace.turns] == [
        ("Play Plains",),
        ("Play Azorius Chancery", "Return Plains to hand"),
        ("Play Plains",),
    ]
    assert trace.outcome == "Success on turn 3"


@pytest.fixture(scope="module")
def azorius(kit):
    return kit.read_deck("4 Azorius Guildgate\n10 Plains\n10 Island\n36 Gold Three")


def test_a_hand_gets_its_chance(kit, azorius):
    advice = kit.hand(azorius, ["Plains; island", "5 Gold Three"], cost="1WU", exact=True, mulligan="london")
    # A basic among two draws, or a Guildgate as the first.
    assert advice.probability == pytest.approx(22 / 53 + 31 / 53 * 18 / 52)


def test_a_tapped_land_is_played_first(kit, azorius):
    advice = kit.hand(azorius, ["Plains", "Azorius Guildgate", "5 Gold Three"], cost="WU", exact=True)
    assert (advice.advice, advice.best_first_land, advice.probability) == ("keep", "Azorius Guildgate", 1)
    assert advice.first_lands[1].value == pytest.approx(10 / 53)


@pytest.mark.parametrize("goal", [{}, {"cost": "1WU"}], ids=["headline", "cost"])
def test_a_hand_without_lands_goes_back(kit, azorius, goal):
    advice = kit.hand(azorius, ["7 Gold Three"], games=500, seed=1, **goal)
    assert (advice.advice, advice.best_first_land) == ("mulligan", None)


@pytest.mark.parametrize(
    ("cards", "words"),
    [
        (["Plians"], "Plians is not in the deck (did you mean Plains?)"),
        (["5 Azorius Guildgate"], "only 4 Azorius Guildgate"),
        (["Plains, Island"], "semicolons"),
        (["8 Plains"], "1 to 7 cards"),
        ([], "1 to 7 cards"),
    ],
)
def test_an_impossible_hand_is_refused(kit, azorius, refused, cards, words):
    with refused(words):
        kit.hand(azorius, cards, cost="W")


def test_strategies_stand_in_order_of_what_they_know(kit, azorius):
    result = kit.strategies(azorius, cost="1WU", exact=True, games=5000, seed=1)
    rows = {row.name: row for row in result.strategies}
    assert (result.strategy, rows["optimal"].gives_up) == ("optimal", 0)
    assert rows["random"].gives_up > rows["lookahead"].gives_up > -1e-9
    assert [name for name, row in rows.items() if row.upper_bound] == ["hindsight"]
