"""Opening hands: the mulligan plugin's answers as a table, and dealing by it."""

from typing import Annotated

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.plugins.playing import Mulligan
from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local
from manakit_engine.jit.records import Record
from manakit_engine.rules.layout import Packed
from manakit_engine.running.dealing import Deal, Dice, gather, roll, take_slot

MAX_MULLIGANS = 24
# In place of a number of lands to bottom: the hand is not kept.
MULLIGAN = -1


class Bottoming(Record):
    """How many lands and spells a kept hand puts on the bottom. `lands` is MULLIGAN if it is not kept."""

    lands: int
    spells: int


class Attempt(Record):
    """What to do with a hand after some number of mulligans, by the number of lands in it."""

    by_lands: Annotated[list[Bottoming], limits.HAND_SIZE + 1]


class Opening(Record):
    """How games start."""

    # The size of a hand as it is dealt.
    cards: int
    # Whether every game starts from the slots in `hand`, with no mulligan.
    fixed: int
    hand: Annotated[list[int], limits.HAND_SIZE]
    # By the number of mulligans taken.
    attempts: Annotated[list[Attempt], MAX_MULLIGANS]
    # By slot, how much the card is worth keeping. The lowest go to the bottom first.
    worth: Annotated[list[int], limits.DECK_CARDS]


class Hand(Record):
    """The slots dealt. The first `kept` of them are kept, and the rest go to the bottom."""

    kept: int
    mulligans: int
    # What all the cards dealt add to the game's key, and the lands among them, as if none were bottomed.
    key: int
    lands: int
    slots: Annotated[list[int], limits.HAND_SIZE]


def tabulate(mulligan: Mulligan, cards: int, first_is_free: bool, taken: int) -> Opening:
    """The bottomings for a player who has already `taken` some mulligans."""
    opening = Opening.new(cards=cards)
    for mulligans in range(MAX_MULLIGANS):
        bottomings = [
            mulligan.decide(lands, cards, taken + mulligans, first_is_free) for lands in range(cards + 1)
        ]
        row = opening.attempts[mulligans].by_lands
        for lands, keep in enumerate(bottomings):
            if not keep:
                row[lands].lands = MULLIGAN
            elif 0 <= keep.bottom_lands <= lands and 0 <= keep.bottom_spells <= cards - lands:
                row[lands].lands, row[lands].spells = keep.bottom_lands, keep.bottom_spells
            else:
                raise ManakitError(f"mulligan {mulligan.name} bottoms cards that the hand does not hold")
        if all(bottomings):
            return opening
    raise ManakitError(f"mulligan {mulligan.name} must keep any hand within {MAX_MULLIGANS} mulligans")


@compiled
def bottom_cards(packed: Packed, opening: Opening, hand: Hand, bottoming: Bottoming) -> None:
    """Move the least worthy lands, then the least worthy spells, to the end of the hand's slots."""
    hand.kept = opening.cards
    for nth in range(bottoming.lands + bottoming.spells):
        worst = -1
        for i in range(hand.kept):
            fits = packed.kinds[packed.slots[hand.slots[i]]].is_land == (nth < bottoming.lands)
            if fits and (worst < 0 or opening.worth[hand.slots[i]] < opening.worth[hand.slots[worst]]):
                worst = i
        hand.kept -= 1
        hand.slots[worst], hand.slots[hand.kept] = hand.slots[hand.kept], hand.slots[worst]


@compiled
def deal_hand(packed: Packed, opening: Opening, deal: Deal, hand: Hand) -> None:
    """Deal hands until one is kept, and bottom its cards.

    This is much of the time that a cached game takes. A roll may give a slot that is already out, which the
    processor cannot predict, so the loops do not branch on it: they add a card's figures times 1 if it is
    new and times 0 if not, and the next roll overwrites a repeated slot.
    """
    # Local copies stay in registers.
    dice = local(Dice)
    dice.state = deal.dice.state
    cards = opening.cards
    deck_size = packed.n_slots
    fixed = opening.fixed
    for mulligans in range(MAX_MULLIGANS):
        gather(packed, deal)
        dealt = lands = key = out = 0
        # A quicker form of the next loop, for a deck whose marks fit one word, which can stay in a register too.
        while dealt < cards and deck_size <= 64 and not fixed:
            slot = hand.slots[dealt] = roll(dice, deck_size)
            card = packed.drawn[slot]
            new = ~out >> slot & 1
            out |= 1 << slot
            dealt += new
            lands += card.is_land & new
            key += card.key & -new  # -1 has every bit set.
        deal.out[0] = out
        while dealt < cards:
            slot = hand.slots[dealt] = opening.hand[dealt] if fixed else roll(dice, deck_size)
            is_new = take_slot(deal, slot)
            card = packed.drawn[slot]
            dealt += is_new
            lands += card.is_land & is_new
            key += card.key * is_new
        bottoming = opening.attempts[mulligans].by_lands[lands]
        if bottoming.lands != MULLIGAN:
            hand.mulligans = mulligans
            hand.key = key
            hand.lands = lands
            deal.dice.state = dice.state
            bottom_cards(packed, opening, hand, bottoming)
            return
