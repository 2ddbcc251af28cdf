from math import hypot
from pathlib import Path
from statistics import mean, stdev

import pytest

from manakit import ManakitError, Toolkit
from manakit_builder import compare

LANDS = "9 Plains\n9 Island\n3 Hallowed Fountain\n3 Glacial Fortress\n"
SWAP = "-1 Island, +1 Hallowed Fountain"


@pytest.fixture
def deck(kit, spells):
    return kit.read_deck(spells + LANDS)


def width(ci95):
    return ci95[1] - ci95[0]


def test_a_deck_and_itself_differ_by_nothing_in_any_order(run, spells):
    Path("a.txt").write_text(spells + LANDS)
    Path("b.txt").write_text("\n".join(reversed((spells + LANDS).splitlines())))
    data = run("compare", "a.txt", "b.txt", "a.txt", "--json").data
    rows = [*data["decks"], *(each for spell in data["spells"] for each in spell["decks"])]
    assert len(rows) == 3 + 3 * 9
    assert {(row["difference"], *row["ci95"], row["verdict"]) for row in rows} == {(0, 0, 0, "the same")}


@pytest.mark.parametrize("goal", [{}, {"cost": "1WW", "turn": 3}], ids=["curve-out", "cast"])
@pytest.mark.parametrize("swap", [SWAP, "-1 Plains, +1 Azorius Guildgate", "-1 Island, +1 Flooded Strand"])
def test_one_land_apart_the_interval_is_three_times_narrower(kit, deck, swap, goal):
    asked = {"games": 4000, "objective": "cast" if goal else "curve-out", **goal}
    paired = compare(kit, [deck], [swap], by_spell=False, **asked).decks[1]
    alone = [kit.simulate(each, **asked).ci95 for each in (deck, kit.edit(deck, swap))]
    assert 3 * width(paired.ci95) < hypot(*map(width, alone))


def test_the_interval_matches_the_spread_over_seeds(kit, deck):
    rows = [compare(kit, [deck], [SWAP], by_spell=False, games=1200, seed=n).decks[1] for n in range(25)]
    assert stdev(row.difference for row in rows) == pytest.approx(
        mean(width(r.ci95) for r in rows) / 3.92, rel=0.3
    )


def test_a_spells_difference_agrees_with_the_exact_one(kit, deck):
    other = kit.edit(deck, "-3 Island, +3 Plains")
    result = compare(kit, [deck, other], games=4000)
    for name, verdict in (("Marshal", "better"), ("Denial", "worse")):
        row = next(spell for spell in result.spells if spell.name == name).decks[1]
        before, after = (kit.simulate(each, card=name, exact=True).probability for each in (deck, other))
        assert row.verdict == verdict
        assert row.ci95[0] < after - before < row.ci95[1]


def test_a_swap_is_the_same_as_a_second_file(kit, deck):
    swapped, whole = compare(kit, [deck, kit.edit(deck, SWAP)], [SWAP]).decks[1:]
    assert swapped.score == whole.score != compare(kit, [deck, deck]).decks[0].score


def test_life_has_the_stated_price(kit, deck):
    row = compare(kit, [deck], [SWAP], life_price=0.02, by_spell=False).decks[1]
    assert row.life_paid > 0
    assert row.score == pytest.approx(row.before_life - 0.02 * row.life_paid)


@pytest.mark.parametrize("objective", ["whole-game", "curve-out"])
def test_a_deck_has_one_score_whatever_it_is_compared_with(kit, deck, objective):
    swaps = (SWAP, "-4 Plains, -4 Island, +4 Spark, +4 Stall", "+1 Island")
    firsts = [compare(kit, [deck], swap, by_spell=False, objective=objective).decks[0] for swap in swaps]
    assert firsts[0].score == pytest.approx(firsts[1].score) == firsts[2].score


def test_too_few_lands_score_less_but_other_spells_get_no_verdict(kit, deck):
    result = compare(kit, [deck], ["-6 Plains, -6 Island, +6 Spark, +6 Stall"])
    assert result.decks[1].difference < 0
    assert result.decks[1].verdict == "no verdict"
    assert any("its spells differ" in warning and "land-count" in warning for warning in result.warnings)
    assert "worse" in {spell.decks[1].verdict for spell in result.spells}


def test_a_close_call_is_said(run, spells):
    Path("a.txt").write_text(spells + LANDS)
    assert "too close to call\n" in run("compare", "a.txt", "--swap", "-1 Island, +1 Plains").out


def test_one_cost_gets_a_verdict_whatever_the_spells(kit, deck):
    result = compare(kit, [deck, kit.read_deck("36 Spark\n24 Mountain")], by_spell=False, cost="W")
    assert result.decks[1].verdict == "worse"


@pytest.mark.parametrize(
    ("swaps", "changes", "words"),
    [
        ([], {}, "give two decks"),
        (["-1 Swamp, +1 Island"], {}, "--swap: Swamp is not in the main deck"),
        (["-10 Island"], {}, "has 9 Island, not 10"),
        (["-1 Island, +1 Hallowed Fontain"], {}, "did you mean Hallowed Fountain"),
        ([SWAP], {"life_price": 2}, "price of life"),
        ([SWAP], {"exact": True}, "leave out --exact"),
    ],
)
def test_bad_requests(kit, deck, swaps, changes, words):
    with pytest.raises(ManakitError, match=words):
        compare(kit, [deck], swaps, **changes)


def test_spells_of_one_cost_are_told_apart_by_a_discount(tmp_path):
    (tmp_path / "cards.toml").write_text(
        'cards.Nursery = { type = "Land", mana.add = "G", discounts.spells = "creature" }\n'
        'cards.Whim = { type = "Instant", cost = "1G" }\n'
    )
    kit = Toolkit(
        offline=True, definitions=tmp_path / "cards.toml", games=300, seed=1, workers=1, mulligan="none"
    )
    deck = kit.read_deck("8 Forest\n26 Grizzly Bears\n26 Whim")
    rows = {each.name: each.decks[1] for each in compare(kit, [deck], ["-8 Forest, +8 Nursery"]).spells}
    assert rows["Grizzly Bears"].difference > 0.2 and rows["Whim"].difference == 0


def test_slow_games_are_fewer_and_named(monkeypatch):
    monkeypatch.setattr("manakit_builder.comparing._MOST_SPELL_GAMES", 2_000)
    monkeypatch.setattr("manakit_builder.scoring._USUAL_STEPS", 5)
    kit = Toolkit(offline=True, seed=1, workers=1)
    result = compare(kit, [kit.read_deck(LANDS + "18 Portable Hole\n18 Supreme Verdict")], [SWAP])
    assert [(each.name, each.games) for each in result.spells] == [
        ("Portable Hole", None),
        ("Supreme Verdict", 1000),
    ]
    assert result.games < 20_000 and result.warnings[-1].endswith("more: the score; Supreme Verdict (1,000)")
