"""Exports are as Arena and MTGO write them, and read back as the same deck."""

import io
import re
import sys
import unicodedata
from pathlib import Path

import pytest

from fake_scryfall import card, json_lines
from manakit import Toolkit
from manakit.shell import read_text
from manakit_builder import BuildOptions, build, decklist


def two_faces(name, layout, back_text=""):
    faces = [
        {"name": half, "type_line": "Sorcery", "mana_cost": "{U}", "oracle_text": text}
        for half, text in zip(name.split(" // "), ("", back_text), strict=True)
    ]
    return card(name, "Sorcery // Sorcery", layout=layout, card_faces=faces)


CARDS = [
    two_faces("Ebb // Flow", "split"),
    two_faces("Rise // Shine", "split", "Aftermath\nDraw a card."),
    two_faces("Errant // Errand", "adventure"),
    two_faces("Dawn // Dusk", "modal_dfc"),
    card("Séance of Ûr", "Sorcery", mana_cost="{U}"),
    card("Sky Regent", "Legendary Creature — Bird", mana_cost="{U}"),
    card("Old Friend", "Legendary Creature — Cat", mana_cost="{U}", oracle_text="Companion — Any deck."),
]


@pytest.fixture
def kit():
    Path("cards.jsonl").write_bytes(json_lines(CARDS))
    return Toolkit(cards="cards.jsonl", offline=True, games=20, seed=1, workers=1)


def zones(deck):
    """A companion counts as a sideboard card, as that is all that MTGO's layout can say without a commander."""
    main, sideboard = ({each.card.name: each.count for each in zone} for zone in (deck.main, deck.sideboard))
    if deck.companion:
        sideboard.setdefault(deck.companion.name, 1)
    return main, sideboard, deck.commanders, deck.companion if deck.commanders else None


@pytest.mark.parametrize(
    ("name", "arena", "mtgo"),
    [
        ("Ebb // Flow", "Ebb // Flow", "Ebb/Flow"),
        ("Rise // Shine", "Rise /// Shine", "Rise/Shine"),
        ("Errant // Errand", "Errant", "Errant"),
        ("Dawn // Dusk", "Dawn", "Dawn"),
        ("Séance of Ûr", "Séance of Ûr", "Seance of Ur"),
    ],
)
def test_each_client_has_its_spelling(kit, name, arena, mtgo):
    deck = kit.read_deck(f"4 {name}\n56 Island")
    for client, written in (("arena", arena), ("mtgo", mtgo)):
        assert decklist(deck, client) == f"4 {written}\n56 Island\n"
        assert zones(kit.read_deck(decklist(deck, client))) == zones(deck)


def test_a_commander_a_companion_and_a_sideboard(kit):
    arena = "Commander\n1 Sky Regent\n\nCompanion\n1 Old Friend\n\nDeck\n99 Island\n\nSideboard\n2 Dawn\n1 Old Friend\n"
    deck = kit.read_deck(arena)
    assert decklist(deck) == arena
    assert decklist(deck, "mtgo") == "99 Island\n\n2 Dawn\n\n1 Sky Regent\n1 Old Friend\n"
    assert zones(kit.read_deck(decklist(deck, "mtgo"))) == zones(deck)


def test_an_export_that_would_be_read_otherwise_says_so(kit):
    deck = kit.read_deck("Commander\n1 Sky Regent\n\nDeck\n20 Dawn\n19 Island", format="limited")
    notes = {
        client: " ".join(build(kit, deck, BuildOptions(client=client)).warnings)
        for client in ("arena", "mtgo")
    }
    assert "no headings" in notes["mtgo"] and "no headings" not in notes["arena"]


def test_a_printed_deck_is_utf8_whatever_the_systems_encoding(kit, cli, monkeypatch):
    Path("deck.txt").write_text("36 Séance of Ûr", encoding="utf-8")
    printed = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(printed, encoding="cp1252"))
    cli("build", "deck.txt", "--cards", "cards.jsonl", "--offline", "--games", 20, "--output", "-")
    assert printed.getvalue().decode().startswith("36 Séance of Ûr\n")


def names_in(text):
    return set(re.findall(r'(?m)(?:^\d+ | Name=")(.+?)(?: \(\w+\) \S+ *$|"| *$)', text))


@pytest.mark.parametrize(("client", "folders"), [("arena", "arena"), ("mtgo", "mtgo-*")])
def test_real_exports_come_out_as_they_went_in(shared, real_kit, client, folders):
    files = [file for file in shared.glob(f"decks*/{folders}/*") if "collection" not in file.name]
    assert len(files) > 10
    for file in files:
        text = read_text(file)
        deck = real_kit.read_deck(text, allow_unknown=True)
        if client == "arena":
            # Some versions of Arena wrote every split card as they write aftermath. These lists have none of that.
            text = text.replace(" /// ", " // ")
        else:
            text = unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode()
        exported = decklist(deck, client)
        assert names_in(exported) == names_in(text), file
        assert zones(real_kit.read_deck(exported, allow_unknown=True)) == zones(deck), file
        headings = [re.findall("(?m)^(?:Commander|Companion)$", each) for each in (exported, text)]
        assert headings[0] == headings[1], file
