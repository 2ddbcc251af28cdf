"""The library's order, for strategies that declare that they see it. No other strategy is given the deal."""

from typing import Annotated

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import record_at
from manakit_engine.jit.records import Record, Short
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import MAX_KINDS, GameState, Packed
from manakit_engine.running.dealing import Deal, is_out, move_card, next_card
from manakit_engine.running.segments import Seat


class Foresight(Record):
    """A copy of the deal that a search can draw from without touching the real one."""

    # Equal for deals that have the same cards to come.
    key: int
    deal: Deal
    # By kind, how many cards the deal has left.
    left: Annotated[list[Short], MAX_KINDS]


@compiled
def _set_key(packed: Packed, sight: Foresight) -> None:
    sight.key = mix(sight.deal.dice.state)
    for word in range((packed.n_slots + 63) >> 6):
        sight.key = mix(sight.key ^ sight.deal.out[word])


@compiled
def look_ahead(packed: Packed, seat: Seat, sight: Foresight) -> None:
    """Start from the deal as it stands."""
    sight.deal = record_at(Deal, seat.deal)
    for kind in range(packed.n_kinds):
        sight.left[kind] = packed.kinds[kind].copies
    for slot in range(packed.n_slots):
        sight.left[packed.slots[slot]] -= is_out(sight.deal, slot)
    _set_key(packed, sight)


@compiled
def foresee(packed: Packed, game: GameState, sight: Foresight, after: Foresight) -> int:
    """The kind of the card that this game would get next. `after` becomes the deal without it."""
    after.deal = sight.deal
    for kind in range(packed.n_kinds):
        # Follow searches and shuffles just as the real deal will.
        change = sight.left[kind] - game.library[kind]
        after.left[kind] = game.library[kind]
        for _ in range(abs(change)):
            move_card(packed, after.deal, kind, change > 0)
    kind = packed.slots[next_card(packed, after.deal)]
    after.left[kind] -= 1
    _set_key(packed, after)
    return kind
