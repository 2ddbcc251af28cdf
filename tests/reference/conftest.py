import pytest

from manakit import Toolkit


@pytest.fixture(scope="session")
def kit():
    return Toolkit(offline=True, workers=1, seed=1, time=600)


@pytest.fixture(scope="session")
def filled(kit):
    """A deck of these cards, and blank spells up to its size."""

    def read(cards, size, **settings):
        cards = cards | {"Grizzly Bears": size - sum(cards.values())}
        return kit.read_deck(
            "\n".join(f"{count} {name}" for name, count in cards.items() if count), **settings
        )

    return read
