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
from manakit_engine.running.opening import MAX_MULLIGANS, MULLIGAN, Hand, Opening, bottom_cards
from manakit_engine.running.segments import (
    FLOOD,
    FULL_SCORE,
    GOES_ON,
    MET,
    NO_VERDICT,
    SCREW,
    Seat,
    Segment,
    play_segment,
)

SCORE, WITH_LANDS, SCORE_WITH_LANDS, LIFE, COUNT, SCREWED, FLOODED, WHY_NOT = range(8)
MET_LATER, FIGURES = 10, 12
FULL, OVERFLOWED = 1, 2


class Outlook(Record):
    """What to expect from a situation on. WHY_NOT and MET_LATER each start a run of figures."""

    key: int
    figures: Annotated[list[float], FIGURES]


class Enumeration(Record):
    """The deck's slots, sorted into groups of cards that mulligan and play alike, and a place among hands."""

    # The address and number of the outlooks that are remembered.
    memo: int
    n_slots: int
    used: int
    # The last turn has the most situations and the quickest, so those are remembered only if choices are slow.
    remembers_last_turn: int
    trouble: int
    finished: int
    covered: float
    reached: Annotated[list[float], MAX_MULLIGANS]
    slots: Annotated[list[int], limits.DECK_CARDS]
    group_end: Annotated[list[int], limits.DECK_CARDS]
    places: Annotated[list[int], limits.HAND_SIZE]
    total: Outlook


_OUTLOOK_BYTES = Outlook.dtype.itemsize


@compiled
def _add(to: Outlook, outlook: Outlook, weight: float) -> None:
    for i in range(FIGURES):
        to.figures[i] += weight * outlook.figures[i]


@compiled
def _slot_for(work: Enumeration, key: int) -> Outlook:
    index = key & (work.n_slots - 1)
    while True:
        slot = record_at(Outlook, work.memo + index * _OUTLOOK_BYTES)
        if slot.key == key or slot.key == 0:
            return slot
        index = (index + 1) & (work.n_slots - 1)


@compiled
def _chance_of_lands(packed: Packed, game: GameState, wanted: int, draws: int) -> float:
    """The hypergeometric chance of at least `wanted` lands in `draws` more cards."""
    if wanted <= 0 or wanted > draws:
        return 1.0 if wanted <= 0 else 0.0
    lands = 0
    for kind in range(packed.n_kinds):
        lands += game.library[kind] * packed.kinds[kind].is_land
    others, total = game.library_size - lands, 0.0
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
    if segment.score != NO_VERDICT:
        draws = segment.draws if segment.outcome == MET else 0
        wanted = packed.turn - lands_before - segment.lands
        enough = _chance_of_lands(packed, game, wanted, draws)
        outlook.figures[SCREWED] += 1 - _chance_of_lands(packed, game, wanted - SCREW + 1, draws)
        outlook.figures[FLOODED] += _chance_of_lands(packed, game, wanted + FLOOD, draws)
        outlook.figures[COUNT] += segment.count
        outlook.figures[SCORE] += segment.score / FULL_SCORE
        outlook.figures[WITH_LANDS] += enough
        outlook.figures[SCORE_WITH_LANDS] += enough * segment.score / FULL_SCORE
        outlook.figures[WHY_NOT + segment.why_not] += segment.outcome != MET
    elif segment.outcome == MET:
        outlook.figures[MET_LATER + segment.turn - packed.turn - 1] += 1


@compiled
def _expect(
    packed: Packed, game: GameState, seat: Seat, work: Enumeration, weight: float, to: Outlook
) -> None:
    """Add what to expect from a game, times `weight`. The game is used up."""
    if work.trouble or seat.stop:
        return
    remember = work.remembers_last_turn or game.turn < packed.last_turn or wants_card(game)
    key = key_of(game) + mix(min(game.lands_drawn, packed.turn + FLOOD) + 1)
    if remember and _slot_for(work, key).key == key:
        _add(to, _slot_for(work, key), weight)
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
        segment, lands = local(Segment), game.lands_drawn
        segment.why_not = 0
        play_segment(packed, game, seat, segment)
        _add_segment(packed, game, segment, lands, outlook)
        if game.overflowed:
            work.trouble = OVERFLOWED
        if segment.outcome == GOES_ON:
            _expect(packed, game, seat, work, 1.0, outlook)
    _add(to, outlook, weight)
    if remember and not work.trouble:
        slot = _slot_for(work, key)
        slot.key = key
        _add(slot, outlook, 1.0)
        work.used += 1
        work.trouble = FULL if work.used > work.n_slots * 7 // 8 else 0


@compiled
def _next_hand(work: Enumeration, cards: int, deck_size: int) -> None:
    """Step to the next different hand. Each takes the first slots of its groups."""
    for i in range(cards - 1, -1, -1):
        start = work.group_end[work.places[i]]
        if start + cards - i <= deck_size:
            for j in range(i, cards):
                work.places[j] = start + j - i
            return
    work.finished = 1


@compiled
def expect_from_hands(packed: Packed, opening: Opening, seat: Seat, work: Enumeration, count: int) -> None:
    """Add the next `count` opening hands to the total, each at every mulligan that keeps it."""
    hand, game = local(Hand), local(GameState)
    for _ in range(count):
        if work.finished:
            return
        chance, lands, run = 1.0, 0, 0
        for i in range(opening.cards):
            place = work.places[i]
            run = run + 1 if i and work.group_end[place] == work.group_end[work.places[i - 1]] else 1
            chance *= (work.group_end[place] - place) / run * (i + 1) / (packed.n_slots - i)
            lands += packed.kinds[packed.slots[work.slots[place]]].is_land
        if opening.fixed:
            chance, work.finished = 1.0, 1
        for mulligans in range(MAX_MULLIGANS):
            bottoming = opening.attempts[mulligans].by_lands[lands]
            if work.reached[mulligans] == 0 or bottoming.lands == MULLIGAN:
                continue
            for i in range(opening.cards):
                hand.slots[i] = opening.hand[i] if opening.fixed else work.slots[work.places[i]]
            bottom_cards(packed, opening, hand, bottoming)
            new_game(packed, game)
            for i in range(opening.cards):
                deal(packed, game, packed.slots[hand.slots[i]], i < hand.kept)
            settle(packed, game)
            _expect(packed, game, seat, work, chance * work.reached[mulligans], work.total)
        work.covered += chance
        _next_hand(work, opening.cards, packed.n_slots)
