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
MULLIGAN = -1


class Bottoming(Record):
    """How many lands and spells go to the bottom, or MULLIGAN lands."""

    lands: int
    spells: int


class Attempt(Record):
    by_lands: Annotated[list[Bottoming], limits.HAND_SIZE + 1]


class Opening(Record):
    cards: int
    # Whether every game starts from the slots in `hand`, with no mulligan.
    fixed: int
    hand: Annotated[list[int], limits.HAND_SIZE]
    attempts: Annotated[list[Attempt], MAX_MULLIGANS]
    # By slot: the lowest go to the bottom first.
    worth: Annotated[list[int], limits.DECK_CARDS]


class Hand(Record):
    """The slots dealt. The first `kept` of them are kept, and the rest go to the bottom."""

    kept: int
    mulligans: int
    # Sums over all the slots, from `Packed.drawn`.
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
            if keep and not (0 <= keep.bottom_lands <= lands and 0 <= keep.bottom_spells <= cards - lands):
                raise ManakitError(f"mulligan {mulligan.name} bottoms cards that the hand does not hold")
            row[lands].lands = keep.bottom_lands if keep else MULLIGAN
            row[lands].spells = keep.bottom_spells if keep else 0
        if all(bottomings):
            return opening
    raise ManakitError(f"mulligan {mulligan.name} must keep any hand within {MAX_MULLIGANS} mulligans")


@compiled
def bottom_cards(packed: Packed, opening: Opening, hand: Hand, bottoming: Bottoming) -> None:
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
    # Local copies stay in registers.
    dice, cards, size, fixed = local(Dice), opening.cards, packed.n_slots, opening.fixed
    dice.state = deal.dice.state
    for mulligans in range(MAX_MULLIGANS):
        gather(packed, deal)
        dealt = lands = key = out = 0
        while dealt < cards and size <= 64 and not fixed:
            # The same as below, for a deck whose slots fit one word, which can stay in a register too.
            slot = hand.slots[dealt] = roll(dice, size)
            new, card, out = ~out >> slot & 1, packed.drawn[slot], out | 1 << slot
            dealt, lands, key = dealt + new, lands + (card.is_land & new), key + (card.key & -new)
        deal.out[0] = out
        while dealt < cards:
            slot = hand.slots[dealt] = opening.hand[dealt] if fixed else roll(dice, size)
            fresh, card = take_slot(deal, slot), packed.drawn[slot]
            dealt, lands, key = dealt + fresh, lands + (card.is_land & fresh), key + card.key * fresh
        bottoming = opening.attempts[mulligans].by_lands[lands]
        if bottoming.lands != MULLIGAN:
            hand.mulligans, hand.key, hand.lands, deal.dice.state = mulligans, key, lands, dice.state
            bottom_cards(packed, opening, hand, bottoming)
            return
