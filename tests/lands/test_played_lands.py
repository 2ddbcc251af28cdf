"""Real lands with unusual rules, played perfectly in tiny decks."""

import pytest

# A deck that is all in hand, the costs that it can pay in one game, and a little more that it cannot.
LIMITS = [
    ("Gaea's Cradle; 3 Memnite", "3 on 1", "4 on 1"),
    ("Mage-Ring Network; 3 Wastes", "5 on 4", "6 on 4"),
    ("Bottomless Vault", "BB on 4", "BBB on 4"),
    ("Calciform Pools; 3 Wastes", "WU on 3", "WU on 2"),
    ("Undiscovered Paradise; 2 Forest", "W on 1, W on 2", "W on 1, 2 on 2"),
    ("Rainbow Vale; Wastes", "C on 1, WC on 2", "W on 1, W on 2"),
    ("Forsaken City; Grizzly Bears", "W on 1, W on 2", "W on 1, W on 2, W on 3"),
    ("Vesuva; Ancient Tomb", "4 on 3", "3 on 2"),
    ("Thespian's Stage; Ancient Tomb", "4 on 3", "4 on 2"),
    ("The Mycosynth Gardens; Sol Ring", "4 on 3", "4 on 2"),
    ("Deserted Temple; Lotus Field; 3 Forest", "6 on 5", "7 on 5"),
    ("Wirewood Lodge; 2 Forest; Priest of Titania; 2 Llanowar Elves", "9 on 3", "10 on 3"),
    ("Phyrexian Tower; Khalni Garden", "BBG on 2", "BB on 2, BB on 3"),
    ("Hanweir Battlements; Mox Ruby; Mox Emerald; Birds of Paradise", "W on 1", "W1 on 1"),
    ("Lake of the Dead; 2 Swamp", "6 on 3", "7 on 3"),
    ("Treasure Vault; 2 Ancient Tomb", "WU on 3", "WUB on 3"),
    ("Oboro, Palace in the Clouds; Wastes", "UU on 3", "UU on 2"),
    ("2 Sheltered Valley", "2 on 2", "2 on 2, 2 on 3"),
]


def chance(kit, cards, steps, **changes):
    deck = kit.read_deck(cards.split("; "))
    options = {"strategy": "optimal", "exact": True, "mulligan": "none", "steps": steps}
    return kit.simulate(deck, **{"hand_size": deck.size} | options | changes).probability


@pytest.mark.parametrize(("cards", "can", "cannot"), LIMITS)
def test_a_land_gives_all_that_it_can_and_no_more(real_kit, cards, can, cannot):
    assert (chance(real_kit, cards, can), chance(real_kit, cards, cannot)) == (1, 0)


# A deck of four cards, the size of the hand, and the share of hands that can pay, counted by hand.
SEARCHES = [
    # The Verge and the Tomb, or both basics.
    ("Krosan Verge; Ancient Tomb; Forest; Plains", 2, "GW on 3", 2 / 6),
    ("Myriad Landscape; Ancient Tomb; 2 Island", 2, "UU on 3", 2 / 6),
    # All but Wastes and an Island.
    ("Thawing Glaciers; Wastes; 2 Island", 2, "UU on 5", 4 / 6),
    # All but Flagstones and Plains.
    ("Ghost Quarter; Flagstones of Trokair; Plains; Island", 2, "WU on 3", 5 / 6),
    # Only the three lands.
    ("Urza's Saga; 2 Wastes; Sol Ring", 3, "5 on 3", 1 / 4),
]


@pytest.mark.parametrize(("cards", "hand_size", "steps", "share"), SEARCHES)
def test_a_land_finds_what_is_never_drawn(real_kit, cards, hand_size, steps, share):
    assert chance(real_kit, cards, steps, hand_size=hand_size, draws_per_turn=0) == pytest.approx(share)
