"""Playing many games.

A deterministic strategy always plays the same segment from the same situation, so segments are cached by
the game's key, and most games are a few draws and look-ups. Games walk through the cache in a crowd, so that
each one's wait for memory overlaps the others'. A game that meets a missing segment is played again for real.
"""

from typing import Annotated

from manakit_core.base import limits
from manakit_engine.jit.functions import compiled
from manakit_engine.jit.intrinsics import address_of, local, prefetch, record_at
from manakit_engine.jit.records import Record, Short
from manakit_engine.rules.layout import MAX_KINDS, GameState, Packed
from manakit_engine.rules.zones import (
    DRAW_KEY,
    LIBRARY_AT,
    PEEK_KEY,
    bottom_key,
    copy_game,
    deal,
    key_of,
    new_game,
    reveal,
    top_key,
)
from manakit_engine.running.dealing import Deal, move_card, next_card, seed_dice
from manakit_engine.running.opening import Hand, Opening, deal_hand
from manakit_engine.running.segments import (
    FLOOD,
    GOES_ON,
    MAX_MOVED,
    MET,
    NO_VERDICT,
    SCREW,
    Seat,
    Segment,
    play_segment,
    repeat_segment,
)

RECORDED = 1 << 13
# A batch may be this long before the sum of its squared scores could overflow.
LONGEST_BATCH = 1 << 14
_CROWD = 32
_PROBES = 4
_SEGMENT_BYTES = Segment.dtype.itemsize


class GameSums(Record):
    """Sums over games, all whole numbers so that the order of adding cannot matter."""

    games: int
    score: int
    score_squared: int
    games_with_lands: int
    score_with_lands: int
    mulliganed: int
    life: int
    count: int
    screwed: int
    flooded: int
    overflowed: int
    why_not: Annotated[list[int], 3]
    met_on: Annotated[list[int], limits.TURN + 8]


class Run(Record):
    """One worker's place at one question."""

    seed: int
    # A game whose cards are all in the library, and its key.
    new_game: GameState
    first_key: int
    # The address of the cached segments, and their number: a power of two, or 0 for no cache.
    cache: int
    cache_size: int
    seat: Seat
    # The cards of the game that is being played for real.
    deal: Deal
    # The first games of the latest batch, one by one, for comparing runs on the same draws.
    scores: Annotated[list[int], RECORDED]
    lives: Annotated[list[int], RECORDED]


class _Walk(Record):
    """A game's place among the segments, and what it has come to so far."""

    key: int
    turn: int
    outcome: int
    lands: int
    life: int
    score: int
    count: int
    why_not: int
    mulligans: int
    deal: Deal


class _Crowd(Record):
    walking: Annotated[list[int], _CROWD]
    walks: Annotated[list[_Walk], _CROWD]


class _Counts(Record):
    counts: Annotated[list[Short], MAX_KINDS]


class _Library(Record):
    """The same counts, four to a word."""

    words: Annotated[list[int], MAX_KINDS // 4]


@compiled
def _home(run: Run, key: int) -> int:
    return run.cache + (key & (run.cache_size - 1)) * _SEGMENT_BYTES


@compiled
def _cached(run: Run, key: int) -> Segment:
    """This key's segment, or else the one that it should replace."""
    segment = record_at(Segment, _home(run, key))
    for probe in range(1, _PROBES):
        if segment.key == key or segment.key == 0:
            break
        segment = record_at(Segment, _home(run, key + probe))
    return segment


@compiled
def _start(
    packed: Packed, opening: Opening, run: Run, number: int, cards: Deal, hand: Hand, walk: _Walk
) -> int:
    """Deal a game's hand, and return the number of cards that turn 1 draws."""
    seed_dice(cards.dice, run.seed, number, 0)
    deal_hand(packed, opening, cards, hand)
    draws = min(packed.first_draws, packed.n_slots - opening.cards)
    key, lands = run.first_key - (packed.first_draws - draws) * DRAW_KEY + hand.key, hand.lands
    for i in range(hand.kept, opening.cards):
        kind = packed.slots[hand.slots[i]]
        key, lands = key + bottom_key(kind) - packed.kinds[kind].hand_key, lands - packed.kinds[kind].is_land
    walk.key, walk.turn, walk.outcome, walk.lands, walk.mulligans = key, 1, GOES_ON, lands, hand.mulligans
    walk.life = walk.score = walk.count = 0
    walk.why_not = NO_VERDICT
    return draws


@compiled
def _take(packed: Packed, cards: Deal, walk: _Walk, draws: bool) -> int:
    """Draw the top card or look at it, and return its kind."""
    slot = next_card(packed, cards)
    kind = packed.slots[slot]
    if draws:
        walk.key += packed.drawn[slot].key - DRAW_KEY
        walk.lands += packed.drawn[slot].is_land & (walk.turn <= packed.turn)
    else:
        walk.key += top_key(kind) - packed.kinds[kind].library_key - PEEK_KEY
    return kind


@compiled
def _follow(walk: _Walk, segment: Segment) -> int:
    """Move on to the end of a segment, and return the number of cards to take next."""
    walk.key, walk.turn, walk.outcome = segment.next_key, segment.turn, segment.outcome
    walk.lands += segment.lands
    walk.life += segment.life
    judged = segment.score != NO_VERDICT
    walk.score = segment.score if judged else walk.score
    walk.count = segment.count if judged else walk.count
    walk.why_not = segment.why_not if judged & (segment.outcome != MET) else walk.why_not
    # A look waits until the draws are done, and one card at a time is looked at.
    return segment.draws or (segment.peeking if segment.outcome == GOES_ON else 0)


@compiled
def _move_cards(packed: Packed, cards: Deal, segment: Segment) -> None:
    for i in range(segment.n_moved):
        move_card(packed, cards, abs(segment.moved[i]) - 1, segment.moved[i] > 0)


@compiled
def _play_segment(packed: Packed, run: Run, game: GameState, segment: Segment) -> None:
    """Play a new segment, and make the deal follow its searches."""
    before, after, moved = local(_Library), record_at(_Library, address_of(game) + LIBRARY_AT), 0
    for word in range((packed.n_kinds + 3) >> 2):
        before.words[word] = after.words[word]
    play_segment(packed, game, run.seat, segment)
    for word in range((packed.n_kinds + 3) >> 2):
        if before.words[word] == after.words[word]:
            continue
        for kind in range(4 * word, min(4 * word + 4, packed.n_kinds)):
            change = record_at(_Counts, address_of(before)).counts[kind] - game.library[kind]
            for _ in range(abs(change)):
                move_card(packed, run.deal, kind, change > 0)
                segment.moved[min(moved, MAX_MOVED - 1)] = kind + 1 if change > 0 else -kind - 1
                moved += 1
    segment.n_moved = min(moved, MAX_MOVED + 1)


@compiled
def _play_for_real(
    packed: Packed, opening: Opening, run: Run, number: int, walk: _Walk, sums: GameSums
) -> None:
    hand, game, uncached, caches = local(Hand), local(GameState), local(Segment), run.cache_size > 0
    run.seat.game_number = number
    seed_dice(run.seat.dice, run.seed, number, 1)
    copy_game(packed, run.new_game, game)
    game.draws = cards = _start(packed, opening, run, number, run.deal, hand, walk)
    for i in range(opening.cards):
        deal(packed, game, packed.slots[hand.slots[i]], i < hand.kept)
    while walk.outcome == GOES_ON:
        for _ in range(cards):
            reveal(packed, game, _take(packed, run.deal, walk, game.draws > 0))
        segment = _cached(run, walk.key) if caches else uncached
        if caches and segment.key == walk.key:
            _move_cards(packed, run.deal, segment)
            if segment.outcome == GOES_ON:
                repeat_segment(packed, game, segment)
        else:
            _play_segment(packed, run, game, segment)
            segment.key = walk.key if segment.n_moved <= MAX_MOVED and not game.overflowed else 1
            segment.next_key = key_of(game) if caches else 0
        cards = _follow(walk, segment)
        if game.overflowed:
            sums.overflowed, walk.outcome = 1, MET
            return
    for _ in range(cards):
        _take(packed, run.deal, walk, True)


@compiled
def _walk_crowd(
    packed: Packed, opening: Opening, run: Run, first: int, count: int, crowd: _Crowd, sums: GameSums
) -> None:
    hand = local(Hand)
    for nth in range(count):
        walk, crowd.walking[nth] = crowd.walks[nth], nth
        for _ in range(_start(packed, opening, run, first + nth, walk.deal, hand, walk)):
            _take(packed, walk.deal, walk, True)
        prefetch(_home(run, walk.key))
    while count:
        left = 0
        for place in range(count):
            nth = crowd.walking[place]
            walk = crowd.walks[nth]
            segment = _cached(run, walk.key)
            if segment.key != walk.key:
                _play_for_real(packed, opening, run, first + nth, walk, sums)
                continue
            _move_cards(packed, walk.deal, segment)
            for _ in range(_follow(walk, segment)):
                _take(packed, walk.deal, walk, segment.draws > 0)
            prefetch(_home(run, walk.key if walk.outcome == GOES_ON else 0))
            crowd.walking[left] = nth
            left += walk.outcome == GOES_ON
        count = left


@compiled
def _add(packed: Packed, walk: _Walk, sums: GameSums) -> None:
    sums.met_on[walk.turn] += walk.outcome == MET
    sums.why_not[max(walk.why_not, 0)] += walk.why_not != NO_VERDICT
    sums.games += 1
    sums.score += walk.score
    sums.score_squared += walk.score * walk.score
    sums.life += walk.life
    sums.count += walk.count
    sums.mulliganed += walk.mulligans > 0
    sums.screwed += walk.lands <= packed.turn - SCREW
    sums.flooded += walk.lands >= packed.turn + FLOOD
    sums.games_with_lands += walk.lands >= packed.turn
    sums.score_with_lands += walk.score * (walk.lands >= packed.turn)


@compiled
def play_games(packed: Packed, opening: Opening, run: Run, first: int, count: int, sums: GameSums) -> None:
    """Play the games numbered from `first`, and add them to the sums."""
    crowd = local(_Crowd)
    new_game(packed, run.new_game)
    run.first_key = key_of(run.new_game)
    for done in range(0, count, _CROWD):
        size = min(count - done, _CROWD)
        if run.cache_size:
            _walk_crowd(packed, opening, run, first + done, size, crowd, sums)
        for nth in range(size):
            walk = crowd.walks[nth]
            if not run.cache_size:
                _play_for_real(packed, opening, run, first + done + nth, walk, sums)
            _add(packed, walk, sums)
            if done + nth < RECORDED:
                run.scores[done + nth], run.lives[done + nth] = walk.score, walk.life
