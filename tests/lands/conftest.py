import pytest

from manakit import Card, Face, Plugins
from manakit_core.definitions import Definitions


@pytest.fixture(scope="session")
def plugins():
    return Plugins()


@pytest.fixture(scope="session")
def bundled(plugins):
    return Definitions(plugins)


@pytest.fixture(scope="session")
def cards(real_cards):
    return {card.name: card for card in real_cards}


@pytest.fixture
def invent(bundled):
    """Play a card that no definition names, so that its text decides."""

    def play(text, type_line="Land", name="Test Fen", definitions=bundled, cost="", **facts):
        face = Face(name=name, mana_cost=cost, type_line=type_line, oracle_text=text)
        return definitions.play(Card(name=name, faces=(face,), **facts))

    return play


@pytest.fixture
def define(plugins, tmp_path):
    """Load the bundled definitions with a user's file over them."""

    def load(text, plugins=plugins):
        path = tmp_path / "mine.toml"
        path.write_text(text, encoding="utf-8")
        return Definitions(plugins, [path])

    return load
