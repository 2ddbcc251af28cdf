"""Reading lands from their text. The lands here are invented."""

import pytest

from manakit import Card, Condition, Face, Mana, Rules
from manakit_core.cards.describe import describe

TAPS = "\n{T}: Add {G}."


def test_a_colour_in_a_cost_is_not_mana_that_it_makes(invent):
    played = invent("{T}: Add {C}.\n{1}{W}, {T}: Target creature gets +0/+3.", produced_mana=("W", "C"))
    assert played.faces[0].rules == Rules(mana=Mana(add="C").model_dump())
    assert played.approximate is None


def test_a_land_on_the_back_of_a_transforming_card_is_never_played(bundled):
    front = Face(name="Long Search", mana_cost="{1}{U}", type_line="Enchantment", oracle_text="Scry 1.")
    back = Face(name="Found City", type_line="Land", oracle_text="{T}: Add {U}.")
    played = bundled.play(Card(name="Long Search // Found City", faces=(front, back), layout="transform"))
    assert not played.is_land and played.family is None
    assert [face.rules for face in played.faces] == [None]


def test_reminder_text_is_not_an_ability(invent):
    reminder = '(It is an artifact with "{T}, Sacrifice this token: Add one mana of any color.")'
    assert invent(f"Its controller creates a Treasure token. {reminder}", "Instant").faces[0].rules is None
    assert invent(f"{{T}}: Add {{C}}. {reminder}").faces[0].rules.mana == (Mana(add="C"),)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "Test Fen enters the battlefield tapped unless you control a Swamp.",
            "This land enters tapped unless you control a Swamp.",
        ),
        (
            "As Test Fen enters the battlefield, you may pay 4 life. If you don’t, Test Fen enters the "
            "battlefield tapped.",
            "As this land enters, you may pay 4 life. If you don't, it enters tapped.",
        ),
        (
            "Test Fen comes into play tapped.{T}: Add {B} or {U} to your mana pool.",
            "This land enters tapped.\r\n{T}: Add {B} or {U}.",
        ),
        (
            "{T}, Sacrifice Test Fen: Search your library for a Gate card and put it onto the battlefield. "
            "Then shuffle your library.",
            "{T}, Sacrifice this land: Search your library for a Gate card, put it onto the battlefield, "
            "then shuffle.",
        ),
    ],
)
def test_old_and_new_wordings_read_alike(invent, old, new):
    assert invent(old).approximate is invent(new).approximate is None
    assert invent(old).faces[0].rules == invent(new).faces[0].rules != Rules()


def test_a_legend_may_use_its_first_name(invent):
    played = invent("Oru enters tapped." + TAPS, "Legendary Land", name="Oru, the Deep")
    assert (played.family, played.approximate) == ("tapped", None)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "~ enters tapped unless you control three or more snow lands." + TAPS,
            "Enters tapped unless you control 3 or more snow lands. Taps for G.",
        ),
        (
            "If you control four or more other lands, ~ enters tapped." + TAPS,
            "Enters tapped unless you control 3 or fewer other lands. Taps for G.",
        ),
        (
            "{2}, {T}, Pay 1 life: Add {R}{R}{R}. Spend this mana only to cast an instant or sorcery spell.",
            "Taps for RRR, at a cost of {2} and 1 life, only for instant or sorcery spells.",
        ),
        (
            "{T}: Add {U}{U}. Activate only if you control a Cave and a Desert.",
            "Taps for UU if you control a Cave and you control a Desert.",
        ),
        ("{T}: Add {W} for each other Town you control.", "Taps for W for each other Town you control."),
        (
            "When ~ enters, return two lands you control to their owner's hand.\n{T}: Add {B}{B}{B}.",
            "Taps for BBB. When it enters, return 2 lands to hand.",
        ),
        (
            "Each land is an Island in addition to its other land types.",
            "Each land you control is also an Island.",
        ),
    ],
)
def test_next_sets_lands_are_put_together_from_parts(invent, text, words):
    played = invent(text.replace("~", "this land"))
    assert (describe(played), played.approximate, played.source) == (words, None, "Oracle text")


def test_a_fetch_land_that_enters_tapped_waits_a_turn(invent):
    crack = (
        "{T}, Sacrifice ~: Search your library for a Cave card, put it onto the battlefield, then shuffle."
    )

    def moments(first_line):
        return [effect.on for effect in invent(f"{first_line}{TAPS}\n{crack}").faces[0].rules.effects]

    assert moments("Hexproof") == ["enter"]
    assert moments("~ enters tapped.") == ["turn"]
    assert moments("~ enters tapped unless you control a Forest.") == ["enter", "turn"]


@pytest.mark.parametrize(
    ("phrase", "match"),
    [
        ("a Fungus spell", ("Fungus", "changeling")),
        ("a Rat or Vehicle spell", ("Rat", "Vehicle", "changeling")),
        ("red or green creature spells", ("red creature", "green creature")),
        ("a noncreature spell", ("non-creature",)),
    ],
)
def test_restricted_mana(invent, phrase, match):
    (ability,) = invent(f"{{T}}: Add {{R}}. Spend this mana only to cast {phrase}.").faces[0].rules.mana
    assert ability.only_for == match


@pytest.mark.parametrize(
    "text",
    [
        "~ enters tapped unless the moon is full.",
        "~ enters tapped unless a player has 7 or less life.",
        "Lands are upside down.",
        "When ~ enters, glorp 2.",
    ],
)
def test_what_is_not_understood_enters_tapped(invent, text):
    played = invent(text + TAPS)
    assert played.approximate and played.faces[0].rules == Rules(enters_tapped=True, mana={"add": "G"})


@pytest.mark.parametrize(
    "ability",
    [
        "{T}: Add {W}. Spend this mana only to cast kicked spells.",
        "{T}: Add {W}. Activate only if it's raining.",
        "{T}: Add {W}. You lose the game.",
        "{T}, Flip a coin: Add {W}.",
        "{T}: Add nine {W}.",
    ],
)
def test_a_mana_ability_counts_whole_or_not_at_all(invent, ability):
    played = invent(f"{{T}}: Add {{C}}.\n{ability}", produced_mana=("W", "C"))
    assert played.approximate and played.faces[0].rules.mana == (Mana(add="C"),)


@pytest.mark.parametrize(
    "ability",
    [
        "{T}: Put a charge counter on ~.",
        "{2}, {T}: Untap target land.",
        "{3}, {T}: Create a Treasure token.",
        "When ~ enters, create a Treasure token.",
        "{1}: ~ becomes a copy of target land.",
        "Wizardcycling {1}",
        "{T}: Add {G} for each Elf you control.",
        "{T}: Add {G} for each Elf card in your graveyard.",
        "{G}, {T}: Untap target Druid.",
        "{R}, {T}: Target creature gains trample and haste until end of turn.",
        "{T}: Add {R}. If that mana is spent on a creature spell, it gains haste.",
        "When ~ enters, create a 1/1 white Soldier creature token.",
    ],
)
def test_an_ability_that_bears_on_mana_is_never_passed_over(invent, ability):
    played = invent(ability + TAPS)
    assert played.approximate or played.faces[0].rules != invent(TAPS).faces[0].rules


@pytest.mark.parametrize(
    "ability",
    [
        "{2}, {T}: Draw a card.",
        "{3}, {T}: Create a 1/1 white Soldier creature token.",
        "{T}, Sacrifice ~: Destroy target nonbasic land.",
        "{T}: Untap target attacking creature.",
    ],
)
def test_an_ability_that_only_costs_is_left_out_of_the_planning(invent, ability):
    played = invent(ability + TAPS)
    assert played.approximate is None and played.faces[0].rules == Rules(mana=Mana(add="G").model_dump())


def test_a_count_of_nonland_cards_in_the_graveyard_is_played_but_flagged(invent):
    played = invent("{T}: Add {B} for each creature card in your graveyard.")
    assert "graveyard" in played.approximate
    assert played.faces[0].rules.mana[0].times.in_graveyard == ("creature",)


def test_an_unknown_drawback_gets_no_credit(invent):
    rules = invent("When ~ enters, sacrifice it unless you sing." + TAPS).faces[0].rules
    assert rules.enters_tapped and [(e.do, e.on) for e in rules.effects] == [("sacrifice", "end_step")]


def test_a_land_that_depends_on_creatures_is_exact(invent):
    played = invent("~ enters tapped unless you control a legendary creature." + TAPS)
    assert not played.approximate and played.faces[0].rules.unless == Condition(control="legendary creature")


def test_missing_text_is_exact_only_for_basics(invent):
    unknown = invent(None, produced_mana=("W", "U"))
    assert unknown.approximate and unknown.family == "unknown"
    assert unknown.faces[0].rules == Rules(enters_tapped=True, mana={"add": "generic"})
    assert invent(None, "Land — Plains Island").approximate
    basic = invent(None, "Basic Land — Forest")
    assert (basic.family, basic.approximate, basic.faces[0].rules) == ("basic", None, Rules())


@pytest.mark.parametrize(
    ("cost", "text", "present", "absent"),
    [
        ("{W}{U/B}", "", {"white", "blue", "black", "multicolored"}, {"colorless"}),
        ("{6}{R}", "Devoid (No color.)", {"colorless", "devoid", "seven-plus"}, {"red", "monocolored"}),
        ("{X}{5}{G}", "Reach, changeling", {"changeling", "green"}, {"seven-plus"}),
        ("{HW}", "Create a token with changeling.", {"urza's", "permanent"}, {"changeling"}),
    ],
)
def test_tags(bundled, cost, text, present, absent):
    face = Face(name="Thing", mana_cost=cost, type_line="Creature — Urza’s Thing", oracle_text=text)
    tags = bundled.play(Card(name="Thing", faces=(face,))).faces[0].tags
    assert present <= tags and not absent & tags


@pytest.mark.parametrize(
    ("written", "meant"),
    [("Allies", "Ally"), ("Elves", "Elf"), ("Faeries", "Faerie"), ("Heroes", "Hero"), ("Aurochs", "Aurochs")],
)
def test_a_plural_type_is_read_as_its_singular(invent, written, meant):
    text = f"{{T}}: Add X mana of any one color, where X is the number of {written} you control."
    played = invent(text, "Creature — Druid", cost="{1}{G}")
    assert played.faces[0].rules.mana[0].for_each[0] == meant
