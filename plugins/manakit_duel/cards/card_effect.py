"""An effect as a part of a card, apart from any game."""

from typing import ClassVar

from manakit import Component


class CardEffect(Component):
    """What can be read off a card: an effect's name and options, and whether it has a target.

    A game is made of cards, so a card cannot refer to a game. `Effect`, which is the only direct subclass,
    adds the methods that take one.
    """

    # A spell cannot be cast unless each of its targeted effects has something to target.
    is_targeted: ClassVar[bool] = False

    def __str__(self) -> str:
        """What a person at the terminal is told that it does."""
        return " ".join([self.name, *(f"{key}={value}" for key, value in self.options)])
