"""Mulligans that see the cards, go by value or smooth the hand."""

from math import comb

import pytest

from manakit import ManakitError, Mulligan, Toolkit, hookimpl
from manakit_mulligans.rules import Arena


class NeedsAbsorb(Mulligan):
    name = "needs-absorb"

    def decide_by_cards(self, hand, mulligans, first_is_free):
        if mulligans == 0 and "Absorb" not in [card.name for card in hand]:
            return None
        return [card for card in hand if card.name == "Opt"][:mulligans]


class Plugin:
    def __init__(self, rule):
        self.rule = rule

    @hookimpl
    def manakit_mulligans(self):
        return [self.rule]


def kit_with(rule=NeedsAbsorb):
    return Toolkit(offline=True, plugins=[Plugin(rule)], seed=1, workers=1, lands_only=True)


CARDS = {"Plains": 14, "Island": 10, "Absorb": 4, "Opt": 32}


def test_a_plugin_sees_the_cards_and_chooses_which_to_bottom():
    kit = kit_with()
    deck = kit.read_deck(CARDS)
    exact = kit.simulate(deck, "1WW", mulligan="needs-absorb", exact=True)
    assert exact.mulligan_rate == pytest.approx(comb(56, 7) / comb(60, 7))
    sampled = kit.simulate(deck, "1WW", mulligan="needs-absorb", games=4000)
    assert sampled.ci95[0] < exact.probability < sampled.ci95[1]
    games = [kit.trace(deck, game, cost="1WW", mulligan="needs-absorb") for game in range(1, 9)]
    assert {game.bottomed for game in games} == {(), ("Opt",)}
    assert all("Absorb" in game.kept for game in games if not game.mulligans)


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda hand: None, "must keep any hand"),
        (lambda hand: [*hand, hand[0]], "does not hold"),
        (lambda hand: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_a_broken_plugin_is_named(answer, words, exact):
    class Broken(Mulligan):
        name = "broken"

        def decide_by_cards(self, hand, mulligans, first_is_free):
            return answer(hand)

    kit = kit_with(Broken)
    with pytest.raises(ManakitError, match=f"mulligan broken failed.*{words}"):
        kit.simulate(kit.read_deck(CARDS), "W", mulligan="broken", exact=exact)


def test_best_beats_london_and_is_learnt_alike_on_any_workers():
    kit = kit_with()
    deck = kit.read_deck(CARDS)
    london, best = (kit.simulate(deck, "1WW", mulligan=name, exact=True) for name in ("london", "best"))
    assert best.probability > london.probability + 0.1
    rule = {"name": "best", "games": 4000}
    one, two = (kit.simulate(deck, "1WW", mulligan=rule, games=4000, workers=n) for n in (1, 2))
    assert one == two
    assert best.probability - 0.03 < one.probability < best.probability + 0.01


def test_best_always_keeps_four_and_takes_a_free_mulligan_for_nothing():
    kit = kit_with()
    found = 1 - comb(98, 7) / comb(99, 7)
    for game_format, hands in (("constructed", 4), ("brawl", 5)):
        deck = kit.read_deck({"Plains": 1, "Opt": 98}, format=game_format)
        result = kit.simulate(deck, "W", mulligan="best", exact=True)
        assert result.probability == pytest.approx(1 - (1 - found) ** hands)
        assert result.mulligan_rate == pytest.approx(1 - found)
        assert result.paid_mulligan_rate == pytest.approx((1 - found) ** (hands - 3))


def test_arena_gives_seventeen_of_forty_two_or_three_lands_in_four_hands_of_five():
    fair = [comb(17, lands) * comb(23, 7 - lands) / comb(40, 7) for lands in range(8)]
    odds = Arena().smoothed(fair, 17 / 40)
    assert odds[2] + odds[3] == pytest.approx(0.79, abs=0.01)
    kit = kit_with()
    deck = kit.read_deck({"Plains": 17, "Opt": 23})
    exact, sampled = (kit.simulate(deck, "3", mulligan="arena", exact=exact) for exact in (True, False))
    assert exact.mulligan_rate == pytest.approx(1 - sum(odds[2:6]))
    assert sampled.ci95[0] < exact.probability < sampled.ci95[1]
    assert any("outside estimate" in line for line in sampled.warnings)


@pytest.mark.parametrize(
    ("lands", "mulligan", "warns"), [(13, None, True), (24, None, False), (13, "none", False)]
)
def test_london_says_where_it_suits_a_deck_badly(lands, mulligan, warns):
    kit = kit_with()
    result = kit.simulate(
        kit.read_deck({"Island": lands, "Opt": 60 - lands}), "U", mulligan=mulligan, games=10
    )
    assert any("suits this deck badly" in line for line in result.warnings) == warns


def test_best_refuses_a_hand_with_too_many_ways_to_bottom():
    kit = kit_with()
    with pytest.raises(ManakitError, match="up to 10 cards"):
        kit.simulate(kit.read_deck(CARDS), "W", mulligan="best", hand_size=11)
    assert (
        kit.hand(kit.read_deck(CARDS), ["11 Plains"], cost="W", hand_size=11, games=10).mulligan == "london"
    )
