"""Whatever a spell's rules leave out is said, by `spells` and in results."""

import pytest

from manakit import Toolkit

TAPS = "{T}: Add {G}."
FIND = "Search your library for a basic land card, put it onto the battlefield tapped, then shuffle."


@pytest.fixture
def face(invent):
    return lambda text, type_line="Creature": invent(text, type_line, "Test Charm", cost="{1}{G}").faces[0]


@pytest.fixture(scope="module")
def kit():
    return Toolkit(offline=True, allow_unknown=True)


@pytest.mark.parametrize(
    "text",
    [
        "Assist",
        "Flying, cascade",
        "Noncreature spells cost {1} more to cast",
        "Creatures you control have haste",
        "Any time you could mulligan, you may sing",
        "Whenever you sing, untap two lands",
        "You may play lands from your graveyard",
        "At the beginning of your next upkeep, pay {2}",
    ],
)
def test_an_unread_sentence_on_mana_is_quoted(face, text):
    alone, with_mana = face(f"{text}."), face(f"{TAPS}\n{text}.")
    assert alone.support == "ignored" and text in alone.approximate
    assert with_mana.support in ("approximate", "ignored") and text in with_mana.approximate


@pytest.mark.parametrize(
    "text",
    [
        "Forestwalk",
        "When ~ enters, destroy target nonland permanent with mana value 3 or less.",
        "When ~ enters, destroy target land. Its controller may search their library for a basic land card.",
        "{T}: Tap target creature. It doesn't untap during its controller's next untap step.",
        "Spells your opponents cast cost {1} more to cast.",
        "Ward {2}",
    ],
)
def test_what_bears_only_on_opponents_is_plain(face, text):
    assert (face(text).support, face(f"{TAPS}\n{text}").support) == ("plain", "exact")


def test_its_own_haste_matters_only_to_a_card_with_mana(face):
    text = "{R}: ~ gains haste until end of turn."
    assert (face(text).support, face(f"{TAPS}\n{text}").support) == ("plain", "approximate")


def test_a_mode_that_is_passed_over_is_quoted(face):
    played = face(f"Choose one —\n• {FIND}\n• Add {{G}}{{G}}{{G}}.\n• Destroy target Wall.", "Sorcery")
    assert played.approximate == "Left out: “Add {G}{G}{G}”."


def test_text_that_is_read_and_then_dropped_is_quoted(face):
    played = face("As an additional cost to cast this spell, sacrifice a Wall.\nTrample")
    assert played.support == "ignored" and "sacrifice a Wall" in played.approximate


def test_a_drawback_is_the_reason_and_leaves_what_works_from_hand(face):
    played = face(f"Echo {{G}}\n{TAPS}\nExile ~ from your hand: Add {{R}}.")
    assert not played.rules.mana and played.rules.abilities[0].zone == "hand"
    assert "never cast" in played.approximate and "Echo" in played.approximate


def test_a_sentence_is_skipped_only_if_it_holds_no_catch(face):
    assert face("Add {G}{G}{G}. Everyone sings.", "Sorcery").support == "approximate"
    assert face("Add {G}{G}{G}. Sacrifice whatever sings.", "Sorcery").support == "ignored"


def test_a_back_face_that_bears_on_mana_is_named(bundled, cards):
    search = next(card for name, card in cards.items() if name.startswith("Search for Azcanta"))
    (front,) = bundled.read(search).faces
    assert front.support == "ignored" and "Azcanta, the Sunken Ruin" in front.approximate


def test_the_command_has_every_spell(cli, tmp_path):
    deck = tmp_path / "deck.txt"
    deck.write_text(
        "Commander\n1 Azusa, Lost but Seeking\n\nDeck\n95 Forest\n1 Grizzly Bears\n1 Drowner of Truth\n"
        "1 Primeval Titan\n1 Zzyzx\n",
        encoding="utf-8",
    )
    arguments = ("spells", deck, "--offline", "--allow-unknown")
    spells = {each["name"]: each for each in cli(*arguments, "--json").data["spells"]}
    assert {name: (each["support"], bool(each["reason"])) for name, each in spells.items()} == {
        "Azusa, Lost but Seeking": ("exact", False),
        "Grizzly Bears": ("plain", False),
        "Drowner of Truth // Drowned Jungle": ("ignored", True),
        "Primeval Titan": ("approximate", True),
        "Zzyzx": ("ignored", True),
    }
    assert "Taps for" not in spells["Drowner of Truth // Drowned Jungle"]["description"]
    assert "approximate" in cli(*arguments).out


def test_results_name_the_most_copies_first(kit):
    deck = kit.read_deck("1 Ponder\n4 Brainstorm\n2 Stoic Angel\n3 Drowner of Truth\n4 Opt\n46 Island")
    approximated, ignored = deck.spell_warnings
    assert ": Brainstorm; Ponder; see `manakit spells`" in approximated
    assert ": Drowner of Truth // Drowned Jungle; Stoic Angel; see" in ignored


def test_a_long_list_is_cut_short(tmp_path):
    names = [f"Trick {letter}" for letter in "ABCDEFGHIJKLMN"]
    file = tmp_path / "tricks.toml"
    entries = (f'[cards."{name}"]\ncost = "1"\napproximate = "It is odd."\n' for name in names)
    file.write_text("".join(entries), encoding="utf-8")
    deck = Toolkit(offline=True, definitions=[file]).read_deck("\n".join(f"1 {name}" for name in names))
    (note,) = deck.spell_warnings
    assert "Trick J; and 4 more; see" in note


@pytest.mark.parametrize(
    ("other", "is_named"), [("Gaea's Cradle", True), ("Mox Opal", False), ("Opt", False)]
)
def test_what_is_not_counted_is_named_only_where_a_rule_would_count_it(kit, other, is_named):
    deck = kit.read_deck(f"Commander\n1 Jenara, Asura of War\n\nDeck\n1 {other}\n1 Mutavault\n97 Forest")
    notes = " ".join(deck.spell_warnings)
    assert ("Jenara" in notes, "Mutavault" in notes) == (is_named, is_named)


def test_a_companion_s_mana_is_not_counted_and_a_commander_s_is(kit):
    def notes(zone, card):
        return " ".join(kit.read_deck(f"{zone}\n1 {card}\n\nDeck\n99 Forest").spell_warnings)

    assert "make mana" in notes("Companion", "Azusa, Lost but Seeking")
    assert notes("Companion", "Armada Wurm") == notes("Commander", "Azusa, Lost but Seeking") == ""
