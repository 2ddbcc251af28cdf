"""Playing many games.

From one situation a deterministic strategy always plays the same segment: the same plays, up to the next unknown
card. So segments are cached by the game's key, and most games are never really played. They only "walk" through the
cache: deal a card, add it to the key, look up the segment, and so on. A game that meets a missing segment is played
again from its start, for real, which fills in the cache.

Games walk in a crowd, each taking one step in turn, so that their waits for memory overlap. How a game goes is
random, so the processor would often guess a branch on it wrongly. For speed, the code that every game runs adds
conditions up as 0 or 1, and joins them with `&`, where other code would use `if` and `and`.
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
from manakit_engine.running.dealing import DEAL_STREAM, STRATEGY_STREAM, Deal, move_card, next_card, seed_dice
from manakit_engine.running.opening import Hand, Opening, deal_hand
from manakit_engine.running.segments import (
    FLOOD,
    GOES_ON,
    MAX_MOVED,
    MET,
    NOT_JUDGED,
    SCREW,
    Seat,
    Segment,
    play_segment,
    repeat_segment,
)

# The most games in one call.
LONGEST_BATCH = 1 << 13
# How many games walk together.
_CROWD = 32
# How many neighbouring entries of the cache a key may be kept in.
_PROBES = 4
# The key of an entry that must not be reused. It is not 0, which marks an empty entry and ends a look-up.
_UNUSABLE = 1
_SEGMENT_BYTES = Segment.dtype.itemsize


class GameSums(Record):
    """Sums over deals, for the fields of `Totals`. All are whole numbers, so the order of adding cannot matter."""

    games: int
    deals: int
    score: int
    # Over the games, whatever they stand for.
    score_squared: int
    games_with_lands: int
    score_with_lands: int
    mulliganed: int
    paid_mulligan: int
    life: int
    count: int
    screwed: int
    flooded: int
    overflowed: int
    why_not: Annotated[list[int], 4]
    met_on: Annotated[list[int], limits.TURN + 8]


class Ending(Record):
    """How one game went."""

    score: int
    life: Short
    lands: Short
    # The turn on which the goal was met, or 0; and why it was not met in time, or NOT_JUDGED.
    turn_met: Short
    why_not: Short


class Run(Record):
    """What one worker keeps while it samples one question."""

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
    # The games of a batch: the number of each, and how many deals it stands for, its own among them.
    numbers: Annotated[list[int], LONGEST_BATCH]
    weights: Annotated[list[int], LONGEST_BATCH]
    endings: Annotated[list[Ending], LONGEST_BATCH]


class _Walk(Record):
    """A game without its board or hand: only its key, its cards to come, and its figures so far."""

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
    # The places in `walks` of the games that are not over yet.
    walking: Annotated[list[int], _CROWD]
    walks: Annotated[list[_Walk], _CROWD]


class _LibraryCounts(Record):
    """A library, as a game holds it: the number of cards of each kind."""

    counts: Annotated[list[Short], MAX_KINDS]


class _LibraryWords(Record):
    """The same memory as words of four counts, to copy and compare it quickly."""

    words: Annotated[list[int], MAX_KINDS // 4]


@compiled
def _entry_address(run: Run, key: int) -> int:
    return run.cache + (key & (run.cache_size - 1)) * _SEGMENT_BYTES


@compiled
def _cached(run: Run, key: int) -> Segment:
    """This key's segment, or else the one that it should replace."""
    segment = record_at(Segment, _entry_address(run, key))
    for probe in range(1, _PROBES):
        if segment.key == key or segment.key == 0:
            break
        segment = record_at(Segment, _entry_address(run, key + probe))
    return segment


@compiled
def _start(
    packed: Packed, opening: Opening, run: Run, number: int, cards: Deal, hand: Hand, walk: _Walk
) -> int:
    """Deal a game's hand, and return the number of cards that turn 1 draws."""
    seed_dice(cards.dice, run.seed, number, DEAL_STREAM)
    deal_hand(packed, opening, cards, hand)
    draws = min(packed.first_draws, packed.n_slots - opening.cards)
    # The first key counts on all of turn 1's draws, and a tiny library may not have that many.
    key = run.first_key - (packed.first_draws - draws) * DRAW_KEY + hand.key
    lands = hand.lands
    for i in range(hand.kept, opening.cards):
        kind = packed.slots[hand.slots[i]]
        key += bottom_key(kind) - packed.kinds[kind].hand_key
        lands -= packed.kinds[kind].is_land
    walk.key = key
    walk.turn = 1
    walk.outcome = GOES_ON
    walk.lands = lands
    walk.mulligans = hand.mulligans
    walk.life = walk.score = walk.count = 0
    walk.why_not = NOT_JUDGED
    return draws


@compiled
def _take_card(packed: Packed, cards: Deal, walk: _Walk, draws: bool) -> int:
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
    walk.key = segment.next_key
    walk.turn = segment.turn
    walk.outcome = segment.outcome
    walk.lands += segment.lands
    walk.life += segment.life
    judged = segment.score != NOT_JUDGED
    walk.score = segment.score if judged else walk.score
    walk.count = segment.count if judged else walk.count
    walk.why_not = segment.why_not if judged & (segment.outcome != MET) else walk.why_not
    # A look waits until the draws are done, and one card at a time is looked at.
    return segment.draws or (segment.peeking if segment.outcome == GOES_ON else 0)


@compiled
def _move_cards(packed: Packed, cards: Deal, segment: Segment) -> None:
    """Make the deal follow a cached segment's searches and shuffles."""
    for i in range(segment.n_moved):
        move_card(packed, cards, abs(segment.moved[i]) - 1, segment.moved[i] > 0)


@compiled
def _play_new_segment(packed: Packed, run: Run, game: GameState, segment: Segment) -> None:
    """Play a segment, make the deal follow its searches and shuffles, and record which cards those moved."""
    before = local(_LibraryWords)
    after = record_at(_LibraryWords, address_of(game) + LIBRARY_AT)
    words = (packed.n_kinds + 3) >> 2
    moved = 0
    for word in range(words):
        before.words[word] = after.words[word]
    play_segment(packed, game, run.seat, segment)
    for word in range(words):
        if before.words[word] == after.words[word]:
            continue
        for kind in range(4 * word, min(4 * word + 4, packed.n_kinds)):
            change = record_at(_LibraryCounts, address_of(before)).counts[kind] - game.library[kind]
            for _ in range(abs(change)):
                move_card(packed, run.deal, kind, change > 0)
                segment.moved[min(moved, MAX_MOVED - 1)] = kind + 1 if change > 0 else -kind - 1
                moved += 1
    # One more than the most stands for any number that is too many to cache.
    segment.n_moved = min(moved, MAX_MOVED + 1)


@compiled
def _play_for_real(
    packed: Packed, opening: Opening, run: Run, number: int, walk: _Walk, sums: GameSums
) -> None:
    """Play a game by the rules, from its start. Cached segments are repeated, and new ones are cached."""
    hand = local(Hand)
    game = local(GameState)
    uncached = local(Segment)
    caches = run.cache_size > 0
    run.seat.game_number = number
    seed_dice(run.seat.dice, run.seed, number, STRATEGY_STREAM)
    copy_game(packed, run.new_game, game)
    game.draws = cards_wanted = _start(packed, opening, run, number, run.deal, hand, walk)
    for i in range(opening.cards):
        deal(packed, game, packed.slots[hand.slots[i]], i < hand.kept)
    while walk.outcome == GOES_ON:
        for _ in range(cards_wanted):
            reveal(packed, game, _take_card(packed, run.deal, walk, game.draws > 0))
        segment = _cached(run, walk.key) if caches else uncached
        if caches and segment.key == walk.key:
            _move_cards(packed, run.deal, segment)
            if segment.outcome == GOES_ON:
                repeat_segment(packed, game, segment)
        else:
            _play_new_segment(packed, run, game, segment)
            is_complete = segment.n_moved <= MAX_MOVED and not game.overflowed
            segment.key = walk.key if is_complete else _UNUSABLE
            segment.next_key = key_of(game) if caches else 0
        cards_wanted = _follow(walk, segment)
        if game.overflowed:
            sums.overflowed = 1
            walk.outcome = MET  # Anything but GOES_ON would do, as the whole batch is refused.
            return
    # A game that was won early still draws up to the goal's turn, to count its lands.
    for _ in range(cards_wanted):
        _take_card(packed, run.deal, walk, True)


@compiled
def _walk_crowd(
    packed: Packed, opening: Opening, run: Run, first: int, count: int, crowd: _Crowd, sums: GameSums
) -> None:
    """Take `count` of the batch's games, from the place `first`, to their ends."""
    hand = local(Hand)
    for nth in range(count):
        walk = crowd.walks[nth]
        crowd.walking[nth] = nth
        for _ in range(_start(packed, opening, run, run.numbers[first + nth], walk.deal, hand, walk)):
            _take_card(packed, walk.deal, walk, True)
        prefetch(_entry_address(run, walk.key))
    while count:
        left = 0
        for place in range(count):
            nth = crowd.walking[place]
            walk = crowd.walks[nth]
            segment = _cached(run, walk.key)
            if segment.key != walk.key:
                _play_for_real(packed, opening, run, run.numbers[first + nth], walk, sums)
                continue
            _move_cards(packed, walk.deal, segment)
            for _ in range(_follow(walk, segment)):
                _take_card(packed, walk.deal, walk, segment.draws > 0)
            prefetch(_entry_address(run, walk.key if walk.outcome == GOES_ON else 0))
            # A game that is over is overwritten by the next.
            crowd.walking[left] = nth
            left += walk.outcome == GOES_ON
        count = left


@compiled
def _add(packed: Packed, opening: Opening, walk: _Walk, weight: int, sums: GameSums) -> None:
    sums.met_on[walk.turn] += weight * (walk.outcome == MET)
    sums.why_not[max(walk.why_not, 0)] += weight * (walk.why_not != NOT_JUDGED)
    sums.games += 1
    sums.deals += weight
    sums.score += weight * walk.score
    sums.score_squared += walk.score * walk.score
    sums.life += weight * walk.life
    sums.count += weight * walk.count
    sums.mulliganed += weight * (walk.mulligans > 0)
    sums.paid_mulligan += weight * (walk.mulligans > opening.free_mulligans)
    sums.screwed += weight * (walk.lands <= packed.turn - SCREW)
    sums.flooded += weight * (walk.lands >= packed.turn + FLOOD)
    sums.games_with_lands += weight * (walk.lands >= packed.turn)
    sums.score_with_lands += weight * walk.score * (walk.lands >= packed.turn)


@compiled
def play_games(packed: Packed, opening: Opening, run: Run, count: int, sums: GameSums) -> None:
    """Play the first `count` games of the run's batch, and add them to the sums."""
    crowd = local(_Crowd)
    new_game(packed, run.new_game)
    run.first_key = key_of(run.new_game)
    for done in range(0, count, _CROWD):
        size = min(count - done, _CROWD)
        if run.cache_size:
            _walk_crowd(packed, opening, run, done, size, crowd, sums)
        for nth in range(size):
            walk, place = crowd.walks[nth], done + nth
            if not run.cache_size:
                _play_for_real(packed, opening, run, run.numbers[place], walk, sums)
            _add(packed, opening, walk, run.weights[place], sums)
            ending = run.endings[place]
            ending.score, ending.life, ending.lands = walk.score, walk.life, walk.lands
            ending.turn_met, ending.why_not = walk.turn * (walk.outcome == MET), walk.why_not
