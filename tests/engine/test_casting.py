"""Discounts, help in paying and other ways to cast: against brute force, and in games with one answer."""

from pathlib import Path

import pytest

from manakit import Toolkit
from rule_cases import CARDS
from slow_play import BruteForce

# What to cast and by when, and a deck of which all but three cards are dealt.
CASES = [
    ("Convoked Four", 2, "Forest; Forest; Island; Plain Elf; Free Golem; Mana Elf; Blank"),
    ("Convoked Four", 2, "Island; Island; Forest; Muster; Plain Elf; Blank; Blank"),
    ("Convoked Four", 2, "Filter Grove; Forest; Island; Plain Elf; Free Golem; Free Golem; Blank"),
    ("Golem Four", 2, "Forest; Island; Plain Elf; Free Golem; Convoked Rock; Blank; Blank"),
    ("Improvised Four", 2, "Island; Forest; Petal; Free Golem; Free Legend; Free Legend; Blank"),
    ("Improvised Four", 1, "Island; Forest; Free Golem; Free Golem; Thrifty Golem; Petal; Blank"),
    ("Delved Five", 2, "True Fetch; True Fetch; Island; Forest; Petal; Plain Trick; Blank"),
    ("Delved Five", 2, "Mill Pond; Island; Petal; Plain Trick; Blank; Blank; Blank"),
    ("Delved Five", 2, "Mill Pond; Island; Delved Rock; Petal; Blank; Blank; Blank"),
    ("Grave Serpent", 3, "Island; Mill Pond; Forest; Plain Trick; Plain Trick; Blank; Blank"),
    ("Risen Host", 2, "True Fetch; Forest; Plain Elf; Free Golem; Petal; Blank; Blank"),
    ("Purist", 2, "Forest; Forest; Island; Shock Grove; Mana Elf; Petal; Blank"),
    ("Beast Fed", 2, "Forest; Forest; Mana Elf; Emissary; Petal; Blank; Blank"),
    ("Pitched Five", 1, "Island; Plain Trick; Plain Elf; Blank; Blank; Blank; Blank"),
    ("Golem Four", 1, "Island; Forest; Pitched Ritual; Pitched Ritual; Plain Trick; Blank; Blank"),
    ("Blast", 2, "Forest; True Fetch; Shock Grove; Island; Blank; Blank; Blank"),
    ("Foiled", 1, "Island; Forest; Blank; Blank; Blank"),
    ("Rally", 2, "Island; Forest; Mana Elf; Free Golem; Blank; Blank; Blank"),
    ("Elf Three", 2, "Forest; Forest; Evoked Scout; Island; Island; Blank; Blank"),
    ("Spree", 2, "Forest; Island; Tapped Grove; Blank; Blank; Blank; Blank"),
]
DRAWN = [
    ("Pitched Five", 1, "Pitched Five; Pitched Five; Plain Trick; Island; Blank; Blank"),
    ("Convoked Four", 2, "Convoked Four; Forest; Forest; Plain Elf; Free Golem; Mill Pond; Blank; Blank"),
    ("Mana Elf", 2, "Mana Elf; Scry Temple; Forest; Island; Blank; Blank; Blank"),
]


@pytest.fixture(scope="module")
def kit():
    definitions = [CARDS, Path(__file__).with_name("casting.toml")]
    return Toolkit(offline=True, definitions=definitions, workers=1, seed=1, mulligan="none", exact=True)


def simulate(kit, text, card, turn, drawn=False, spare=0, **settings):
    deck = kit.read_deck(text.split("; "), format="constructed")
    goal = {"name": "cast", "card": card, "turn": turn, "drawn": drawn}
    return kit.simulate(deck, objective=goal, hand_size=deck.size - spare, **settings)


@pytest.mark.parametrize(
    ("card", "turn", "text", "drawn"),
    [*((*case, False) for case in CASES), *((*case, True) for case in DRAWN)],
)
def test_the_engine_equals_brute_force(kit, card, turn, text, drawn):
    deck = kit.read_deck(text.split("; "), format="constructed")
    right = BruteForce(deck, deck.size - 3, turn).cast_card(deck.look_up(card), drawn)
    assert 0 < right < 1
    for strategy in ("optimal", "lookahead"):
        got = simulate(kit, text, card, turn, drawn, 3, strategy=strategy).probability
        assert got == pytest.approx(right, abs=1e-6), strategy
    hasty = simulate(kit, text, card, turn, drawn, 3, strategy={"name": "lookahead", "depth": 0})
    assert 0.7 * right <= hasty.probability <= right + 1e-6


@pytest.mark.parametrize("strategy", ["optimal", {"name": "lookahead", "depth": 0}])
def test_a_suspended_card_arrives_on_its_turn_and_no_sooner(kit, strategy):
    def chances(text, spare=0):
        return [
            simulate(kit, text, "Golem Four", turn, spare=spare, strategy=strategy).probability
            for turn in (2, 3)
        ]

    assert chances("Slow Lotus; Forest; Blank") == [0, 1]
    in_time = chances("; ".join(["Slow Search", *["Forest"] * 9]), spare=5)
    assert in_time == pytest.approx([0, 0.5])


def test_a_way_with_a_caveat_counts_at_its_cost_and_one_from_the_graveyard_does_not(kit):
    assert simulate(kit, "Island; Blank", "Sneak", 1).probability == 1
    assert simulate(kit, "Island; Blank", "Echoing Four", 1).probability == 0


@pytest.mark.parametrize(
    ("commander", "card", "first_turn"),
    [("Elder Elf", "Elf Three", 2), ("Elder Elf", "Elder Elf", 2), ("Golem Smith", "Golem Four", 3)],
)
def test_a_commander_lowers_other_spells_once_and_never_itself(kit, commander, card, first_turn):
    deck = kit.read_deck(f"Commander\n1 {commander}\n\nDeck\n99 Forest")
    chances = [kit.simulate(deck, card=card, turn=turn).probability for turn in (first_turn - 1, first_turn)]
    assert chances == pytest.approx([0, 1])


def test_eminence_is_not_counted_again_once_the_commander_is_in_play(kit):
    deck = kit.read_deck("Commander\n1 Elder Elf\n\nDeck\n97 Forest\n2 Elf Three")
    spent = kit.simulate(
        deck, objective={"name": "sequence", "steps": "Elder Elf on 2, Elf Three + Elf Three on 3"}
    )
    assert spent.probability == 0


def test_earlier_steps_of_a_sequence_help_with_later_ones(kit):
    deck = kit.read_deck({"Island": 57, "Plain Trick": 1, "Petal": 1, "Blank": 1}, format="constructed")
    steps = (
        "Plain Trick on 1, Plain Trick + Plain Trick on 2, Grave Serpent + Grave Serpent + Grave Serpent on 3"
    )
    assert kit.simulate(deck, objective={"name": "sequence", "steps": steps}).probability == pytest.approx(1)


def test_mana_spent_counts_a_discounted_spell_in_full_and_gives_up_no_card_for_nothing(kit):
    def spent(text, turn):
        deck = kit.read_deck(text.split("; "), format="constructed")
        goal = {"name": "curve-out", "turn": turn}
        return kit.simulate(deck, objective=goal, hand_size=deck.size).average.value

    assert spent("Forest; Forest; Plain Elf; Free Golem; Convoked Four", 2) == 5
    assert spent("Forest; Forest; Forest; Blast; Elf Three", 3) == 3


@pytest.mark.parametrize(
    ("text", "card", "cause"),
    [
        ("Forest; Forest; Blank", "Golem Four", "too_few_lands"),
        ("Island; Island; Free Golem; Free Golem", "Convoked Four", "wrong_colors"),
        ("Forest; Forest; Free Golem", "Convoked Four", "too_few_lands"),
        ("Forest; Forest; Blank", "Risen Host", "too_few_lands"),
    ],
)
def test_a_failure_has_the_right_cause(kit, text, card, cause):
    assert getattr(simulate(kit, text, card, 2).failures, cause) == 1


def test_a_card_that_is_not_drawn_is_the_cause(kit):
    failures = simulate(kit, "Forest; Forest; Forest; Plain Elf", "Plain Elf", 1, True, spare=1).failures
    assert failures.missing_cards == pytest.approx(0.25)


def test_a_mulligan_keeps_the_card_that_must_be_drawn(kit):
    deck = kit.read_deck({"Forest": 24, "Plain Elf": 32, "Golem Four": 4}, format="constructed")
    goal = {"name": "cast", "card": "Golem Four", "drawn": True}
    games = (kit.trace(deck, game, objective=goal, mulligan="london", exact=False) for game in range(1, 60))
    choices = [game for game in games if game.bottomed and "Golem Four" in game.kept + game.bottomed]
    assert choices and all("Golem Four" in game.kept for game in choices)
