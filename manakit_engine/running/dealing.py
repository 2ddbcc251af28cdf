"""Random streams and dealing. A game's stream depends on the seed and its number, and nothing else."""

from typing import Annotated

import numpy as np

from manakit_core.base import limits
from manakit_engine.jit.functions import compiled
from manakit_engine.jit.records import Record
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import Packed

# SplitMix64 adds this to its state for each number, and hashes the sum with `mix`.
_STEP = np.uint64(0x9E3779B97F4A7C15)
# A game has two streams, so that a strategy's use of chance does not change the cards.
DEAL_STREAM, STRATEGY_STREAM = range(2)


class Dice(Record):
    state: int


class Deal(Record):
    """The physical cards of one game.

    A slot is one card's place in the decklist, and is "out" while that card is not in the library. Nothing is
    shuffled: each card dealt is a random slot that is not yet out. So a search only marks a slot as out, and
    shuffling a card back only clears its mark. Decks that list their cards in the same order get the same draws.
    """

    dice: Dice
    # A bit for each slot, 64 to a word.
    out: Annotated[list[int], limits.DECK_CARDS // 64 + 1]


@compiled
def _advance(state: int, steps: int) -> int:
    return int(np.int64(np.uint64(state) + np.uint64(steps) * _STEP))


@compiled
def seed_dice(dice: Dice, seed: int, game: int, stream: int) -> None:
    dice.state = mix(_advance(mix(_advance(seed, stream + 1)), game))


@compiled
def roll(dice: Dice, sides: int) -> int:
    """A number from 0 to `sides` - 1. `sides` must be less than 2**31."""
    dice.state = _advance(dice.state, 1)
    return ((mix(dice.state) & 0xFFFFFFFF) * sides) >> 32


@compiled
def is_out(deal: Deal, slot: int) -> bool:
    return deal.out[slot >> 6] >> (slot & 63) & 1 != 0


@compiled
def take_slot(deal: Deal, slot: int) -> bool:
    """Mark a slot as out. False if it was already."""
    was_in = not is_out(deal, slot)
    deal.out[slot >> 6] |= 1 << (slot & 63)
    return was_in


@compiled
def gather(packed: Packed, deal: Deal) -> None:
    """Put every card back in the library."""
    # LLVM turns the loop into a call of memset, which is slow for so little. Two words do for most decks.
    deal.out[0] = deal.out[1] = 0
    for word in range(2, (packed.n_slots + 63) >> 6):
        deal.out[word] = 0


@compiled
def next_card(packed: Packed, deal: Deal) -> int:
    """Take the top card, and return its slot. The library must not be empty."""
    while True:
        slot = roll(deal.dice, packed.n_slots)
        if take_slot(deal, slot):
            return slot


@compiled
def move_card(packed: Packed, deal: Deal, kind: int, out: bool) -> None:
    """Take a card of this kind out of the library, or put one back."""
    slot = packed.kinds[kind].first_slot
    while is_out(deal, slot) == out:
        slot = packed.next_slot[slot]
    deal.out[slot >> 6] ^= 1 << (slot & 63)
