"""Opening hands: the mulligan plugin's answers as a table, and dealing by it."""

from math import comb
from operator import mul
from typing import Annotated

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.plugins.playing import Mulligan
from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import call_int, local
from manakit_engine.jit.records import Record
from manakit_engine.rules.layout import Packed
from manakit_engine.running.dealing import Deal, Dice, gather, roll, take_slot

MAX_MULLIGANS = 24
# In place of a number of lands to bottom: the hand is not kept.
MULLIGAN = -1
CERTAIN = 1 << 30
# Smoothing takes about this many shuffles for each hand, at most.
_MOST_TIMES_LIKELIER = 100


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
    # Whether every game starts from the slots in `hand`, with no mulligan. The last `bottomed` go to the bottom.
    fixed: int
    bottomed: int
    hand: Annotated[list[int], limits.HAND_SIZE]
    free_mulligans: int
    # By the number of mulligans taken.
    attempts: Annotated[list[Attempt], MAX_MULLIGANS]
    # By slot, how much the card is worth keeping. The lowest go to the bottom first.
    worth: Annotated[list[int], limits.DECK_CARDS]
    # A function that judges hands in place of those two tables, or 0. Given the hand and its memory, it answers
    # MULLIGAN, or a mask of the places in the hand to bottom.
    judge: int
    judge_memory: int
    # By number of lands, the chance out of CERTAIN that a shuffle is thrown back unseen, to smooth the hands.
    thrown_back: Annotated[list[int], limits.HAND_SIZE + 1]


class Hand(Record):
    """The slots dealt. The first `kept` of them are kept, and the rest go to the bottom."""

    kept: int
    mulligans: int
    # What all the cards dealt add to the game's key, and the lands among them, as if none were bottomed.
    key: int
    lands: int
    slots: Annotated[list[int], limits.HAND_SIZE]


def tabulate(opening: Opening, mulligan: Mulligan, first_is_free: bool, taken: int) -> None:
    """Fill in the bottomings for a player who has already `taken` some mulligans."""
    cards = int(opening.cards)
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
            return
    raise ManakitError(f"mulligan {mulligan.name} must keep any hand within {MAX_MULLIGANS} mulligans")


def land_odds(lands: int, size: int, cards: int) -> list[float]:
    """By number of lands, the chance of a fair hand with that many."""
    return [comb(lands, n) * comb(size - lands, cards - n) / comb(size, cards) for n in range(cards + 1)]


def smooth(opening: Opening, mulligan: Mulligan, lands: int, size: int) -> list[float]:
    """Have hands dealt at the mulligan's odds. Returns, by number of lands, how many times likelier they get."""
    fair = land_odds(lands, size, int(opening.cards))
    wanted = list(mulligan.smoothed(tuple(fair), lands / size))
    times = [new / old if old else 0 for new, old in zip(wanted, fair, strict=True)]
    is_odds = min(times) >= 0 and abs(sum(map(mul, times, fair)) - 1) < 1e-9
    if not is_odds or max(times) > _MOST_TIMES_LIKELIER:
        raise ValueError(
            f"its odds must add up to 1, with none over {_MOST_TIMES_LIKELIER} times the fair one"
        )
    opening.thrown_back[: len(times)] = [round(CERTAIN * (1 - each / max(times))) for each in times]
    return times


@compiled
def _bottom_least_worthy(packed: Packed, opening: Opening, hand: Hand, bottoming: Bottoming) -> None:
    """Move the least worthy lands, then the least worthy spells, to the end of the hand's slots."""
    for nth in range(bottoming.lands + bottoming.spells):
        worst = -1
        for i in range(hand.kept):
            fits = packed.kinds[packed.slots[hand.slots[i]]].is_land == (nth < bottoming.lands)
            if fits and (worst < 0 or opening.worth[hand.slots[i]] < opening.worth[hand.slots[worst]]):
                worst = i
        hand.kept -= 1
        hand.slots[worst], hand.slots[hand.kept] = hand.slots[hand.kept], hand.slots[worst]


@compiled
def bottom_places(hand: Hand, places: int) -> None:
    """Move the cards at a mask of places to the end of the hand's slots."""
    for i in range(hand.kept - 1, -1, -1):
        if places >> i & 1:
            hand.kept -= 1
            hand.slots[i], hand.slots[hand.kept] = hand.slots[hand.kept], hand.slots[i]


@compiled
def keeps(packed: Packed, opening: Opening, hand: Hand) -> bool:
    """Judge a hand that has its slots, lands and mulligans. One that is kept has its cards bottomed."""
    hand.kept = opening.cards - opening.bottomed
    if opening.judge:
        places = call_int(opening.judge, (hand, opening.judge_memory))
        if places != MULLIGAN:
            bottom_places(hand, places)
        return places != MULLIGAN
    bottoming = opening.attempts[hand.mulligans].by_lands[hand.lands]
    if bottoming.lands != MULLIGAN:
        _bottom_least_worthy(packed, opening, hand, bottoming)
    return bottoming.lands != MULLIGAN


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
    hand.mulligans = 0
    while True:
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
        if opening.thrown_back[lands] and roll(dice, CERTAIN) < opening.thrown_back[lands]:
            continue
        hand.key = key
        hand.lands = lands
        if keeps(packed, opening, hand):
            deal.dice.state = dice.state
            return
        hand.mulligans += 1
