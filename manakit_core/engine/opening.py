"""Opening hands: the mulligan plugin's answers as a table, and dealing by it."""

from typing import Annotated

from manakit_core import limits
from manakit_core.engine.chance import Deal, gather, roll, take_slot
from manakit_core.engine.jit import compiled
from manakit_core.engine.layout import Packed
from manakit_core.engine.records import Record
from manakit_core.errors import ManakitError
from manakit_core.playing import Mulligan

MAX_MULLIGANS = 24
MULLIGAN = -1


class Verdict(Record):
    """How many lands and spells go to the bottom, or MULLIGAN lands."""

    lands: int
    spells: int


class Attempt(Record):
    by_lands: Annotated[list[Verdict], limits.HAND_SIZE + 1]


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
    slots: Annotated[list[int], limits.HAND_SIZE]


def tabulate(mulligan: Mulligan, cards: int, first_is_free: bool, taken: int) -> Opening:
    """The verdicts for a player who has already `taken` some mulligans."""
    opening = Opening.new(cards=cards)
    for mulligans in range(MAX_MULLIGANS):
        verdicts = [
            mulligan.decide(lands, cards, taken + mulligans, first_is_free) for lands in range(cards + 1)
        ]
        row = opening.attempts[mulligans].by_lands
        for lands, keep in enumerate(verdicts):
            if keep and not (0 <= keep.bottom_lands <= lands and 0 <= keep.bottom_spells <= cards - lands):
                raise ManakitError(f"mulligan {mulligan.name} bottoms cards that the hand does not hold")
            row[lands].lands = keep.bottom_lands if keep else MULLIGAN
            row[lands].spells = keep.bottom_spells if keep else 0
        if all(verdicts):
            return opening
    raise ManakitError(f"mulligan {mulligan.name} must keep any hand within {MAX_MULLIGANS} mulligans")


@compiled
def bottom_cards(packed: Packed, opening: Opening, hand: Hand, verdict: Verdict) -> None:
    hand.kept = opening.cards
    for nth in range(verdict.lands + verdict.spells):
        worst = -1
        for i in range(hand.kept):
            fits = packed.kinds[packed.slots[hand.slots[i]]].is_land == (nth < verdict.lands)
            if fits and (worst < 0 or opening.worth[hand.slots[i]] < opening.worth[hand.slots[worst]]):
                worst = i
        hand.kept -= 1
        hand.slots[worst], hand.slots[hand.kept] = hand.slots[hand.kept], hand.slots[worst]


@compiled
def deal_hand(packed: Packed, opening: Opening, deal: Deal, hand: Hand) -> None:
    for mulligans in range(MAX_MULLIGANS):
        gather(packed, deal)
        dealt = lands = 0
        while dealt < opening.cards:
            slot = hand.slots[dealt] = (
                opening.hand[dealt] if opening.fixed else roll(deal.dice, packed.n_slots)
            )
            fresh = take_slot(deal, slot)
            dealt, lands = dealt + fresh, lands + (packed.kinds[packed.slots[slot]].is_land & fresh)
        verdict = opening.attempts[mulligans].by_lands[lands]
        if verdict.lands != MULLIGAN:
            hand.mulligans = mulligans
            bottom_cards(packed, opening, hand, verdict)
            return
