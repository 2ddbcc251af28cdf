"""Real spells, and how many of those in real Commander lists are modelled."""

import json
from collections import Counter

import pytest

from manakit_core.cards.describe import describe
from manakit_core.cards.mana_help import gives_mana


def test_most_mana_spells_in_commander_lists_are_modelled(shared, real_kit):
    files = json.loads((shared / "decks" / "manifest.json").read_text(encoding="utf-8"))["files"]
    lists = [shared / "decks" / listed["file"] for listed in files if listed["game_format"] == "commander"]
    counts = Counter()
    for copies in (copies for file in lists for copies in real_kit.load_deck(file, allow_unknown=True).main):
        card = copies.card
        assert describe(card)
        if any(face.rules and not face.face.is_land and gives_mana(face.rules) for face in card.faces):
            counts["modelled"] += copies.count
        elif card.unmodelled_mana:
            counts["missed"] += copies.count
    assert counts.total() > 600 and counts["modelled"] >= 0.92 * counts.total(), counts


def test_only_mana_for_its_controller_is_listed(bundled, cards):
    names = (
        "Smothering Tithe",
        "Black Market",
        "Path to Exile",
        "An Offer You Can't Refuse",
        "Sol Ring",
    )
    assert [bundled.read(cards[name]).unmodelled_mana for name in names] == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("name", "support", "words"),
    [
        ("Heaped Harvest", "approximate", "fetch a basic land"),
        ("Chromatic Star", "approximate", "draw 1"),
        ("Patriar's Seal", "exact", "untap a legendary creature"),
        ("Serum Powder", "approximate", "Taps for C"),
        ("Harabaz Druid", "exact", "for each Ally"),
        ("Mox Amber", "exact", "if you control a white legendary creature or white legendary planeswalker"),
        ("Ashnod's Altar", "exact", "sacrifice a creature to add CC"),
        ("Mirari's Wake", "exact", "add one more of a type that it made"),
        ("Sapphire Medallion", "exact", "Blue spells cost {1} less"),
        ("Storm-Kiln Artist", "exact", "When you cast an instant or sorcery spell, create 1 Treasure"),
        ("Deathrite Shaman", "approximate", "exile a land card from your graveyard"),
        ("Gem of Becoming", "exact", "fetch an Island to hand, then fetch a Swamp"),
        ("Midnight Clock", "approximate", "Taps for U"),
        ("Renowned Weaponsmith", "approximate", "only for artifact spells"),
        ("City of Death", "approximate", "create 1 Treasure"),
        ("Yasharn, Implacable Earth", "approximate", "fetch a basic Forest"),
        ("Disciple of the Ring", "approximate", "untap a creature"),
        ("Utopia Mycon", "approximate", "sacrifice a Saproling"),
        ("Sazh Katzroy", "approximate", "fetch a basic land"),
        ("Kayla's Command", "exact", "Fetch a basic Plains"),
        ("Bolg's Company", "approximate", "sacrifice another Goblin"),
        ("Khalni Heart Expedition", "exact", "remove 3 counters and sacrifice it to fetch 2"),
        ("Sprouting Goblin", "approximate", "When it enters, you may pay {G} to fetch"),
        ("Sword of the Animist", "approximate", "tap an untapped attacker to fetch a basic land"),
        ("Sticky Fingers", "approximate", "attach it to an attacker"),
        ("Sword of Feast and Famine", "approximate", "untap up to 5 lands"),
        ("Magda, Brazen Outlaw", "approximate", "tap an untapped Dwarf attacker"),
        ("Galadriel, Light of Valinor", "approximate", "once a turn, if it entered on an earlier turn"),
        ("Traverse the Outlands", "approximate", "If you control an attacker, fetch a basic land"),
        ("Sakura-Tribe Springcaller", "exact", "On each later turn, add G"),
        ("Sphere of the Suns", "exact", "Enters with 3 counters"),
        ("Ronin, Shadow Stalker", "ignored", "no mana"),
        ("Wilderness Reclamation", "ignored", "no mana"),
    ],
)
def test_real_spells(bundled, cards, name, support, words):
    played = bundled.read(cards[name])
    assert played.faces[0].support == support and words in describe(played)
