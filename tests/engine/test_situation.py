"""How the engine's plays are put into words."""

import pytest

from manakit_engine.rules import layout


def test_an_action_that_is_not_a_play_is_not_taken_for_one(opening):
    situation = opening(["Plains"])
    assert str(situation._describe(0, layout.PASS, layout.NOTHING, None)) == "pass"
    with pytest.raises(AssertionError, match="cannot be described: draw"):
        situation._describe(0, layout.DRAW, 0, None)
