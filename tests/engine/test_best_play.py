"""`optimal` with `exact`, on merged cards, against brute force on tiny decks."""

import pytest

from slow_play import BruteForce

CAST = [
    ("1WW", 3, "3 Plains; 2 Seachrome Coast; 1 Azorius Guildgate; 1 Glacial Fortress; 3 Blank"),
    ("WU", 2, "2 Flooded Strand; 1 Evolving Wilds; 1 Plains; 1 Prairie Stream; 1 Swamp; 4 Blank"),
    ("WWU", 3, "2 Mystic Gate; 1 Skycloud Expanse; 2 Swamp; 2 Hengegate Pathway; 3 Blank"),
    ("1WW", 3, "2 Lotus Field; 2 Plains; 2 Forest; 1 Azorius Chancery; 3 Blank"),
    ("UUB", 3, "2 Floodfarm Verge; 2 Urborg, Tomb of Yawgmoth; 1 Island; 1 Tainted Isle; 3 Blank"),
    ("1UU", 3, "2 Port Town; 2 Plains; 1 Mountain; 1 Reflecting Pool; 3 Blank"),
    ("3U", 3, "2 City of Traitors; 2 Island; 1 Urza's Saga; 1 Treva's Ruins; 3 Blank"),
    ("{S}{C}{2/W}", 3, "2 Snow-Covered Island; 1 Island; 2 Adarkar Wastes; 1 Ancient Tomb; 3 Blank"),
    ("2GG", 3, "3 Forest; 2 Island; 2 Llanowar Elves; 3 Blank"),
    ("1WU", 2, "2 Forest; 2 Plains; 1 Birds of Paradise; 1 Sol Ring; 1 Lotus Petal; 3 Blank"),
    ("2WU", 3, "4 Swamp; 1 Azorius Signet; 1 Talisman of Progress; 1 Sol Ring; 3 Blank"),
    ("2BB", 2, "2 Swamp; 2 Island; 2 Dark Ritual; 1 Lotus Petal; 3 Blank"),
    ("1GWW", 3, "3 Forest; 2 Plains; 1 Rampant Growth; 1 Nature's Lore; 1 Temple Garden; 2 Blank"),
    ("WW", 3, "4 Forest; 2 Plains; 1 Harrow; 1 Sylvan Scrying; 2 Blank"),
    ("2W", 3, "3 Swamp; 1 Plains; 2 Wayfarer's Bauble; 4 Blank"),
    ("1WW", 3, "3 Mountain; 1 Plains; 2 Strike It Rich; 4 Blank"),
    ("1UU", 3, "2 Island; 2 Swamp; 2 Lórien Revealed; 1 Ash Barrens; 3 Blank"),
    ("1WU", 3, "3 Island; 1 Plains; 1 Opt; 1 Consider; 4 Blank"),
    ("1BB", 3, "2 Temple of Enlightenment; 1 Meticulous Archive; 3 Swamp; 4 Blank"),
    ("UBB", 3, "2 Temple of Deceit; 2 Polluted Delta; 1 Swamp; 1 Undercity Sewers; 4 Blank"),
    ("WU", 1, "2 Plains; 1 Island; 2 Chrome Mox; 1 Mox Diamond; 2 Blue Two; 1 White One"),
    ("WU", 2, "2 Tundra; 1 Swamp; 1 Treva's Ruins; 2 Opt; 4 Blank"),
]
WHOLE_HANDS = [
    "2 Plains; 1 Island; 1 Azorius Guildgate; 2 White One; 2 Blue Two; 1 Gold Three",
    "1 Flooded Strand; 1 Plains; 1 Mystic Gate; 1 Hengegate Pathway; 2 White One; 2 Blue Two",
    "3 Forest; 1 Island; 2 Llanowar Elves; 2 Green Three; 1 Blue Two",
    "3 Swamp; 1 Azorius Signet; 1 Dark Ritual; 2 Gold Three",
    "3 Forest; 1 Island; 2 Rampant Growth; 2 Blue Two",
    "2 Island; 1 Temple of Enlightenment; 1 Opt; 2 Gold Three; 3 White One",
    "2 Eldrazi Temple; 1 Island; 1 Plains; 2 Void Three; 2 White One",
    "2 Peat Bog; 2 Ancient Ziggurat; 2 White One; 2 Black Three",
    "2 Swamp; 1 Island; 2 Lórien Revealed; 1 Wayfarer's Bauble; 2 Blue Two",
    "3 Forest; 1 Plains; 2 Harrow; 2 White One",
]
SEQUENCES = [
    ([("W", 1), ("UU", 2)], "2 Hengegate Pathway; 2 Tundra; 1 Mystic Gate; 1 Port Town; 3 Blank"),
    ([("W", 3), ("1U", 3)], "2 Azorius Chancery; 2 Plains; 1 Evolving Wilds; 1 Island; 3 Blank"),
    ([("BB", 2), ("1B", 3), ("1BB", 4)], "3 Swamp; 2 Peat Bog; 3 Blank"),
    (
        [("1", 1), ("GU", 3), ("G", 3)],
        "3 Forest; 1 Island; 1 Lotus Petal; 1 Birds of Paradise; 3 Blank",
    ),
]
LAND_DROPS = [
    "4 Island; 6 Blank",
    "2 Island; 2 Azorius Chancery; 1 Flooded Strand; 6 Blank",
    "2 Forest; 1 Island; 1 Temple of Mystery; 1 Opt; 1 Sylvan Scrying; 1 Lórien Revealed; 4 Blank",
]


def read(kit, cards):
    return kit.read_deck(cards.replace("; ", "\n"))


def best(kit, deck, hand_size=3, draw=False, **objective):
    return kit.simulate(
        deck, objective=objective, strategy="optimal", exact=True, hand_size=hand_size, draw=draw
    )


def agree(got, expected):
    assert 0 < expected < 1, "this case decides nothing"
    assert got.probability == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("cost", "turn", "cards"), CAST)
def test_cast(kit, cost, turn, cards):
    deck = read(kit, cards)
    agree(best(kit, deck, name="cast", cost=cost, turn=turn), BruteForce(deck, 3, turn).cast(cost))


@pytest.mark.parametrize(("cost", "turn", "cards"), CAST[:2])
def test_cast_on_the_draw(kit, cost, turn, cards):
    deck = read(kit, cards)
    expected = BruteForce(deck, 3, turn, on_the_draw=True).cast(cost)
    agree(best(kit, deck, draw=True, name="cast", cost=cost, turn=turn), expected)


@pytest.mark.parametrize("cards", WHOLE_HANDS)
def test_curve_out(kit, cards):
    deck = read(kit, cards)
    average = best(kit, deck, name="curve-out", turn=3).average
    assert average.value == pytest.approx(BruteForce(deck, 3, 3).curve_out(), abs=1e-6)


def test_curve_out_is_measured_against_perfect_lands(kit):
    spells = "2 Blue Two; 2 Void Three"
    deck, perfect = (read(kit, f"{lands}; {spells}") for lands in ("2 Swamp; 1 Sea Gate", "3 Perfect Land"))
    average = best(kit, deck, name="curve-out", turn=3).average
    assert average.with_perfect_lands == pytest.approx(BruteForce(perfect, 3, 3).curve_out(), abs=1e-6)


@pytest.mark.parametrize(
    "cards", [*WHOLE_HANDS[:8], "2 Plains; 2 Ebb // Tidal Flat; 2 Blue Two; 2 Gold Three"]
)
def test_castable_hand(kit, cards):
    deck = read(kit, cards)
    agree(best(kit, deck, name="castable-hand", turn=3), BruteForce(deck, 3, 3).castable_hand())


@pytest.mark.parametrize(("steps", "cards"), SEQUENCES)
def test_sequence(kit, steps, cards):
    deck, text = read(kit, cards), ", ".join(f"{cost} on {turn}" for cost, turn in steps)
    agree(best(kit, deck, name="sequence", steps=text), BruteForce(deck, 3, steps[-1][1]).sequence(steps))


@pytest.mark.parametrize("cards", LAND_DROPS)
def test_land_drops(kit, cards):
    deck = read(kit, cards)
    agree(best(kit, deck, name="land-drops", turn=3), BruteForce(deck, 3, 3).land_drops())
