"""A list never changes size without a word: what bears on a count or a section is understood, or named."""

import pytest

from manakit import ManakitError, Toolkit
from manakit_core.base import limits

CARDS = [*((4, f"Spell {letter}a") for letter in "ABCDEFGHI"), (12, "Island"), (12, "Plains")]
WHOLE = {"main": 60}
WITH_SIDEBOARD = {"main": 60, "sideboard": 4}


def deck(form="{n} {name}"):
    return "\n".join(form.format(n=n, name=name, row=row) for row, (n, name) in enumerate(CARDS, start=1))


@pytest.mark.parametrize(
    "tail",
    [
        *("\n2 Negate\n2 Dispel", "\n3 Negate\nDispel", "4 Negate (SB)", "4 Negate (side)", "4 Negate SB"),
        *("4 Negate // sideboard", "4 Negate // Sideboard", "4 Negate #sideboard", "4 Negate -- side"),
        *("4 Negate (in the sideboard)", "4 Negate (SB) (M20) 69", "SB 4 Negate", "[SB] 4 Negate"),
        *("#sideboard\n4 Negate", "// Sideboard plan\n4 Negate", "// Sideboard (vs aggro)\n4 Negate"),
        *("Sideboard: vs aggro\n4 Negate", "SIDEBOARD (WIP)\n4 Negate", "Wishboard\n4 Negate"),
    ],
)
def test_ways_to_mark_a_sideboard(read, sizes, tail):
    decklist = read(f"{deck()}\n{tail}")
    assert (sizes(decklist), decklist.unread) == (WITH_SIDEBOARD, ())
    assert {entry.card.name for entry in decklist.entries[len(CARDS) :]} <= {"Negate", "Dispel"}


def test_a_list_of_names_has_a_sideboard_too(read, sizes):
    decklist = read("Shock\n" * 23 + "Mountain\n" * 17 + "\n" + "Opt\n" * 5)
    assert sizes(decklist) == {"main": 40, "sideboard": 5}
    assert decklist.notes == (
        "Read the 5 cards from line 42 on as the sideboard, after a main deck of 40 cards.",
    )


@pytest.mark.parametrize(
    ("tail", "main", "words"),
    [
        ("4 Negate // 2 in sideboard", 64, '"2 in sideboard" (line 12)'),
        ("4 Negate (maybe)", 64, '"maybe" (line 12)'),
        ("4 Negate (x2)", 64, '"x2" (line 12)'),
        ("// 4 Negate", 60, '"4 Negate" (line 12)'),
        ("// SB: 4 Negate", 60, '"SB: 4 Negate" (line 12)'),
        ("// vs aggro\n4 Negate", 64, "For 60 and a sideboard of 4, write Sideboard above line 13"),
        ("Sideboard: 2 Negate\n2 Dispel", 62, "For 60 and a sideboard of 2"),
        ("15 Relentless Rats", 75, "For 60 and a sideboard of 15"),
        ("Sideboard (15)\n4 Negate", 60, '"Sideboard (15)" (line 12) has 4'),
        ("Total: 61", 60, '"Total: 61" (line 12) has 60'),
    ],
)
def test_text_that_may_bear_on_the_size_is_named(read, sizes, tail, main, words):
    decklist = read(f"{deck()}\n{tail}")
    assert sizes(decklist)["main"] == main
    assert words in " ".join(decklist.notes)


def test_a_remark_about_the_sideboard_does_not_cut_a_whole_deck(read, sizes):
    decklist = read(deck().replace("12 Plains", "// Sideboard these out\n12 Plains"))
    assert sizes(decklist) == WHOLE
    assert '"Sideboard these out" (line 11)' in decklist.notes[0]


@pytest.mark.parametrize(
    "text",
    [
        f"// Updated 2026-01-05, 55% wins, https://example.org/decks/12\n{deck()}",
        f"// Good cards (60)\n{deck()}\nTotal: 60",
        deck("{n} {name} // a 2-drop"),
        deck("{n} {name} [CM2]"),
        "Count,Name,Price,CMC,Role\n" + deck("{n},{name},2,3,Draw"),
        "#,Card,Main\n" + deck("{row},{name},{n}"),
        "#,Card\n" + deck("{n},{name}"),
        "Count,Name\n" + deck("{n:.2E},**{name}**"),
        "## Main (60)\n\n| Qty | Card |\n|--:|:--|\n" + deck("| {n} | **[[{name}]]** |"),
        deck("| {name} | {n} |"),
    ],
)
def test_harmless_text_gets_no_note(read, cards, text):
    decklist = read(text)
    assert (cards(decklist), decklist.notes, decklist.unread) == (cards(read(deck())), (), ())


@pytest.mark.parametrize(
    ("header", "row", "tail", "expected", "words"),
    [
        (
            "Name,Quantity,Sideboard",
            "{name},{n},0",
            "Negate,3,1\nDispel,1,2",
            {"main": 64, "sideboard": 3},
            "besides",
        ),
        ("Name,Quantity,Sideboard", "{name},{n},0", "Negate,4,4", WITH_SIDEBOARD, "among"),
        (
            "Name,Quantity,Sideboard",
            "{name},{n},0",
            "Opt,1,0\nNegate,3,1",
            {"main": 61, "sideboard": 3},
            "as yes",
        ),
        ("#,Card,How many", "{row},{name},{n}", "", WHOLE, '"How many"'),
        ("#,Card", "{row},{name}", "", {"main": 11}, "each row is one copy"),
        ("No.,Card", "{row},{name}", "", {"main": 11}, "each row is one copy"),
        ("", "{row} {name}", "", {"main": 66}, "only number the lines"),
        ("", "{row},{name},{n}", "", WHOLE, "row numbers"),
        ("Count,Name,,Count,Name", "{n},{name},,,", ",,,4,Negate", WITH_SIDEBOARD, "4 sideboard"),
        ("Count,Name,,Qty,Card", "{n},{name},,,", ",,,4,Negate", WHOLE, '"Qty", "Card"'),
        ("Count;Name", "{n};{name};;1;Other {name}", "", WHOLE, '"column 4", "column 5"'),
        ("Count,Name,Owned", "{n},{name},2", "", WHOLE, '"Owned"'),
        ("Count,Name,Notes", "{n},{name},good", "4,Negate,2 go in the side", {"main": 64}, '"Notes"'),
        ("Count,Name,In deck", "{n},{name},yes", "4,Negate,no", {"main": 64}, '"Negate"'),
        ("Count,Name,Keep", "{n},{name},yes", "4,Negate,no", {"main": 64}, '"Keep"'),
        ("Count,Name", "{n},{name}", "Name,Count\nNegate,4", WITH_SIDEBOARD, "as the sideboard"),
    ],
)
def test_columns_are_understood_or_named(read, sizes, header, row, tail, expected, words):
    decklist = read(f"{header}\n{deck(row)}\n{tail}")
    assert sizes(decklist) == expected
    assert words in " ".join(decklist.notes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"main": {"Island": 60}, "bench": {"Negate": 4}}', '"bench"'),
        ('{"cards": [{"name": "Island", "n": 30}]}', "no quantity"),
        ('{"cards": [{"name": "Island", "count": 60, "sideboardCount": 2}]}', "sideboardcount = 2"),
        ('<Deck><Cards Quantity="60" Name="Island" Sideboard="2"/></Deck>', "sideboard = 2"),
    ],
)
def test_unused_fields_are_named(read, text, words):
    assert words in " ".join(read(text).notes)


def test_cm_marks_the_commander(read, cards):
    assert cards(read("CM: 1 Krenko, Mob Boss\n99 Mountain"))[0] == (1, "Krenko, Mob Boss", "commander")


def test_a_manabox_list_is_not_owned_but_may_be_a_deck(read, cards):
    text = "Binder Name,Binder Type,Name,Quantity\nSideboard,binder,Island,1\nWants,list,Steam Vents,4"
    collection = Toolkit(offline=True).read_list(text)
    assert cards(collection) == [(1, "Island", "main"), (4, "Steam Vents", "maybeboard")]
    assert '"Steam Vents" (line 3)' in collection.notes[0]
    assert cards(read(text)) == [(1, "Island", "main"), (4, "Steam Vents", "main")]


@pytest.mark.parametrize(
    ("start", "row", "end"),
    [
        ("", "1 Opt\n", ""),
        ("Count,Name\n", "1,Opt\n", ""),
        ("<Deck>", '<Cards Quantity="1" Name="Opt"/>', "</Deck>"),
    ],
)
def test_a_collection_has_a_limit_of_its_own(monkeypatch, start, row, end):
    monkeypatch.setattr(limits, "DECKLIST_ROWS", 10)
    monkeypatch.setattr(limits, "DECKLIST_BYTES", 10)
    monkeypatch.setattr(limits, "COLLECTION_ROWS", 30)
    kit = Toolkit(offline=True)
    assert len(kit.read_list(start + row * 30 + end).entries) == 30
    with pytest.raises(ManakitError, match="more than 30 rows, which is over the limit for a collection"):
        kit.read_list(start + row * 31 + end)
