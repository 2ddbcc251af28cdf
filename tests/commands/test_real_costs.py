"""Real cards and lists whose spells are not simply paid for at their printed cost."""

import pytest

from manakit_builder import compare


@pytest.fixture
def listed(real_kit, shared):
    return lambda name: real_kit.load_deck(shared / f"decks/tournament/{name}.txt")


def chance(kit, text, card, turn):
    deck = kit.read_deck(text.split(" / "))
    return kit.simulate(deck, card=card, turn=turn, mulligan="none", games=300).probability


@pytest.mark.parametrize(
    ("text", "card"),
    [
        ("30 Swamp / 26 Forest / 4 Hogaak, Arisen Necropolis", "Hogaak, Arisen Necropolis"),
        ("56 Taiga / 4 Imperiosaur", "Imperiosaur"),
        ("56 Forest / 4 Myr Superion", "Myr Superion"),
    ],
)
def test_lands_do_not_pay_where_their_mana_may_not_be_spent(real_kit, text, card):
    assert chance(real_kit, text, card, 7) == 0


@pytest.mark.parametrize(
    ("commander", "land", "card", "first_turn"),
    [
        ("The Ur-Dragon", "Mountain", "Shivan Dragon", 5),
        ("Watcher of the Spheres", "Tundra", "Air Elemental", 4),
        ("Momo, Friendly Flier", "Plains", "Serra Angel", 4),
        ("Kami of Old Stone", "Plains", "Serra Angel", 5),
        ("Isamaru, Hound of Konda", "Plains", "Flawless Maneuver", 1),
    ],
)
def test_a_commander_lowers_the_price(real_kit, commander, land, card, first_turn):
    text = f"Commander / 1 {commander} / Deck / 98 {land} / 1 {card}"
    assert chance(real_kit, text, card, first_turn) == 1
    assert first_turn == 1 or chance(real_kit, text, card, first_turn - 1) == 0


def test_a_discount_on_the_first_spell_is_given_once_each_turn(real_kit):
    deck = real_kit.read_deck("Commander\n1 Momo, Friendly Flier\nDeck\n98 Plains\n1 Wild Griffin")

    def meets(steps):
        return real_kit.simulate(deck, objective={"name": "sequence", "steps": steps}, games=100).probability

    assert meets("Wild Griffin on 2, Wild Griffin + 1 on 3") == 1
    assert meets("Wild Griffin + Wild Griffin on 4") == 0
    assert meets("Wild Griffin + Wild Griffin on 5") == 1


def test_a_commander_s_mana_is_named_where_it_is_left_out(real_kit):
    deck = real_kit.read_deck("Commander\n1 Selvala, Heart of the Wilds\n1 Llanowar Elves\nDeck\n98 Forest")
    warnings = real_kit.simulate(deck, objective="castable-hand", games=10).warnings
    assert any("casts no commander" in line and "Llanowar Elves" in line for line in warnings)


@pytest.mark.parametrize(
    ("name", "card", "turn"),
    [("pioneer-010", "Treasure Cruise", 4), ("pioneer-015", "Venerated Loxodon", 3)],
)
def test_a_spell_is_judged_when_players_cast_it(real_kit, listed, name, card, turn):
    deck = listed(name)
    assert real_kit.simulate(deck, card=card, games=10).goal.endswith(f"by turn {turn}")


@pytest.mark.parametrize(
    ("name", "swap"),
    [("pioneer-031", "-4 Lotus Field, +4 Island"), ("modern-018", "-4 Amulet of Vigor, +4 Pithing Needle")],
)
def test_a_deck_is_no_better_without_its_engine(real_kit, listed, name, swap):
    deck = listed(name)
    result = compare(real_kit, [deck, real_kit.edit(deck, swap)], games=200)
    assert result.decks[1].difference < 0
