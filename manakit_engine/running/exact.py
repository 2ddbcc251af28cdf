"""Exact answers: every opening hand and every draw, weighed by its chance, in place of samples."""

from typing import Annotated

from manakit_core.base import limits
from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import local, record_at
from manakit_engine.jit.records import Record
from manakit_engine.rules.hashing import mix
from manakit_engine.rules.layout import GameState, Packed
from manakit_engine.rules.steps import settle, wants_card
from manakit_engine.rules.zones import copy_game, deal, key_of, new_game, reveal
from manakit_engine.running.hand_values import next_choice
from manakit_engine.running.opening import Hand, Opening, bottom_places, keeps
from manakit_engine.running.segments import (
    FLOOD,
    FULL_SCORE,
    GOES_ON,
    MET,
    NOT_JUDGED,
    SCREW,
    Seat,
    Segment,
    play_segment,
)

# Places among an outlook's figures, which become the fields of `Totals`.
SCORE, WITH_LANDS, SCORE_WITH_LANDS, LIFE, COUNT, SCREWED, FLOODED, WHY_NOT = range(8)
# From WHY_NOT on there is a figure for each of the four causes.
MET_LATER = WHY_NOT + 4
# From MET_LATER on there is one for each of the two turns that may be played after the goal's.
FIGURES = MET_LATER + 2

# Why an enumeration had to stop: it has no room to remember more, or a game outgrew its record.
NO_TROUBLE, MEMO_FULL, OVERFLOWED = range(3)
# Scores that differ by less than this are level.
_ROUNDING = 1e-12


class Outlook(Record):
    """The expected value of each figure, over all the ways that a game can go from one situation."""

    key: int
    figures: Annotated[list[float], FIGURES]


class Enumeration(Record):
    """How far the enumeration of the hands after some number of mulligans has got, and what it has found."""

    # A hash table of the outlooks worked out so far: its address, its size (a power of two) and how much is used.
    memo: int
    memo_size: int
    memo_used: int
    # The last turn has the most situations and the quickest, so those are remembered only if choices are slow.
    remembers_last_turn: int
    trouble: int
    finished: int
    # The chance of being dealt one of the hands that are done.
    covered: float
    # The part of that which is not kept.
    sent_back: float
    # The mulligans taken before these hands.
    mulligans: int
    # For a mulligan by value: the cards to bottom, and the least score to keep.
    by_value: int
    to_bottom: int
    least: float
    # By number of lands, how many times likelier a hand is than after a fair shuffle.
    smoothing: Annotated[list[float], limits.HAND_SIZE + 1]
    # The deck's slots, sorted into groups of cards that mulligan and play alike.
    slots: Annotated[list[int], limits.DECK_CARDS]
    # For each place in `slots`, the place where the next group starts.
    group_end: Annotated[list[int], limits.DECK_CARDS]
    # The next hand to do, as rising places in `slots`.
    places: Annotated[list[int], limits.HAND_SIZE]
    total: Outlook


_OUTLOOK_BYTES = Outlook.dtype.itemsize


@compiled
def _add(to: Outlook, outlook: Outlook, weight: float) -> None:
    for i in range(FIGURES):
        to.figures[i] += weight * outlook.figures[i]


@compiled
def _memo_entry(work: Enumeration, key: int) -> Outlook:
    """This key's entry, or else the empty one where it belongs."""
    index = key & (work.memo_size - 1)
    while True:
        entry = record_at(Outlook, work.memo + index * _OUTLOOK_BYTES)
        if entry.key == key or entry.key == 0:
            return entry
        index = (index + 1) & (work.memo_size - 1)


@compiled
def _chance_of_lands(packed: Packed, game: GameState, wanted: int, draws: int) -> float:
    """The hypergeometric chance of at least `wanted` lands in `draws` more cards."""
    if wanted <= 0:
        return 1.0
    if wanted > draws:
        return 0.0
    lands = 0
    for kind in range(packed.n_kinds):
        lands += game.library[kind] * packed.kinds[kind].is_land
    others = game.library_size - lands
    total = 0.0
    for drawn in range(wanted, draws + 1):
        chance = 1.0
        for i in range(drawn):
            chance *= max(lands - i, 0) / (game.library_size - i) * (draws - i) / (drawn - i)
        for i in range(draws - drawn):
            chance *= max(others - i, 0) / (game.library_size - drawn - i)
        total += chance
    return total


@compiled
def _add_segment(
    packed: Packed, game: GameState, segment: Segment, lands_before: int, outlook: Outlook
) -> None:
    outlook.figures[LIFE] += segment.life
    if segment.score != NOT_JUDGED:
        # A game that was won early has yet to make the draws up to the goal's turn, whose lands count too.
        draws = segment.draws if segment.outcome == MET else 0
        wanted = packed.turn - lands_before - segment.lands
        enough = _chance_of_lands(packed, game, wanted, draws)
        outlook.figures[SCREWED] += 1 - _chance_of_lands(packed, game, wanted - SCREW + 1, draws)
        outlook.figures[FLOODED] += _chance_of_lands(packed, game, wanted + FLOOD, draws)
        outlook.figures[COUNT] += segment.count
        outlook.figures[SCORE] += segment.score / FULL_SCORE
        outlook.figures[WITH_LANDS] += enough
        outlook.figures[SCORE_WITH_LANDS] += enough * segment.score / FULL_SCORE
        if segment.outcome != MET:
            outlook.figures[WHY_NOT + segment.why_not] += 1
    elif segment.outcome == MET:
        outlook.figures[MET_LATER + segment.turn - packed.turn - 1] += 1


@compiled
def _expect(
    packed: Packed, game: GameState, seat: Seat, work: Enumeration, weight: float, to: Outlook
) -> None:
    """Add what to expect from a game, times `weight`. This plays on in `game`, and so changes it."""
    if work.trouble or seat.stop:
        return
    remember = work.remembers_last_turn or game.turn < packed.last_turn or wants_card(game)
    # A game's own key leaves out the lands drawn, on which some figures depend until they make a flood.
    key = key_of(game) + mix(min(game.lands_drawn, packed.turn + FLOOD) + 1)
    if remember and _memo_entry(work, key).key == key:
        _add(to, _memo_entry(work, key), weight)
        return
    outlook = local(Outlook)
    for i in range(FIGURES):
        outlook.figures[i] = 0
    if wants_card(game):
        after = local(GameState)
        for kind in range(packed.n_kinds):
            if game.library[kind]:
                copy_game(packed, game, after)
                reveal(packed, after, kind)
                _expect(packed, after, seat, work, game.library[kind] / game.library_size, outlook)
    else:
        segment = local(Segment)
        lands_before = game.lands_drawn
        play_segment(packed, game, seat, segment)
        _add_segment(packed, game, segment, lands_before, outlook)
        if game.overflowed:
            work.trouble = OVERFLOWED
        if segment.outcome == GOES_ON:
            _expect(packed, game, seat, work, 1.0, outlook)
    _add(to, outlook, weight)
    if remember and not work.trouble:
        entry = _memo_entry(work, key)
        entry.key = key
        _add(entry, outlook, 1.0)
        work.memo_used += 1
        # A hash table that is nearly full is slow to search.
        if work.memo_used > work.memo_size * 7 // 8:
            work.trouble = MEMO_FULL


@compiled
def _next_hand(work: Enumeration, cards: int, deck_size: int) -> None:
    """Step to the next different hand, as an odometer does: the last card that can moves on to the next group.

    Cards of one group are alike, so a hand always takes the first places of each group.
    """
    for i in range(cards - 1, -1, -1):
        start = work.group_end[work.places[i]]
        if start + cards - i <= deck_size:
            for j in range(i, cards):
                work.places[j] = start + j - i
            return
    work.finished = 1


@compiled
def _expect_from(
    packed: Packed, opening: Opening, seat: Seat, work: Enumeration, hand: Hand, to: Outlook
) -> None:
    """Set `to` to the outlook of a hand whose cards have been bottomed."""
    game = local(GameState)
    new_game(packed, game)
    for i in range(opening.cards):
        deal(packed, game, packed.slots[hand.slots[i]], i < hand.kept)
    settle(packed, game)
    for i in range(FIGURES):
        to.figures[i] = 0
    _expect(packed, game, seat, work, 1.0, to)


@compiled
def _is_first_of_its_like(work: Enumeration, cards: int, places: int) -> bool:
    """Of the masks that bottom the same cards, whether this one takes the first places of each group."""
    for i in range(1, cards):
        if (
            places >> (i - 1) & 3 == 2
            and work.group_end[work.places[i]] == work.group_end[work.places[i - 1]]
        ):
            return False
    return True


@compiled
def _expect_at_best(
    packed: Packed, opening: Opening, seat: Seat, work: Enumeration, dealt: Hand, best: Outlook
) -> None:
    """Set `best` to the outlook of a hand with its best cards bottomed."""
    hand, outlook = local(Hand), local(Outlook)
    best.figures[SCORE] = -1.0
    places = (1 << work.to_bottom) - 1
    while places < 1 << opening.cards:
        if _is_first_of_its_like(work, opening.cards, places):
            hand.kept = opening.cards
            for i in range(opening.cards):
                hand.slots[i] = dealt.slots[i]
            bottom_places(hand, places)
            _expect_from(packed, opening, seat, work, hand, outlook)
            if outlook.figures[SCORE] > best.figures[SCORE] + _ROUNDING:
                for i in range(FIGURES):
                    best.figures[i] = outlook.figures[i]
        places = next_choice(places)


@compiled
def expect_from_hands(packed: Packed, opening: Opening, seat: Seat, work: Enumeration, count: int) -> None:
    """Add the next `count` hands to the total if they are kept, and otherwise to the chance of a mulligan."""
    hand, outlook = local(Hand), local(Outlook)
    for _ in range(count):
        if work.finished:
            return
        # The chance of this hand is C(group's size, cards from it) for each group, over C(deck, hand).
        # It is built up a card at a time.
        chance = 1.0
        hand.lands, hand.mulligans = 0, work.mulligans
        from_group = 0
        for i in range(opening.cards):
            place = work.places[i]
            if i > 0 and work.group_end[place] == work.group_end[work.places[i - 1]]:
                from_group += 1
            else:
                from_group = 1
            chance *= (work.group_end[place] - place) / from_group * (i + 1) / (packed.n_slots - i)
            hand.slots[i] = opening.hand[i] if opening.fixed else work.slots[place]
            hand.lands += packed.kinds[packed.slots[hand.slots[i]]].is_land
        chance = 1.0 if opening.fixed else chance * work.smoothing[hand.lands]
        if work.by_value:
            _expect_at_best(packed, opening, seat, work, hand, outlook)
            is_kept = outlook.figures[SCORE] >= work.least - _ROUNDING
        else:
            is_kept = keeps(packed, opening, hand)
            if is_kept:
                _expect_from(packed, opening, seat, work, hand, outlook)
        if is_kept:
            _add(work.total, outlook, chance)
        else:
            work.sent_back += chance
        work.covered += chance
        work.finished = opening.fixed
        _next_hand(work, opening.cards, packed.n_slots)
