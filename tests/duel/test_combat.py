import pytest

from duel_table import fight, names, pass_to, play, table, texts
from manakit_duel import PASS, Phase, moves


def lives(game):
    return [player.life for player in game.players]


def dead(game):
    return [names(player.graveyard) for player in game.players]


def test_every_subset_can_attack_without_being_built():
    game = pass_to(table(["Grizzly Bears"] * 40), Phase.DECLARE_ATTACKERS)
    attacks, bears = game.get_moves(), game.active.creatures
    assert len(attacks) == 2**40 and attacks[0] == PASS and str(PASS) == "Pass"
    assert attacks[5] == moves.Attack((bears[0], bears[2])) and attacks.index(attacks[10**9]) == 10**9
    assert moves.Attack((bears[0], bears[0])) not in attacks
    game.make_move(moves.Attack((bears[2], bears[0])))
    assert lives(play(game, "Pass")) == [20, 16]


def test_who_can_attack():
    game = table(["Forest", "Forest", "Wall", "Sentry"], hand=["Runner", "Flier"])
    pass_to(play(game, "Cast Runner", "Cast Flier"), Phase.DECLARE_ATTACKERS)
    assert names(game.get_moves().able) == ["Runner", "Sentry"]
    assert names(fight(game, "Sentry", "Runner").active.tapped) == ["Runner"]


def test_the_defender_has_priority_for_each_blocker_in_turn():
    game = table(["Flier", "Hill Giant"], ["Goblin Raider", "Coral Eel", "Spider", "Vizzerdrix"])
    game.defender.tapped.add(game.defender.creatures[-1])
    fight(game, "Flier", "Hill Giant")
    assert game.player_with_priority is game.defender and game.phase is Phase.DECLARE_BLOCKERS
    assert texts(game) == ["Block Hill Giant with Coral Eel", "No block with Coral Eel"]
    assert "Block Flier with Spider" in texts(play(game, "No block with Coral Eel"))
    assert play(game, "Block Flier with Spider").player_with_priority is game.active


def test_menace_takes_two_blockers_or_none():
    assert texts(fight(table(["Brute"], ["Coral Eel"]), "Brute")) == ["No block with Coral Eel"]
    game = fight(table(["Brute"], ["Coral Eel", "Wall"]), "Brute")
    assert texts(play(game.copy(), "Block Brute with Coral Eel")) == ["Block Brute with Wall"]
    assert texts(play(game, "No block with Coral Eel")) == ["No block with Wall"]


def double_blocked(attacker, **options):
    game = fight(table([attacker], ["Glory Seeker", "Coral Eel"], **options), attacker)
    return play(game, f"Block {attacker} with Glory Seeker", f"Block {attacker} with Coral Eel")


def amounts(game):
    return [move.amount for move in game.get_moves()]


def test_damage_follows_the_assignment_order():
    game = play(double_blocked("Hill Giant"), "Order Glory Seeker next for Hill Giant", "Pass")
    assert amounts(game) == [2, 3]
    play(
        game,
        "Assign 3 of Hill Giant's damage to Glory Seeker",
        "Assign 0 of Hill Giant's damage to Coral Eel",
    )
    assert dead(game) == [["Hill Giant"], ["Glory Seeker"]]
    assert amounts(play(double_blocked("Hill Giant"), "Order Coral Eel next for Hill Giant", "Pass")) == [
        1,
        2,
        3,
    ]


def test_without_an_assignment_order_damage_is_divided_freely():
    game = play(double_blocked("Hill Giant", assignment_order=False), "Pass")
    assert amounts(game) == [0, 1, 2, 3]
    play(
        game,
        "Assign 1 of Hill Giant's damage to Glory Seeker",
        "Assign 2 of Hill Giant's damage to Coral Eel",
    )
    assert dead(game) == [["Hill Giant"], ["Coral Eel"]]


def test_trample_needs_lethal_damage_on_every_blocker():
    game = play(double_blocked("Rhino", assignment_order=False), "Pass")
    assert amounts(play(game.copy(), "Assign 1 of Rhino's damage to Glory Seeker")) == [4]
    play(game, "Assign 2 of Rhino's damage to Glory Seeker", "Assign 1 of Rhino's damage to Coral Eel")
    assert lives(game) == [20, 18]


def test_deathtouch_makes_one_damage_lethal_and_lifelink_counts_it_all():
    game = play(fight(table(["Hydra"], ["Vizzerdrix"]), "Hydra"), "Block Hydra with Vizzerdrix", "Pass")
    play(game, "Assign 1 of Hydra's damage to Vizzerdrix")
    assert (lives(game), dead(game)) == ([25, 16], [["Hydra"], ["Vizzerdrix"]])


@pytest.mark.parametrize(
    ("attacker", "blocker", "graveyards"),
    [
        ("Fencer", "Asp", [[], ["Asp"]]),
        ("Rhino", "Fencer", [["Rhino"], []]),
        ("Fencer", "Fencer", [["Fencer"], ["Fencer"]]),
        ("Fencer", "Hill Giant", [["Fencer"], []]),
        ("Vizzerdrix", "Asp", [["Vizzerdrix"], ["Asp"]]),
    ],
)
def test_first_strike_and_deathtouch(attacker, blocker, graveyards):
    game = play(fight(table([attacker], [blocker]), attacker), f"Block {attacker} with {blocker}")
    pass_to(game, Phase.POSTCOMBAT_MAIN)
    assert (dead(game), lives(game)) == (graveyards, [20, 20])


def test_lifelink_saves_a_player_from_damage_dealt_at_the_same_time():
    game = table(["Hill Giant", "Grizzly Bears"], ["Healer"])
    game.defender.life = 2
    play(fight(game, "Hill Giant", "Grizzly Bears"), "Block Grizzly Bears with Healer", "Pass")
    assert lives(game) == [20, 1] and not game.is_over()
