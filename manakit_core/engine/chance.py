"""Random streams and dealing. A game's stream depends on the seed and its number, and nothing else."""

from typing import Annotated

import numpy as np

from manakit_core import limits
from manakit_core.engine.jit import compiled, entry_point
from manakit_core.engine.layout import MAX_KINDS
from manakit_core.engine.records import Record, Short

# SplitMix64's constants. Its arithmetic is unsigned, since the compiler assumes that signed never overflows.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


class Dice(Record):
    state: int


class Deal(Record):
    """The physical cards of one game.

    Nothing is shuffled. Each card dealt is a random slot that is not yet out, so a search only marks a
    slot as out and shuffling a card back only clears its mark. Decks that list their cards in the same
    order get the same draws.
    """

    dice: Dice
    n_slots: int
    # A slot is out if it carries this number, so a new number clears every mark at once.
    mark: int
    marks: Annotated[list[int], limits.DECK_CARDS]
    kinds: Annotated[list[Short], limits.DECK_CARDS]
    # The slots of each kind, as linked lists.
    first_slot: Annotated[list[Short], MAX_KINDS]
    next_slot: Annotated[list[Short], limits.DECK_CARDS]


@compiled
def mix(number: int) -> int:
    x = np.uint64(number)
    x = (x ^ x >> np.uint64(30)) * _FIRST
    x = (x ^ x >> np.uint64(27)) * _SECOND
    return int(np.int64(x ^ x >> np.uint64(31)))


@compiled
def _advance(state: int, steps: int) -> int:
    return int(np.int64(np.uint64(state) + np.uint64(steps) * _STEP))


@entry_point
def seed_dice(dice: Dice, seed: int, game: int, stream: int) -> None:
    dice.state = mix(_advance(mix(_advance(seed, stream + 1)), game))


@compiled
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 up to `sides`, which is less than 2**31."""
    dice.state = _advance(dice.state, 1)
    return ((mix(dice.state) & 0xFFFFFFFF) * sides) >> 32


@entry_point
def next_card(deal: Deal) -> int:
    """Take the top card, and return its slot. The library must not be empty."""
    slot = roll(deal.dice, deal.n_slots)
    while deal.marks[slot] == deal.mark:
        slot = roll(deal.dice, deal.n_slots)
    deal.marks[slot] = deal.mark
    return slot


@entry_point
def move_card(deal: Deal, kind: int, out: bool) -> None:
    """Take a card of this kind out of the library, or put one back."""
    slot = deal.first_slot[kind]
    while (deal.marks[slot] == deal.mark) == out:
        slot = deal.next_slot[slot]
    deal.marks[slot] = deal.mark if out else 0
