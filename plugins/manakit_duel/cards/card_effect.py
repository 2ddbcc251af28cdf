"""An effect as a part of a card, apart from any game."""

from collections.abc import Iterable
from typing import Any

from manakit import Component
from manakit_duel.cards.conditions import DuelCondition, describe
from manakit_duel.cards.script import TokenScript


class CardEffect(Component):
    """What can be read off a card: an effect's name and options, and whether it has a target.

    A game is made of cards, so a card cannot refer to a game. `Effect`, which is the only direct subclass,
    adds the methods that take one.
    """

    # A spell cannot be cast unless each of its targeted effects has something to target.
    is_targeted: bool = False
    # If so, it never lacks a target.
    can_target_a_player: bool = False
    # Any effect's table may have a `when`. The effect is skipped unless that holds as it would resolve.
    when: DuelCondition | None = None
    # The token that it makes, if any: a name or a table. The cardbook makes its `DuelCard`, as `token_card`.
    token: str | TokenScript | None = None
    token_card: Any = None

    def __str__(self) -> str:
        """What a person at the terminal is told that it does."""
        return " ".join([self.name, *(f"{key}={value}" for key, value in self.options)])

    def __repr__(self) -> str:
        return f"if {describe(self.when)}, {self}" if self.when else str(self)


def in_order(effects: Iterable[CardEffect]) -> str:
    return "; ".join(map(repr, effects))
