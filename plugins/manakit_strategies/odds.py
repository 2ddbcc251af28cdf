"""The odds of getting there, in a sketch of the game that is small enough to solve.

In the sketch a land is only its colours, its amount, and whether it would be tapped on the last turn, and
the battlefield is only what is still short. Countless real situations share one sketch, so its answers
are nearly always remembered.
"""

from typing import Annotated

from manakit.kernels import Record, compiled, local, mix
from manakit_strategies.memo import Memo, slot_for, store

# What is short is one integer: a four-bit count for each of up to 16 sets of colours.
LANES = 16
LOW_BITS = 0x1111111111111111
MOST_HELD = 12
MOST_DRAWS = 64


class Source(Record):
    """`fills` has a 1 in the lane of each set of colours that it can supply, `times` over."""

    fills: int
    times: int
    mana: int
    tapped: int


class Held(Record):
    count: int
    sources: Annotated[list[Source], MOST_HELD + 1]


class Odds(Record):
    memo: Memo
    n_draws: int
    most_mana: int
    blank: float
    chances: Annotated[list[float], MOST_DRAWS]
    draws: Annotated[list[Source], MOST_DRAWS]


@compiled
def open_lanes(short: int) -> int:
    return (short | short >> 1 | short >> 2 | short >> 3) & LOW_BITS


@compiled
def fill(short: int, source: Source) -> int:
    for _ in range(source.times):
        short -= open_lanes(short) & source.fills
    return short


@compiled
def _key(short: int, missing: int, held: Held, turns: int) -> int:
    key, lanes = mix(mix(short) + missing + (turns << 8)), open_lanes(short)
    for i in range(held.count):
        source = held.sources[i]
        key += mix(mix(source.fills & lanes) + source.times + (source.mana << 8) + (source.tapped << 16) + 1)
    return key


@compiled
def odds_of(odds: Odds, short: int, missing: int, held: Held, turns: int) -> float:
    """The chance of filling what is `short` and `missing` mana, with a draw and a land drop each turn."""
    if short == 0 and missing <= 0:
        return 1.0
    if turns == 0:
        return 0.0
    key = _key(short, missing, held, turns)
    slot = slot_for(odds.memo, key)
    if slot.key == key:
        return slot.value

    rest, total, without = local(Held), 0.0, 0.0
    for draw in range(-1, odds.n_draws):
        count = held.count
        if draw >= 0:
            held.sources[count] = odds.draws[draw]
            count += 1
        best = without if count else odds_of(odds, short, missing, held, turns - 1)
        for i in range(count):
            source = held.sources[i]
            if best >= 1 or (turns == 1 and source.tapped):
                continue
            rest.count = count - 1
            for j in range(rest.count):
                rest.sources[j] = held.sources[j + (j >= i)]
            best = max(
                best, odds_of(odds, fill(short, source), max(missing - source.mana, 0), rest, turns - 1)
            )
        if draw < 0:
            without = best
            if best >= 1:
                return store(odds.memo, key, 1.0)
        total += best * (odds.blank if draw < 0 else odds.chances[draw])
    return store(odds.memo, key, min(total, 1 - 1e-9))
