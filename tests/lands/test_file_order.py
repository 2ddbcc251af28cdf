"""Between patterns of one priority the later file wins, so the bundled files must never come to such a tie."""

import ast
import sys
from pathlib import Path

import pytest

from manakit import Card, Face
from manakit_core.definitions import Definitions

TYPE_LINES = ("Land", "Creature — Elf", "Artifact", "Enchantment — Aura", "Sorcery")


@pytest.fixture(scope="module")
def backwards(plugins):
    """The bundled definitions, with their files loaded in the opposite order."""
    module = sys.modules[Definitions.__module__]
    in_order = module.toml_files
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(module, "toml_files", lambda path: in_order(path)[::-1])
        definitions = Definitions(plugins)
        assert definitions.names()  # The files are read on first use.
        return definitions


def invented_texts():
    """Every string in the tests of reading text. Those that are no card's text do no harm."""
    for name in ("test_text.py", "test_spells.py"):
        for node in ast.walk(ast.parse(Path(__file__).with_name(name).read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value


def test_cards_known_by_name_play_the_same_in_either_order(bundled, backwards):
    assert backwards.names() == bundled.names()
    for name in bundled.names():
        assert backwards.play(backwards.card(name)) == bundled.play(bundled.card(name))


@pytest.mark.parametrize("type_line", TYPE_LINES)
def test_invented_texts_read_the_same_in_either_order(bundled, backwards, type_line):
    cost = "" if type_line == "Land" else "{1}"
    for text in sorted(set(invented_texts())):
        face = Face(name="Test Fen", mana_cost=cost, type_line=type_line, oracle_text=text)
        card = Card(name=face.name, faces=(face,))
        assert backwards.read(card) == bundled.read(card), text


def test_real_lands_and_mana_spells_read_the_same_in_either_order(bundled, backwards, cards):
    for card in cards.values():
        if card.is_land or card.produced_mana:
            assert backwards.read(card) == bundled.read(card), card.name
