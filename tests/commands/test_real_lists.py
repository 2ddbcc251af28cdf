"""Real decklists, from the file to an analysis."""

import json


def manifest(shared):
    return json.loads((shared / "decks/manifest.json").read_bytes())["files"]


def test_every_list_has_the_counts_in_its_manifest(shared, real_kit):
    wrong = {}
    for entry in manifest(shared):
        deck = real_kit.load_deck(shared / "decks" / entry["file"], allow_unknown=True)
        counts = {
            "main": deck.size,
            "sideboard": sum(copies.count for copies in deck.sideboard),
            "commander": len(deck.commanders),
            "companion": int(bool(deck.companion)),
        }
        if deck.unread or counts != {zone: entry[zone] for zone in counts}:
            wrong[entry["file"]] = counts
    assert wrong == {}


def test_every_tournament_list_is_analysed(shared, real_kit):
    entries = [entry for entry in manifest(shared) if entry["export_format"] == "tournament"]
    for entry in entries:
        missing = entry["missing_from_card_file"]
        deck = real_kit.load_deck(shared / "decks" / entry["file"], allow_unknown=bool(missing))
        result = real_kit.analyze(deck, games=10)
        assert set(deck.unknown) <= set(missing), entry["file"]
        assert 0 <= result.headline.probability <= 1, entry["file"]
        for row in result.cards:
            chances = [0, row.probability, *(later.probability for later in row.later), 1]
            assert [round(each, 9) for each in chances] == sorted(round(each, 9) for each in chances), row
    assert len(entries) > 100
