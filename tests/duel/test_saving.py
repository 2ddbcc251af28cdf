"""Seeds, copies, views and saved games."""

import json
import pickle
import random
from pathlib import Path

import pytest

from duel_table import INVARIANTS, goldfish_deck, names, play, table
from manakit import ManakitError
from manakit_duel import (
    Game,
    Player,
    View,
    game_log,
    get_8ed_core_gold_deck,
    get_8ed_core_silver_deck,
    load_game,
    replay,
    save_game,
)


def played(seed, most=10**6):
    players = Player(get_8ed_core_gold_deck()), Player(get_8ed_core_silver_deck())
    game, chance = Game(*players, seed=seed, auto_pay=True, skip_forced=True), random.Random(1)
    game.start_game()
    play(game, "Keep", "Keep")
    while not game.is_over() and len(game.history) < most:
        game.make_move(chance.choice(game.get_moves()))
    return game


def test_invariants_hold_in_a_sample_of_random_games():
    counts = INVARIANTS["run"](80)
    assert counts["Games"] == 80 and all(counts[kind] for kind in ("Block", "Pay", "Target", "AssignDamage"))


def test_a_seed_repeats_a_game():
    assert game_log(played(1)) == game_log(played(1)) != game_log(played(2))


def test_a_copy_goes_its_own_way():
    game = played(1, 30)
    before, copy = repr(INVARIANTS["table"](game)), game.copy()
    while not copy.is_over():
        copy.make_move(copy.get_moves()[0])
    assert repr(INVARIANTS["table"](game)) == before and len(game.history) == 30


def test_a_view_is_the_same_whatever_the_hidden_cards_are():
    game = played(1, 12)
    view, deals = View(game), set()
    for seed in range(5):
        dealt = view.redeal(random.Random(seed))
        other = View(dealt)
        assert (other.me, other.opponent) == (view.me, view.opponent) and view.opponent.hand == ()
        assert repr(INVARIANTS["table"](other.redeal(random.Random(0)))) == repr(
            INVARIANTS["table"](view.redeal(random.Random(0)))
        )
        assert dealt.seed != game.seed and not dealt.history
        deals.add(tuple(names(dealt.players[1 - view.seat].hand)))
    assert len(deals) > 1


@pytest.mark.parametrize("most", [25, 10**6])
def test_a_saved_game_loads_without_its_decks(most):
    game = played(1, most)
    save_game(game, "game.json")
    Path("game.json").write_text(Path("game.json").read_text(), encoding="utf-16")
    loaded = load_game("game.json")
    assert (loaded.outcome, repr(loaded.history)) == (game.outcome, repr(game.history))
    positions = list(replay(loaded))
    assert (len(positions), positions[0].turn, positions[-1].turn) == (len(game.history) + 1, 0, game.turn)


def test_a_saved_game_takes_the_decks_that_a_player_does():
    deck = goldfish_deck(*["Forest", "Grizzly Bears"] * 10)[1]
    game = Game(Player(deck), Player(deck))
    game.start_game()
    save_game(play(game, "Mulligan", "Keep"), "game.json")
    assert game_log(load_game("game.json", [deck, deck])) == game_log(game)
    with pytest.raises(ManakitError, match="other decks"):
        load_game("game.json", [deck, get_8ed_core_gold_deck()])


@pytest.mark.parametrize("most", [2, 20, 45])
def test_a_pickled_game_plays_on_alike(most):
    game = played(1, most)
    games = game, pickle.loads(pickle.dumps(game))
    for each in games:
        chance = random.Random(2)
        while not each.is_over():
            each.make_move(chance.choice(each.get_moves()))
    assert game_log(games[0]) == game_log(games[1])


def test_a_concession_is_saved():
    game = played(1, 10)
    game.concede(game.players[1])
    save_game(game, "game.json")
    assert load_game("game.json").outcome == game.outcome
    assert game_log(game).endswith("Player 1 wins: Player 2 conceded.")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "reads versions 1 and 2"),
        ({"moves": [[0, "Cast Black Lotus"]]}, "move 1, 'Cast Black Lotus', is not legal"),
        ({"seed": "x"}, "not a saved game: seed"),
        ({"moves": []}, "do not lead to its outcome"),
    ],
)
def test_a_damaged_file_is_refused(change, cause):
    save_game(played(1), "game.json")
    Path("game.json").write_text(json.dumps(json.loads(Path("game.json").read_text()) | change))
    with pytest.raises(ManakitError, match=f"game.json: .*{cause}"):
        load_game("game.json")


def test_a_game_that_its_moves_do_not_explain_is_not_saved():
    with pytest.raises(ManakitError, match="cannot be saved"):
        save_game(table(["Forest"]), "game.json")
