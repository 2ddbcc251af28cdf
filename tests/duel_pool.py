"""Invented cards for tests of duels. Each has Oracle text, so the patterns read it as they would a real card's."""

import json
import tempfile
from collections import Counter
from functools import cache
from pathlib import Path

from manakit import Toolkit
from manakit_duel import Cardbook

# Each is its mana cost, type line, text, and any power and toughness.
POOL = {
    "Zap": ("{R}", "Instant", "Zap deals 3 damage to any target."),
    "Deny": ("{U}", "Instant", "Counter target spell."),
    "Doubt": ("{U}", "Instant", "Counter target noncreature spell unless its controller pays {2}."),
    "Swell": ("{G}", "Instant", "Target creature gets +3/+3 until end of turn."),
    "Recall": ("{U}", "Instant", "Return target permanent to its owner's hand."),
    "Veil": ("{G}", "Instant", "Target creature you control gains hexproof until end of turn."),
    "Sap": ("{B}", "Instant", "Destroy target creature. Draw a card."),
    "Fork": ("{R}", "Instant", "Fork deals 1 damage to target creature and 2 damage to target player."),
    "Toughen": (
        "{R}",
        "Instant",
        "Toughen deals 2 damage to target creature. It gets +0/+2 until end of turn.",
    ),
    "Quake": ("{R}", "Instant", "Quake deals 2 damage to each non-Dragon creature."),
    "Wither": ("{B}", "Instant", "All creatures get -1/-1 until end of turn."),
    "Either": ("{W}", "Instant", "Choose one —\n• Exile target attacking creature.\n• You gain 2 life."),
    "Tantrum": ("{2}{R}", "Instant", "Tantrum deals 2 damage to any target.\nMadness {R}"),
    "Sift": ("{R}", "Sorcery", "Draw two cards, then discard a card.\nFlashback {1}{R}"),
    "Dart": ("{R}", "Instant", "Dart deals 1 damage to any target.\nFlashback—Sacrifice a Mountain."),
    "Heist": (
        "{R}",
        "Sorcery",
        "You may discard a card or sacrifice a land. If you do, draw a card.\nPlot {R}",
    ),
    "Loot": (
        "{R}",
        "Sorcery",
        "As an additional cost to cast this spell, discard a card.\nDraw a card. If the discarded card wasn't a land "
        "card, Loot deals 1 damage to each opponent.",
    ),
    "Offering": (
        "{B}",
        "Instant",
        "As an additional cost to cast this spell, sacrifice an artifact.\nYou gain 5 life.",
    ),
    "Snuff": (
        "{5}{B}",
        "Instant",
        "If you control a Swamp, you may pay 3 life rather than pay this spell's mana cost.\nDestroy target nonred "
        "creature.",
    ),
    "Surge": (
        "{R}",
        "Instant",
        "Surge deals 1 damage to any target.\nMetalcraft — Surge deals 3 damage instead if you control two or more "
        "artifacts.",
    ),
    "Probe": (
        "{B}",
        "Sorcery",
        "Target opponent reveals their hand. You choose a nonland card from it. That player discards that card.",
    ),
    "Muse": (
        "{U}",
        "Instant",
        "Draw two cards, then put two cards from your hand on top of your library in any order.",
    ),
    "Raise": ("{B}", "Sorcery", "Return target creature card from your graveyard to the battlefield."),
    "Sweep": ("{B}", "Instant", "Exile target player's graveyard."),
    "Rummage": ("{U}", "Instant", "Target player mills two cards.\nDraw a card."),
    "Windfall": ("{R}", "Instant", "Create two Treasure tokens."),
    "Ambusher": ("{G}", "Creature — Cat", "Flash", 2, 2),
    "Herald": ("{W}", "Creature — Bird", "When this creature enters, you gain 1 life.", 1, 1),
    "Host": ("{W}", "Creature — Human", "Whenever another creature enters, you gain 1 life.", 1, 1),
    "Heckler": (
        "{R}",
        "Creature — Goblin",
        "Whenever another creature enters, each opponent loses 1 life.",
        1,
        1,
    ),
    "Mourner": ("{B}", "Creature — Human", "Whenever another creature dies, you gain 1 life.", 1, 1),
    "Sniper": (
        "{R}",
        "Creature — Goblin",
        "Whenever you cast an instant or sorcery spell, Sniper deals 1 damage to each opponent.",
        1,
        1,
    ),
    "Slayer": ("{B}", "Creature — Human", "When this creature enters, destroy target artifact.", 1, 1),
    "Tinker": (
        "{U}",
        "Creature — Human",
        "When this creature enters, if you control an artifact, draw a card.",
        1,
        1,
    ),
    "Captain": ("{W}", "Creature — Soldier", "Other creatures you control get +1/+1.", 1, 1),
    "Raider": (
        "{R}",
        "Creature — Goblin",
        "As long as you control an artifact, Raider gets +1/+0 and has haste.",
        1,
        1,
    ),
    "Rallier": (
        "{R}",
        "Creature — Goblin",
        "Kicker {R}\nWhen this creature enters, if it was kicked, creatures you control gain haste until end of turn.",
        1,
        1,
    ),
    "Serpent": (
        "{3}{U}",
        "Creature — Serpent",
        "This spell costs {1} less to cast for each instant and sorcery card in your graveyard.\nWard {1}",
        3,
        3,
    ),
    "Angler": ("{3}{B}", "Creature — Fish", "Delve", 4, 4),
    "Sneak": (
        "{U}{B}",
        "Creature — Faerie",
        "When you draw your second card in a turn, return this card from your graveyard to the battlefield tapped.",
        1,
        1,
    ),
    "Queen": ("{B}", "Creature — Human", "When this creature enters, you become the monarch.", 1, 1),
    "Reaper": (
        "{B}",
        "Creature — Zombie",
        "When this creature enters, each player sacrifices a nontoken creature.",
        1,
        1,
    ),
    "Seer": (
        "{U}",
        "Creature — Wizard",
        "When this creature enters, look at the top three cards of your library. You may reveal an instant card from "
        "among them and put it into your hand. Put the rest on the bottom of your library in any order.",
        1,
        1,
    ),
    "Hound": ("{R}", "Artifact Creature — Dog", "{T}, Sacrifice Hound: Add one mana of any color.", 1, 1),
    "Pinger": ("{U}", "Creature — Wizard", "{T}: This creature deals 1 damage to any target.", 1, 1),
    "Runaway": (
        "{1}",
        "Creature — Golem",
        "{1}: Runaway can't be blocked this turn except by creatures with haste.",
        1,
        1,
    ),
    "Duelist": ("{W}", "Creature — Knight", "Double strike", 2, 1),
    "Gadget": (
        "{1}",
        "Artifact",
        "When this artifact enters or leaves the battlefield, exile the top card of your library. Until end of turn, "
        "you may play that card.\n{1}, Sacrifice this artifact: Create a 2/2 white Knight creature token. Activate "
        "only as a sorcery.",
    ),
    "Bomb": (
        "{1}",
        "Artifact",
        "When Bomb is put into a graveyard from the battlefield, you may pay {B}. If you do, draw a card.",
    ),
    "Axe": (
        "{R}",
        "Artifact — Equipment",
        "When Axe enters, you get {E}.\nEquipped creature gets +2/+0.\nEquip—Pay {E}.",
    ),
    "Blessing": (
        "{W}",
        "Enchantment — Aura",
        "Enchant creature\nEnchanted creature gets +1/+2 and has flying.",
    ),
    "Spring": ("{G}", "Enchantment", "At the beginning of your upkeep, you gain 1 life."),
    "Tithe": ("{B}", "Enchantment", "At the beginning of each upkeep, that player loses 1 life."),
    "Echo": ("{W}", "Enchantment", "Whenever you gain life, you gain 1 life."),
    "Quiet Pool": (
        "",
        "Land",
        "This land enters tapped.\nWhen this land enters, you gain 1 life.\n{T}: Add {U}.\nCycling {1}",
    ),
}


def bulk(cards):
    """In the shape of Scryfall's bulk data."""
    rows = []
    for name, (cost, types, text, *size) in cards.items():
        row = {"object": "card", "layout": "normal", "name": name, "mana_cost": cost, "type_line": types}
        rows.append(
            row | {"oracle_text": text} | dict(zip(("power", "toughness"), map(str, size), strict=False))
        )
    return json.dumps(rows)


@cache
def _kit():
    # Cards are looked up as they are asked for, so the file has to last.
    folder = tempfile.TemporaryDirectory()
    Path(folder.name, "cards.json").write_text(bulk(POOL))
    return Toolkit(offline=True, cards=Path(folder.name, "cards.json")), Cardbook(), folder


@cache
def pool_deck(*names):
    kit, book, _ = _kit()
    return book.prepare(kit.read_deck("\n".join(f"{count} {name}" for name, count in Counter(names).items())))


def pool_decks():
    """Three decks that between them hold every card of the pool but the one that loops."""
    names = [name for name in POOL if name != "Echo"]
    lands = [
        "Volcanic Island",
        "Badlands",
        "Savannah",
        "Underground Sea",
        "Taiga",
        "Evolving Wilds",
        "Great Furnace",
    ]
    return [pool_deck(*names[start::3] * 2, *lands * 3) for start in range(3)]
