"""Priority and the stack. Each test is named for its rule in the Comprehensive Rules."""

import random

import pytest

from duel_table import fight, names, pass_to, play, stack, stack_table, texts
from manakit_duel import (
    PASS,
    Game,
    Phase,
    Player,
    View,
    game_log,
    get_8ed_core_gold_deck,
    get_8ed_core_silver_deck,
)


def test_117_3c_and_117_4_a_response_resolves_first():
    game = stack_table(["Mountain"], ["Forest", "Grizzly Bears"], hand=["Zap"], their_hand=["Swell"])
    me, them = game.players
    play(game, "Cast Zap", "Target Player 2's Grizzly Bears")
    assert (game.player_with_priority, stack(game), texts(game)) == (them, ["Zap"], ["Cast Swell", "Pass"])
    play(game, "Cast Swell", "Target Player 2's Grizzly Bears")
    assert (names(them.creatures), list(them.damage.values()), stack(game)) == (["Grizzly Bears"], [3], [])
    assert (game.player_with_priority, game.phase) == (me, Phase.PRECOMBAT_MAIN)


def test_117_3c_the_caster_keeps_priority_and_117_3b_the_active_player_gets_it_after_a_resolution():
    game = stack_table(["Mountain"] * 2, ["Mountain"] * 2, hand=["Zap"] * 2, their_hand=["Zap"] * 2)
    me, them = game.players
    play(game, "Cast Zap", "Target Player 2")
    assert game.player_with_priority is me
    play(game, "Pass", "Cast Zap", "Target Player 1")
    assert game.player_with_priority is them
    play(game, "Pass", "Pass")
    assert (me.life, them.life, stack(game), game.player_with_priority) == (17, 20, ["Zap"], me)


def test_117_1a_only_instants_and_flash_answer_a_spell_or_come_on_the_opponents_turn():
    hand = ["Zap", "Ambusher", "Sift", "Herald", "Forest"]
    game = stack_table(["Plains"], ["Taiga", "Plateau"], hand=["Herald"], their_hand=hand)
    assert texts(play(game, "Cast Herald")) == ["Cast Zap", "Cast Ambusher", "Pass"]


@pytest.mark.parametrize("skip_forced", [False, True])
def test_117_a_player_with_nothing_to_do_is_not_asked(skip_forced):
    game = stack_table(["Mountain"], ["Island"], hand=["Zap"], their_hand=["Zap"], auto_pay=False)
    game.options = type(game.options)(False, skip_forced)
    play(game, "Cast Zap")
    while game.turn == 1:
        assert game.player_with_priority.seat == 0
        game.make_move(game.get_moves()[-1])
    assert game.players[1].life == 17


def test_117_3a_both_players_get_priority_in_each_step():
    game, asked = stack_table(theirs=["Mountain"], their_hand=["Zap"]), []
    while game.turn < 3:
        if game.player_with_priority.seat == 1 and game.turn == 1:
            asked.append(game.phase.value)
        game.make_move(PASS)
    assert asked == ["precombat main", "beginning of combat", "end of combat", "postcombat main", "end"]


def test_701_6a_a_countered_spell_does_nothing_and_its_costs_stay_paid():
    game = stack_table(["Plains"], ["Island"], hand=["Herald"], their_hand=["Deny"])
    me, them = game.players
    play(game, "Cast Herald", "Cast Deny", "Target Player 1's Herald on the stack")
    assert (me.creatures, me.life, names(me.graveyard), names(them.graveyard)) == (
        [],
        20,
        ["Herald"],
        ["Deny"],
    )
    assert names(me.lands) == ["Plains (tapped)"]


def test_701_6a_a_counterspell_can_be_countered():
    game = stack_table(["Mountain", "Island"], ["Island"], hand=["Zap", "Deny"], their_hand=["Deny"])
    play(
        game,
        "Cast Zap",
        "Target Player 2",
        "Pass",
        "Cast Deny",
        "Target Player 1's Zap on the stack",
        "Cast Deny",
    )
    assert texts(game) == ["Target Player 1's Zap on the stack", "Target Player 2's Deny on the stack"]
    assert play(game, "Target Player 2's Deny on the stack").players[1].life == 17


def test_601_2c_a_counterspell_needs_a_spell_and_an_ability_is_none():
    game = stack_table(["Pinger"], ["Island"], their_hand=["Deny"])
    play(game, "Activate Pinger ({T}): 1 damage to any target", "Target Player 2")
    assert (game.players[1].life, names(game.players[1].hand)) == (19, ["Deny"])


@pytest.mark.parametrize(("answer", "life"), [("Choose for Doubt: {2}", 17), ("Pass", 20)])
def test_118_12a_a_spell_is_countered_unless_its_controller_pays(answer, life):
    game = stack_table(["Mountain"] * 3, ["Island"], hand=["Zap"], their_hand=["Doubt"])
    play(game, "Cast Zap", "Target Player 2", "Cast Doubt", "Target Player 1's Zap on the stack", answer)
    assert game.players[1].life == life


def test_608_2b_a_spell_whose_target_is_gone_does_nothing_at_all():
    game = stack_table(["Swamp"], ["Island", "Coral Eel"], hand=["Sap"], their_hand=["Recall"])
    me, them = game.players
    play(game, "Cast Sap", "Target Player 2's Coral Eel", "Cast Recall", "Target Player 2's Coral Eel")
    assert (me.hand, names(me.graveyard), names(them.hand)) == ([], ["Sap"], ["Coral Eel"])


def test_608_2b_a_target_that_has_become_illegal_counts_as_gone():
    game = stack_table(["Swamp"], ["Forest", "Coral Eel"], hand=["Sap"], their_hand=["Veil"])
    play(game, "Cast Sap", "Target Player 2's Coral Eel", "Cast Veil", "Target Player 2's Coral Eel")
    assert (game.players[0].hand, names(game.players[1].creatures)) == ([], ["Coral Eel"])


def test_608_2b_a_spell_with_one_target_left_does_what_it_can():
    game = stack_table(["Mountain"], ["Island", "Coral Eel"], hand=["Fork"], their_hand=["Recall"])
    play(game, "Cast Fork", "Target Player 2's Coral Eel", "Target Player 2")
    assert play(game, "Cast Recall", "Target Player 2's Coral Eel").players[1].life == 18


def test_400_7_a_creature_that_comes_back_is_not_the_one_that_was_targeted():
    game = stack_table(["Mountain"], ["Island", "Forest", "Ambusher"], hand=["Zap"], their_hand=["Recall"])
    play(
        game,
        "Cast Zap",
        "Target Player 2's Ambusher",
        "Cast Recall",
        "Target Player 2's Ambusher",
        "Cast Ambusher",
    )
    assert (len(game.players[1].creatures), game.players[1].damage, stack(game)) == (1, {}, [])


def test_608_2b_a_targeted_land_is_still_found_once_tapped_but_not_once_cracked():
    theirs = ["Mountain", "Evolving Wilds"]
    game = stack_table(
        ["Mountain"] * 3, theirs, hand=["Stone Rain"], their_hand=["Zap"], their_library=["Island"]
    )
    play(game, "Cast Stone Rain")
    tapped = play(game.copy(), "Target Player 2's Mountain", "Cast Zap", "Target Player 1", "Pass", "Pass")
    assert names(tapped.players[1].lands) == ["Evolving Wilds"]
    play(game, "Target Player 2's Evolving Wilds", "Crack Evolving Wilds for Island tapped", "Pass")
    assert (names(game.players[1].lands), stack(game)) == (["Island (tapped)", "Mountain"], [])


def test_603_3b_the_active_player_stacks_triggers_first_so_that_the_others_resolve_first():
    game = stack_table(["Forest", "Host"], ["Heckler"], hand=["Norwood Ranger"])
    game.players[0].life = 1
    assert play(game, "Cast Norwood Ranger").outcome.winner == 1
    game = stack_table(["Forest", "Heckler"], ["Host"], hand=["Norwood Ranger"])
    game.players[1].life = 1
    assert (play(game, "Cast Norwood Ranger").outcome, game.players[1].life) == (None, 1)


def test_603_3b_a_player_orders_their_own_triggers():
    game = stack_table(["Forest", "Mountain", "Host", "Heckler"], hand=["Norwood Ranger", "Zap"])
    play(game, "Cast Norwood Ranger", "Pass")
    assert texts(game) == ["Stack Host (gain 1 life)", "Stack Heckler (each opponent: lose 1 life)"]
    play(game, "Stack Heckler (each opponent: lose 1 life)")
    assert stack(game) == ["Heckler (each opponent: lose 1 life)", "Host (gain 1 life)"]
    assert [player.life for player in play(game, "Pass").players] == [21, 20]


def test_603_3_a_cast_trigger_resolves_before_its_spell_and_outlasts_a_counter():
    game = stack_table(["Mountain", "Sniper"], ["Island"], hand=["Zap"], their_hand=["Deny"])
    play(game, "Cast Zap", "Target Player 2")
    assert stack(game) == ["Zap", "Sniper (1 damage to each opponent)"]
    assert play(game, "Cast Deny", "Target Player 1's Zap on the stack").players[1].life == 19


def test_603_3d_a_trigger_with_no_target_never_reaches_the_stack():
    game = play(
        stack_table(["Swamp"], ["Mountain"], hand=["Slayer"], their_hand=["Zap"]), "Cast Slayer", "Pass"
    )
    assert (names(game.active.creatures), stack(game), game.player_with_priority) == (
        ["Slayer"],
        [],
        game.active,
    )


def test_603_4_a_triggers_condition_is_checked_twice():
    assert play(stack_table(["Island"], hand=["Tinker"]), "Cast Tinker").active.hand == []
    game = stack_table(["Island", "Axe"], ["Island"], hand=["Tinker"], their_hand=["Recall"])
    play(game, "Cast Tinker", "Pass")
    assert len(play(game.copy(), "Pass").active.hand) == 1
    assert names(play(game, "Cast Recall", "Target Player 1's Axe").active.hand) == ["Axe"]


def test_603_10a_creatures_that_die_together_see_each_other_go():
    game = play(
        stack_table(["Mountain", "Mourner"], ["Coral Eel", "Glory Seeker"], hand=["Quake"]), "Cast Quake"
    )
    assert (game.active.creatures, game.active.life) == ([], 22)


def test_113_7a_an_ability_resolves_without_its_source():
    game = stack_table(["Pinger"], ["Mountain"], their_hand=["Zap"])
    play(game, "Activate Pinger ({T}): 1 damage to any target", "Target Player 2", "Cast Zap")
    assert (play(game, "Target Player 1's Pinger").active.creatures, game.players[1].life) == ([], 19)


def test_704_3_state_based_actions_come_between_two_resolutions():
    game = stack_table(["Forest", "Grizzly Bears"], ["Mountain"], hand=["Swell"], their_hand=["Zap"])
    play(game, "Cast Swell", "Target Player 1's Grizzly Bears", "Cast Zap", "Target Player 1's Grizzly Bears")
    assert names(game.active.graveyard) == ["Grizzly Bears", "Swell"]


def test_704_5a_a_player_loses_with_the_winning_spell_still_on_the_stack():
    game = stack_table(["Mountain"], ["Mountain"], hand=["Zap"], their_hand=["Zap"])
    for player in game.players:
        player.life = 3
    play(game, "Cast Zap", "Target Player 2", "Cast Zap", "Target Player 1")
    assert (game.outcome.winner, stack(game)) == (1, ["Zap"])


def test_704_4_state_based_actions_do_not_come_within_a_resolution():
    game = stack_table(["Mountain", "Grizzly Bears"], hand=["Toughen"])
    assert names(play(game, "Cast Toughen", "Target Player 1's Grizzly Bears").active.creatures) == [
        "Grizzly Bears"
    ]


def test_704_3_state_based_actions_repeat_until_none_is_left():
    game = stack_table(["Mountain"], ["Captain", "Grizzly Bears"], hand=["Quake"])
    assert names(play(game, "Cast Quake").defender.graveyard) == ["Captain", "Grizzly Bears"]


def test_704_5f_and_514_2_no_toughness_kills_and_the_change_ends_with_the_turn():
    game = play(stack_table(["Swamp", "Grizzly Bears"], ["Coral Eel"], hand=["Wither"]), "Cast Wither")
    assert (game.defender.creatures, list(map(str, View(game).me.stats.values()))) == ([], ["1/1"])
    assert list(map(str, View(pass_to(game, Phase.UPKEEP), 0).me.stats.values())) == ["2/2"]


def test_704_5m_an_aura_goes_with_its_creature_and_704_5n_equipment_stays():
    game = stack_table(["Plains", "Swamp", "Axe", "Coral Eel"], hand=["Blessing", "Sap"])
    game.active.energy = 1
    game.refresh()
    play(game, "Cast Blessing", "Target Player 1's Coral Eel", "Pass")
    play(
        game,
        "Activate Axe (pay {E}): attach to target creature of yours",
        "Target Player 1's Coral Eel",
        "Pass",
    )
    assert list(map(str, View(game).me.stats.values())) == ["5/3 flying"]
    me = play(game, "Cast Sap", "Target Player 1's Coral Eel").active
    assert (names(me.noncreatures), me.attached, names(me.graveyard)) == (
        ["Axe"],
        {},
        ["Blessing", "Coral Eel", "Sap"],
    )


def test_608_3b_an_aura_whose_target_is_gone_never_enters():
    game = stack_table(["Plains", "Coral Eel"], ["Mountain"], hand=["Blessing"], their_hand=["Zap"])
    play(game, "Cast Blessing", "Target Player 1's Coral Eel", "Cast Zap", "Target Player 1's Coral Eel")
    assert (game.active.noncreatures, names(game.active.graveyard)) == ((), ["Blessing", "Coral Eel"])


def test_509_1h_an_attacker_stays_blocked_when_its_blocker_is_gone():
    game = fight(stack_table(["Mountain", "Hill Giant"], ["Coral Eel"], hand=["Zap"]), "Hill Giant")
    play(game, "Pass", "Block Hill Giant with Coral Eel", "Cast Zap", "Target Player 2's Coral Eel")
    assert pass_to(game, Phase.POSTCOMBAT_MAIN).defender.life == 20


def test_508_2_a_creature_with_flash_comes_in_time_to_block():
    game = fight(stack_table(["Coral Eel"], ["Forest"], their_hand=["Ambusher"]), "Coral Eel")
    assert "Block Coral Eel with Ambusher" in texts(play(game, "Cast Ambusher"))


def test_104_4b_a_loop_that_nobody_can_stop_is_a_draw():
    game = play(stack_table(["Plains", "Echo"], hand=["Herald"]), "Cast Herald")
    assert game.outcome.winner is None and "over 1,000 spells and abilities" in game.outcome.reason


def test_the_shortcut_for_decks_with_no_instants_plays_the_same_games_as_the_stack():
    def log(seed, needs_priority):
        game = Game(
            Player(get_8ed_core_gold_deck()),
            Player(get_8ed_core_silver_deck()),
            seed=seed,
            auto_pay=True,
            skip_forced=True,
        )
        game.needs_priority, chance = needs_priority, random.Random(seed)
        game.start_game()
        while not game.is_over():
            game.make_move(chance.choice(game.get_moves()))
        return (
            repr(game.history),
            game.outcome,
            [(p.life, p.graveyard, p.hand) for p in game.players],
            game_log(game),
        )

    assert all(log(seed, False) == log(seed, True) for seed in range(40))
