from pathlib import Path

import pytest

DECK = """4 Hallowed Fountain
10 Plains
10 Island
4 Absorb
4 Get Lost
28 Grizzly Bears

Sideboard
2 Supreme Verdict
2 Teferi, Hero of Dominaria
2 Forest
"""


@pytest.fixture(autouse=True)
def deck(isolated):
    """`deck.txt` in the current folder, of cards that need no look-up."""
    Path("deck.txt").write_text(DECK)
    return DECK


@pytest.fixture
def refusal(cli):
    """The message for a command line that must be refused."""

    def call(*arguments, **how):
        result = cli(*arguments, **how)
        assert (result.status, result.out) == (2, "")
        assert "Traceback" not in result.err
        return " ".join(result.err.split())

    return call
