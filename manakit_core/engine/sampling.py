"""Playing many games.

A deterministic strategy always plays the same stretch from the same situation, so stretches are cached by
the game's key, and most games are a few draws and look-ups. Games walk through the cache in a crowd, so that
each one's wait for memory overlaps the others'. A game that meets a missing stretch is played again for real.
"""

from typing import Annotated

from manakit_core import limits
from manakit_core.engine.chance import Deal, move_card, next_card, seed_dice
from manakit_core.engine.jit import address_of, compiled, local, prefetch, record_at
from manakit_core.engine.layout import MAX_KINDS, Game, Packed
from manakit_core.engine.opening import Hand, Opening, deal_hand
from manakit_core.engine.records import Record, Short
from manakit_core.engine.stretches import (
    FLOOD,
    GOES_ON,
    MAX_MOVED,
    MET,
    NO_VERDICT,
    SCREW,
    Seat,
    Stretch,
    play_stretch,
    repeat_stretch,
)
from manakit_core.engine.zones import (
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

RECORDED = 1 << 13
# A batch may be this long before the sum of its squared scores could overflow.
LONGEST_BATCH = 1 << 14
_CROWD = 32
_PROBES = 4
_STRETCH_BYTES = Stretch.dtype.itemsize


class Tally(Record):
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
    new_game: Game
    first_key: int
    # The address of the cached stretches, and their number: a power of two, or 0 for no cache.
    cache: int
    cache_size: int
    seat: Seat
    # The cards of the game that is being played for real.
    deal: Deal
    # The first games of the latest batch, one by one, for comparing runs on the same draws.
    scores: Annotated[list[int], RECORDED]
    lives: Annotated[list[int], RECORDED]


class _Walk(Record):
    """A game's place among the stretches, and what it has come to so far."""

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
    return run.cache + (key & (run.cache_size - 1)) * _STRETCH_BYTES


@compiled
def _cached(run: Run, key: int) -> Stretch:
    """This key's stretch, or else the one that it should replace."""
    stretch = record_at(Stretch, _home(run, key))
    for probe in range(1, _PROBES):
        if stretch.key == key or stretch.key == 0:
            break
        stretch = record_at(Stretch, _home(run, key + probe))
    return stretch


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
def _follow(walk: _Walk, stretch: Stretch) -> int:
    """Move on to the end of a stretch, and return the number of cards to take next."""
    walk.key, walk.turn, walk.outcome = stretch.next_key, stretch.turn, stretch.outcome
    walk.lands += stretch.lands
    walk.life += stretch.life
    judged = stretch.score != NO_VERDICT
    walk.score = stretch.score if judged else walk.score
    walk.count = stretch.count if judged else walk.count
    walk.why_not = stretch.why_not if judged & (stretch.outcome != MET) else walk.why_not
    # A look waits until the draws are done, and one card at a time is looked at.
    return stretch.draws or (stretch.peeking if stretch.outcome == GOES_ON else 0)


@compiled
def _move_cards(packed: Packed, cards: Deal, stretch: Stretch) -> None:
    for i in range(stretch.n_moved):
        move_card(packed, cards, abs(stretch.moved[i]) - 1, stretch.moved[i] > 0)


@compiled
def _play_stretch(packed: Packed, run: Run, game: Game, stretch: Stretch) -> None:
    """Play a new stretch, and make the deal follow its searches."""
    before, after, moved = local(_Library), record_at(_Library, address_of(game) + LIBRARY_AT), 0
    for word in range((packed.n_kinds + 3) >> 2):
        before.words[word] = after.words[word]
    play_stretch(packed, game, run.seat, stretch)
    for word in range((packed.n_kinds + 3) >> 2):
        if before.words[word] == after.words[word]:
            continue
        for kind in range(4 * word, min(4 * word + 4, packed.n_kinds)):
            change = record_at(_Counts, address_of(before)).counts[kind] - game.library[kind]
            for _ in range(abs(change)):
                move_card(packed, run.deal, kind, change > 0)
                stretch.moved[min(moved, MAX_MOVED - 1)] = kind + 1 if change > 0 else -kind - 1
                moved += 1
    stretch.n_moved = min(moved, MAX_MOVED + 1)


@compiled
def _play_for_real(
    packed: Packed, opening: Opening, run: Run, number: int, walk: _Walk, tally: Tally
) -> None:
    hand, game, uncached, caches = local(Hand), local(Game), local(Stretch), run.cache_size > 0
    run.seat.game_number = number
    seed_dice(run.seat.dice, run.seed, number, 1)
    copy_game(packed, run.new_game, game)
    game.draws = cards = _start(packed, opening, run, number, run.deal, hand, walk)
    for i in range(opening.cards):
        deal(packed, game, packed.slots[hand.slots[i]], i < hand.kept)
    while walk.outcome == GOES_ON:
        for _ in range(cards):
            reveal(packed, game, _take(packed, run.deal, walk, game.draws > 0))
        stretch = _cached(run, walk.key) if caches else uncached
        if caches and stretch.key == walk.key:
            _move_cards(packed, run.deal, stretch)
            if stretch.outcome == GOES_ON:
                repeat_stretch(packed, game, stretch)
        else:
            _play_stretch(packed, run, game, stretch)
            stretch.key = walk.key if stretch.n_moved <= MAX_MOVED and not game.overflowed else 1
            stretch.next_key = key_of(game) if caches else 0
        cards = _follow(walk, stretch)
        if game.overflowed:
            tally.overflowed, walk.outcome = 1, MET
            return
    for _ in range(cards):
        _take(packed, run.deal, walk, True)


@compiled
def _walk_crowd(
    packed: Packed, opening: Opening, run: Run, first: int, count: int, crowd: _Crowd, tally: Tally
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
            stretch = _cached(run, walk.key)
            if stretch.key != walk.key:
                _play_for_real(packed, opening, run, first + nth, walk, tally)
                continue
            _move_cards(packed, walk.deal, stretch)
            for _ in range(_follow(walk, stretch)):
                _take(packed, walk.deal, walk, stretch.draws > 0)
            prefetch(_home(run, walk.key if walk.outcome == GOES_ON else 0))
            crowd.walking[left] = nth
            left += walk.outcome == GOES_ON
        count = left


@compiled
def _add(packed: Packed, walk: _Walk, tally: Tally) -> None:
    tally.met_on[walk.turn] += walk.outcome == MET
    tally.why_not[max(walk.why_not, 0)] += walk.why_not != NO_VERDICT
    tally.games += 1
    tally.score += walk.score
    tally.score_squared += walk.score * walk.score
    tally.life += walk.life
    tally.count += walk.count
    tally.mulliganed += walk.mulligans > 0
    tally.screwed += walk.lands <= packed.turn - SCREW
    tally.flooded += walk.lands >= packed.turn + FLOOD
    tally.games_with_lands += walk.lands >= packed.turn
    tally.score_with_lands += walk.score * (walk.lands >= packed.turn)


@compiled
def play_games(packed: Packed, opening: Opening, run: Run, first: int, count: int, tally: Tally) -> None:
    """Play the games numbered from `first`, and add them to the tally."""
    crowd = local(_Crowd)
    new_game(packed, run.new_game)
    run.first_key = key_of(run.new_game)
    for done in range(0, count, _CROWD):
        size = min(count - done, _CROWD)
        if run.cache_size:
            _walk_crowd(packed, opening, run, first + done, size, crowd, tally)
        for nth in range(size):
            walk = crowd.walks[nth]
            if not run.cache_size:
                _play_for_real(packed, opening, run, first + done + nth, walk, tally)
            _add(packed, walk, tally)
            if done + nth < RECORDED:
                run.scores[done + nth], run.lives[done + nth] = walk.score, walk.life
