"""Headings, titles and blank lines."""

import pytest


def block(size, copies=4, name="Spell"):
    counts = [copies] * (size // copies) + [size % copies] * (size % copies > 0)
    return "\n".join(f"{count} {name} Number{index}" for index, count in enumerate(counts))


def blocks(*sizes, copies=4):
    return "\n\n".join(block(size, copies if size > 3 else 1, f"Spell{n}") for n, size in enumerate(sizes))


@pytest.mark.parametrize(
    ("layout", "copies", "main", "sideboard", "commander"),
    [
        ((48, 12), 4, 60, 0, 0),
        ((60, 15), 4, 60, 15, 0),
        ((60, 1), 4, 60, 1, 0),
        ((61, 15), 4, 61, 15, 0),
        ((59, 15), 4, 59, 15, 0),
        ((80, 15), 4, 80, 15, 0),
        ((60, 20), 4, 80, 0, 0),
        ((58, 2), 4, 60, 0, 0),
        ((40, 20), 4, 60, 0, 0),
        ((4, 56, 15), 4, 60, 15, 0),
        ((20, 16, 24), 4, 60, 0, 0),
        ((20, 20, 20, 15), 4, 60, 15, 0),
        ((20, 16, 24, 8, 7), 4, 60, 15, 0),
        ((40, 44), 1, 40, 44, 0),
        ((40, 5), 1, 40, 5, 0),
        ((99, 1), 1, 99, 0, 1),
        ((99, 1), 33, 99, 0, 1),
        ((98, 2), 1, 98, 0, 2),
        ((99, 2), 1, 99, 0, 2),
        ((1, 99), 1, 99, 0, 1),
        ((2, 30, 30, 38), 1, 98, 0, 2),
        ((1, 60, 38, 1), 1, 99, 0, 1),
        ((1, 99, 10), 1, 99, 10, 1),
        ((99, 10, 1), 1, 99, 10, 1),
        ((59, 1), 1, 59, 0, 1),
        ((85, 15), 1, 100, 0, 0),
        ((60, 40), 1, 100, 0, 0),
        ((40, 60), 1, 100, 0, 0),
        ((100, 20), 1, 100, 20, 0),
    ],
)
def test_blank_lines(read, sizes, layout, copies, main, sideboard, commander):
    decklist = read(blocks(*layout, copies=copies))
    expected = {"main": main, "sideboard": sideboard, "commander": commander}
    assert sizes(decklist) == {section: size for section, size in expected.items() if size}
    assert all(entry.by_position == (entry.section == "commander") for entry in decklist.entries)
    assert bool(decklist.notes) == (layout != (60, 15))


def test_a_draft_deck_and_its_sideboard_may_add_up_to_sixty(read, sizes):
    assert sizes(read(f"17 Plains\n{blocks(23, 20, copies=1)}")) == {"main": 40, "sideboard": 20}


@pytest.mark.parametrize(
    "text",
    [blocks(60, 15), blocks(99, 1, copies=1), f"Commander\n{block(2, 1)}\n\nDeck\n{block(98, 1)}"],
    ids=["sideboard", "commander", "partners"],
)
def test_double_spacing_changes_nothing(read, cards, text):
    assert cards(read(text.replace("\n", "\n\n"))) == cards(read(text))


def test_one_blank_line_after_every_card(read, sizes):
    assert sizes(read(f"{block(60)}\n{block(15)}".replace("\n", "\n\n"))) == {"main": 60, "sideboard": 15}
    assert sizes(read(block(100, 1).replace("\n", "\n\n"))) == {"main": 100}


@pytest.mark.parametrize(
    "heading",
    [
        *("Sideboard", "SIDEBOARD:", "Sideboard (7)", "Sideboard: 7", "7 Sideboard", "// Sideboard", "SB:"),
        *("[Sideboard]", "## Side board", "**Sideboard**", "--- Sideboard ---", "// 7 Sideboard cards"),
        *("Réserve", "Reserva", "サイドボード", "사이드보드"),
    ],
)
def test_sideboard_headings(read, sizes, heading):
    assert sizes(read(f"Main (60)\n{block(30)}\n{heading}\n{block(7)}")) == {"main": 30, "sideboard": 7}


@pytest.mark.parametrize(
    ("commander", "deck"), [("Kommandeur", "Deck"), ("Comandante", "Mazo"), ("統率者", "デッキ")]
)
def test_translated_headings(read, sizes, commander, deck):
    assert sizes(read(f"{commander}\n{block(1)}\n{deck}\n{block(9)}")) == {"commander": 1, "main": 9}


@pytest.mark.parametrize("heading", ["Lands (15)", "15 Lands", "15 INSTANTS and SORC.", "// Creatures"])
def test_a_group_under_a_type_heading_is_no_sideboard(read, sizes, heading):
    decklist = read(f"{block(60)}\n\n{heading}\n{block(15)}")
    assert (sizes(decklist), decklist.notes, decklist.unread) == ({"main": 75}, (), ())


def test_type_headings_inside_the_sideboard_do_not_end_it(read, sizes):
    text = f"{block(30)}\n\nSideboard\nCreatures\n{block(4)}\n\nInstants\n{block(4)}"
    assert sizes(read(text)) == {"main": 30, "sideboard": 8}


def test_categories_sorted_by_name_go_on_after_the_maybeboard(read, sizes):
    names = ("Commander", "Draw", "Maybeboard", "Sacrifice", "Tokens")
    decklist = read("\n\n".join(f"{name}\n{block(2, 1)}" for name in names))
    assert sizes(decklist) == {"commander": 2, "main": 6, "maybeboard": 2}
    assert '"Draw" (line 5), "Sacrifice" (line 13)' in decklist.notes[0]


def test_a_tokens_section_is_left_out_with_a_note(read, sizes):
    decklist = read(f"{block(60)}\n\nTokens\n1 Goblin\n\nConsidering\n2 Opt")
    assert sizes(decklist) == {"main": 60, "maybeboard": 2}
    assert "Goblin" in decklist.notes[0]


def test_a_companion_listed_again_stays_in_the_sideboard(read, cards):
    decklist = read("Companion\n1 Jegantha\n\nDeck\n60 Forest\n\nSideboard\n1 Jegantha")
    assert cards(decklist) == [
        (1, "Jegantha", "companion"),
        (60, "Forest", "main"),
        (1, "Jegantha", "sideboard"),
    ]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_the_commander_section_ends_without_a_deck_heading(read, sizes, gap):
    assert sizes(read(f"// COMMANDER\n{block(1)}\n{gap}{block(99, 1)}")) == {"commander": 1, "main": 99}


@pytest.mark.parametrize("sideboard", ["SB: 1 Edgar", "Sideboard\n1 Edgar"])
def test_a_lone_sideboard_card_completes_a_commander_deck(read, sideboard):
    last = read(f"{block(99, 1)}\n{sideboard}").entries[-1]
    assert (last.section, last.by_position) == ("commander", True)


@pytest.mark.parametrize(
    "title", ["Doom Foretold", "2026 Worlds deck", "5 Color Humans", "Burn (Modern)", "Burn, 2024"]
)
@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n=====\n"])
@pytest.mark.parametrize("text", [blocks(60, 15), blocks(1, 99, copies=1)], ids=["constructed", "commander"])
def test_a_title_changes_no_card(read, cards, title, gap, text):
    decklist = read(title + gap + text)
    assert cards(decklist) == cards(read(text))
    assert decklist.title == title
    assert f'"{title}" (line 1)' in decklist.notes[-1]


def test_a_numbered_line_above_a_whole_deck_is_doubtful(read, cards):
    decklist = read(f"8 Rack\n\n{blocks(60, 15)}")
    assert decklist.entries[0].doubtful
    assert cards(decklist)[1:] == cards(read(blocks(60, 15)))


def test_a_countless_line_among_counts_is_doubtful_and_moves_no_split(read):
    decklist = read(f"{block(99, 1)}\nhave fun\n\n1 Edgar")
    assert [(entry.card.name, entry.line) for entry in decklist.entries if entry.doubtful] == [
        ("have fun", 100)
    ]
    assert decklist.entries[-1].section == "commander"


def test_names_alone_are_one_copy_each(read):
    entries = read("Opt\nIsland\n\nIsland").entries
    assert [(entry.count, entry.doubtful) for entry in entries] == [(1, True), (1, False), (1, False)]


def test_a_brawl_deck_of_names_alone_keeps_its_first_card(read, sizes):
    text = "\n\n".join("\n".join(f"Spell{size}n{n}" for n in range(size)) for size in (59, 8, 1))
    assert sizes(read(text)) == {"main": 59, "sideboard": 8, "commander": 1}


def test_a_possible_title_above_names_alone_is_pointed_out(read):
    assert '"Doom Foretold" (line 1)' in read("Doom Foretold\n\nOpt\nIsland").notes[-1]


def test_counts_after_the_names(read, cards):
    assert cards(read("Opt 4\nIsland (20)")) == [(4, "Opt", "main"), (20, "Island", "main")]


def test_the_word_commander_may_be_a_title(read, cards):
    text = blocks(99, 1, copies=1)
    assert cards(read(f"Commander\n\n{text}")) == cards(read(text))
