import re
from functools import cache
from pathlib import Path

import pytest

from manakit import Goal, ManakitError, Situation, Toolkit
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question


@pytest.fixture(scope="session")
def kit():
    definitions = [Path(__file__).with_name("cards.toml")]
    return Toolkit(offline=True, definitions=definitions, workers=1, mulligan="none", time=600)


@pytest.fixture(scope="session")
def card(kit):
    return cache(lambda name: kit.read_deck(f"1 {name}").main[0].card)


@pytest.fixture(scope="session")
def opening(card):
    """Turn 1 with `hand` kept, `rest` in the library, and no card merged with another."""

    def start(hand, rest=(), spells=(), **changes):
        library = tuple(map(card, [*hand, *rest]))
        question = Question(library, Goal(20, spells), by_name=True, counts_life=True, **changes)
        return Situation.opening(pack(question), list(hand))

    return start


@pytest.fixture(scope="session")
def kit_with(kit):
    return lambda *plugins: Toolkit(kit.settings, plugins=plugins)


@pytest.fixture
def refused():
    return lambda words: pytest.raises(ManakitError, match=re.escape(words))
