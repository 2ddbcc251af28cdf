"""A known deck, written in any layout, reads back whole. Where a layout cannot say, a note has its sizes."""

import re
from collections import Counter
from random import Random

import pytest

from deck_layouts import MARKED, POSITIONAL, random_deck, unknown_comment

DECKS = 100


def round_trips(read, layout):
    for seed in range(DECKS):
        random = Random(seed)
        deck = random_deck(random)
        text, sections = layout(deck, random)
        decklist = read(text)
        found = Counter()
        for entry in decklist.entries:
            found[entry.card.name, entry.section] += entry.count
        yield deck, text, decklist, found, deck.cards(*sections)


@pytest.mark.parametrize("layout", MARKED)
def test_marked_sections_read_back_whole(read, layout):
    for _, text, decklist, found, expected in round_trips(read, layout):
        assert (found, decklist.unread) == (expected, ()), text


@pytest.mark.parametrize("layout", POSITIONAL)
def test_positions_read_back_whole_or_a_note_has_the_true_sizes(read, sizes, layout):
    for deck, text, decklist, found, expected in round_trips(read, layout):
        notes = " ".join(decklist.notes)
        size = sizes(decklist)
        assert (found.total(), decklist.unread) == (expected.total(), ()), text
        for pattern, section in [
            (r"(?:all|main deck of|main deck has) (\d+) card", "main"),
            (r"Read the (\d+) card", "sideboard"),
        ]:
            # A line that may be a title is left out of the figure, and named beside it.
            for figure, doubtful in re.findall(pattern + r"s?( \(and any named on line 1\))?", notes):
                assert int(figure) + bool(doubtful) == size[section], text
        if found == expected:
            continue
        # Nothing tells a comment's meaning, or which of several lone cards leads a deck of 100.
        assert layout is unknown_comment or deck.size("main") + deck.size("commander") in (60, 100), text
        if layout is unknown_comment:
            assert f"For {deck.size('main')} and a sideboard of {deck.size('sideboard')}," in notes, text
        elif guessed := [entry.card.name for entry in decklist.entries if entry.by_position]:
            assert f"Took {' and '.join(guessed)} for the command zone" in notes, text
        else:
            assert re.search(rf"\b{deck.size('main')} (cards|and a sideboard)", notes), text
