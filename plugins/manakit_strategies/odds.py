"""The chance of having enough mana by a turn, in the mana model: a game that is small enough to solve.

In the model a card is only the mana that it brings, and the battlefield is only what the goal is still short
of. Very many real situations look alike in the model, so its answers are nearly always remembered ones.
"""

from typing import Annotated

from manakit.kernels import Record, compiled, local, mix
from manakit_strategies.memo import Memo, entry_for, store

# What a cost needs in colours is held in one integer, so that one subtraction pays toward all of it. The integer
# is cut into lanes of four bits. Each lane counts the mana needed from one set of colours, such as "white" or
# "white or blue".
LANES = 15
# A 1 in every lane.
LOW_BITS = 0x111111111111111
# The top bit of every lane. Set before subtracting, it stays set only if the lane had enough.
GUARDS = LOW_BITS * 8
_EVEN_LANES = 0xF0F0F0F0F0F0F0F
# The most cards in hand that the model keeps track of.
MOST_HELD = 10
# The most different lands that it expects to draw.
MOST_DRAWS = 64
# The `cost` of a source that is played as the land drop.
A_LAND = -1
# So many positions of the model take about as long as a step of the engine.
_VISITS_A_STEP = 8


class Source(Record):
    """A card's mana. `fills` counts in each lane how much of it can be of that lane's colours."""

    fills: int
    # The mana that it makes, and what is left of that after what it costs.
    made: int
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
    # The different lands that a draw can bring, the most mana that any makes, and the chance of none of them.
    n_draws: int
    most_mana: int
    blank: float
    # With more turns than this to go, colours are estimated apart from the rest: see `chance_of`.
    exact_turns: int
    # The positions looked at since they were last counted as steps.
    visits: int
    # For each lane, the chance that a draw fills it.
    lane_chances: Annotated[list[float], LANES]
    chances: Annotated[list[float], MOST_DRAWS]
    draws: Annotated[list[Source], MOST_DRAWS]


@compiled
def count_bits(number: int) -> int:
    count = 0
    while number:
        number, count = number & (number - 1), count + 1
    return count


@compiled
def open_lanes(counts: int) -> int:
    """A 1 in each lane whose count is not 0."""
    return (counts | counts >> 1 | counts >> 2 | counts >> 3) & LOW_BITS


@compiled
def add_supply(supply: int, more: int) -> int:
    """Add lane by lane, up to the seven that a lane holds."""
    total = supply + more
    is_over = total & GUARDS
    return (total | is_over - (is_over >> 3)) & ~GUARDS


@compiled
def less(short: int, supply: int) -> int:
    """Subtract lane by lane, down to 0. Neither may have more than seven in a lane."""
    difference = (short | GUARDS) - supply
    is_left = difference & GUARDS
    return difference & is_left - (is_left >> 3)


@compiled
def greater_of(one: int, other: int) -> int:
    """The greater count in each lane."""
    return one + less(other, one)


@compiled
def sum_of_lanes(counts: int) -> int:
    pairs = (counts & _EVEN_LANES) + (counts >> 4 & _EVEN_LANES)
    pairs += pairs >> 32
    pairs += pairs >> 16
    return pairs + (pairs >> 8) & 255


@compiled
def lacking(short: int, supply: int) -> int:
    """By how much the supply falls short, summed over the lanes."""
    return sum_of_lanes(less(short, supply))


@compiled
def _key(short: int, missing: int, need: int, held: Held, turns: int, draws: int) -> int:
    """Equal for positions that differ only in the order of their lands, or in colours no longer needed."""
    key, lanes = mix(mix(short) + missing + (turns << 8) + (draws << 16)), open_lanes(short) * 7
    order = 0
    for i in range(held.count):
        card = held.sources[i]
        shape = (card.mana << 8) + (card.tapped << 16) + (card.fleeting << 17)
        order += card.cost != A_LAND
        price = 0 if card.cost == A_LAND else card.cost + 1 + (need << 8) + (order << 16)
        key += mix((card.fills & lanes) + mix((card.fills_at_once & lanes) + mix(shape + (price << 24) + 1)))
    return key


@compiled
def _mana_in(held: Held) -> int:
    mana = 0
    for i in range(held.count):
        mana += held.sources[i].mana
    return mana


@compiled
def _solve(odds: Odds, short: int, missing: int, need: int, held: Held, turns: int, draws: int) -> float:
    """The chance of covering what is `short`, and `missing` of the mana that we `need`, in `turns` turns.

    `draws` cards come before the next land drop, and one before each of the others.
    """
    if short == 0 and missing <= 0:
        return 1.0
    if turns == 0:
        return 0.0
    if short == 0 and missing > (draws + turns - 1) * odds.most_mana + _mana_in(held):
        return 0.0
    odds.visits += 1
    key = _key(short, missing, need, held, turns, draws)
    entry = entry_for(odds.memo, key)
    if entry.key == key:
        return entry.value

    if draws:
        without = _solve(odds, short, missing, need, held, turns, draws - 1)
        if without >= 1 or held.count >= MOST_HELD:
            return store(odds.memo, key, without)
        total = odds.blank * without
        held.count += 1
        for draw in range(odds.n_draws):
            held.sources[held.count - 1] = odds.draws[draw]
            total += odds.chances[draw] * _solve(odds, short, missing, need, held, turns, draws - 1)
        held.count -= 1
        return store(odds.memo, key, min(total, 1 - 1e-9))

    rest, best, played = local(Held), 0.0, False
    for choice in range(held.count + 1):
        # The last choice is no land at all, which only a hand without one has a use for.
        if best >= 1 or (played if choice == held.count else held.sources[choice].cost != A_LAND):
            continue
        played = True
        left, wanting = short, missing
        spendable = need - missing
        rest.count = 0
        # Go through the land first and then the other cards. A spell is cast if it is affordable and of use.
        for nth in range(held.count + 1):
            i = choice if nth == 0 else nth - 1
            if i == held.count or (nth and i == choice):
                continue
            card = held.sources[i]
            gains = turns > 1 or (not card.tapped and card.mana >= card.cost)
            if nth and not (0 <= card.cost <= spendable and gains and (turns == 1 or not card.fleeting)):
                rest.sources[rest.count] = card
                rest.count += 1
                continue
            spendable += (0 if card.tapped else card.mana) - max(card.cost, 0)
            left = less(left, card.fills if turns > 1 else card.fills_at_once)
            wanting = wanting - card.mana if turns > 1 else need - spendable
        best = max(best, _solve(odds, left, max(wanting, 0), need, rest, turns - 1, min(turns, 1)))
    return store(odds.memo, key, best)


@compiled
def take_steps(odds: Odds) -> int:
    """The work done since the last call, in steps of the engine."""
    steps = odds.visits // _VISITS_A_STEP
    odds.visits -= steps * _VISITS_A_STEP
    return steps


@compiled
def at_least(wanted: int, draws: int, chance: float) -> float:
    """The binomial chance of `wanted` or more hits."""
    fewer, term = 0.0, (1 - chance) ** float(draws)
    for hits in range(min(wanted, draws + 1)):
        fewer += term
        term *= (draws - hits) / (hits + 1) * chance / max(1 - chance, 1e-9)
    return max(1 - fewer, 0.0)


@compiled
def chance_of(odds: Odds, short: int, missing: int, need: int, held: Held, turns: int, draws: int) -> float:
    """Solve the model. With many kinds of land and many turns that is slow, so only amounts are solved.

    The result is then multiplied by a rough chance of the colours, which goes mostly by the scarcest.
    """
    if turns <= odds.exact_turns or short == 0:
        return _solve(odds, short, missing, need, held, turns, draws)
    left = short
    lands = 0
    for i in range(held.count):
        left = less(left, held.sources[i].fills)
        lands += held.sources[i].cost == A_LAND
    scarcest = all_of = 1.0
    for lane in range(LANES):
        wanting, not_on_board = left >> 4 * lane & 15, short >> 4 * lane & 15
        chance = at_least(wanting, draws + turns - 1, odds.lane_chances[lane]) if wanting else 1.0
        if not_on_board > turns + held.count - lands:
            chance = 0.0  # The land drops and spells that are left are too few to bring this colour.
        elif lands > turns:
            chance *= 0.999**not_on_board  # Not every land in hand gets played, so its colours are less sure.
        scarcest, all_of = min(scarcest, chance), all_of * chance
    return _solve(odds, 0, missing, need, held, turns, draws) * (0.7 * scarcest + 0.3 * all_of)
