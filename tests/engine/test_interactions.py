"""Parts of the rule language where they meet, against brute force."""

import pytest

from manakit import Toolkit
from rule_cases import CARDS, Case
from slow_play import BruteForce

# The cards, how many of them begin in the library, and the turn.
EXACT = [
    ("Amulet; Amulet; Bounce Grove", 0, 1),
    ("Amulet; Amulet; Hungry Field; Forest", 0, 2),
    ("Amulet; Amulet; Shock Grove", 0, 1),
    ("Amulet; Slow Fetch; Forest", 1, 1),
    ("Legend Spring; Mimic Land; Amulet", 0, 2),
    ("Legend Spring; Stage; Petal", 0, 2),
    ("Guarded Vale; Mimic Land; Forest", 0, 3),
    ("Chosen Grove; Stage", 0, 3),
    ("Forest; Growth; Arbor", 0, 3),
    ("Forest; Growth; Bounce Grove; Amulet", 0, 2),
    ("Forest; Gift; Free Untap", 0, 2),
    ("Sanctum; Sprawl; Petal", 0, 1),
    ("Fresh Spring; Free Untap", 0, 1),
    ("Fervor; Hedge Sage", 0, 1),
    ("Opal; Opal; Free Golem", 0, 1),
    ("Cradle; Free Golem; Petal; Rotation; Blue Muster; Legend Spring", 1, 1),
    ("Flood Moon; Forest; Traitor Town; Bounce Grove", 0, 3),
    ("Taxing Temple; Drum; Free Golem", 0, 2),
]
# Lines of play that the model leaves out, as docs/rule-language.md says. They must err low.
LEFT_OUT = [
    ("Grave Lens; Short Vein", 0, 1),
    ("Doubler; Forest; Tribal Cavern", 0, 2),
    ("Amulet; Amulet; Dry Well", 0, 1),
]
ENGINE_DECK = {
    "Forest": 10,
    "Bounce Grove": 6,
    "Cradle": 3,
    "Amulet": 4,
    "Grazer": 4,
    "Arbor": 4,
    "Blank": 29,
}


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, definitions=[CARDS], workers=1, seed=1, mulligan="none", time=600)


def engine_and_brute_force(kit, text, in_library, turn):
    """The chances of the largest costs that can be paid, and of the next."""
    cards = tuple(text.split("; "))
    families = [[str(size) for size in range(1, 10)], ["U" * size for size in range(1, 7)]]
    case = Case(
        cards, len(cards) - in_library, False, tuple((cost, turn) for each in families for cost in each)
    )
    deck = case.deck(kit)
    right = {cost: chance for (cost, _), chance in zip(case.goals, case.by_brute_force(deck), strict=True)}
    assert right["1"] > 0
    costs = []
    for family in families:
        payable = sum(right[cost] > 0 for cost in family)
        costs += family[max(payable - 1, 0) : payable + 1]
    got = case._replace(goals=[(cost, turn) for cost in costs]).by_the_engine(kit, deck)
    return got, [right[cost] for cost in costs]


@pytest.mark.parametrize(("cards", "in_library", "turn"), EXACT)
def test_cards_together(kit, cards, in_library, turn):
    got, right = engine_and_brute_force(kit, cards, in_library, turn)
    assert got == pytest.approx(right, abs=1e-6)


@pytest.mark.parametrize(("cards", "in_library", "turn"), LEFT_OUT)
def test_what_the_model_leaves_out_errs_low(kit, cards, in_library, turn):
    got, right = engine_and_brute_force(kit, cards, in_library, turn)
    assert all(one <= other + 1e-6 for one, other in zip(got, right, strict=True))


def best(kit, deck, **asked):
    return kit.simulate(deck, strategy="optimal", exact=True, hand_size=3, **asked)


def test_a_land_in_play_may_be_drawn_found_or_copied(kit):
    deck = kit.read_deck({"Tapped Grove": 2, "Mimic Land": 1, "Dear Fetch": 1, "Blank": 3})
    asked = {"name": "cast", "card": "Tapped Grove", "turn": 2, "copies": 2}
    expected = BruteForce(deck, 3, 2).in_play("Tapped Grove", 2)
    assert 0 < best(kit, deck, objective=asked).probability == pytest.approx(expected, abs=1e-6)


def test_a_second_land_in_a_turn_makes_up_for_no_missed_land_drop(kit):
    deck = kit.read_deck({"Forest": 2, "Exploring": 1, "Bounce Grove": 1, "Blank": 3})
    got = best(kit, deck, objective="land-drops", turn=3).probability
    assert 0 < got == pytest.approx(BruteForce(deck, 3, 3).land_drops(), abs=1e-6)


def test_mana_spent_counts_the_creatures_that_feed_a_land(kit):
    deck = kit.read_deck({"Forest": 1, "Cradle": 1, "Plain Elf": 2, "Free Golem": 1, "Elf Three": 1})
    got = best(kit, deck, objective="curve-out", turn=2).average.value
    assert got == pytest.approx(BruteForce(deck, 3, 2).curve_out(), abs=1e-6)


def test_a_sequence_chooses_between_storing_and_spending(kit):
    deck = kit.read_deck({"Storehouse": 2, "Forest": 1, "Spirit Guide": 1, "Blank": 2})
    expected = BruteForce(deck, 3, 3).sequence([("1", 1), ("2U", 3)])
    assert 0 < best(kit, deck, steps="1 on 1, 2U on 3").probability == pytest.approx(expected, abs=1e-6)


def test_an_engine_is_sampled_as_it_is_enumerated_on_any_number_of_workers(kit):
    deck = kit.read_deck(ENGINE_DECK)
    exact = kit.simulate(deck, "4", 2, exact=True).probability
    one, three = (kit.simulate(deck, "4", 2, games=20_000, workers=workers).probability for workers in (1, 3))
    assert one == three == pytest.approx(exact, abs=4 * (exact * (1 - exact) / 20_000) ** 0.5)
    assert exact > 0.01
