"""What the core adds to the readers: their order, their failures and the limits."""

import pytest

from manakit import CardRef, Decklist, DecklistReader, Entry, ManakitError, Plugins, hookimpl
from manakit_core.base import limits
from manakit_core.loading.reading import read_decklist


def with_reader(read):
    class Outsider:
        @hookimpl
        def manakit_decklist_readers(self):
            return [type("Reader", (DecklistReader,), {"name": "mine", "read": staticmethod(read)})]

    return Plugins([Outsider()])


def test_an_outside_reader_is_asked_before_the_built_in_ones():
    decklist = Decklist(entries=(Entry(card=CardRef(name="Opt")),))
    assert read_decklist("9 Island", "deck.txt", with_reader(lambda text: decklist)) == decklist


@pytest.mark.parametrize("broken", [lambda text: 1 / 0, lambda text: "Opt"])
def test_a_broken_reader_is_named_and_the_rest_go_on(cards, broken):
    decklist = read_decklist("9 Island", "deck.txt", with_reader(broken))
    assert cards(decklist) == [(9, "Island", "main")]
    assert "decklist reader mine (plugin Outsider) failed" in decklist.notes[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \r\n\ufeff", "the decklist is empty"),
        ("// just a comment", "no cards found"),
        ("Sideboard\n2 Duress", "no main deck: the list has only a sideboard"),
        ("SB: 2 Duress\n-4 Opt", "line 2: '-4 Opt': the count is negative"),
        ("1500 Island\n1500 Forest", "3,000 cards, over the limit of 2,000"),
        pytest.param("1 Opt\n" * 100_000, "more than 20,000 rows", id="many rows"),
        pytest.param("a" * (limits.DECKLIST_BYTES + 1), "larger than the limit", id="large file"),
    ],
)
def test_lists_that_are_refused(read, text, message):
    with pytest.raises(ManakitError, match=f"(?s)^deck.txt: .*{message}"):
        read(text)
