"""The London mulligan, against its rule written out a second time."""

from math import comb

import pytest

from manakit import Keep, Mulligan, Plugins, hookimpl


def odds(lands, size):
    return [comb(lands, n) * comb(size - lands, 7 - n) / comb(size, 7) for n in range(8)]


def kept_lands(lands, mulligans, free):
    """The lands in the hand that is kept, or None for a mulligan."""
    if free and mulligans == 0:
        return lands if 3 <= lands <= 5 else None
    bottom = mulligans - free
    lands -= min(bottom, max(0, 4 - (7 - lands)))
    return lands if bottom == 3 or 2 <= lands <= (4 if bottom else 5) else None


@pytest.mark.parametrize("free", [False, True])
def test_every_decision(free):
    london = Plugins().create("mulligans", "london", {})
    for mulligans in range(4 + free):
        for lands in range(8):
            keep = london.decide(lands, 7, mulligans, free)
            assert (keep and lands - keep.bottom_lands) == kept_lands(lands, mulligans, free)
            assert not keep or keep.bottom_lands + keep.bottom_spells == max(mulligans - free, 0)


@pytest.mark.parametrize("game_format", ["modern", "brawl"])
def test_the_hands_that_are_kept(kit, game_format):
    free, reached, three_lands = game_format == "brawl", [1], 0
    for mulligans in range(4 + free):
        kept = [(kept_lands(lands, mulligans, free), chance) for lands, chance in enumerate(odds(20, 60))]
        three_lands += reached[-1] * sum(chance for lands, chance in kept if (lands or 0) >= 3)
        reached.append(reached[-1] * sum(chance for lands, chance in kept if lands is None))
    deck = kit.read_deck("20 Island\n40 Grizzly Bears", format=game_format)
    result = kit.simulate(deck, "3", 3, mulligan="london", draws_per_turn=0, exact=True)
    assert (result.probability, result.mulligan_rate) == pytest.approx((three_lands, reached[1]))


@pytest.mark.parametrize(
    ("game_format", "draw", "seen"), [("modern", False, 7), ("modern", True, 8), ("commander", False, 8)]
)
def test_who_draws_on_turn_one(kit, game_format, draw, seen):
    deck = kit.read_deck("1 Island\n59 Grizzly Bears", format=game_format)
    assert kit.simulate(deck, "U", 1, draw=draw, exact=True).probability == pytest.approx(seen / 60)


def test_thresholds_can_be_set(kit):
    deck = kit.read_deck("20 Island\n40 Grizzly Bears")
    result = kit.simulate(deck, "U", 1, mulligan={"name": "london", "keep": [1, 7]}, exact=True)
    assert result.mulligan_rate == pytest.approx(odds(20, 60)[0])


def test_a_spell_with_a_land_face_counts_as_a_land(kit):
    plain, modal = (kit.read_deck(f"20 {name}\n40 Grizzly Bears") for name in ("Island", "Ebb // Tidal Flat"))
    rates = [
        kit.simulate(deck, "U", 2, mulligan="london", exact=True).mulligan_rate for deck in (plain, modal)
    ]
    assert rates[0] == pytest.approx(rates[1])


@pytest.mark.parametrize(("cost", "useless"), [("W", "Island"), ("U", "Plains")])
def test_lands_of_other_colours_and_the_dearest_spells_go_to_the_bottom(kit, cost, useless):
    deck = kit.read_deck("3 Plains\n3 Island\n1 White One\n1 Gold Three")
    always = {"name": "london", "keep": [0, 0], "keep_after_bottoming": [0, 0]}
    trace = kit.trace(deck, cost=cost, turn=1, mulligan=always | {"always_keep": 6}, hand_size=8)
    assert (trace.mulligans, trace.bottomed) == (2, (useless, useless))
    deck = kit.read_deck("2 Plains\n3 White One\n1 Blue Two\n1 Gold Three")
    assert set(kit.trace(deck, cost=cost, mulligan=always | {"always_keep": 5}).bottomed) == {
        "Blue Two",
        "Gold Three",
    }


class BottomALand(Mulligan):
    name = "bottom-a-land"

    def decide(self, lands, cards, mulligans, first_is_free):
        return Keep(bottom_lands=min(lands, 1))


class BottomingPlugin:
    @hookimpl
    def manakit_mulligans(self):
        return [BottomALand]


@pytest.mark.parametrize("how", [{"exact": True}, {"games": 50}])
def test_a_search_finds_a_bottomed_land(kit_with, how):
    kit = kit_with(BottomingPlugin())
    # The Wastes does least for the cost, so it is the land that goes.
    deck = kit.read_deck("1 Evolving Wilds\n1 Tundra\n1 Wastes")
    result = kit.simulate(deck, "1W", 3, mulligan="bottom-a-land", hand_size=3, draws_per_turn=0, **how)
    assert (result.probability, result.probability_given_lands) == (1, None)


def test_lands_that_are_searched_for_do_not_count_as_drawn(kit):
    deck = kit.read_deck("1 Island\n1 Lórien Revealed\n1 Tundra")
    result = kit.simulate(deck, "UU", 2, hand_size=2, draws_per_turn=0, exact=True)
    assert (result.probability, result.probability_given_lands) == pytest.approx((1, 1))
    assert kit.simulate(deck, "3", 3, hand_size=3, exact=True).probability_given_lands is None
