"""Playing through an opponent's Blood Moon or Wasteland."""

import pytest

from manakit import ManakitError, Toolkit
from manakit_builder import compare

STRATEGIES = ["optimal", {"name": "lookahead", "depth": 0}]


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, workers=1, seed=1, mulligan="none")


def chance(kit, hand, cost, turn, against, strategy):
    deck = kit.read_deck(hand.split("; "), format="constructed")
    asked = {"against": against, "strategy": strategy, "hand_size": deck.size, "exact": True}
    return kit.simulate(deck, cost, turn, **asked).probability


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize(
    ("hand", "cost", "turn", "against", "right"),
    [
        ("3 Hallowed Fountain", "WW", 2, "Blood Moon on 3", 1),
        ("3 Hallowed Fountain", "WWW", 3, "Blood Moon on 3", 0),
        ("3 Hallowed Fountain", "RRR", 3, "Blood Moon on 3", 1),
        ("2 Hallowed Fountain; 1 Plains", "WRR", 3, "blood moon on turn 3", 1),
        # A land loses its drawback with its other rules, from the first turn too.
        ("1 Azorius Guildgate", "R", 1, "Blood Moon on 1", 1),
        ("2 Azorius Guildgate", "2", 2, "Blood Moon on 2", 1),
        ("2 Ancient Tomb", "3", 2, "Magus of the Moon on 2", 0),
        ("2 Mountain; 1 Sacred Foundry", "URR", 3, "Harbinger of the Seas on 2", 1),
        ("3 Plains", "3", 3, "Wasteland on 3", 1),
        ("3 Plains", "3", 3, "Strip Mine on 3", 0),
        ("3 Hallowed Fountain", "3", 3, "Wasteland on 2", 0),
        # The player knows that it is coming, and holds the dual back.
        ("2 Plains; 1 Hallowed Fountain", "WWU", 3, "Wasteland on 3", 1),
    ],
)
def test_games_with_one_answer(kit, strategy, hand, cost, turn, against, right):
    assert chance(kit, hand, cost, turn, against, strategy) == right


@pytest.mark.parametrize(
    ("lands", "cost", "left"),
    [
        (["Steam Vents", "Ancient Tomb"], "U", "Steam Vents"),
        (["Steam Vents", "Sacred Foundry"], "UR", "Sacred Foundry"),
        (["Steam Vents", "Sacred Foundry"], "WR", "Steam Vents"),
    ],
)
def test_wasteland_takes_the_most_mana_and_then_the_scarcest_colour(kit, lands, cost, left):
    deck = kit.read_deck(lands, format="constructed")
    game = kit.start_game(deck, lands, cost=cost, turn=3, against="Wasteland on 3", hand_size=2)
    while game.turn < 3:
        game = game.apply(game.legal_plays()[0])
    assert [each.name for each in game.battlefield] == [left]


def test_basics_earn_their_place_by_the_share_of_games(kit):
    deck = kit.read_deck({"Hallowed Fountain": 12, "Flooded Strand": 8, "Glacial Fortress": 4, "Absorb": 36})
    swap = "-4 Glacial Fortress, +2 Plains, +2 Island"

    def gain(**against):
        result = compare(kit, [deck], swap, games=1000, by_spell=False, **against)
        return result.decks[1].difference, result

    never, always = gain()[0], gain(against="Blood Moon on 3")[0]
    sometimes, result = gain(against="Blood Moon on 3", against_share=0.25)
    assert never < 0.002 < 0.05 < always
    assert sometimes == pytest.approx(0.75 * never + 0.25 * always, abs=0.02)
    assert (result.against, result.against_share) == ("Blood Moon on 3", 0.25)
    assert gain(against="Wasteland on 3")[0] > never


def test_a_result_says_what_it_was_played_against(cli, tmp_path):
    (tmp_path / "deck.txt").write_text("24 Plains\n36 Absorb")
    (tmp_path / "manakit.toml").write_text('against = "Wasteland on 2"\nagainst_share = 0.5')
    run = cli("simulate", "deck.txt", "--cost", "W", "--games", 10, "--offline")
    assert "against Wasteland on 2." in run.out
    assert "every game is against Wasteland" in run.err and "scarcest colours" in run.err


def test_a_user_defines_an_opponent_s_card(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[opponent_cards.Boil]\ndestroys = "Island"')
    kit = Toolkit(offline=True, definitions=path, mulligan="none")
    assert chance(kit, "2 Island", "2", 2, "Boil on 2", "optimal") == 0
    path.write_text("[opponent_cards.Boil]\ndestroy = 1")
    with pytest.raises(ManakitError, match=r'opponent_cards\."Boil"'):
        Toolkit(offline=True, definitions=path).read_deck(["Island"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Blood Moon", "CARD on TURN"),
        ("Blood Moon on 0", "from 1 to 30"),
        ("Blod Moon on 3", "choose from Blood Moon"),
    ],
)
def test_a_bad_request_says_what_is_wanted(kit, text, words):
    with pytest.raises(ManakitError, match=words):
        kit.simulate(kit.read_deck({"Island": 60}), "U", against=text)


def test_check_reads_opponents_cards_and_the_setting(cli, tmp_path):
    (tmp_path / "mine.toml").write_text('[opponent_cards.Boil]\ndestroys = "Islnad"')
    (tmp_path / "manakit.toml").write_text('against = "Boil on 2"')
    run = cli("check", "mine.toml", "manakit.toml")
    assert run.status == 0 and "did you mean island" in run.err and "defines nothing" not in run.err
    assert "Boil is not defined" in cli("check", "manakit.toml").err
