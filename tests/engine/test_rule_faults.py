"""Rules that were once played wrongly, each with the smallest case that shows it."""

from collections import Counter
from pathlib import Path

import pytest

from manakit import Toolkit
from manakit.testing import Board

CARDS = """
[cards."Toll Road"]
mana = { add = "G" }
effects = { do = "pay", on = "end_step", cost = "1" }

[cards."Counting House"]
mana = { add = "G", for_each = "Swamp" }
"""
BLANK = "Enormous Baloth"
AMULET_HAND = "1 Forest; 2 Amulet of Vigor; 1 Simic Growth Chamber; 1 Gruul Turf; 1 Arboreal Grazer"
# Each is filled to seven cards, and only blanks are drawn.
HANDS = [
    ("3 Forest; 1 Devoted Druid", {"cost": "5", "turn": 3}, 1),
    ("3 Forest; 1 Devoted Druid", {"cost": "6", "turn": 3}, 0),
    # The Forest pays for the Lodge, so that the Priest makes its two green mana twice.
    ("1 Forest; 1 Wirewood Lodge; 1 Llanowar Elves; 1 Priest of Titania", {"cost": "GGGGG", "turn": 3}, 1),
    ("2 Forest; 1 Harabaz Druid", {"cost": "GGU", "turn": 3}, 1),
    ("1 Amulet of Vigor; 1 Forest; 3 Simic Guildgate", {"steps": "2 on 2, 3 on 3"}, 1),
    (AMULET_HAND, {"card": "Primeval Titan", "turn": 3}, 1),
    ("1 Simian Spirit Guide; 1 Mountain", {"cost": "1R", "turn": 1}, 1),
    ("1 Gaea's Cradle; 3 Memnite", {"cost": "3", "turn": 1}, 1),
    ("1 Mage-Ring Network; 3 Wastes", {"cost": "5", "turn": 4}, 1),
    ("1 Mage-Ring Network; 3 Wastes", {"cost": "6", "turn": 4}, 0),
]
DECKS = [
    ("24 Exotic Orchard", {"cost": "1", "turn": 1}, 0),
    (
        "4 Gemstone Caverns; 56 Island",
        {"cost": "2", "turn": 1, "draw": True},
        pytest.approx(0.3995, abs=5e-5),
    ),
    ("8 Twisted Landscape; 6 Forest; 6 Swamp", {"steps": "1 on 1, 1G on 3"}, pytest.approx(0.836, abs=0.002)),
]
# Cards that lost an ability with no word said, and what their description holds if it is played.
ONCE_DROPPED = {
    "Heaped Harvest": "sacrifice",
    "Chromatic Star": "draw",
    "Patriar's Seal": "untap",
    "Drowner of Truth": "spawn",
    "Serum Powder": "mulligan",
    "Hidden Strings": "untap",
    "Quirion Ranger": "untap",
    "Amulet of Vigor": "untap",
    "Hall of the Bandit Lord": "haste",
}


@pytest.fixture(autouse=True)
def cards():
    Path("cards.toml").write_text(CARDS)


def board(*lands, **more):
    return Board(*lands, definitions="cards.toml", **more)


def names(played):
    return sorted(each.name for each in played.situation.battlefield)


def test_reflecting_pool_finds_no_colour_in_an_ability_that_would_make_no_mana():
    board("Cabal Coffers", "Reflecting Pool", "Mountain").assert_pays("RR").assert_cannot_pay("B")
    board("Counting House", "Reflecting Pool").assert_cannot_pay("1")
    board("Counting House", "Reflecting Pool", "Swamp").assert_pays("GGB")


def test_coffers_and_pool_never_make_black_without_a_swamp(kit):
    deck = kit.read_deck("4 Cabal Coffers\n4 Reflecting Pool\n16 Mountain\n36 Absorb")
    assert kit.simulate(deck, "B", 2, exact=True, strategy="optimal").probability == 0


def test_a_payment_at_the_end_step_is_asked_then_and_of_its_own_land():
    def at_the_end_step():
        played = board("Plains", "Swamp", hand=["Toll Road"]).play("Toll Road").next_turn()
        assert played.situation.turn == 3
        return played

    declined = at_the_end_step().choose("decline")
    assert (declined.situation.turn, names(declined)) == (4, ["Plains", "Swamp"])
    paid = at_the_end_step().choose("pay Plains")
    assert (paid.situation.turn, names(paid)) == (4, ["Plains", "Swamp", "Toll Road"])
    paid.assert_pays("WBG")


def test_mana_left_from_the_main_phase_cannot_pay_at_the_end_step():
    played = board(hand=["Toll Road", "Crumbling Vestige"]).play("Toll Road").next_turn().choose("pay")
    played.play("Crumbling Vestige").next_turn()
    assert list(map(str, played.situation.legal_plays())) == ["pay Toll Road", "decline"]


@pytest.mark.parametrize("strategy", ["lookahead", "optimal"])
@pytest.mark.parametrize("exact", [True, False])
def test_a_land_that_pays_its_own_toll_is_as_good_as_a_forest(strategy, exact):
    kit = Toolkit(
        definitions="cards.toml", offline=True, mulligan="none", strategy=strategy, seed=1, games=500
    )
    toll, forest = (
        kit.simulate(kit.read_deck(f"12 {name}\n12 Plains\n36 Absorb"), "1GW", 3, exact=exact).probability
        for name in ("Toll Road", "Forest")
    )
    assert toll == pytest.approx(forest, abs=1e-9 if exact else 0.08)


def read(kit, cards, size=60):
    counts = {name: int(count) for count, name in (each.split(" ", 1) for each in cards.split("; "))}
    return kit.read_deck(+Counter(counts | {BLANK: size - sum(counts.values())}))


@pytest.mark.parametrize("strategy", ["optimal", "lookahead"])
@pytest.mark.parametrize(("hand", "asked", "expected"), HANDS, ids=[hand for hand, _, _ in HANDS])
def test_a_hand_of_real_cards(real_kit, hand, asked, expected, strategy):
    kept = [f"{copies.count} {copies.card.name}" for copies in read(real_kit, hand, 7).main]
    advice = real_kit.hand(read(real_kit, hand), kept, mulligan="none", games=1, strategy=strategy, **asked)
    assert advice.probability == expected


@pytest.mark.parametrize(("cards", "asked", "expected"), DECKS, ids=[cards for cards, _, _ in DECKS])
def test_a_deck_of_real_cards(real_kit, cards, asked, expected):
    result = real_kit.simulate(read(real_kit, cards), exact=True, mulligan="none", **asked)
    assert result.probability == expected


@pytest.fixture
def real_board(real_kit):
    return lambda *lands, **more: Board(*lands, cards=real_kit.settings.cards, **more)


@pytest.mark.parametrize("land", ["Baldur's Gate", "Gaea's Cradle"])
def test_reflecting_pool_finds_no_colour_in_a_real_land_with_nothing_to_count(real_board, land):
    real_board(land, "Reflecting Pool", "Mountain").assert_pays("RR").assert_cannot_pay("G")


def test_an_aura_is_gone_once_its_land_is_returned(real_board):
    played = (
        real_board(hand=["Forest", "Wild Growth", "Simic Growth Chamber"]).play("Forest").play("Wild Growth")
    )
    played.choose("target Forest (attach)").next_turn().assert_pays("GG")
    played.play("Simic Growth Chamber").choose("return Forest").next_turn().play("Forest")
    played.assert_pays("GGU").assert_cannot_pay("4")


def test_the_tabernacle_leaves_one_mana_of_a_forest_and_an_elf(real_board):
    tabernacle = "The Tabernacle at Pendrell Vale"
    played = real_board(hand=["Forest", "Llanowar Elves", tabernacle]).play("Forest").play("Llanowar Elves")
    upkeep = played.next_turn().play(tabernacle).next_turn().situation
    assert len(upkeep.legal_plays()) > 1
    for play in upkeep.legal_plays():
        main_phase = upkeep.apply(play).reveal("other")
        assert (main_phase.can_pay("1"), main_phase.can_pay("2")) == (True, False)


def test_krosan_verge_finds_a_forest_and_a_plains(real_kit):
    deck = read(real_kit, "1 Krosan Verge; 2 Wastes; 2 Forest; 2 Plains")
    asked = {"hand_size": 3, "draws_per_turn": 0, "turn": 4, "games": 1, "mulligan": "none"}
    hand = ["Krosan Verge", "2 Wastes"]
    chances = {
        cost: real_kit.hand(deck, hand, cost=cost, **asked).probability for cost in ("2GW", "GG", "WW")
    }
    assert chances == {"2GW": 1, "GG": 0, "WW": 0}


@pytest.mark.parametrize(("name", "sign"), ONCE_DROPPED.items())
def test_an_ability_is_either_played_or_named(real_kit, name, sign):
    deck = real_kit.read_deck([name])
    (report,) = real_kit.spells(deck).spells or real_kit.lands(deck).lands
    is_played = report.support == "exact" and sign in report.description.lower()
    is_named = report.support in ("approximate", "ignored") and report.reason
    assert is_played or is_named
