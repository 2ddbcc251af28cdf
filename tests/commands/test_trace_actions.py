"""`Play.action` is a plain string, so mypy cannot see that a trace has words for every action."""

from typing import get_args

from manakit.questions.tracing import Action
from manakit_engine.rules import layout


def test_a_trace_knows_every_action_that_can_be_a_play():
    # To the engine, cycling a card is one way to play it.
    assert set(get_args(Action)) == {
        *layout.ACTIONS[: layout.PASS + 1],
        *layout.ACTIONS[layout.ACTIVATE : layout.TARGET + 1],
        "cycle",
    }
