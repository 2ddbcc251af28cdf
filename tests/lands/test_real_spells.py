"""Coverage of the spells in real Commander lists."""

import json
from collections import Counter

from manakit import Toolkit
from manakit_core.cards.describe import describe
from manakit_core.cards.mana_help import gives_mana


def test_most_mana_spells_in_commander_lists_are_modelled(shared):
    toolkit = Toolkit(cards=shared / "cards" / "oracle-cards.jsonl.gz", offline=True, allow_unknown=True)
    files = json.loads((shared / "decks" / "manifest.json").read_text(encoding="utf-8"))["files"]
    lists = [listed["file"] for listed in files if listed["game_format"] == "commander"]
    counts = Counter()
    for copies in (copies for name in lists for copies in toolkit.load_deck(shared / "decks" / name).main):
        card = copies.card
        assert describe(card)
        if any(face.rules and not face.face.is_land and gives_mana(face.rules) for face in card.faces):
            counts["modelled"] += copies.count
        elif card.unmodelled_mana:
            counts["missed"] += copies.count
    assert counts.total() > 600 and counts["modelled"] >= 0.8 * counts.total(), counts


def test_only_mana_for_its_controller_is_listed(bundled, cards):
    names = (
        "Smothering Tithe",
        "Sword of the Animist",
        "Path to Exile",
        "An Offer You Can't Refuse",
        "Sol Ring",
    )
    assert [bundled.read(cards[name]).unmodelled_mana for name in names] == [True, True, False, False, False]
