import pytest

from manakit_core.cards.describe import describe


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Glacial Fortress", "Enters tapped unless you control a Plains or Island. Taps for W or U."),
        ("Hallowed Fountain", "Enters tapped unless you pay 2 life. Taps for W or U."),
        ("Mystic Gate", "Taps for C. Taps for WW, WU or UU, at a cost of {W/U}."),
        (
            "Flooded Strand",
            "When it enters, you may pay 1 life and sacrifice it to fetch a Plains or Island.",
        ),
        ("Hengegate Pathway", "As Hengegate Pathway: Taps for W. As Mistgate Pathway: Taps for U."),
        (
            "Dryad Arbor",
            "Also counts as attacker. Taps for G. As a creature, it cannot tap on the turn it enters.",
        ),
        ("Karakas", "Taps for W. Legendary: only one copy stays in play."),
        ("Reflecting Pool", "Taps for any type that a land of yours could make."),
        ("Crystal Vein", "Taps for CC, and is then sacrificed. Taps for C."),
        ("Maze of Ith", "Makes no mana."),
        ("Grizzly Bears", "A spell that makes no mana."),
    ],
)
def test_real_cards(bundled, name, words):
    assert describe(bundled.play(bundled.card(name))) == words


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            "effects = { do = 'create', token = 'Gem', count = 2, mana = { add = 'any', life = 1 } }",
            "When it enters, create 2 Gem tokens (taps for any colour, at a cost of 1 life).",
        ),
        (
            "effects = { do = 'search', find = 'Gate', to = 'hand', on = 'land_drop' }",
            "When you play another land, fetch a Gate to hand.",
        ),
        (
            "effects = { do = 'draw', on = 'turn', when.none_of = [{ in_hand = 'land' }] }",
            "On each later turn, if it is not so that you hold a land card, draw 1.",
        ),
        (
            "effects = { do = 'add', mana = 'R{W/U}', when = { fact = 'turn', at_least = 2, at_most = 3 } }",
            "When it enters, if it is turn 2 to 3, add R plus W/U once.",
        ),
        (
            "mana = { add = 'W', when = { control = 'Gate', at_least = 2, at_most = 2 } }",
            "Taps for W if you control exactly 2 Gates.",
        ),
        (
            "mana = { add = 'W', when = { fact = 'on_the_play', at_most = 0 } }",
            "Taps for W if you are on the draw.",
        ),
    ],
)
def test_vocabulary_that_no_bundled_card_uses(define, rules, words):
    mine = define(f"[cards.X]\n{rules}")
    assert describe(mine.play(mine.card("X"))) == words
