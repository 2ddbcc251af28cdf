"""The odds of getting there, in a sketch of the game that is small enough to solve.

In the sketch a card is only the mana that it brings, and the battlefield is only what is still short.
Countless real situations share one sketch, so its answers are nearly always remembered.
"""

from typing import Annotated

from manakit.kernels import Record, compiled, local, mix
from manakit_strategies.memo import Memo, slot_for, store

# Amounts by colour are one integer: a four-bit count, or lane, for each of up to 15 sets of colours.
LANES = 15
LOW_BITS = 0x111111111111111
MOST_HELD = 10
MOST_DRAWS = 64
A_LAND = -1


class Source(Record):
    """A card's mana. `fills` has a 1 in the lane of each set of colours that it supplies, `times` over."""

    fills: int
    times: int
    mana: int
    # Whether it is of no use on the turn that it arrives, and if it is, what it fills on that turn.
    tapped: int
    fills_at_once: int
    # The mana that it takes to cast, or A_LAND; and whether its mana is gone after a turn.
    cost: int
    fleeting: int


class Held(Record):
    count: int
    sources: Annotated[list[Source], MOST_HELD + 1]


class Odds(Record):
    memo: Memo
    n_draws: int
    blank: float
    chances: Annotated[list[float], MOST_DRAWS]
    draws: Annotated[list[Source], MOST_DRAWS]


@compiled
def open_lanes(counts: int) -> int:
    return (counts | counts >> 1 | counts >> 2 | counts >> 3) & LOW_BITS


@compiled
def fill(short: int, fills: int, times: int) -> int:
    for _ in range(times):
        short -= open_lanes(short) & fills
    return short


@compiled
def _key(short: int, missing: int, need: int, held: Held, turns: int, draws: int) -> int:
    key, lanes = mix(mix(short) + missing + (turns << 8) + (draws << 16)), open_lanes(short)
    for i in range(held.count):
        card = held.sources[i]
        shape = card.times + (card.mana << 8) + (card.tapped << 16) + (card.fleeting << 17)
        price = 0 if card.cost == A_LAND else card.cost + 1 + (need << 8) + (i << 16)
        key += mix((card.fills & lanes) + (card.fills_at_once & lanes) * 2 + mix(shape + (price << 24) + 1))
    return key


@compiled
def odds_of(odds: Odds, short: int, missing: int, need: int, held: Held, turns: int, draws: int) -> float:
    """The chance of covering what is `short`, and `missing` of the mana that we `need`, in `turns` turns.

    `draws` cards come before the next land drop, and one before each of the others.
    """
    if short == 0 and missing <= 0:
        return 1.0
    if turns == 0:
        return 0.0
    key = _key(short, missing, need, held, turns, draws)
    slot = slot_for(odds.memo, key)
    if slot.key == key:
        return slot.value

    if draws:
        without = odds_of(odds, short, missing, need, held, turns, draws - 1)
        if without >= 1 or held.count >= MOST_HELD:
            return store(odds.memo, key, without)
        total = odds.blank * without
        held.count += 1
        for draw in range(odds.n_draws):
            held.sources[held.count - 1] = odds.draws[draw]
            total += odds.chances[draw] * odds_of(odds, short, missing, need, held, turns, draws - 1)
        held.count -= 1
        return store(odds.memo, key, min(total, 1 - 1e-9))

    rest, best, played = local(Held), 0.0, False
    for choice in range(held.count + 1):
        # The last choice is no land at all, which only a hand without one has a use for.
        if best >= 1 or (played if choice == held.count else held.sources[choice].cost != A_LAND):
            continue
        played, left, lacking, purse, rest.count = True, short, missing, need - missing, 0
        for nth in range(held.count + 1):
            i = choice if nth == 0 else nth - 1
            if i == held.count or (nth and i == choice):
                continue
            card = held.sources[i]
            gains = turns > 1 or (not card.tapped and card.mana >= card.cost)
            if nth and not (0 <= card.cost <= purse and gains and (turns == 1 or not card.fleeting)):
                rest.sources[rest.count] = card
                rest.count += 1
                continue
            purse += (0 if card.tapped else card.mana) - max(card.cost, 0)
            left = fill(left, card.fills if turns > 1 else card.fills_at_once, card.times)
            lacking = lacking - card.mana if turns > 1 else need - purse
        best = max(best, odds_of(odds, left, max(lacking, 0), need, rest, turns - 1, min(turns, 1)))
    return store(odds.memo, key, best)
