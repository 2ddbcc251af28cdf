import json
from math import comb
from pathlib import Path

import pytest

from manakit import Toolkit
from manakit_builder import sources

KARSTEN = json.loads((Path(__file__).parents[1] / "reference/karsten.json").read_text())


@pytest.fixture(scope="module")
def kit():
    return Toolkit(workers=1)


@pytest.mark.parametrize("row", KARSTEN[::7], ids=lambda row: f"{row['cost']} in {row['deck_size']}")
def test_karstens_table(kit, row):
    result = sources(kit, row["cost"], cards=row["deck_size"])
    (need,) = result.needs
    assert (result.lands, need.sources) == (row["lands"], row["sources"])
    assert need.chances[-1] == pytest.approx(row["probability_given_lands"], abs=1e-8)


def test_with_no_mulligan_it_is_hypergeometric(kit):
    (need,) = sources(kit, "G", cards=53, lands=20, mulligan="none", draw=True, target=0.95).needs

    def at_least_one(count):
        return 1 - comb(53 - count, 8) / comb(53, 8)

    expected = [at_least_one(count) / at_least_one(20) for count in range(need.sources + 1)]
    assert need.chances == pytest.approx(expected)
    assert expected[-2] < 0.95 <= expected[-1]


def test_each_colour_has_its_count(cli):
    data = cli("sources", "1WUU", "--json").data
    assert [(need["symbol"], need["sources"]) for need in data["needs"]] == [("W", 10), ("U", 16)]
    assert "judged alone" in data["warnings"][0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("2WW --turn 3", "cannot pay {2}{W}{W} by turn 3"),
        ("W --lands 61", "needs 1 to 60 lands"),
        ("W --target 90", "such as 0.9"),
        ("1Q", "Q"),
    ],
)
def test_bad_requests(cli, line, words):
    done = cli("sources", *line.split())
    assert done.status == 2 and words in done.err
