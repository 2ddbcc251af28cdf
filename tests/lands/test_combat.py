"""Triggers on attacking and on combat damage, in games whose whole deck is the opening hand."""

import pytest

from manakit_core.cards.printed import Card, Face

TREASURE = "Whenever ~ attacks, create a Treasure token."


@pytest.fixture
def creature(bundled):
    def read(text, power="2", type_line="Creature — Ape"):
        face = Face(name="Test Ape", mana_cost="{R}", type_line=type_line, oracle_text=text, power=power)
        return bundled.read(Card(name=face.name, faces=(face,)))

    return read


def test_an_attack_is_a_stated_assumption(creature):
    face = creature(TREASURE).faces[0]
    assert face.support == "approximate" and "never to be blocked" in face.approximate
    assert [(ability.on, ability.tap) for ability in face.rules.abilities] == [("turn", True)]


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (f"Defender\n{TREASURE}", {}),
        (f"~ can't attack alone.\n{TREASURE}", {}),
        (TREASURE, {"type_line": "Artifact — Vehicle"}),
        ("Whenever ~ deals combat damage to a player, create a Treasure token.", {"power": "0"}),
        ("Whenever ~ attacks while saddled, create a Treasure token.", {}),
        ("Whenever ~ attacks, add {R}{R}.", {}),
    ],
)
def test_what_may_not_attack_or_gives_mana_only_in_combat_is_not_credited(creature, text, facts):
    played = creature(text, **facts)
    assert played.faces[0].support == "ignored" and played.unmodelled_mana


@pytest.mark.parametrize(
    ("spells", "turn", "most"),
    [
        # Treasures on turns 2 and 3.
        ({"Ragavan, Nimble Pilferer": 1}, 3, 5),
        # Cast on turn 2 and equipped on turn 3, so the first Treasure comes on turn 4.
        ({"Memnite": 1, "Goldvein Pick": 1}, 4, 4),
        ({"Ornithopter": 1, "Goldvein Pick": 1}, 4, 3),
        # A trigger that is limited to once a turn gives Treasures on turns 3 and 4.
        ({"Memnite": 3, "Glóin, Dwarf Emissary": 1}, 4, 5),
    ],
)
def test_the_most_mana_from_three_mountains(real_kit, spells, turn, most):
    deck = real_kit.read_deck({"Mountain": 3, **spells})
    asked = {"strategy": "optimal", "exact": True, "mulligan": "none", "hand_size": 3 + sum(spells.values())}
    chances = [real_kit.simulate(deck, str(mana), turn, **asked).probability for mana in (most, most + 1)]
    assert chances == pytest.approx([1, 0])
