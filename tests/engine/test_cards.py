"""Odd lands and mana spells, each against an answer worked out from the card's text.

A case has a hand, what the library holds besides blanks, and the first turn on which each cost can be paid.
Nothing is drawn, so there is no chance in it.
"""

import pytest

NEVER = None
LAST_TURN = 5
TRON = "Urza's Mine; Urza's Power Plant; Urza's Tower"
URBORG = "Urborg, Tomb of Yawgmoth"

LANDS = [
    ("Azorius Chancery", "", {"1": NEVER}),
    ("Azorius Chancery; Plains", "", {"W": 1, "WU": 3, "WWU": 3, "4": NEVER}),
    ("2 Azorius Chancery; Plains", "", {"WWU": 3, "WWUU": 5, "5": 5, "6": NEVER}),
    (TRON, "", {"2": 2, "7": 3, "CCCCCCC": 3, "8": NEVER, "W": NEVER}),
    ("2 Urza's Mine; Urza's Tower", "", {"3": 3, "4": NEVER}),
    ("Ancient Tomb; Plains", "", {"2": 1, "2W": 2, "WW": NEVER}),
    ("City of Traitors; Island", "", {"2": 1, "2U": 2}),
    ("2 City of Traitors; Island", "", {"4": 2, "4U": 3, "6": NEVER}),
    (f"{URBORG}; Mutavault; Island", "", {"B": 1, "BBB": 3, "UBB": 3}),
    (f"{URBORG}; Flooded Strand", "", {"BB": 2}),
    (f"{URBORG}; Drowned Catacomb", "", {"U": 2, "UB": 2}),
    ("3 Boseiju, Who Endures", "", {"GG": 2, "GGG": NEVER}),
    ("2 Reflecting Pool", "", {"1": NEVER}),
    ("Reflecting Pool; Azorius Guildgate", "", {"U": 2, "UU": 2, "B": NEVER}),
    ("Reflecting Pool; Floodfarm Verge", "", {"UU": NEVER, "WU": 2}),
    ("Reflecting Pool; Ancient Ziggurat", "", {"B": 2, "BB": NEVER}),
    ("Peat Bog; Swamp", "", {"BB": 2, "BBB": 2}),
    ("Urza's Saga; 3 Island", "", {"1": 1, "3": 3, "3U": 4}),
    ("Urza's Saga; 2 Island; Azorius Guildgate", "", {"4": 4}),
    ("Dryad Arbor", "", {"G": 2}),
    ("Windswept Heath", "Dryad Arbor", {"G": 2}),
    ("Lotus Field; 2 Forest", "", {"WWW": 4, "GG": 2, "WWU": NEVER, "4": NEVER}),
    ("Lotus Field; Forest", "", {"W": NEVER}),
    ("Cavern of Souls; Forest", "", {"Blue Two": NEVER, "White One": 1, "Llanowar Elves": 1, "W": NEVER}),
    ("2 Cavern of Souls", "", {"Blue Two": 2, "Hybrid Two": NEVER, "CC": 2}),
    ("Eldrazi Temple; Island", "", {"Void Three": 2, "2C": NEVER}),
    ("Thriving Isle", "", {"U": 2, "B": 2, "C": NEVER}),
    ("Gond Gate; Azorius Guildgate", "", {"WW": 2, "B": NEVER}),
    ("Sea Gate; Island", "", {"UR": 2, "RR": NEVER}),
    ("Multiversal Passage; Floodfarm Verge", "", {"R": 1, "UU": 2, "UR": NEVER}),
    ("4 Seachrome Coast", "", {"3": 3, "4": 5}),
    ("3 Deserted Beach", "", {"1": 2, "2": 3, "3": 3}),
    ("4 Starting Town", "", {"WUB": 3, "4": 5}),
    ("Cabal Coffers; 4 Swamp", "", {"4": 4, "6": 5, "7": NEVER}),
    ("Fabled Passage; 3 Plains", "Island", {"U": 2, "WWWU": 4}),
    ("Bant Panorama; Swamp", "Island", {"C": 1, "U": 3}),
    ("Ash Barrens; Swamp", "Island", {"C": 1, "U": 2, "UB": 2}),
]
SPELLS = [
    ("Forest; Llanowar Elves", "", {"GG": 2}),
    ("Island; Llanowar Elves", "", {"G": NEVER}),
    ("Swamp; Sol Ring", "", {"2": 1, "2B": 2}),
    ("2 Swamp; Azorius Signet", "", {"WU": 3, "WUB": 3, "WW": NEVER, "4": NEVER}),
    ("Swamp; Sol Ring; Azorius Signet", "", {"WU": 2, "2WU": 2}),
    ("2 Swamp; Talisman of Progress", "", {"W": 2, "WU": NEVER, "3": 3}),
    ("Swamp; 2 Dark Ritual", "", {"BBBBB": 1, "6": NEVER}),
    ("Lotus Petal; Dark Ritual", "", {"BBB": 1, "4": NEVER}),
    ("Chrome Mox; Blue Two", "", {"U": 1, "W": NEVER}),
    ("Chrome Mox; Sol Ring; Island", "", {"UU": NEVER}),
    ("Mox Diamond; 2 Island", "", {"UR": 1, "3": NEVER}),
    ("Mox Diamond; Blue Two", "", {"1": NEVER}),
    ("Forest; Wild Growth", "", {"GG": 2}),
    ("Forest; Utopia Sprawl", "", {"GW": 2, "WW": NEVER}),
    ("Razorverge Thicket; Utopia Sprawl", "", {"2": NEVER}),
    ("Mountain; Strike It Rich", "", {"U": 1, "RU": 2}),
    ("2 Forest; Rampant Growth", "Island", {"U": 3, "GGU": 3}),
    ("2 Forest; Rampant Growth", "Tundra", {"3": NEVER}),
    ("2 Forest; Nature's Lore", "Temple Garden", {"W": 2, "GGW": 3}),
    ("3 Forest; Cultivate", "2 Island", {"GGGUU": 4}),
    ("3 Forest; Harrow", "2 Island", {"UU": 3, "GGUU": 4, "5": NEVER}),
    ("Swamp; Lórien Revealed", "Tundra", {"WB": 2}),
    ("Urza's Mine; Urza's Tower; Expedition Map", "Urza's Power Plant", {"7": 3}),
    ("3 Forest; Explore", "", {"3": 3, "4": NEVER}),
    ("4 Forest; Explore", "", {"4": 3}),
]
# These are read from their Oracle text.
REAL = [
    ("2 Forest; 2 Island; Growth Spiral", "", {"4": 3, "5": NEVER}),
    ("4 Forest; Growth Spiral", "", {"4": 4}),
    ("4 Forest; Explore", "", {"4": 3, "5": NEVER}),
    ("2 Island; Everflowing Chalice", "", {"C": 2, "3": 3, "4": NEVER}),
    ("Everflowing Chalice", "", {"1": NEVER}),
    ("Jeweled Lotus; Island", "", {"2": NEVER}),
    ("Black Lotus", "", {"RRR": 1, "RRG": NEVER}),
    ("Simian Spirit Guide; Island", "", {"UR": 1, "UU": NEVER, "3": NEVER}),
    ("Lion's Eye Diamond", "", {"1": NEVER}),
    ("2 Forest; Fertile Ground", "", {"GGU": 3}),
    ("2 Forest; Prosperous Innkeeper", "", {"GGU": 3, "4": NEVER}),
    ("Island; An Offer You Can't Refuse", "", {"2": NEVER, "R": NEVER}),
    ("2 Island; Search for Azcanta", "", {"3": NEVER}),
    ("Kor Haven; Mountain", "", {"W": NEVER, "2": 2}),
]


def first_turns(kit, hand, library, costs, strategy):
    hand = hand.split("; ")
    lines = [
        line if line[0].isdigit() else f"1 {line}" for line in [*hand, *filter(None, library.split("; "))]
    ]
    deck = kit.read_deck("\n".join([*lines, "9 Grizzly Bears"]))
    size = sum(int(line.split()[0]) for line in lines[: len(hand)])
    settings = {"hand_size": size, "draws_per_turn": 0, "games": 1, "seed": 1, "strategy": strategy}

    def pays(cost, turn):
        asked = {"cost" if cost.upper() == cost else "card": cost}
        return kit.hand(deck, hand, turn=turn, **asked, **settings).probability == 1

    def first_turn(cost, guess):
        if guess and pays(cost, guess) and not (guess > 1 and pays(cost, guess - 1)):
            return guess
        if not pays(cost, LAST_TURN):
            return NEVER
        return next(turn for turn in range(1, LAST_TURN + 1) if pays(cost, turn))

    return {cost: first_turn(cost, guess) for cost, guess in costs.items()}


@pytest.mark.parametrize("strategy", ["optimal", "lookahead"])
@pytest.mark.parametrize(
    ("hand", "library", "costs"), LANDS + SPELLS, ids=[case[0] for case in LANDS + SPELLS]
)
def test_bundled_cards(kit, hand, library, costs, strategy):
    assert first_turns(kit, hand, library, costs, strategy) == costs


@pytest.mark.parametrize(("hand", "library", "costs"), REAL, ids=[case[0] for case in REAL])
def test_real_cards(real_kit, hand, library, costs):
    assert first_turns(real_kit, hand, library, costs, "optimal") == costs


@pytest.mark.parametrize(("land", "turns"), [("Peat Bog", 2), ("Gemstone Mine", 3), ("Urza's Saga", 3)])
def test_a_land_runs_out(kit, land, turns):
    def chance(uses):
        steps = ", ".join(f"1 on {turn}" for turn in range(2, 2 + uses))
        settings = {"objective": "sequence", "strategy": "optimal", "hand_size": 1, "exact": True}
        return kit.simulate(kit.read_deck(f"1 {land}"), steps=steps, **settings).probability

    assert (chance(turns), chance(turns + 1)) == (1, 0)


def test_lands_only_takes_no_help_from_spells(kit):
    deck = kit.read_deck("1 Swamp\n1 Dark Ritual")
    chances = [
        kit.simulate(deck, "BB", 1, hand_size=2, lands_only=only).probability for only in (False, True)
    ]
    assert chances == [1, 0]


def test_jeweled_lotus_pays_for_the_commander_alone(real_kit):
    deck = real_kit.read_deck("Commander\n1 Talrand, Sky Summoner\nDeck\n1 Jeweled Lotus\n1 Island")
    asked = {"turn": 1, "hand_size": 2, "mulligan": "none", "exact": True}
    assert real_kit.simulate(deck, card="Talrand, Sky Summoner", **asked).probability == 1
    assert real_kit.simulate(deck, cost="2UU", **asked).probability == 0
    assert [row.probability for row in real_kit.analyze(deck, True, hand_size=2, games=9).cards] == [1, 1]
