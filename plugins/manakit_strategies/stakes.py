"""What is at stake on each turn, for a goal that counts the spells really cast. All is in mana spent that turn."""

from typing import Annotated

from manakit import Goal, Worth
from manakit.kernels import Record, layout

# For a goal of plain mana, one spent a turn later is worth this much, so that plans do not put things off.
_LATER = 0.97
# The loss for each point of life paid, where the goal counts plain mana, and where it counts worth.
_LIFE = 0.01
_LIFE_IN_WORTH = 0.07
# A plan looks this many turns ahead, counting this one.
MOST_TURNS = 5
# benchmarks/strategy_gap_for_whole_games.py tuned the rest, which are for a goal that counts worth.
_TURNS_FOR_WORTH = 3
# It wants no further land once it has this many, unless a spell in hand does.
_ENOUGH_LANDS = 4


class TurnStakes(Record):
    # What one of the game's `progress` is worth.
    progress: float
    # What the next turn is worth against this one.
    later: float
    spare_mana: float
    life: float


class Stakes(Record):
    # A spell's `progress` has this many to the mana.
    per_mana: int
    plan_turns: int
    enough_lands: int
    turns: Annotated[list[TurnStakes], 2 * layout.LAST_TURN]


def set_stakes(stakes: Stakes, goal: Goal) -> None:
    worth = goal.worth
    stakes.per_mana = layout.PARTS_OF_A_MANA if worth else 1
    stakes.plan_turns = _TURNS_FOR_WORTH if worth else MOST_TURNS
    stakes.enough_lands = _ENOUGH_LANDS if worth else layout.MAX_BOARD
    for turn in range(1, goal.turn + 1):
        own = stakes.turns[turn]
        own.progress, own.later, own.life = 1, _LATER, _LIFE
        if worth:
            weight, following = (*(max(each, 1e-3) for each in worth.weights), 0)[turn - 1 : turn + 1]
            own.progress, own.later = 1 / (weight * Worth.UNITS), min(following / weight, _LATER)
            own.spare_mana, own.life = worth.spare_mana[turn - 1], _LIFE_IN_WORTH / weight
