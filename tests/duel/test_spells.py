"""Costs, ways to cast, permanents and effects, on invented cards."""

import random

import pytest

from duel_pool import pool_deck, pool_decks
from duel_table import INVARIANTS, fight, names, pass_to, play, stack, stack_table, texts
from manakit import Toolkit
from manakit_duel import PASS, Cardbook, Game, Phase, Player, View, game_log, load_game, save_game
from manakit_duel.cards.version_1 import as_in_version_1

MAKE_A_KNIGHT = "Activate Gadget ({1}, sacrifice it): create 1 2/2 Knight token"


def stats(game):
    return {str(creature): str(each) for creature, each in View(game, 0).me.stats.items()}


def test_flashback_is_paid_its_own_way_and_exiles_the_card_even_if_it_is_countered():
    game = stack_table(["Mountain"], ["Island"], hand=["Dart"], their_hand=["Deny"])
    play(game, "Cast Dart", "Target Player 2", "Pass", "Cast Dart (flashback)", "Sacrifice Mountain (tapped)")
    me = play(game, "Target Player 2", "Cast Deny", "Target Player 1's Dart on the stack").active
    assert (names(me.exile), names(me.graveyard), game.defender.life) == (["Dart"], ["Mountain"], 19)


@pytest.mark.parametrize(
    ("answer", "life"), [(("Cast Tantrum (madness) from exile", "Target Player 2"), 17), (("Pass",), 19)]
)
def test_madness_is_offered_for_a_card_discarded_to_pay_a_cost(answer, life):
    game = play(stack_table(["Mountain"] * 2, hand=["Loot", "Tantrum"]), "Cast Loot", "Discard Tantrum")
    assert (names(game.active.exile), stack(game)) == (["Tantrum"], ["Loot"])
    play(game, *answer)
    assert (game.defender.life, game.active.exile, names(game.active.graveyard)) == (
        life,
        (),
        ["Loot", "Tantrum"],
    )


def test_madness_works_in_the_cleanup_step():
    game = stack_table(["Mountain"], hand=["Tantrum", *["Coral Eel"] * 7])
    play(
        pass_to(game, Phase.CLEANUP),
        "Discard Tantrum",
        "Cast Tantrum (madness) from exile",
        "Target Player 2",
    )
    assert (game.turn, game.players[1].life) == (2, 18)


def test_an_additional_cost_needs_another_card_and_the_spell_sees_which():
    assert texts(stack_table(["Mountain"], hand=["Loot"])) == ["Pass"]
    assert (
        play(stack_table(["Mountain"], hand=["Loot", "Forest"]), "Cast Loot", "Discard Forest").defender.life
        == 20
    )


def test_one_treasure_cannot_both_make_the_mana_and_be_sacrificed():
    assert texts(stack_table(["Hound"], hand=["Offering"])) == ["Pass"]
    game = play(stack_table(["Hound", "Swamp"], hand=["Offering"], auto_pay=False), "Cast Offering")
    assert texts(game) == ["Pay with Swamp"]
    assert play(game, "Pay with Swamp", "Sacrifice Hound").active.life == 25


def test_an_alternative_cost_has_its_condition_and_its_life():
    assert texts(stack_table(["Island"], ["Coral Eel"], hand=["Snuff"])) == ["Pass"]
    game = play(
        stack_table(["Underground Sea"], ["Coral Eel", "Hill Giant"], hand=["Snuff"]), "Cast Snuff (free)"
    )
    assert (texts(game), game.active.life) == (["Target Player 2's Coral Eel"], 17)
    game = stack_table(["Island", "Urborg, Tomb of Yawgmoth"], ["Coral Eel"], hand=["Snuff"])
    assert "Cast Snuff (free)" in texts(game)
    game.active.life = 2
    game.refresh()
    assert texts(game) == ["Pass"]


def test_a_plotted_card_waits_for_a_later_main_phase_and_is_then_free():
    game = play(stack_table(["Mountain"], hand=["Heist"]), "Plot Heist")
    while game.turn < 3 or game.phase is not Phase.PRECOMBAT_MAIN:
        assert not any("plotted" in text for text in texts(game))
        game.make_move(PASS)
    play(game, "Cast Heist (plotted)", "Choose for Heist: sacrifice 1 land", "Sacrifice Mountain")
    assert (len(game.active.hand), names(game.active.graveyard)) == (2, ["Heist", "Mountain"])


def test_kicker_costs_more_and_its_trigger_knows():
    game = stack_table(["Mountain"] * 2, hand=["Rallier"])
    assert stats(play(game.copy(), "Cast Rallier")) == {"Rallier": "1/1"}
    play(game, "Cast Rallier (kicker)")
    assert names(game.active.lands) == ["Mountain (tapped)"] * 2
    assert pass_to(fight(game, "Rallier"), Phase.END).defender.life == 19


def test_delve_exiles_at_least_what_the_lands_cannot_pay_and_a_discount_counts_the_graveyard():
    game = stack_table(
        ["Underground Sea"] * 2, hand=["Angler", "Serpent"], graveyard=["Zap", "Sift", "Forest"]
    )
    assert {"Cast Angler", "Cast Serpent"} <= set(texts(game))
    assert "Pass" not in texts(play(game, "Cast Angler", "Exile Zap"))
    assert texts(play(game, "Exile Sift")) == ["Exile Forest", "Pass"]
    assert texts(play(game, "Exile Forest", "Pass")) == ["Pass"]
    assert (names(game.active.creatures), names(game.active.lands)[0]) == (["Angler"], "Underground Sea")


@pytest.mark.parametrize(("lands", "moves", "left"), [(1, ["Pass"], 1), (2, ["Choose for Serpent: {1}"], 0)])
def test_ward_counters_an_opponents_spell_unless_they_pay(lands, moves, left):
    game = stack_table(["Mountain"] * lands, ["Serpent"], hand=["Zap"])
    assert len(play(game, "Cast Zap", "Target Player 2's Serpent", *moves).defender.creatures) == left


def test_treasures_and_mana_creatures_pay_by_the_goldfishs_rules():
    game = play(stack_table(["Mountain"], hand=["Windfall", "Glory Seeker"]), "Cast Windfall")
    assert names(game.active.noncreatures) == ["Treasure token", "Treasure token #2"]
    me = play(game, "Cast Glory Seeker").active
    assert (me.noncreatures, names(me.creatures), names(me.graveyard)) == ((), ["Glory Seeker"], ["Windfall"])
    game = play(
        stack_table(["Forest"], hand=["Llanowar Elves", "Grizzly Bears", "Norwood Ranger"]),
        "Cast Llanowar Elves",
    )
    assert texts(game) == ["Pass"], "it is summoning sick"
    play(pass_to(game, Phase.PRECOMBAT_MAIN, 3), "Cast Grizzly Bears")
    assert names(game.active.tapped) == ["Llanowar Elves"]


def test_haste_that_is_granted_lets_a_creature_tap_for_mana():
    game = play(stack_table(["Mountain"] * 3, hand=["Hound", "Rallier", "Herald"]), "Cast Hound")
    assert "Cast Herald" not in texts(game)
    assert names(play(game, "Cast Rallier (kicker)", "Cast Herald").active.graveyard) == ["Hound"]


def test_automatic_payment_spares_a_treasure():
    game = play(stack_table(["Mountain", "Hound"], hand=["Zap"]), "Cast Zap", "Target Player 2")
    assert names(game.active.creatures) == ["Hound"]


def test_lands_see_the_real_board():
    mine = ["Gaea's Cradle", "Vizzerdrix", "Coral Eel"]
    assert "Cast Spined Wurm" not in texts(stack_table(mine, hand=["Spined Wurm"]))
    assert "Cast Grizzly Bears" in texts(stack_table(mine, hand=["Grizzly Bears"]))
    assert "Cast Zap" not in texts(stack_table(["Spire of Industry"], hand=["Zap"]))
    assert "Cast Zap" in texts(stack_table(["Spire of Industry", "Axe"], hand=["Zap"]))


def test_a_land_can_sacrifice_a_creature_and_triggers_see_it():
    game = stack_table(["Phyrexian Tower", "Mourner", "Coral Eel"], hand=["Wither"])
    play(
        game,
        next(text for text in texts(game) if text.startswith("Activate Phyrexian Tower")),
        "Sacrifice Coral Eel",
    )
    me = play(game, "Pass").active
    assert (names(me.creatures), names(me.graveyard), me.life, me.mana_pool) == (
        ["Mourner"],
        ["Coral Eel"],
        21,
        ("B", "B"),
    )


def test_a_ritual_fills_the_pool_until_the_step_ends():
    game = play(stack_table(["Swamp"], hand=["Dark Ritual"]), "Cast Dark Ritual")
    assert game.active.mana_pool == ("B", "B", "B")
    assert play(game, "Pass").active.mana_pool == ()


def test_artifact_lands_count_and_a_static_ability_follows_the_board():
    game = play(
        stack_table(["Mountain"] * 2, hand=["Raider", "Great Furnace", "Axe", "Surge"]), "Cast Raider", "Pass"
    )
    assert stats(game) == {"Raider": "1/1"}
    assert stats(play(game, "Play Great Furnace")) == {"Raider": "2/1 haste"}
    assert play(game.copy(), "Cast Surge", "Target Player 2").defender.life == 19
    assert play(game, "Cast Axe", "Pass", "Pass", "Cast Surge", "Target Player 2").defender.life == 17


def test_a_card_exiled_from_the_top_can_be_played_for_a_while():
    game = play(stack_table(["Mountain"] * 2, hand=["Gadget"], library=["Forest", "Zap"]), "Cast Gadget")
    play(game, "Play Forest from exile", MAKE_A_KNIGHT, "Pass")
    assert "Cast Zap from exile" in texts(game)
    assert (names(View(game).me.may_play), names(game.active.creatures)) == (["Zap"], ["2/2 Knight token"])
    me = pass_to(game, Phase.UPKEEP).players[0]
    assert (me.permissions, names(me.exile)) == ((), ["Zap"])


def test_an_ability_at_sorcery_speed_waits_and_a_token_that_leaves_is_gone():
    game = stack_table(["Island"] * 2 + ["Gadget"], hand=["Recall"])
    assert MAKE_A_KNIGHT not in texts(pass_to(game.copy(), Phase.END))
    play(game, MAKE_A_KNIGHT, "Pass", "Pass", "Cast Recall", "Target Player 1's 2/2 Knight token")
    assert (game.active.creatures, game.active.hand) == ([], [])


def test_a_land_goes_back_to_hand_and_its_trigger_and_cycling_use_the_stack():
    game = play(stack_table(["Island"] * 2, hand=["Quiet Pool", "Recall"]), "Play Quiet Pool tapped")
    assert stack(game) == ["Quiet Pool (gain 1 life)"]
    play(
        game,
        "Pass",
        "Cast Recall",
        "Target Player 1's Quiet Pool (tapped)",
        "Activate Quiet Pool ({1}): draw 1",
    )
    assert (game.active.life, names(game.active.graveyard), len(game.active.hand)) == (
        21,
        ["Quiet Pool", "Recall"],
        1,
    )
    assert not any("Quiet Pool" in warning for warning in game.active.deck.warnings)


def test_a_tap_ability_waits_for_summoning_sickness():
    assert texts(play(stack_table(["Island"], hand=["Pinger"]), "Cast Pinger")) == ["Pass"]


def test_a_trigger_in_the_graveyard_needs_its_card_there_at_the_draw():
    game = play(stack_table(["Mountain"], hand=["Sift", "Sneak"]), "Cast Sift", "Discard Sneak")
    assert game.active.creatures == []
    game = play(
        stack_table(["Mountain"], hand=["Sift"], graveyard=["Sneak"] * 2), "Cast Sift", "Discard Eager Cadet"
    )
    assert names(game.active.tapped) == ["Sneak", "Sneak #2"]


def test_a_card_exiled_in_response_is_not_returned():
    game = stack_table(["Swamp"], ["Swamp"], hand=["Raise"], graveyard=["Coral Eel"], their_hand=["Sweep"])
    play(game, "Cast Raise", "Target Player 1's Coral Eel in the graveyard")
    assert names(play(game.copy(), "Pass").active.creatures) == ["Coral Eel"]
    assert play(game, "Cast Sweep", "Target Player 1").active.creatures == []


def test_the_monarch_draws_at_their_end_step_until_combat_damage_takes_the_crown():
    game = play(stack_table(["Swamp"], ["Hill Giant"], hand=["Queen"]), "Cast Queen")
    me, them = game.players
    assert len(pass_to(game, Phase.UPKEEP).players[0].hand) == 1
    play(fight(game, "Hill Giant"), "No block with Queen")
    pass_to(game, Phase.UPKEEP)
    assert (names(me.emblems), names(them.emblems), len(me.hand), len(them.hand)) == (
        [],
        ["The Monarch"],
        1,
        2,
    )


def test_each_player_chooses_a_sacrifice_in_turn_and_then_all_go_at_once():
    game = play(
        stack_table(["Swamp"], ["Coral Eel", "Hill Giant"], hand=["Reaper"]),
        "Cast Reaper",
        "Sacrifice Reaper",
    )
    assert (game.player_with_priority, names(game.active.creatures)) == (game.defender, ["Reaper"])
    play(game, "Sacrifice Coral Eel")
    assert [names(player.creatures) for player in game.players] == [[], ["Hill Giant"]]


def test_upkeep_triggers():
    game = stack_table(["Spring"], ["Tithe"])
    assert [player.life for player in pass_to(game, Phase.DRAW, 3).players] == [20, 19]


def test_a_mode_is_offered_only_if_it_has_a_target():
    game = stack_table(["Coral Eel"], ["Plains"], their_hand=["Either"])
    assert texts(play(game.copy(), "Pass", "Cast Either")) == ["Choose for Either: gain 2 life"]
    play(fight(game, "Coral Eel"), "Cast Either", "Choose for Either: exile target attacking creature")
    assert names(play(game, "Target Player 1's Coral Eel").players[0].exile) == ["Coral Eel"]


def test_double_strike_and_evasion_that_was_gained():
    assert pass_to(fight(stack_table(["Duelist"]), "Duelist"), Phase.END).defender.life == 16
    game = stack_table(["Island", "Runaway"], ["Coral Eel", "Mantis Rider"])
    fight(play(game, next(text for text in texts(game) if text.startswith("Activate"))), "Runaway")
    assert texts(game) == ["No block with Coral Eel"]
    assert "Block Runaway with Mantis Rider" in texts(play(game, "No block with Coral Eel"))


def test_digging_shows_the_card_taken_and_orders_the_rest():
    game = play(
        stack_table(["Island"], hand=["Seer"], library=["Forest", "Zap", "Sift", "Plains"]), "Cast Seer"
    )
    assert texts(game) == ["Put Zap into hand", "Pass"]
    me = play(game, "Put Zap into hand", "Put Sift on the bottom", "Put Forest on the bottom").active
    assert (names(View(game, 1).opponent.hand), me.library[-1].name) == (["Zap"], "Plains")
    assert [card.name for card in View(game).redeal(random.Random(1)).active.library[:2]] == [
        "Forest",
        "Sift",
    ]


def test_a_revealed_hand_is_known_until_cards_are_put_back_unseen():
    game = stack_table(["Swamp"], ["Island"], hand=["Probe"], their_hand=["Muse", "Zap", "Forest"])
    assert texts(play(game, "Cast Probe", "Target Player 2", "Pass")) == ["Discard Muse", "Discard Zap"]
    assert names(View(play(game, "Discard Zap"), 0).opponent.hand) == ["Forest", "Muse"]
    play(game, "Pass", "Cast Muse", "Put Forest on top", "Put Eager Cadet on top")
    assert (View(game, 0).opponent.hand, [card.name for card in View(game, 1).me.top]) == (
        (),
        ["Forest", "Eager Cadet"],
    )


def test_the_log_tells_what_the_stack_did():
    deck = pool_deck(*["Mountain"] * 8, *["Zap", "Sniper", "Tantrum", "Loot"] * 3)
    game, chance = Game(Player(deck), Player(deck), seed=4, auto_pay=True, skip_forced=True), random.Random(1)
    game.start_game()
    play(game, "Keep", "Keep")
    while not game.is_over():
        game.make_move(chance.choice(game.get_moves()))
    log = game_log(game)
    assert all(
        words in log
        for words in (" Precombat main:", "Zap resolves", "Trigger for Player", "'s battlefield: Sniper")
    )
    assert ": Pass" not in log, "it would show who had a response"


def test_invariants_hold_in_a_sample_of_random_games_of_the_invented_cards():
    counts = INVARIANTS["run"](96, INVARIANTS["pairs_of"](pool_decks()))
    assert all(
        counts[kind] for kind in ("UseAbility", "PutOnStack", "Choose", "SacrificeOne", "Exile", "Plot")
    )


def test_a_game_saved_by_the_release_keeps_the_rules_of_its_time(tmp_path):
    """Then the Elves had only the power and toughness that a player's TOML gave them, and the land no trigger."""
    deck = Toolkit(offline=True).read_deck("10 Llanowar Elves\n10 Grizzly Bears\n10 Forest\n10 Jungle Hollow")
    deck = Cardbook().prepare(deck)
    old = as_in_version_1(deck)
    game, chance = Game(Player(old), Player(old), seed=1, auto_pay=True, skip_forced=True), random.Random(2)
    game.start_game()
    while not game.is_over():
        game.make_move(chance.choice(game.get_moves()))
    save_game(game, tmp_path / "game.json")
    loaded = load_game(tmp_path / "game.json", [deck, deck])
    assert deck.needs_priority and not loaded.needs_priority and game_log(loaded) == game_log(game)
    assert "Jungle Hollow; Llanowar Elves" in loaded.players[0].deck.warnings[-1]
