"""Advice on opening hands."""

import pytest

from manakit import ManakitError, Toolkit


@pytest.fixture
def kit():
    return Toolkit(offline=True, seed=1, workers=1)


@pytest.fixture
def deck(kit):
    return kit.read_deck({"Plains": 14, "Island": 10, "Absorb": 36})


@pytest.mark.parametrize("exact", [False, True])
def test_it_says_which_cards_to_bottom(kit, deck, exact):
    hand = ["3 Plains", "2 Island", "2 Absorb"]
    advice = kit.hand(deck, hand, mulligans=3, cost="WWUU", exact=exact, games=None if exact else 500)
    assert (advice.advice, advice.bottom, advice.probability) == ("keep", ("Absorb", "Absorb", "Plains"), 1)
    assert advice.mulligan == "best"
    assert advice.bottomings[0].value > advice.bottomings[1].value


def test_a_hand_that_no_choice_can_win_with_is_neither(kit, deck):
    assert kit.hand(deck, ["7 Plains"], cost="G", games=100).advice == "neither can do it"


def test_a_narrow_call_is_said_to_be_close(cli, tmp_path):
    (tmp_path / "deck.txt").write_text("40 Plains\n20 Absorb")
    run = cli("hand", "deck.txt", "2 Plains; 5 Absorb", "--cost", "2", "--exact", "--offline")
    assert "Keep, but it is close." in run.out


def test_a_hand_of_the_wrong_size_is_refused(kit, deck):
    with pytest.raises(ManakitError, match="does not follow 2 mulligans"):
        kit.hand(deck, ["6 Plains"], mulligans=2)


@pytest.mark.parametrize(
    ("name", "hand", "advice"),
    [
        (
            "pioneer-019",
            "Blood Crypt; Blackcleave Cliffs; Blazemire Verge; Mutavault; Thoughtseize; Fatal Push; "
            "Bloodtithe Harvester",
            "keep",
        ),
        ("pioneer-019", "4 Mutavault; 3 Thoughtseize", "mulligan"),
        (
            "pioneer-015",
            "2 Inspiring Vantage; Ornithopter; Gleeful Demolition; Thraben Inspector; Knight-Errant of Eos; "
            "Venerated Loxodon",
            "keep",
        ),
        (
            "modern-009",
            "Spirebluff Canal; Mox Opal; 2 Mishra's Bauble; Tormod's Crypt; Pinnacle Emissary; Kappa Cannoneer",
            "keep",
        ),
    ],
)
def test_real_hands_get_a_player_s_answer(real_kit, shared, name, hand, advice):
    deck = real_kit.load_deck(shared / f"decks/tournament/{name}.txt")
    assert real_kit.hand(deck, [hand], games=500).advice == advice
