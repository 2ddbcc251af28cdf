"""Reading how a spell is cast: discounts, help, other ways, caveats, and what the card is for."""

import pytest

from manakit import Condition, GiveUp, ManakitError, Toolkit
from manakit_core.cards.describe import describe

INSTEAD = "rather than pay this spell's mana cost."
BESIDES = "As an additional cost to cast this spell,"
FIND = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."


@pytest.fixture
def card(invent):
    def play(text, type_line="Creature", cost="{4}{U}", **more):
        return invent(text, type_line, "Test Charm", cost=cost, **more)

    return play


@pytest.fixture
def face(card):
    return lambda *arguments, **more: card(*arguments, **more).faces[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Affinity for Elves", "It costs {1} less for each Elf you control"),
        (
            "Creature spells with flying you cast cost {1} less to cast.",
            "Creature flying spells cost {1} less",
        ),
        ("This spell costs {1} less to cast if you control a commander.", "less if you control a commander"),
        ("Undaunted", "{1} less for each opponent"),
        ("This spell costs {2} less to cast if you control a Wizard.", "{2} less if you control a Wizard"),
        ("This spell costs {X} less to cast, where X is your devotion to blue.", "times your devotion to U"),
        ("This spell costs {1} less to cast for each card type among cards in your graveyard.", "card types"),
        ("Flying, convoke, delve", "of its colour. Each card that you exile from your graveyard pays"),
        ("Improvise", "Each artifact that you tap pays for {1}."),
        ("You can't spend mana to cast this spell.", "No mana may be spent"),
        ("Spend only mana produced by basic lands to cast this spell.", "Only mana from a basic land"),
        (
            "Each spell you cast that's red or green costs {1} less to cast.",
            "Red or green spells cost {1} less",
        ),
        (
            "Eminence — As long as Test Charm is in the command zone or on the battlefield, other Cat spells "
            "you cast cost {1} less to cast.",
            "Cat spells cost {1} less, even while it is in the command zone",
        ),
        (
            f"You may pay 1 life and exile a blue card from your hand {INSTEAD}",
            "Pitch: pay 1 life and exile a blue",
        ),
        (f"If you control a Swamp, you may pay 4 life {INSTEAD}", "Free: pay 4 life, if you control a Swamp"),
        (f"You may sacrifice two Mountains {INSTEAD}", "Free: sacrifice 2 Mountains"),
        ("Flashback—Tap an untapped white creature you control.", "tap an untapped white creature."),
        (f"{BESIDES} sacrifice a permanent.", "pay {4}{U} and sacrifice a permanent."),
        ("Evoke {1}{U}", "Evoke: pay {1}{U}; when it enters, sacrifice it"),
        ("Warp—{B}, Pay 2 life.", "Warp: pay {B} and 2 life; at end of turn, exile it"),
        ("Impending 4—{1}{U}", "Impending: pay {1}{U}; it does not count as creature"),
        ("Suspend 3—{U}", "Suspend: pay {U}; it resolves 3 turns later"),
        ("Kicker {1}{G}", "Kicker: pay {5}{U}{G}"),
        ("Kicker {G} and/or {R}", "Kicker {G}: pay {4}{U}{G}. Kicker {R}: pay {4}{U}{R}"),
        (
            "Spree\n+ {1}{U} — Sing.\n+ {2} — Dance.\n+ {3} — Sleep.",
            "in place of its printed cost: pay {6}{U}.",
        ),
        ("Flashback—Sacrifice a Mountain.", "Flashback: from your graveyard, sacrifice a Mountain"),
        (f"{BESIDES} discard a card or pay 3 life.", "in place of its printed cost: pay {4}{U} and 3 life."),
        (f"{BESIDES} sacrifice a creature or pay {{2}}.", "sacrifice a creature. Extra, in place of its"),
    ],
)
def test_what_is_modelled(card, text, words):
    played = card(text)
    assert words in describe(played)
    assert (played.faces[0].support, played.faces[0].caveat) == ("exact", None)


@pytest.mark.parametrize(
    ("text", "cost", "caveat"),
    [
        ("Ninjutsu {1}{U}", "{1}{U}", "needs an unblocked attacker"),
        ("Morph {6}", "{3}", "needs a further cost to turn it face up"),
        ("Flashback—Sacrifice three creatures.", "{0}", "needs you to sacrifice three creatures"),
        (f"If an opponent sang, you may pay {{1}} {INSTEAD}", "{1}", "only if an opponent sang"),
        (f"You may sing {INSTEAD}", "{0}", "needs you to sing"),
        ("This spell costs {3} less to cast if it targets a bard.", "{1}{U}", "only if it targets a bard"),
    ],
)
def test_a_way_beyond_a_goldfish_has_a_caveat_and_is_still_left_out(face, text, cost, caveat):
    played = face(text)
    (way,) = played.rules.ways
    assert (way.cost, way.caveat, way.is_playable, played.caveat) == (cost, caveat, False, None)
    assert "Left out" in played.approximate


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{BESIDES} sacrifice a creature.", "also needs you to sacrifice a creature"),
        (f"{BESIDES} waterbend {{3}}.", "also needs you to waterbend {3}"),
        ("This spell costs {1} less to cast for each song you sang.", "for each song you sang"),
        ("This spell costs {1} more to cast for each target beyond the first.", "{1} more"),
        ("Spend only black mana on X.", "only black mana on X"),
        ("Cast this spell only during combat.", "only during combat"),
        ("Flying, assist", "Assist"),
    ],
)
def test_unread_cost_text_is_a_caveat(face, text, words):
    assert face(text).rules is None and words in face(text).caveat


@pytest.mark.parametrize(
    "text",
    [
        "Flying",
        "Ward {2}",
        "When you cast this spell, sing.",
        'It gains "This spell costs {1} more to cast."',
    ],
)
def test_other_text_is_no_caveat(face, text):
    assert (face(text).caveat, face(text).rules) == (None, None)


def test_cards_pay_for_waterbending_if_it_is_all_the_generic_mana(face):
    rules = face(f"{BESIDES} waterbend {{3}}.", cost="{U}{U}").rules
    assert (rules.ways[0].cost, rules.paid_with[0].what) == ("{3}{U}{U}", ("artifact", "creature"))


def test_a_card_exiled_for_a_discount_pays_for_x(face):
    text = (
        f"{BESIDES} you may exile any number of white cards from your hand. This spell costs {{2}} less to cast "
        "for each card exiled this way."
    )
    (way,) = face(text, "Instant", "{X}{W}").rules.ways
    assert (way.cost, way.give_up) == ("{W}", (GiveUp(do="exile", what="white", zone="hand"),))


def test_two_discounts_on_a_line_are_both_read(face):
    less = "costs {1} less to cast if you control"
    played = face(f"This spell {less} a Bat. It also {less} a Cave.")
    assert played.support == "exact" and played.rules.discounts[1].when == Condition(control="Cave")


def test_a_card_with_no_mana_cost_keeps_its_rules_if_it_has_a_way(face):
    assert face("Suspend 3—{0}\n{T}: Add {C}.", "Artifact", "").rules.mana
    assert face("{T}: Add {C}.", "Artifact", "").rules is None


def test_an_additional_cost_is_taken_once(face):
    rules = face(f"{BESIDES} sacrifice a land.\n{FIND}", "Instant").rules
    assert [each.do for each in rules.effects] == ["sacrifice", "search"] and not rules.ways


def test_a_way_that_would_change_a_spells_mana_is_flagged(face):
    assert face(f"{FIND}\nFlashback {{5}}", "Sorcery").approximate == "No game casts it from the graveyard."
    assert face("Sing.\nFlashback {5}", "Sorcery").support == "exact"


def test_casting_rules_outlast_a_drawback_and_silence_nothing(card):
    played = card("Convoke\nEcho {G}\n{T}: Add {G}.")
    (face,) = played.faces
    assert face.rules.paid_with and not face.rules.mana
    assert played.unmodelled_mana and "Echo" in face.approximate


def test_a_card_defined_by_name_is_cast_as_its_text_says(face, define):
    def rules(keys):
        return face("Delve", definitions=define(f'[cards."Test Charm"]\n{keys}')).rules

    assert rules('mana = { add = "G" }').paid_with
    assert not rules('ways = { name = "free" }').paid_with


def test_the_behaviour_takes_costs_and_lists_as_the_rest_of_toml_does(face, define):
    keys = 'behavior = "way"\nname = "big"\nextra = "2G"\nloses = "creature"\neffects = { do = "sacrifice" }'
    (way,) = face("", definitions=define(f'[cards."Test Charm"]\n{keys}')).rules.ways
    assert (way.cost, way.loses, way.effects) == ("{6}{U}{G}", ("creature",), (GiveUp(do="sacrifice"),))


def test_a_users_pattern_for_a_line_wins(face, define):
    mine = define('[families.mine]\nread_on = "non-land"\npatterns = ["Convoke"]\ndiscounts = { amount = 2 }')
    rules = face("Convoke", definitions=mine).rules
    assert rules.own_discounts and not rules.paid_with


def test_a_caveat_and_uses_alone_leave_the_rules(face, define):
    mine = define('[cards."Test Charm"]\ncaveat = "needs a song"\nuses = "cheats"')
    played = face("{T}: Add {G}.", definitions=mine)
    assert played.rules.mana and (played.caveat, played.uses) == ("needs a song", {"cheats"})


def test_a_family_has_one_purpose(define):
    with pytest.raises(ManakitError, match="at most one"):
        define('[families.mine]\ncasting = true\nmarks = "cheats"')


def test_check_describes_casting_rules_and_doubts_their_words(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text('[cards."Odd Myr"]\ntype = "Creature"\ncost = "2"\nmana_from = "craeture"')
    found = Toolkit(offline=True).check(file)
    assert "Only mana from" in found.cards[0].description and "creature?" in " ".join(found.warnings)


@pytest.mark.parametrize(
    ("text", "type_line", "words"),
    [
        ("Target player mills two cards.\nDraw a card.", "Instant", "Mill 2. Draw 1."),
        ("Draw two cards, then discard two cards.", "Sorcery", "Draw 2. Discard 2 cards."),
        ("When ~ enters or dies, mill three cards.", "Creature", "When it enters, mill 3."),
        (
            "When ~ enters, it deals 1 damage to each opponent. Create a Blood token.",
            "Creature",
            "1 Blood token",
        ),
        (
            "{T}, Sacrifice ~: Look at a card. Draw a card at the beginning of the next turn's upkeep.",
            "Artifact",
            "At end of turn, you may tap it and sacrifice it to draw 1.",
        ),
    ],
)
def test_what_feeds_a_price(card, text, type_line, words):
    played = card(text, type_line, "{U}")
    assert words in describe(played) and not played.faces[0].uses


@pytest.mark.parametrize(
    ("text", "uses"),
    [
        ("Return target creature card from your graveyard to the battlefield.", {"cheats"}),
        (
            "Search your library for a green creature card, put it onto the battlefield, then shuffle.",
            {"cheats"},
        ),
        ("Put a land card from your hand onto the battlefield.", set()),
        ("Exile target creature you control, then return it to the battlefield.", set()),
        ("Whenever you sing, return ~ from your graveyard to the battlefield.", {"works_uncast"}),
        ("If ~ is in your opening hand, you may sing.", {"works_uncast"}),
        ("Dredge 4", {"dredges", "fills_graveyard"}),
        ("Whenever you sing, mill two cards.", {"fills_graveyard"}),
        ("Target opponent mills two cards. Each opponent discards a card.", set()),
    ],
)
def test_what_a_card_is_for(face, text, uses):
    assert face(text).uses == uses
