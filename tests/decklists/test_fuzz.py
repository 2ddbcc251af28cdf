"""Any text gives a decklist or a clear error, and no reader crashes on the way."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from manakit import ManakitError

PIECES = [
    *("\n", "\n\n", " ", "\t", "4", "1 ", "0", "-", "60 ", "99 ", "x", "²", "٤", "Opt", "Island", "(M20)"),
    *("Deck", "Sideboard", "Commander", "Tokens", "About", "Name", "Count", "SB:", "sep=", "//", "*F*"),
    *("<Deck>", "</Deck>", '<Cards Name="Opt" Quantity="', '"/>', *'#[](){}<>|,;:="^\0'),
]
KEYS = ["cards", "card", "name", "quantity", "mainboard", "boards", "commander", "categories", "deckFormat"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(PIECES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
    max_leaves=12,
).map(json.dumps)


def outcome(read, text):
    """All that the user is told."""
    try:
        decklist = read(text)
    except ManakitError as error:
        return str(error)
    assert all(entry.count > 0 and entry.card.name for entry in decklist.entries)
    return " ".join(decklist.notes)


@settings(max_examples=300)
@given(TEXTS | DOCUMENTS)
def test_no_reader_crashes(read, text):
    assert "decklist reader" not in outcome(read, text)


@pytest.mark.parametrize(
    "piece", [" ", "1", "1 ", "1,", "[", " (", " *F*", " #", '"', "land", "a:", " x", '{"a":']
)
def test_long_runs_do_not_stall_a_pattern(read, piece):
    for length in (480, 100_000):
        run = piece * (length // len(piece))
        for text in (f"{run}!", f"1 Opt{run}!", f"Name,Count\nOpt,{run}!", f"[{run}!"):
            assert "decklist reader" not in outcome(read, text)


@pytest.mark.parametrize(
    "text",
    ['{"main": {"Opt\\ud800": 1}}', '<Deck><Cards Quantity="1" Name="Opt\ud800"/></Deck>', "1 Opt\ud800"],
    ids=["json", "xml", "text"],
)
def test_half_a_character_never_reaches_the_output(read, text):
    decklist = read(text)
    assert decklist.notes == ()
    assert decklist.entries[0].card.name.encode().startswith(b"Opt")
