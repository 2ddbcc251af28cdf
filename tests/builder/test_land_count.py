"""`land-count`."""

from collections import Counter

import pytest

from manakit import ManakitError, Toolkit
from manakit_builder import land_count
from manakit_builder.karsten import karstens_lands, mana_value
from manakit_builder.scaled_libraries import in_proportion, with_lands

CHEAP = {"Portable Hole": 24, "Get Lost": 12}
DEAR = {"Get Lost": 8, "Temporary Lockdown": 12, "The Wandering Emperor": 16}


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, seed=1, workers=1, games=1200)


def count(kit, cards, **settings):
    return land_count(kit, kit.read_deck(cards, format="constructed"), **settings)


def test_dear_spells_want_more_lands_whatever_the_list_has(kit):
    cheap = count(kit, CHEAP | {"Plains": 24})
    dear = [count(kit, DEAR | {"Plains": 24}), count(kit, DEAR)]
    assert 16 <= cheap.best <= 22 < 24 <= dear[0].best == dear[1].best <= 30
    assert [(each.own, each.played_with) for each in dear] == [(24, "its own"), (None, "basic")]
    assert not any("the deck has" in line or "london" in line for line in dear[1].warnings)


def test_each_count_is_set_against_the_best(kit):
    result = count(kit, DEAR | {"Plains": 24})
    by_lands = {each.lands: each for each in result.counts}
    assert list(by_lands) == list(range(min(by_lands), max(by_lands) + 1))
    assert by_lands[result.best].difference == 0
    assert all(each.ci95[0] <= each.difference <= min(each.ci95[1], 0) for each in result.counts)
    assert {each.lands for each in result.counts if each.ci95[1] >= 0} <= {result.best, *result.close}
    few, many = result.counts[0], result.counts[-1]
    assert few.screw > many.screw and few.flood < many.flood
    assert result == count(kit, DEAR | {"Plains": 24}, workers=2)


def test_libraries_one_land_apart_differ_in_one_place_and_keep_the_average_spell(kit):
    deck = kit.read_deck(DEAR | {"Plains": 16, "Island": 8})
    cards = [each.card for each in deck.main for _ in range(each.count)]
    spells, lands = ([card for card in cards if card.is_land == wanted] for wanted in (False, True))
    own, more = (with_lands(in_proportion(spells, 60 - n, 0.25), lands, n, 0.25) for n in (24, 25))
    assert Counter(own) == Counter(cards)
    assert sum(one != two for one, two in zip(own, more, strict=True)) == 1
    fewer = [card for shift in (0, 0.25, 0.5, 0.75) for card in in_proportion(spells, 31, shift)]
    assert sum(map(mana_value, fewer)) / len(fewer) == pytest.approx(
        sum(map(mana_value, spells)) / 36, abs=0.02
    )


def test_karsten_s_formula(kit):
    deck = kit.read_deck({"Opt": 4, "Llanowar Elves": 4, "Absorb": 28, "Island": 24})
    assert karstens_lands(deck, 60) == pytest.approx(19.59 + 1.9 * 92 / 36 - 0.28 * 8)


def test_a_commander_deck_needs_fewer_lands_beside_more_ramp(kit):
    deck = kit.read_deck(
        "Commander\n1 Absorb\nDeck\n19 Plains\n19 Island\n8 Mind Stone\n53 The Wandering Emperor"
    )
    result = land_count(kit, deck, games=400)
    assert (result.size, result.ramp, result.half_on_the_draw) == (99, 8, False)
    assert [each.ramp for each in result.for_ramp] == [4, 8, 12, 16]
    assert result.for_ramp[0].lands > result.for_ramp[-1].lands


def test_the_command_draws_a_chart_and_takes_spells_alone(cli, tmp_path):
    (tmp_path / "spells.txt").write_text("18 Absorb\n18 Get Lost")
    flags = ("land-count", "spells.txt", "--games", 200, "--seed", 1, "--offline", "--format", "modern")
    data, text = cli(*flags, "--json").data, cli(*flags).out
    assert {"lands", "difference", "ci95"} <= data["counts"][0].keys()
    assert data["played_with"] == "perfect"
    assert any("was fitted to Standard" in line for line in data["warnings"])
    assert f"{data['best']} lands in 60 cards" in text and "Karsten's formula gives 24.3" in text
    assert "█" in text or "#" in text


def test_a_list_with_no_spells_is_refused(kit):
    with pytest.raises(ManakitError, match="no spells"):
        count(kit, {"Plains": 60})


def test_a_limited_deck_s_spells_alone_are_played_in_forty_cards(kit):
    result = land_count(
        kit, kit.read_deck({"Get Lost": 8, "Absorb": 8, "The Wandering Emperor": 7}), games=200
    )
    assert (result.format, result.size, result.played_with) == ("limited", 40, "basic")


def test_no_count_is_ruled_out_by_a_score_or_by_games_that_cannot_tell(kit):
    result = count(kit, DEAR | {"Plains": 24}, games=1)
    assert len(result.close) == len(result.counts) - 1
    with pytest.raises(ManakitError, match="cannot judge the number of lands"):
        count(kit, DEAR | {"Plains": 24}, objective="curve-out")
