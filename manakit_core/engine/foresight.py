"""The library's order, for strategies that declare that they see it. No other strategy is given the deal."""

from typing import Annotated

from manakit_core import limits
from manakit_core.engine.chance import Deal, Dice, mix, roll
from manakit_core.engine.jit import compiled, record_at
from manakit_core.engine.layout import MAX_KINDS, Game, Packed
from manakit_core.engine.records import Byte, Record, Short
from manakit_core.engine.stretches import Seat


class Foresight(Record):
    """A copy of the deal that a search can draw from without touching the real one."""

    dice: Dice
    key: int
    out: Annotated[list[Byte], limits.DECK_CARDS]
    left: Annotated[list[Short], MAX_KINDS]


@compiled
def _mark(deal: Deal, sight: Foresight, slot: int, out: int) -> None:
    sight.out[slot] = out
    sight.left[deal.kinds[slot]] += 1 - 2 * out
    sight.key ^= mix(slot + 1)


@compiled
def look_ahead(packed: Packed, seat: Seat, sight: Foresight) -> None:
    """Start from the deal as it stands."""
    deal = record_at(Deal, seat.deal)
    sight.dice.state, sight.key = deal.dice.state, 0
    for kind in range(packed.n_kinds):
        sight.left[kind] = packed.kinds[kind].copies
    for slot in range(deal.n_slots):
        sight.out[slot] = 0
        if deal.marks[slot] == deal.mark:
            _mark(deal, sight, slot, 1)


@compiled
def foresee(packed: Packed, game: Game, seat: Seat, sight: Foresight, after: Foresight) -> int:
    """The kind of the card that this game would get next. `after` becomes the deal without it."""
    deal = record_at(Deal, seat.deal)
    after.dice.state, after.key = sight.dice.state, sight.key
    for slot in range(deal.n_slots):
        after.out[slot] = sight.out[slot]
    for kind in range(packed.n_kinds):
        after.left[kind], slot = sight.left[kind], deal.first_slot[kind]
        # Follow searches and shuffles just as the real deal will.
        while after.left[kind] != game.library[kind]:
            out = 1 if after.left[kind] > game.library[kind] else 0
            if after.out[slot] != out:
                _mark(deal, after, slot, out)
            slot = deal.next_slot[slot]
    top = roll(after.dice, deal.n_slots)
    while after.out[top]:
        top = roll(after.dice, deal.n_slots)
    _mark(deal, after, top, 1)
    return deal.kinds[top]
