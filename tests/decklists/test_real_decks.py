import json

from manakit_core.base.files import read_text

SECTIONS = ("main", "sideboard", "commander", "companion", "maybeboard")


def test_every_real_deck_reads_with_the_counts_in_its_manifest(shared, read, sizes):
    decks = json.loads((shared / "decks/manifest.json").read_text(encoding="utf-8"))["files"]
    wrong = {}
    for deck in decks:
        expected = {section: deck[section] for section in SECTIONS}
        if deck.get("commander_by") == "position":
            # Only card text tells a companion from a partner, and readers have none.
            expected["commander"] += expected.pop("companion")
        decklist = read(read_text(shared / "decks" / deck["file"]))
        doubts = [entry for entry in decklist.entries if entry.doubtful]
        if sizes(decklist) != {k: v for k, v in expected.items() if v} or decklist.unread or doubts:
            wrong[deck["file"]] = (sizes(decklist), decklist.unread, doubts)
    assert decks
    assert wrong == {}
