"""Turns, spells and the ways to lose. The first tests are rules that OpenMTG gets wrong."""

import random

import pytest

from duel_table import fight, names, pass_to, play, table, texts
from manakit import ManakitError
from manakit_duel import (
    PASS,
    Game,
    IllegalMove,
    Phase,
    Player,
    View,
    get_8ed_core_gold_deck,
    get_8ed_core_silver_deck,
    moves,
    play_game,
)


def starters(**options):
    game = Game(Player(get_8ed_core_gold_deck()), Player(get_8ed_core_silver_deck()), **options)
    game.start_game()
    return game


def test_damage_wears_off_at_end_of_turn():
    game = table(["Mountain"] * 2, ["Vizzerdrix"], hand=["Volcanic Hammer"] * 2)
    for turn in (1, 3):
        pass_to(game, Phase.PRECOMBAT_MAIN, turn)
        assert game.defender.damage == {}
        play(game, "Cast Volcanic Hammer", "Target Player 2's Vizzerdrix")
        assert list(pass_to(game, Phase.END).defender.damage.values()) == [3]
    assert names(game.defender.creatures) == ["Vizzerdrix"]


def test_lava_axe_can_end_the_game():
    game = table(["Mountain"] * 5, ["Coral Eel"], hand=["Lava Axe"])
    game.defender.life = 5
    assert texts(play(game, "Cast Lava Axe")) == ["Target Player 1", "Target Player 2"]
    play(game, "Target Player 2")
    assert game.is_over() and game.winner is game.players[0] and not game.get_moves()


def test_a_creature_killed_by_a_spell_leaves_at_once():
    game = table(["Mountain"] * 2, ["Giant Octopus"], hand=["Volcanic Hammer"])
    play(game, "Cast Volcanic Hammer", "Target Player 2's Giant Octopus")
    assert game.phase is Phase.PRECOMBAT_MAIN
    assert (game.defender.creatures, names(game.defender.graveyard)) == ([], ["Giant Octopus"])


def test_two_creatures_die_together():
    game = fight(
        table(["Grizzly Bears", "Goblin Raider"], ["Glory Seeker", "Coral Eel"]),
        "Grizzly Bears",
        "Goblin Raider",
    )
    play(game, "Block Grizzly Bears with Glory Seeker", "Block Goblin Raider with Coral Eel", "Pass")
    assert [(p.creatures, len(p.graveyard)) for p in game.players] == [([], 2), ([], 2)]


def test_only_the_active_player_untaps():
    game = table(["Forest", "Hill Giant"], hand=["Norwood Ranger"])
    me = game.active
    pass_to(fight(play(game, "Cast Norwood Ranger"), "Hill Giant"), Phase.PRECOMBAT_MAIN, 2)
    assert (names(me.lands), names(me.tapped)) == (["Forest (tapped)"], ["Hill Giant"])
    pass_to(game, Phase.UPKEEP, 3)
    assert (names(me.lands), names(me.tapped)) == (["Forest"], [])


def test_one_activation_taps_one_land():
    game = play(table(["Forest"] * 3, auto_pay=False), "Tap Forest: {G} in pool")
    assert names(game.active.lands) == ["Forest", "Forest", "Forest (tapped)"]
    assert game.active.mana_pool == ("G",)


def test_rampant_growths_land_enters_tapped():
    game = table(["Forest"] * 2, hand=["Rampant Growth"], library=["Taiga", "Mountain"])
    assert texts(play(game, "Cast Rampant Growth")) == ["Find Mountain tapped", "Pass"]
    play(game, "Find Mountain tapped")
    assert "Mountain (tapped)" in names(game.active.lands) and "Mountain" not in names(game.active.library)


def test_a_blocked_attacker_deals_damage_when_an_earlier_one_is_unblocked():
    game = fight(table(["Grizzly Bears", "Hill Giant"], ["Glory Seeker"]), "Grizzly Bears", "Hill Giant")
    play(game, "Block Hill Giant with Glory Seeker", "Pass")
    assert (game.defender.life, names(game.defender.graveyard)) == (18, ["Glory Seeker"])


@pytest.mark.parametrize(
    ("lands", "castable"),
    [(["Plains"] + ["Island"] * 3, True), (["Plains"] * 3, False), (["Island"] * 4, False)],
)
def test_vengeance_costs_three_and_a_white(lands, castable):
    game = table(lands, ["Hill Giant", "Grizzly Bears"], hand=["Vengeance"])
    assert texts(game) == ["Pass"], "it needs a tapped creature"
    game.defender.tapped.add(game.defender.creatures[0])
    game.refresh()
    assert ("Cast Vengeance" in texts(game)) == castable
    if castable:
        assert texts(play(game, "Cast Vengeance")) == ["Target Player 2's Hill Giant"]


def test_spined_wurm_is_five_four():
    (wurm,) = play(table(["Forest"] * 5, hand=["Spined Wurm"]), "Cast Spined Wurm").active.creatures
    assert (wurm.power, wurm.toughness) == (5, 4)


def test_search_keeps_the_order_that_index_set():
    top = ["Plains", "Island", "Coral Eel", "Vizzerdrix", "Vengeance"]
    game = play(table(["Island"], hand=["Index"], library=[*top, "Forest"]), "Cast Index")
    play(game, *(f"Put {name} on top" for name in top[:0:-1]))
    for dealt in (game, *(View(game).redeal(random.Random(seed)) for seed in range(5))):
        assert [card.name for card in dealt.active.library[-5:]] == top
    assert names(pass_to(game, Phase.PRECOMBAT_MAIN, 3).active.hand) == ["Vengeance"]


def test_the_plain_loop_plays_a_game():
    game, chance, seen = starters(seed=3), random.Random(3), set()
    while not game.is_over():
        assert game.phases[game.current_phase_index] is game.phase
        seen.add(game.phase)
        game.make_move(chance.choice(game.get_moves()))
    assert game.winner and seen >= {Phase.MULLIGAN, Phase.UPKEEP, Phase.COMBAT_DAMAGE, Phase.POSTCOMBAT_MAIN}


def test_a_turn_goes_through_its_steps_and_the_first_has_no_draw():
    game, steps = play(starters(seed=1, first=1), "Keep", "Keep"), []
    while game.phase is not Phase.CLEANUP:
        steps.append((game.turn, game.phase.value))
        game.make_move(PASS)
    rest = [
        "precombat main",
        "beginning of combat",
        "declare attackers",
        "end of combat",
        "postcombat main",
        "end",
    ]
    assert steps == [(1, step) for step in ["upkeep", *rest]] + [(2, s) for s in ["upkeep", "draw", *rest]]
    assert [len(player.hand) for player in game.players] == [8, 7]
    game.make_move(game.get_moves()[0])
    assert (len(game.players[0].hand), len(game.players[0].graveyard), game.turn) == (7, 1, 3)


def test_london_mulligans():
    game = play(starters(seed=1), "Mulligan", "Keep", "Mulligan")
    me = game.players[0]
    assert len(me.hand) == 7
    play(game, "Keep")
    bottomed = []
    for _ in range(2):
        bottomed.append(game.get_moves()[0].card)
        game.make_move(game.get_moves()[0])
    assert (len(me.hand), len(me.library), me.library[1::-1], game.turn) == (5, 28, bottomed, 1)


def test_one_land_a_turn_in_either_main_phase():
    game = pass_to(table(hand=["Forest", "Mountain"]), Phase.POSTCOMBAT_MAIN)
    assert texts(play(game, "Play Forest")) == ["Pass"]
    assert "Play Mountain" in texts(pass_to(game, Phase.PRECOMBAT_MAIN, 3))


def test_generic_mana_is_a_choice_and_the_pool_empties_with_the_phase():
    game = table(["Forest", "Forest", "Mountain"], hand=["Grizzly Bears"], auto_pay=False)
    assert names(play(game.copy(), "Cast Grizzly Bears").get_moves()) == [
        "Pay with 2 Forest",
        "Pay with Forest + Mountain",
    ]
    play(game, "Tap Mountain: {R} in pool")
    paid = play(game.copy(), "Cast Grizzly Bears", "Pay with Forest + {R}").active
    assert (paid.mana_pool, names(paid.creatures)) == ((), ["Grizzly Bears"])
    assert play(game, "Pass").active.mana_pool == ()


def test_automatic_payment_saves_mana_for_the_rest_of_the_hand():
    game = table(["Forest"] * 2 + ["Mountain"] * 2, hand=["Grizzly Bears"] * 2)
    assert len(play(game, "Cast Grizzly Bears", "Cast Grizzly Bears").active.creatures) == 2


def test_stone_rain_destroys_a_land():
    game = table(["Mountain"] * 3, ["Island", "Plains"], hand=["Stone Rain"])
    play(game, "Cast Stone Rain", "Target Player 2's Island")
    assert (names(game.defender.lands), names(game.defender.graveyard)) == (["Plains"], ["Island"])


def test_effects_resolve_in_order_and_an_empty_library_loses_only_on_a_draw():
    game = table(["Island"] * 2, hand=["Insight"] * 2, library=["Forest", "Plains"])
    me = game.active
    del me.library[:-2]
    play(game, "Cast Insight")
    assert (names(me.hand), me.life, game.is_over()) == (["Forest", "Insight", "Plains"], 21, False)
    assert play(game, "Cast Insight").outcome.reason == "Player 1 drew from an empty library"


def test_the_legend_rule():
    game = play(table(["Forest", "Hero"], hand=["Hero"]), "Cast Hero", "Keep Hero")
    assert (names(game.active.creatures), names(game.active.graveyard)) == (["Hero"], ["Hero"])


def test_skipping_forced_moves_leaves_only_real_decisions():
    game, chance = starters(seed=5, skip_forced=True), random.Random(5)
    while not game.is_over():
        assert len(game.get_moves()) > 1
        game.make_move(chance.choice(game.get_moves()))


@pytest.mark.parametrize("move", [None, "Pass", 3, moves.Keep(), moves.Attack(())], ids=range(5))
@pytest.mark.parametrize("phase", [Phase.PRECOMBAT_MAIN, Phase.DECLARE_ATTACKERS])
def test_an_illegal_move_raises_and_changes_nothing(move, phase):
    game = pass_to(table(["Forest", "Hill Giant"], hand=["Forest"]), phase)
    before = texts(game), game.history[:]
    with pytest.raises(IllegalMove):
        game.make_move(move)
    assert (texts(game), game.history) == before and game.phase is phase


def test_misuse_is_explained():
    player = Player(get_8ed_core_gold_deck())
    with pytest.raises(ManakitError, match="a Player of its own"):
        Game(player, player)
    with pytest.raises(ManakitError, match="takes two players"):
        Game(player.deck, player.deck)
    with pytest.raises(ManakitError, match="a seed is a whole number"):
        Game(player, Player(player.deck), seed="x")
    with pytest.raises(ManakitError, match="two instances of Agent"):
        play_game(starters(), ["greedy", "random"])
    with pytest.raises(ManakitError, match="call start_game"):
        Game(player, Player(player.deck)).get_moves()
    with pytest.raises(ManakitError, match="already started"):
        starters().start_game()
