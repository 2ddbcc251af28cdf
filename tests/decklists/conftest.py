from collections import Counter

import pytest

from manakit import Plugins
from manakit_core.loading.reading import read_decklist


@pytest.fixture(scope="session")
def read():
    plugins = Plugins()
    return lambda text: read_decklist(text, "deck.txt", plugins)


@pytest.fixture(scope="session")
def sizes():
    """How many cards a decklist has in each of its sections."""

    def count(decklist):
        totals = Counter()
        for entry in decklist.entries:
            totals[entry.section] += entry.count
        return dict(totals)

    return count


@pytest.fixture(scope="session")
def cards():
    return lambda decklist: [(entry.count, entry.card.name, entry.section) for entry in decklist.entries]
