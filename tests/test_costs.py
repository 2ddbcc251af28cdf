"""Reading mana costs."""

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from manakit import Cost, ManakitError, Toolkit

PIECES = [
    *"WUBRGCSXYZPwu0129{}()/ -",
    "{W/U}",
    "{2/B}",
    "{G/P}",
    "{G/U/P}",
    "{C/W}",
    "10",
    "²",
    "٣",
    "ß",
    "\0",
]
texts = st.lists(st.sampled_from(PIECES), max_size=8).map("".join) | st.text(max_size=6)


@pytest.mark.parametrize(
    ("text", "written", "value"),
    [
        ("1ww", "{1}{W}{W}", 3),
        (" {1} {W}{W} ", "{1}{W}{W}", 3),
        ("10", "{10}", 10),
        ("0", "{0}", 0),
        ("XXG", "{X}{X}{G}", 3),
        ("1W/UW/U", "{1}{W/U}{W/U}", 3),
        ("2/B2/B", "{2/B}{2/B}", 4),
        ("{G/U/P}{S}{C}", "{G/U/P}{S}{C}", 3),
    ],
)
def test_ways_to_write_a_cost(text, written, value):
    cost = Cost.parse(text)
    assert (str(cost), cost.mana_value) == (written, value)


@pytest.mark.parametrize("text", ["", "{}", "{W", "-1", "1.5", "{3/W}", "W/", "P", "{T}", "²", "9" * 5000])
def test_what_is_no_cost(text):
    with pytest.raises(ManakitError, match="cost"):
        Cost.parse(text)


@settings(max_examples=200)
@given(texts)
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        cost = Cost.parse(text)
    except ManakitError:
        return
    again = Cost.parse(str(cost))
    assert (again.ways(), again.mana_value) == (cost.ways(), cost.mana_value)


def test_any_cost_is_played_or_refused():
    kit = Toolkit(offline=True, workers=1, games=5, seed=1)
    deck = kit.read_deck("10 Snow-Covered Island\n10 Adarkar Wastes\n10 Mystic Gate")
    symbols = [*"WUBRGCSX3", *(f"2/{color}" for color in "WUBRG"), "W/U", "B/G", "R/W/P", "C/U", "W/U/B"]

    @settings(max_examples=40)
    @given(st.lists(st.sampled_from(symbols), min_size=1, max_size=12))
    @example([f"2/{color}" for color in "WUBRG" * 4])
    def check(cost):
        try:
            assert 0 <= kit.simulate(deck, "".join(f"{{{each}}}" for each in cost), 4).probability <= 1
        except ManakitError as error:
            assert "than the engine holds" in str(error)

    check()
