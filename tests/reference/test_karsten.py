"""Frank Karsten's table of coloured sources, which also checks the London mulligan."""

import json
from math import sqrt
from pathlib import Path

import pytest

CELLS = json.loads(Path(__file__).with_name("karsten.json").read_bytes())
GAMES = 50_000
KEYS = ("probability", "probability_given_lands")


@pytest.mark.parametrize("cell", CELLS, ids=lambda cell: f"{cell['deck_size']}-{cell['cost']}")
def test_exact_and_sampled_answers_equal_the_table(kit, filled, cell):
    lands = {"Plains": cell["sources"], "Island": cell["lands"] - cell["sources"]}
    deck = filled(lands, cell["deck_size"], format="commander" if cell["deck_size"] == 99 else None)
    exact = kit.simulate(deck, cell["cost"], cell["turn"], exact=True)
    sampled = kit.simulate(deck, cell["cost"], cell["turn"], games=GAMES)
    for key in KEYS:
        games = GAMES * cell["probability"] / cell[key]
        assert getattr(exact, key) == pytest.approx(cell[key], abs=1e-6)
        assert getattr(sampled, key) == pytest.approx(
            cell[key], abs=4 * sqrt(cell[key] * (1 - cell[key]) / games)
        )
