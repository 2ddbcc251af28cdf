"""Lands in a duel play by the goldfish's rules."""

import random

import pytest

from duel_table import deck_of, goldfish_deck, names, pass_to, play, table, texts
from manakit_duel import Phase, View, moves


def test_a_shock_land_asks_for_life_as_it_enters():
    game = table(hand=["Stomping Ground", "Norwood Ranger"])
    assert texts(game) == ["Play Stomping Ground (2 life)", "Play Stomping Ground tapped", "Pass"]
    assert texts(play(game.copy(), "Play Stomping Ground tapped")) == ["Pass"]
    assert play(game.copy(), "Play Stomping Ground (2 life)", "Cast Norwood Ranger").active.life == 18
    game.active.life = 1
    game.refresh()
    assert texts(game) == ["Play Stomping Ground tapped", "Pass"]


def test_a_fetch_land_finds_what_the_library_holds_and_can_wait():
    game = table(hand=["Wooded Foothills"], library=["Island", "Stomping Ground", "Forest"])
    me = pass_to(play(game, "Play Wooded Foothills"), Phase.PRECOMBAT_MAIN, 3).active
    assert [text for text in texts(game) if text.startswith("Crack")] == [
        "Crack Wooded Foothills for Forest (1 life)",
        "Crack Wooded Foothills for Stomping Ground (3 life)",
        "Crack Wooded Foothills for Stomping Ground tapped (1 life)",
    ]
    play(game, "Crack Wooded Foothills for Stomping Ground (3 life)")
    assert (me.life, names(me.lands), names(me.graveyard)) == (17, ["Stomping Ground"], ["Wooded Foothills"])
    assert "Stomping Ground" not in names(me.library)


def test_a_fetch_land_with_a_price_is_paid_for():
    game = table(["Naya Panorama", "Island"], library=["Forest"])
    play(game, "Crack Naya Panorama", "Pay with Island", "Find Forest tapped")
    assert names(game.active.lands) == ["Forest (tapped)", "Island (tapped)"]


@pytest.mark.parametrize(
    ("lands", "spell", "castable"),
    [
        (["Thornspire Verge"], "Norwood Ranger", False),
        (["Thornspire Verge", "Mountain"], "Norwood Ranger", True),
        (["Fire-Lit Thicket", "Island"], "Grizzly Bears", False),
        (["Fire-Lit Thicket", "Mountain"], "Grizzly Bears", True),
        (["Mossfire Valley"], "Norwood Ranger", False),
        (["Mossfire Valley", "Island"], "Goblin Raider", True),
        (["Urza's Mine", "Urza's Tower", "Urza's Power Plant", "Forest"], "Enormous Baloth", True),
        (["Urza's Mine", "Urza's Tower", "Urza's Tower", "Forest"], "Enormous Baloth", False),
        (["Yavimaya, Cradle of Growth", "Island"], "Grizzly Bears", True),
    ],
)
def test_conditions_filters_and_grants(lands, spell, castable):
    assert (f"Cast {spell}" in texts(table(lands, hand=[spell]))) == castable


def test_a_pain_land_hurts_only_when_its_colour_is_needed():
    game = table(["Karplusan Forest", "Forest"], hand=["Grizzly Bears", "Goblin Raider"])
    assert play(game.copy(), "Cast Grizzly Bears").active.life == 20
    assert play(game.copy(), "Cast Goblin Raider").active.life == 19
    game.active.life = 1
    assert play(game, "Cast Goblin Raider").outcome.winner == 1


def test_a_filter_can_be_worked_by_hand():
    game = play(table(["Mossfire Valley", "Island"], auto_pay=False), "Tap Island: {U} in pool")
    game.make_move(game.get_moves()[0])
    assert sorted(game.active.mana_pool) == ["G", "R"]


def test_phyrexian_mana_can_be_paid_with_life():
    game = play(table(["Forest", "Island"], hand=["Drone"], auto_pay=False), "Cast Drone")
    assert names(game.get_moves()) == [
        "Pay with Forest (2 life)",
        "Pay with Forest + Island",
        "Pay with Island (2 life)",
    ]


def test_a_bounce_land_returns_a_land_that_can_be_tapped_first():
    game = table(["Forest"], hand=["Gruul Turf", "Norwood Ranger"])
    me = play(game, "Play Gruul Turf tapped", "Return Forest", "Cast Norwood Ranger").active
    assert (names(me.lands), names(me.hand)) == (["Gruul Turf (tapped)"], ["Forest"])
    assert names(View(game, 1).opponent.hand) == ["Forest"]


def test_a_reveal_land_reads_the_hand():
    assert "Play Game Trail" in texts(table(hand=["Game Trail", "Forest"]))
    assert "Play Game Trail tapped" in texts(table(hand=["Game Trail", "Island"]))


def test_scry_and_surveil_lands_look_at_the_real_library():
    game = table(hand=["Temple of Abandon", "Commercial District"], library=["Island", "Plains"])
    scried = play(game.copy(), "Play Temple of Abandon tapped", "Put Island on the bottom").active
    assert (scried.library[0].name, scried.library[-1].name) == ("Island", "Plains")
    play(game, "Play Commercial District tapped", "Put Island into the graveyard")
    assert names(game.active.graveyard) == ["Island"]


def test_landcycling():
    game = table(["Island"], hand=["Ash Barrens"], library=["Forest"])
    game.make_move(next(move for move in game.get_moves() if isinstance(move, moves.Cycle)))
    me = play(game, "Pay with Island", "Find Forest").active
    assert (names(me.hand), names(me.graveyard), names(me.lands)) == (
        ["Forest"],
        ["Ash Barrens"],
        ["Island (tapped)"],
    )


def test_approximated_lands_are_named():
    warnings = "\n".join(deck_of(*["Aether Hub", "Mutavault", "Steam Vents", "Forest"] * 2).warnings)
    assert "Aether Hub is approximated" in warnings and "left out: Aether Hub; Mutavault" in warnings
    assert "Steam Vents" not in warnings


LANDS = (
    "Forest", "Island", "Plains", "Copperline Gorge", "Rockfall Vale", "Rootbound Crag", "Thornspire Verge",
    "Fire-Lit Thicket", "Skycloud Expanse", "Adarkar Wastes", "Cinder Glade", "Reflecting Pool", "Ancient Tomb",
    "Gemstone Mine", "Yavimaya, Cradle of Growth", "Game Trail", "Sacred Foundry",
)  # fmt: skip
COSTS = {
    "Norwood Ranger": "G",
    "Glory Seeker": "1W",
    "Giant Octopus": "3U",
    "Mantis Rider": "URW",
    "Vizzerdrix": "6U",
}


def test_the_same_land_drops_pay_the_same_costs_as_in_the_goldfish():
    kit, deck = goldfish_deck(*LANDS, *COSTS)
    chance, answers = random.Random(1), set()
    for _ in range(12):
        drops = chance.sample(LANDS, 4)
        goldfish = kit.start_game(deck, drops, cost="WUBRG", turn=9, draws_per_turn=0)
        game = table(hand=drops, library=[*COSTS, *(land for land in LANDS if land not in drops)])
        for nth, land in enumerate(drops):
            goldfish = goldfish.apply(next(each for each in goldfish.legal_plays() if each.name == land))
            pass_to(game, Phase.PRECOMBAT_MAIN, 1 + 2 * nth)
            play(game, next(text for text in texts(game) if text.startswith(f"Play {land}")))
            expected = {name for name, cost in COSTS.items() if goldfish.can_pay(cost)}
            assert {card.name for card in game.active.mana.payable} & set(COSTS) == expected, drops
            answers |= expected
            goldfish = goldfish.apply(goldfish.legal_plays()[-1])
    assert len(answers) >= 3
