"""The rules that invented spells read as, and what must never be credited."""

import pytest

from manakit import AddMana, Cycling, GiveUp, Look, Mana, Rules, Search
from manakit_core.cards.describe import describe

FIND = "search your library for a basic land card, put it onto the battlefield tapped, then shuffle."
BASIC = Search(find="basic land", tapped=True)
TAPS = "{T}: Add {G}."


@pytest.fixture
def spell(invent):
    return lambda text, type_line="Sorcery", cost="{1}{G}": invent(text, type_line, "Test Charm", cost=cost)


@pytest.mark.parametrize(
    ("text", "type_line", "rules"),
    [
        (f"Flying\n{TAPS}\n{{3}}: ~ gets +1/+1.", "Creature — Bird", Rules(mana=[Mana(add="G")])),
        ("{1}, {T}: Add {W}{U}.", "Artifact", Rules(mana=[Mana(add="WU", cost="{1}")])),
        ("Add {B}{B}{B}.", "Instant", Rules(effects=[AddMana(mana="BBB")])),
        (FIND.capitalize() + " You gain 2 life.", "Sorcery", Rules(effects=[BASIC])),
        (f"Choose one —\n• Destroy target Wall.\n• {FIND.capitalize()}", "Sorcery", Rules(effects=[BASIC])),
        (f"When this creature enters, you may {FIND}", "Creature", Rules(effects=[BASIC])),
        (
            f"Sacrifice ~: {FIND}",
            "Creature",
            Rules(abilities={"give_up": {"do": "sacrifice"}, "effects": [BASIC]}),
        ),
        ("Scry 1.\nDraw a card.", "Instant", Rules(effects=[Look(do="scry"), Look(do="draw")])),
        (
            "Destroy target Wall.\nSwampcycling {2}",
            "Instant",
            Rules(cycling={"cost": "{2}", "find": "Swamp"}),
        ),
    ],
)
def test_exact_spells(spell, text, type_line, rules):
    played = spell(text, type_line)
    assert (played.faces[0].rules, played.approximate, played.unmodelled_mana) == (rules, None, False)


def test_an_additional_cost_comes_first(spell):
    played = spell(f"As an additional cost to cast this spell, sacrifice a land.\n{FIND.capitalize()}")
    assert played.faces[0].rules.effects == (
        GiveUp(do="sacrifice", what="land", or_else="never_enters"),
        BASIC,
    )


def test_a_permanent_is_cracked_only_one_way(spell):
    played = spell(f"{{1}}, {{T}}, Sacrifice ~: {FIND}\n{{3}}, {{T}}, Sacrifice ~: {FIND}", "Artifact")
    assert [effect.cost for effect in played.faces[0].rules.effects] == ["{1}"]
    assert played.approximate


def test_basic_does_not_spread_to_a_second_kind_of_card(spell):
    played = spell(FIND.capitalize().replace("land card", "land card or Gate card"))
    assert played.faces[0].rules.effects[0].find == ("basic land", "Gate")


@pytest.mark.parametrize(
    ("text", "type_line"),
    [
        (f"Echo {{1}}{{G}}\n{TAPS}", "Creature"),
        (f"When ~ enters, sacrifice it unless you sing.\n{TAPS}", "Creature"),
        (f"When ~ enters, shout, then discard a card.\n{TAPS}", "Artifact"),
        (f"As an additional cost to cast this spell, sing.\n{TAPS}", "Artifact"),
        (f"~ enters tapped unless you sing.\n{TAPS}", "Artifact"),
        (f"Level up {{1}}\nLEVEL 1-4\n{TAPS}", "Creature"),
        (f"Max speed — {TAPS}", "Creature"),
        (f"{TAPS} Spend this mana only to sing.", "Creature"),
        ("{T}, Remove a song counter from ~: Add {B}{B}.", "Creature"),
        ("{T}: Add one mana of the chosen color.", "Creature"),
        ("{T}: Exile target land card from exile. Add {G}.", "Creature"),
        ("When ~ dies, create a Treasure token.", "Creature"),
        ("At the beginning of your upkeep, add {G}.", "Enchantment"),
        ("Whenever an opponent sings, you create a Treasure token.", "Enchantment"),
        ("Destroy target creature you control.\nCreate a Treasure token.", "Instant"),
        ("Add {R}{R}{R}.\nYou can cast only one more spell this turn.", "Sorcery"),
    ],
)
def test_mana_with_an_unread_catch_is_listed_and_not_credited(spell, text, type_line):
    played = spell(text, type_line)
    assert played.faces[0].rules is None and played.unmodelled_mana


def test_a_spell_with_no_cost_is_never_cast(spell):
    played = spell(TAPS, "Artifact", cost="")
    assert played.faces[0].rules is None and played.unmodelled_mana


@pytest.mark.parametrize(
    ("text", "cost"),
    [
        ("Counter target spell. Its controller creates a Treasure token. (It has “{T}: Add {G}.”)", "{U}"),
        ("Exile target Wall. Its controller may search their library for a basic land card.", "{W}"),
        ("Draw two cards.", "{2}{U}"),
        ("Target creature gets +1/+1.\nDraw a card.", "{G}"),
        ("Scry 2.", "{U}"),
    ],
)
def test_spells_that_are_no_mana_source(spell, text, cost):
    played = spell(text, cost=cost)
    assert (played.faces[0].rules, played.approximate, played.unmodelled_mana) == (None, None, False)


def test_a_second_way_to_make_mana_is_flagged(spell):
    played = spell(f"{TAPS}\nWhenever ~ attacks, add {{R}}.", "Creature")
    assert played.faces[0].rules == Rules(mana=[Mana(add="G")]) and played.approximate


def test_haste_is_a_tag(spell):
    assert "haste" in spell(f"Reach, haste\n{TAPS}", "Creature").faces[0].tags
    assert "haste" not in spell(f"Other Elves have haste.\n{TAPS}", "Creature").faces[0].tags


def test_a_land_may_have_landcycling(invent):
    played = invent("{T}: Add {C}.\nBasic landcycling {1}")
    assert played.faces[0].rules.cycling == (Cycling(cost="{1}", find="basic land"),)
    assert played.approximate is None


def test_a_card_with_a_land_face_is_reported_as_that_land(bundled):
    played = bundled.play(bundled.card("Tangled Florahedron"))
    assert all(face.rules.mana for face in played.faces) and played.family == "spell-land"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Dark Ritual", "Cast for {B}. Add BBB once."),
        ("Cultivate", "Cast for {2}{G}. Fetch a basic land, tapped. Fetch a basic land to hand."),
        (
            "Arbor Elf",
            "Cast for {G}. Also counts as attacker. On any turn, you may tap it to untap a Forest.",
        ),
        (
            "Ash Barrens",
            "Taps for C. From hand, you may pay {1} and discard it to fetch a basic land to hand.",
        ),
        ("Nine Lives", "A spell that makes no mana."),
    ],
)
def test_descriptions(bundled, name, words):
    assert describe(bundled.play(bundled.card(name))) == words


@pytest.mark.parametrize(
    ("entry", "text", "type_line"),
    [
        ('behavior = "extra_land"', "You may play an additional land on each of your turns.", "Enchantment"),
        (
            'behavior = "extra_land"\ndraw = 1',
            "You may play an additional land this turn.\nDraw a card.",
            "Sorcery",
        ),
        (
            'behavior = "aura"\ncolors = "G"\nneeds = "Forest"',
            "Enchant Forest\nWhenever enchanted Forest is tapped for mana, its controller adds an additional {G}.",
            "Enchantment — Aura",
        ),
        (
            'behavior = "boost"\nland_type = "Swamp"\ncolors = "B"',
            "Whenever you tap a Swamp for mana, add an additional {B}.",
            "Creature",
        ),
        (
            'behavior = "tokens"\nlandfall = true',
            "Whenever a land you control enters, create a Treasure token.",
            "Creature",
        ),
        (
            'behavior = "tokens"\ntoken = "Scion"',
            'Create a 1/1 colorless Eldrazi Scion creature token. It has "Sacrifice this token: Add {C}."',
            "Sorcery",
        ),
    ],
)
def test_a_behaviour_gives_the_rules_of_the_text_that_it_stands_for(define, spell, entry, text, type_line):
    mine = define(f'[cards."Mine Own"]\ntype = "{type_line}"\ncost = "1G"\n{entry}\n')
    read = spell(text, type_line)
    assert read.faces[0].support == "exact"
    assert mine.play(mine.card("Mine Own")).faces[0].rules == read.faces[0].rules


@pytest.mark.parametrize(
    ("text", "type_line"),
    [
        ("Untap target creature.", "Instant"),
        ("{2}, {T}: Draw a card.", "Artifact"),
        ("At the beginning of your end step, untap all lands you control.", "Enchantment"),
        ("If ~ is in your opening hand, you may begin the game with it on the battlefield.", "Enchantment"),
    ],
)
def test_what_cannot_help_with_mana_has_no_rules(spell, text, type_line):
    assert spell(text, type_line).faces[0].rules is None
