"""A model of what opening hands are worth, and keeping or bottoming by it.

A hand's worth is a sum of weights, one for each thing that is true of it. The broad ones, such as its number of
lands, carry a deck with too many hands to meet twice. The narrow ones, down to the exact hand, take over where
hands recur. Each weight has a doubt, and a game moves the weights by their doubts, as a Kalman filter does.
"""

from typing import Annotated

from manakit_core.base import limits
from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local, record_at
from manakit_engine.jit.records import Record, Short
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import MAX_KINDS, Packed
from manakit_engine.running.dealing import DEAL_STREAM, Deal, seed_dice
from manakit_engine.running.opening import MAX_MULLIGANS, MULLIGAN, Hand, Opening, deal_hand

# Facts are hashed into this many weights.
_WEIGHTS = 1 << 18
_MOST_FACTS = 4 + 5 * limits.HAND_SIZE + limits.HAND_SIZE**2 // 2
# Counts of mana by colour are packed into one integer, with this many bits to each of the six.
COLOR_BITS = 5
_COLOR_MASK = (1 << COLOR_BITS) - 1
# The doubt in each sort of weight before any game, as a share of the variance of a game's score.
_BROAD, _MIDDLING, _NARROW, _EXACT = 0.3, 0.01, 0.002, 0.03


class CardTraits(Record):
    """What cards of different kinds may have in common."""

    is_land: Short
    # For a spell its mana value; for a land, 1 if it always enters tapped.
    slowness: Short
    # By colour: 1 if it makes or finds that, and what its cost asks for.
    makes: int
    asks: int


class Weight(Record):
    value: float
    # The inverse of its doubt has grown by this much.
    evidence: float


class HandValues(Record):
    cards: int
    # By colour, the most that a goal's spells ask for if they are not drawn.
    asks: int
    # By the number of mulligans: the cards to bottom, and the least worth to keep.
    to_bottom: Annotated[list[int], MAX_MULLIGANS]
    least: Annotated[list[float], MAX_MULLIGANS]
    # What the last hand that was judged seemed worth, with its best cards bottomed.
    last_worth: float
    slots: Annotated[list[Short], limits.DECK_CARDS]
    traits: Annotated[list[CardTraits], MAX_KINDS]
    weights: Annotated[list[Weight], _WEIGHTS]


class _Facts(Record):
    count: int
    places: Annotated[list[int], _MOST_FACTS]
    doubts: Annotated[list[float], _MOST_FACTS]


class _KeptCards(Record):
    """The cards that are kept, in order."""

    count: int
    items: Annotated[list[int], limits.HAND_SIZE]


@compiled
def _note(facts: _Facts, doubt: float, sort: int, one: int, two: int, three: int) -> None:
    facts.places[facts.count] = mix(sort + (one << 4) + (two << 16) + (three << 28)) & (_WEIGHTS - 1)
    facts.doubts[facts.count] = doubt
    facts.count += 1


@compiled
def _lacking(asks: int, made: int) -> int:
    lacking = 0
    for shift in range(0, 6 * COLOR_BITS, COLOR_BITS):
        lacking += max((asks >> shift & _COLOR_MASK) - (made >> shift & _COLOR_MASK), 0)
    return lacking


@compiled
def _list_facts(values: HandValues, kept: _KeptCards, facts: _Facts) -> None:
    lands = made = whole = 0
    for i in range(kept.count):
        traits = values.traits[kept.items[i]]
        lands += traits.is_land
        made += traits.makes * traits.is_land
        whole = mix(whole + kept.items[i] + 1)
    facts.count = copy = 0
    _note(facts, _BROAD, 0, kept.count, 0, 0)
    _note(facts, _BROAD, 1, kept.count, lands, 0)
    _note(facts, _BROAD / 4, 2, lands, _lacking(values.asks, made), 0)
    _note(facts, _EXACT, 3, 0, 0, whole >> 30)
    for i in range(kept.count):
        kind = kept.items[i]
        traits = values.traits[kind]
        copy = copy + 1 if i and kind == kept.items[i - 1] else 0
        sort = traits.is_land + 2 * (traits.makes != 0) + 4 * min(traits.slowness, 7)
        _note(facts, _MIDDLING, 4, sort, lands, 0)
        _note(facts, _MIDDLING, 5, sort, min(lands, 4), _lacking(traits.asks, made))
        _note(facts, _MIDDLING, 6, kind, copy, 0)
        _note(facts, _NARROW, 7, kind, copy, lands)
        _note(facts, _NARROW, 8, kind, copy, kept.count)
        for j in range(i if not copy else 0):
            if j == 0 or kept.items[j] != kept.items[j - 1]:
                _note(facts, _NARROW, 9, kind, kept.items[j], 0)


@compiled
def _read(values: HandValues, hand: Hand, cards: int, but: int, facts: _Facts) -> float:
    """The worth of the hand's first cards, less those at a mask of places. It leaves their `facts`."""
    kept = local(_KeptCards)
    kept.count = 0
    for i in range(cards):
        if not but >> i & 1:
            kind, place = values.slots[hand.slots[i]], kept.count
            while place and kept.items[place - 1] > kind:
                kept.items[place] = kept.items[place - 1]
                place -= 1
            kept.items[place] = kind
            kept.count += 1
    _list_facts(values, kept, facts)
    worth = 0.0
    for i in range(facts.count):
        worth += values.weights[facts.places[i]].value
    return worth


@compiled
def next_choice(places: int) -> int:
    """The next larger mask with as many bits set. After that of none comes one too large for any hand."""
    if not places:
        return 1 << limits.HAND_SIZE
    lowest = places & -places
    return (places + lowest) | (places ^ (places + lowest)) // lowest >> 2


@compiled
def judge_by_values(hand: Hand, memory: int) -> int:
    values, facts = record_at(HandValues, memory), local(_Facts)
    places = chosen = (1 << values.to_bottom[hand.mulligans]) - 1
    best = -1e30
    while places < 1 << values.cards:
        worth = _read(values, hand, values.cards, places, facts)
        if worth > best:
            chosen, best = places, worth
        places = next_choice(places)
    values.last_worth = best
    return chosen if best >= values.least[hand.mulligans] else MULLIGAN


@compiled
def _deal_game(packed: Packed, opening: Opening, seed: int, number: int, hand: Hand) -> None:
    deal = local(Deal)
    seed_dice(deal.dice, seed, number, DEAL_STREAM)
    deal_hand(packed, opening, deal, hand)


class Lesson(Record):
    """Games in a row, and a figure for each."""

    seed: int
    first: int
    count: int
    figures: Annotated[list[float], 1024]


@compiled
def learn_from(packed: Packed, opening: Opening, values: HandValues, lesson: Lesson) -> None:
    """Take in games' scores, which are scaled to a variance of about 1."""
    hand, facts = local(Hand), local(_Facts)
    for nth in range(lesson.count):
        _deal_game(packed, opening, lesson.seed, lesson.first + nth, hand)
        miss = lesson.figures[nth] - _read(values, hand, hand.kept, 0, facts)
        variance = 0.5
        for i in range(facts.count):
            facts.doubts[i] = 1 / (1 / facts.doubts[i] + values.weights[facts.places[i]].evidence)
            variance += facts.doubts[i]
        for i in range(facts.count):
            weight = values.weights[facts.places[i]]
            weight.value += miss * facts.doubts[i] / variance
            weight.evidence += 1 / (variance - facts.doubts[i])


@compiled
def foretell(packed: Packed, opening: Opening, values: HandValues, lesson: Lesson) -> None:
    """Fill in what each game's kept hand seems worth. The opening must be judged by these values."""
    hand = local(Hand)
    for nth in range(lesson.count):
        _deal_game(packed, opening, lesson.seed, lesson.first + nth, hand)
        lesson.figures[nth] = values.last_worth
