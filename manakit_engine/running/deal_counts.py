"""What a forecast sees of a deal: how many cards of each sort it has by each of several points in the game.

The sorts only say where to look. Which of them matter, and how, is learned from games.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import address_of, record_at
from manakit_engine.jit.records import Byte, Record
from manakit_engine.packing.question import Table
from manakit_engine.rules import layout
from manakit_engine.running.bottoming import mana_of
from manakit_engine.running.deals import DUG, Dealt, cards_seen

_SORTS = 32
_POINTS = 7
# There is a count for each sort at each point, and one for the goal's last draw alone.
COUNTS = _SORTS * (_POINTS + 1)
# The point that is the goal's own turn, which follows the point before that turn's draw.
_ON_TIME = 3
# The points at which a single kind of card is looked at. Each count that is looked at slows the learning.
_POINTS_FOR_KINDS = (0, _ON_TIME, _POINTS - 1)
# The most sets of colours that get sorts of their own.
_MOST_COLORS = 4
_CHEAP = 1


class _Tally(Record):
    """A byte for each sort, eight to a word, so that four additions count a card under every sort."""

    words: Annotated[list[int], _SORTS // 8]


class _Tallies(Record):
    items: Annotated[list[_Tally], _POINTS + 1]


class Counts(Record):
    items: Annotated[list[Byte], COUNTS]


class Sorting(Record):
    # By slot, what its card adds to the tally.
    cards: Annotated[list[_Tally], 256]
    # For each point, how many cards have been seen.
    seen: Annotated[list[int], _POINTS]
    # The places of the counts that are worth looking at.
    n_useful: int
    useful: Annotated[list[int], COUNTS]


@compiled
def count_cards(sorting: Sorting, dealt: Dealt, counts: Counts) -> None:
    tallies = record_at(_Tallies, address_of(counts))
    first = second = third = fourth = place = 0
    for point in range(_POINTS):
        while place < sorting.seen[point]:
            words = sorting.cards[dealt.slots[place] & 255].words
            first, second, third, fourth = (
                first + words[0],
                second + words[1],
                third + words[2],
                fourth + words[3],
            )
            place += 1
        words = tallies.items[point].words
        words[0], words[1], words[2], words[3] = first, second, third, fourth
    tallies.items[_POINTS] = sorting.cards[dealt.slots[sorting.seen[_ON_TIME] - 1] & 255]


def sorting_for(table: Table, most_cards: int) -> Sorting:
    question = table.question
    turn, hand = question.goal.turn, question.hand_size
    on_time, last = cards_seen(question, turn), cards_seen(question, turn + question.later_turns)
    before = max(on_time - question.draws, hand)
    seen = [hand, (hand + before) // 2, before, on_time, on_time + 1, max(last, on_time + 2), last + DUG]
    sorting: Any = Sorting.new(seen=np.minimum(seen, most_cards))

    slots = list(table.slots)
    broad = _distinct(each[slots] for each in _broad_sorts(table))[:_SORTS]
    kinds = (np.equal(slots, kind) for kind, _ in Counter(slots).most_common() if kind != layout.BLANK)
    sorts = _distinct([*broad, *kinds])[:_SORTS]
    if sorts:
        sorting.cards.view(np.int8).reshape(-1, _SORTS)[: len(slots), : len(sorts)] = np.transpose(sorts)
    # Of points that have seen as many cards, one stands for the rest.
    same = [sorting.seen.tolist().index(each) for each in sorting.seen]
    useful = {same[point] * _SORTS + sort for point in _POINTS_FOR_KINDS for sort in range(len(sorts))}
    useful |= {point * _SORTS + sort for point in (*same, _POINTS) for sort in range(len(broad))}
    sorting.n_useful, sorting.useful[: len(useful)] = len(useful), sorted(useful)
    return sorting  # type: ignore[no-any-return]


def _distinct(sorts: Any) -> list[NDArray[np.int8]]:
    return list({(sort := each.astype(np.int8)).tobytes(): sort for each in sorts if each.any()}.values())


def _broad_sorts(table: Table) -> Iterator[NDArray[Any]]:
    """Each as an array that says, by kind, how much a card counts. The likeliest to matter come first."""
    packed: Any = table.packed
    kinds = packed["kinds"][: len(table.cards)]
    modes, summaries = packed["modes"][: len(table.modes)], packed["summaries"][: len(table.modes)]

    def with_a_mode(that: Any) -> NDArray[np.bool_]:
        return np.isin(np.arange(len(kinds)), modes["kind"][that])

    colors, makes_mana, untapped = np.array([mana_of(table, kind) for kind in range(len(kinds))]).T
    lands = (kinds["is_land"] != 0) & (makes_mana != 0)
    quick = lands & (untapped != 0)
    is_spell = modes["paying"] != layout.NOTHING
    spells = with_a_mode(is_spell)
    sources = lands | spells & (makes_mana != 0)
    yield from (lands, quick, sources, sources & ~lands, spells, 2 * lands + spells)
    way = packed["ways"][packed["prices"][0]["first_way"]]
    for demand in packed["demands"][way["first_demand"] + 1 : way["end_demand"]][:_MOST_COLORS]:
        pays = colors & demand["accepts"] != 0
        yield from (pays & lands, pays & quick, pays & sources)
    yield spells & ~sources
    yield with_a_mode(is_spell & (packed["prices"]["least_mana"][modes["price"]] <= _CHEAP))
    yield quick & with_a_mode(modes["untapped_if"] == layout.ALWAYS)
    yield lands * (1 + with_a_mode(modes["most"] > 1))
    yield kinds["tags"] & table.wanted_in_hand != 0
    fetches = lands & with_a_mode(summaries["n_searches"] > 0)
    yield fetches
    if layout.NOBODY in table.seen_by:
        counted_by_the_price = with_a_mode(table.seen_by[layout.NOBODY])
        yield from (counted_by_the_price, 1 * counted_by_the_price + lands + fetches)
