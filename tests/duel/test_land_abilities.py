"""Lands that do more than tap for mana are played in full in a duel, or named in its warnings."""

import json
from pathlib import Path

import pytest

from duel_table import deck_of, names, pass_to, play, table, texts
from manakit_duel import PASS, Game, Phase, Player, load_game, save_game
from manakit_duel.agents.heuristics import heuristic_move


def play_starting(game, *starts):
    """Make the first move that starts with each text."""
    for start in starts:
        assert any(text.startswith(start) for text in texts(game)), texts(game)
        play(game, next(text for text in texts(game) if text.startswith(start)))
    return game


def test_a_storage_land_stores_and_spends():
    game = table(["Mage-Ring Network", "Forest"], hand=["Hill Giant"])
    play_starting(game, "Activate Mage-Ring Network", "Pay with Forest")
    assert "Mage-Ring Network (tapped, counters: 1)" in names(game.active.lands)
    pass_to(game, Phase.PRECOMBAT_MAIN, 3)
    me = play_starting(game, "Activate Mage-Ring Network (counters: 1): add C").active
    assert (me.mana_pool, names(me.lands)) == (("C",), ["Forest", "Mage-Ring Network (tapped)"])


def test_an_upkeep_offers_what_triggers_then():
    game = table(hand=["Hold"])
    play(game, "Play Hold tapped")
    while game.turn < 3:
        game.make_move(PASS)
    assert texts(game)[-1] == "Decline"
    assert "Hold (tapped, counters: 1)" in names(play_starting(game, "Activate").active.lands)


def test_a_copy_goes_to_the_graveyard_as_its_own_card():
    game = table(["Mountain"] * 3, hand=["Vesuva", "Stone Rain"])
    play_starting(game, "Play Vesuva", "Choose Mountain (copy)", "Cast Stone Rain")
    me = play(game, "Target Player 1's Vesuva as Mountain (tapped)").active
    assert names(me.graveyard) == ["Stone Rain", "Vesuva"]


def test_a_land_that_is_untapped_pays_twice():
    tron = ["Urza's Mine", "Urza's Tower", "Urza's Power Plant"]
    game = table(["Deserted Temple", "Island", *tron], hand=["Colossus"])
    assert "Cast Colossus" not in texts(game)
    play_starting(game, "Activate Deserted Temple", "Pay with Island", "Choose Urza's Tower (untap)")
    assert names(play(game, "Cast Colossus").active.creatures) == ["Colossus"]


def test_the_owner_of_a_destroyed_land_chooses_for_it():
    game = table(["Mountain"] * 3, ["Cairn", "Plains"], hand=["Stone Rain"])
    opponent = game.defender
    opponent.library.append(opponent.deck["Plains"])
    play(game, "Cast Stone Rain", "Target Player 2's Cairn")
    assert game.player_with_priority is opponent
    play(game, "Find Plains tapped")
    assert names(opponent.lands) == ["Plains", "Plains (tapped)"]
    assert game.player_with_priority is game.active


def test_a_land_comes_back_from_the_graveyard():
    game = table(["Drowned Hall", *["Mountain"] * 6], hand=["Stone Rain"])
    play(game, "Cast Stone Rain")
    me = play_starting(game, "Target Player 1's Drowned Hall", "Activate Drowned Hall", "Pay").active
    assert "Drowned Hall (tapped)" in names(me.lands)
    assert (names(me.graveyard), me.exile) == (["Stone Rain"], ())


def test_a_mill_takes_from_the_real_library_and_a_land_counts_the_graveyard():
    game = table(["Miller's Field"], hand=["Millpond", "Hero"], library=["Island", "Coral Eel", "Plains"])
    assert "Cast Hero" not in texts(game)
    me = play(game, "Play Millpond", "Cast Hero").active
    assert (names(me.graveyard), me.library[-1].name) == (["Coral Eel", "Island"], "Plains")


def test_more_land_drops():
    game = table(hand=["Frontier", "Forest", "Island"])
    assert texts(play(game.copy(), "Play Forest")) == ["Pass"]
    assert texts(play(game, "Play Frontier", "Play Forest")) == ["Pass"]


def test_a_discount_and_a_trigger_see_the_spell_that_is_cast():
    game = table(["Nursery", "Forest"], hand=["Grizzly Bears", "Rampant Growth"])
    assert texts(game) == ["Cast Grizzly Bears", "Pass"]
    assert "Nursery (counters: 1)" in names(play(game, "Cast Grizzly Bears").active.lands)


@pytest.mark.parametrize(("theirs", "text"), [(7, "Play Late Fen tapped"), (8, "Play Late Fen")])
def test_the_opponents_lands_are_the_real_ones(theirs, text):
    assert texts(table(theirs=["Island"] * theirs, hand=["Late Fen"])) == [text, "Pass"]


def test_only_the_player_on_the_draw_begins_with_gemstone_caverns():
    deck = deck_of(*["Gemstone Caverns"] * 8, *["Coral Eel"] * 4)
    game = Game(Player(deck), Player(deck), seed=1, skip_forced=True)
    game.start_game()
    play(game, "Mulligan", "Keep", "Keep", "Put Coral Eel on the bottom")
    second = game.player_with_priority
    assert (game.turn, second.seat) == (0, 1)
    play_starting(game, "Activate Gemstone Caverns", "Exile Coral Eel", "Pass")
    assert (names(second.lands), names(second.exile)) == (["Gemstone Caverns (counters: 1)"], ["Coral Eel"])
    assert (game.turn, len(second.hand)) == (1, 5)


def test_greedy_stores_spare_mana_and_spends_it_on_a_spell():
    game = table(["Mage-Ring Network", "Mountain"], hand=["Hill Giant"])
    while game.turn < 8:
        game.make_move(heuristic_move(game) if game.active.seat == 0 else PASS)
    assert names(game.players[0].creatures) == ["Hill Giant"]


def test_what_is_not_played_is_named():
    lands = ["Gaea's Cradle", "Exotic Orchard", "Garden", "Lookout", "Forest"]
    assert [line for line in deck_of(*lands, *["Coral Eel"] * 2).warnings if line.endswith("in a duel")] == [
        "Exotic Orchard does not see the colours of the opponent's lands in a duel",
        "Garden makes creatures that neither attack nor block in a duel",
        "Lookout does not look through the top of the library in a duel",
    ]


def test_a_land_counts_creatures_and_the_engine_casts_none_itself():
    game = table(["Gaea's Cradle", "Forest"], hand=["Norwood Ranger", "Hero"])
    assert texts(game) == ["Cast Norwood Ranger", "Cast Hero", "Pass"]
    assert texts(play(game, "Cast Norwood Ranger")) == ["Cast Hero", "Pass"]


def test_a_game_of_version_1_replays_by_the_land_rules_of_its_time_and_is_saved_so_again(tmp_path):
    """Commit 762db28 saved it, when Vesuva copied nothing."""
    path = Path(__file__).with_name("saved_version_1.json")
    saved = json.loads(path.read_text())
    assert any(text == "Play Vesuva" for _, text in saved["moves"])
    game = load_game(path)
    assert list(map(str, game.history)) == [text for _, text in saved["moves"]]
    assert "Vesuva" in game.players[0].deck.warnings[-1]
    save_game(game, tmp_path / "again.json")
    assert json.loads((tmp_path / "again.json").read_text()) == saved


def test_a_land_whose_other_face_is_an_unplayed_instant_gives_nobody_a_response():
    game = table(["Evolving Wilds"], hand=["Sejiri Shelter"], library=["Forest"])
    assert not game.needs_priority and texts(pass_to(game, Phase.END)) == ["Pass"]
