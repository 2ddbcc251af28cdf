"""The first cards of many games, dealt without playing them. All the questions about one deck share them."""

from collections.abc import Sequence
from threading import Lock
from typing import Annotated, Any

import numpy as np

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Byte, Record
from manakit_engine.packing.question import Question
from manakit_engine.rules.layout import Packed
from manakit_engine.running.dealing import DEAL_STREAM, Deal, roll, seed_dice, take_slot
from manakit_engine.running.jobs import Setup
from manakit_engine.running.opening import MAX_MULLIGANS, Hand, Opening, deal_hand
from manakit_engine.running.runner import Runner

# The deals in a block, and the most cards that are noted of each.
BLOCK = 1 << 13
MOST_CARDS = 31
# In place of the slot of a card that was put on the bottom.
BOTTOMED = 255
# A spell that draws or digs reaches about this many cards beyond the draws.
DUG = 3
# So many blocks are kept, in 32 MB. A question that needs more deals its own.
_KEPT_BLOCKS = 128


class Dealt(Record):
    """The slots of the hand and then of the library's top cards, as they lie before any search."""

    slots: Annotated[list[Byte], MOST_CARDS]
    mulligans: Byte


class Block(Record):
    deals: Annotated[list[Dealt], BLOCK]


@compiled
def _deal_block(packed: Packed, opening: Opening, seed: int, first: int, cards: int, block: Block) -> None:
    deal, hand = local(Deal), local(Hand)
    for nth in range(BLOCK):
        dealt = block.deals[nth]
        seed_dice(deal.dice, seed, first + nth, DEAL_STREAM)
        deal_hand(packed, opening, deal, hand)
        dealt.mulligans = hand.mulligans
        for i in range(opening.cards):
            dealt.slots[i] = hand.slots[i] if i < hand.kept else BOTTOMED
        # As `next_card`, but a slot that is already out is overwritten, which needs no branch.
        place = opening.cards
        while place < cards:
            slot = dealt.slots[place] = roll(deal.dice, packed.n_slots)
            place += take_slot(deal, slot)


def cards_seen(question: Question, turn: int) -> int:
    """The opening hand and the draws up to a turn."""
    return question.hand_size + question.first_draws + (turn - 1) * question.draws


class Deals:
    """For setups that differ only in their goals. Cards are bottomed as for the first, which may misjudge a few
    of another's deals but cannot make its answer wrong.
    """

    def __init__(self, setups: Sequence[Setup], seed: int) -> None:
        self._setup, self._seed = setups[0], seed
        question, players = self._setup
        deepest = max(cards_seen(each, each.goal.turn + each.later_turns) for each, _ in setups)
        self.cards = min(deepest + (0 if question.lands_only else DUG), MOST_CARDS, len(question.library))
        # A slot must fit a byte, and a mulligan that weighs each hand is too slow to deal by.
        self.are_cheap = len(question.library) <= BOTTOMED and not (
            players.mulligan.by_value() or players.mulligan.sees_cards()
        )
        self._runner: Runner | None = None
        self._blocks: dict[int, Block] = {}
        self._lock = Lock()

    def offer(self, runner: Runner) -> None:
        """Saves setting up a runner to deal with, if this one is for the first setup."""
        if runner.table.question is self._setup[0]:
            self._runner = runner

    def block(self, number: int) -> Block:
        """The games numbered from `number * BLOCK`. Any thread may ask."""
        if number in self._blocks:
            return self._blocks[number]
        with self._lock:
            runner = self._runner = self._runner or Runner(*self._setup)
        # Two threads may deal the same block, which is quicker than having one wait.
        block = Block.new()
        _deal_block(runner.table.packed, runner.opening, self._seed, number * BLOCK, self.cards, block)
        if number < _KEPT_BLOCKS:
            self._blocks[number] = block
        return block

    def mulligans(self, deals: int) -> list[int]:
        """By number of mulligans, how many of the first so many deals took that many."""
        counts = np.zeros(MAX_MULLIGANS, int)
        for start in range(0, deals, BLOCK):
            block: Any = self.block(start // BLOCK)
            counts += np.bincount(block.deals["mulligans"][: deals - start], minlength=MAX_MULLIGANS)
        return list(map(int, counts))
