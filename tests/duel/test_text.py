"""Patterns read plain Oracle text, and refuse whatever they are not sure of."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

import pytest

import manakit_duel
from duel_pool import bulk
from manakit import ManakitError, Toolkit, read_toml
from manakit_duel import Cardbook

BUNDLED = sorted(Path(manakit_duel.__file__).parent.glob("cards/bundled/*.toml"))
CREATURE = "Creature — Elf"


@pytest.fixture(scope="module")
def book():
    return Cardbook()


def read(book, types, text):
    Path("bulk.json").write_text(bulk({"Thing": ("{1}{G}", types, text, *[2, 2] * ("Creature" in types))}))
    deck = Toolkit(offline=True, cards="bulk.json").read_deck("Thing")
    return book.read(deck.main[0].card).describe()


@pytest.mark.parametrize(
    ("types", "text", "read_as"),
    [
        (
            "Instant",
            "Destroy target red or green creature.",
            ["destroy target red creature or green creature"],
        ),
        (
            "Instant",
            "Exile target artifact or tapped creature.",
            ["exile target artifact or tapped creature"],
        ),
        (
            "Instant",
            "Counter target instant or sorcery spell.",
            ["counter target instant spell or sorcery spell"],
        ),
        (
            "Sorcery",
            "Target player draws two cards and loses 2 life.",
            ["target player: draw 2", "that: lose 2 life"],
        ),
        ("Sorcery", "You draw a card and lose 2 life.", ["draw 1", "lose 2 life"]),
        (
            "Instant",
            "Tap target creature. It gets -2/-0 until end of turn.",
            ["tap target creature", "that gets -2/+0 this turn"],
        ),
        ("Sorcery", "You gain 2 life for each Elf you control.", ["gain 2 (for each Elf you control) life"]),
        (CREATURE, "Other Elves you control get +1/+1.", ["Elf of yours other gets +1/+1"]),
        (
            CREATURE,
            "Flying, prowess",
            ["flying", "on cast (non-creature spell of yours): this gets +1/+1 this turn"],
        ),
        (
            CREATURE,
            "When Thing dies, it deals 1 damage to any target.",
            ["on dies (this): 1 damage to any target"],
        ),
        (
            CREATURE,
            "Whenever Thing attacks, defending player loses 1 life.",
            ["on attack (this): each opponent: lose 1 life"],
        ),
        (CREATURE, "{T}: Add {G}.\nCycling {2}", ["{2}, discard it: draw 1", "taps for G"]),
        (CREATURE, "Thing enters with two +1/+1 counters on it.", ["enters with counters: +1/+1, +1/+1"]),
    ],
)
def test_what_is_read(book, types, text, read_as):
    assert read(book, types, text) == read_as


@pytest.mark.parametrize(
    ("types", "text"),
    [
        ("Instant", "Destroy target creature with power 4 or greater."),
        ("Instant", "Destroy target nonblack creature or artifact."),
        ("Instant", "Target creature gets +1/+1 and gains infect until end of turn."),
        ("Instant", "Create a 1/1 green Elf creature token. It gains haste until end of turn."),
        ("Instant", "Exile target creature, then return it to its owner's hand."),
        ("Instant", "Tap target creature. Untap another target creature."),
        ("Sorcery", "Draw a card. Exile Thing."),
        (
            "Sorcery",
            "Search your library for a creature or land card, reveal it, put it into your hand, then shuffle.",
        ),
        ("Sorcery", "Kicker {1}\nDraw a card. If this spell was kicked, destroy target creature."),
        ("Sorcery", "You may discard a card. If you do, draw a card. You gain 1 life."),
        ("Sorcery", "Draw a card.\nBuyback {3}"),
        ("Legendary Sorcery", "Draw a card."),
        # The goldfish's rules for these leave a part out.
        ("Sorcery", "As an additional cost to cast this spell, discard a card or pay 3 life.\nDraw a card."),
        ("Sorcery", "This spell costs {1} less to cast for each creature on the battlefield.\nDraw a card."),
        (
            "Instant",
            "If it's not your turn, you may pay 2 life rather than pay this spell's mana cost.\nDraw a card.",
        ),
        (CREATURE, "{T}: Add {G} for each Elf on the battlefield."),
        (CREATURE, "Sacrifice a creature: Add {B}."),
        (CREATURE, "When Thing dies, return it to its owner's hand."),
        (CREATURE, "Whenever an Equipment you control enters, attach it to target creature you control."),
        (CREATURE, "Modified creatures you control get +1/+1."),
        (CREATURE, "Creatures you control with flying get +1/+1."),
        (CREATURE, "Exhaust — {2}: Put a +1/+1 counter on Thing."),
        (CREATURE, "{1}: Thing gets +1/+1 until end of turn. Activate only once each turn."),
    ],
)
def test_what_is_refused(book, types, text):
    with pytest.raises(ManakitError, match="duels do not"):
        read(book, types, text)


def test_a_file_adds_a_pattern_and_a_token():
    Path("mine.toml").write_text(
        """
        text.effects.'sow <count> seeds?' = { do = "create", token = "Seed" }
        tokens.Seed = { types = "Artifact", mana = { add = "G" } }
        """
    )
    assert read(Cardbook(files=["mine.toml"]), "Sorcery", "Sow two seeds.") == ["create 2 Seed token"]


def test_the_bundled_files_have_no_faults(cli):
    assert cli("check", *map(str, BUNDLED), "--offline").out.startswith("No faults")


def test_the_bundled_cards_do_what_the_patterns_make_of_their_real_text(shared, real_kit, monkeypatch):
    bundled = {name for path in BUNDLED for name in read_toml(path).get("cards", ())}
    with gzip.open(shared / "cards" / "oracle-cards.jsonl.gz", "rt", encoding="utf-8") as lines:
        real = {card["name"]: card for card in map(json.loads, lines) if card["name"] in bundled}
    book, by_text = Cardbook(), Cardbook()
    monkeypatch.setattr(by_text, "_tables", {})
    assert real.keys() == bundled
    for copies in real_kit.read_deck("\n".join(f"1 {name}" for name in bundled)).main:
        card, face = real[copies.card.name], copies.card.faces[0]
        printed = face.face.model_copy(
            update={key: card.get(key) for key in ("oracle_text", "power", "toughness")}
        )
        own, other = (
            book.read(copies.card),
            by_text.read(replace(copies.card, faces=(replace(face, face=printed),))),
        )
        assert (own.describe(), own.script.power, own.script.toughness) == (
            other.describe(),
            other.script.power,
            other.script.toughness,
        ), own
