"""Playing many games.

A deterministic strategy always plays the same stretch from the same situation, so stretches are cached
by the game's key. Most games are then a few draws and look-ups. The real game is set up only at the first
stretch that is missing, by repeating the choices of those before it.
"""

from typing import Annotated

from manakit_core import limits
from manakit_core.engine.chance import Deal, move_card, next_card, seed_dice
from manakit_core.engine.jit import compiled, entry_point, local, record_at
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
)
from manakit_core.engine.zones import DRAW_KEY, PEEK_KEY, bottom_key, deal, key_of, new_game, reveal, top_key

RECORDED = 1 << 13
# A batch may be this long before the sum of its squared scores could overflow.
LONGEST_BATCH = 1 << 14
_MAX_BEHIND = 64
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
    # The address of the cached stretches, and their number: a power of two, or 0 for no cache.
    cache: int
    cache_size: int
    seat: Seat
    deal: Deal
    # The first games of the latest batch, one by one, for comparing runs on the same draws.
    scores: Annotated[list[int], RECORDED]
    lives: Annotated[list[int], RECORDED]


class _Backlog(Record):
    """What the cache has played and the real game has not: stretches, and the cards after each."""

    started: int
    n_stretches: int
    n_cards: int
    stretches: Annotated[list[int], _MAX_BEHIND]
    cards: Annotated[list[Short], limits.DECK_CARDS + _MAX_BEHIND]
    library: Annotated[list[Short], MAX_KINDS]


@compiled
def _cached(run: Run, key: int) -> int:
    """The address of this key's stretch, or else of the one that it should replace."""
    where = 0
    for probe in range(_PROBES):
        where = run.cache + ((key + probe) & (run.cache_size - 1)) * _STRETCH_BYTES
        found = record_at(Stretch, where).key
        if found == key or found == 0:
            break
    return where


@compiled
def _catch_up(packed: Packed, opening: Opening, run: Run, hand: Hand, backlog: _Backlog, game: Game) -> None:
    card, repeat = 0, local(Stretch)
    if not backlog.started:
        new_game(packed, game)
        for i in range(opening.cards):
            deal(packed, game, run.deal.kinds[hand.slots[i]], i < hand.kept)
        game.draws = min(game.draws, game.library_size)
    for i in range(backlog.n_stretches + 1):
        # A look waits until the draws are done, and one card at a time is looked at.
        for _ in range(game.draws or game.peeking if card < backlog.n_cards else 0):
            reveal(packed, game, backlog.cards[card])
            card += 1
        if i < backlog.n_stretches:
            played = record_at(Stretch, backlog.stretches[i])
            for nth in range(played.n_choices):
                repeat.choices[nth] = played.choices[nth]
            play_stretch(packed, game, run.seat, repeat, True)
    backlog.started, backlog.n_stretches, backlog.n_cards = 1, 0, 0


@compiled
def _play_for_real(packed: Packed, run: Run, backlog: _Backlog, game: Game, stretch: Stretch) -> bool:
    """Play a stretch and make the deal follow its searches. True if the stretch can hold all of them."""
    for kind in range(packed.n_kinds):
        backlog.library[kind] = game.library[kind]
    play_stretch(packed, game, run.seat, stretch, False)
    moved = 0
    for kind in range(packed.n_kinds):
        change = backlog.library[kind] - game.library[kind]
        for _ in range(abs(change)):
            move_card(run.deal, kind, change > 0)
            stretch.moved[min(moved, MAX_MOVED - 1)] = kind + 1 if change > 0 else -kind - 1
            moved += 1
    stretch.n_moved, stretch.next_key = moved, key_of(game)
    return moved <= MAX_MOVED and not game.overflowed


@compiled
def _play_game(packed: Packed, opening: Opening, run: Run, key: int, tally: Tally) -> None:
    hand, backlog, game, uncached = local(Hand), local(_Backlog), local(Game), local(Stretch)
    backlog.started = backlog.n_stretches = backlog.n_cards = lands = score = peeking = 0
    deal_hand(packed, opening, run.deal, hand)
    for i in range(opening.cards):
        kind = run.deal.kinds[hand.slots[i]]
        card = packed.kinds[kind]
        key += (card.hand_key if i < hand.kept else bottom_key(kind)) - card.library_key
        lands += card.is_land if i < hand.kept else 0
    stretch, turn, draws = uncached, 1, min(packed.first_draws, run.deal.n_slots - opening.cards)
    key -= (packed.first_draws - draws) * DRAW_KEY
    stretch.outcome = GOES_ON
    while True:
        for _ in range(draws or peeking):
            kind = run.deal.kinds[next_card(run.deal)]
            card = packed.kinds[kind]
            key += (card.hand_key - DRAW_KEY if draws else top_key(kind) - PEEK_KEY) - card.library_key
            lands += card.is_land if draws and turn <= packed.turn else 0
            backlog.cards[backlog.n_cards] = kind
            backlog.n_cards += 1
        if stretch.outcome != GOES_ON:
            break
        where = _cached(run, key) if run.cache_size else 0
        stretch = record_at(Stretch, where) if where else uncached
        if where and stretch.key == key and backlog.n_stretches < _MAX_BEHIND:
            backlog.stretches[backlog.n_stretches] = where
            backlog.n_stretches += 1
            for i in range(stretch.n_moved):
                move_card(run.deal, abs(stretch.moved[i]) - 1, stretch.moved[i] > 0)
        else:
            _catch_up(packed, opening, run, hand, backlog, game)
            stretch.key = key if _play_for_real(packed, run, backlog, game, stretch) else 1
            if game.overflowed:
                tally.overflowed = 1
                return
        key, turn, draws = stretch.next_key, stretch.turn, stretch.draws
        peeking = stretch.peeking if stretch.outcome == GOES_ON else 0
        lands += stretch.lands
        tally.life += stretch.life
        if stretch.score != NO_VERDICT:
            score = stretch.score
            tally.count += stretch.count
            if stretch.outcome != MET:
                tally.why_not[stretch.why_not] += 1
    tally.met_on[turn] += stretch.outcome == MET
    tally.games += 1
    tally.score += score
    tally.score_squared += score * score
    tally.mulliganed += hand.mulligans > 0
    tally.screwed += lands <= packed.turn - SCREW
    tally.flooded += lands >= packed.turn + FLOOD
    tally.games_with_lands += lands >= packed.turn
    tally.score_with_lands += score if lands >= packed.turn else 0


@entry_point
def play_games(packed: Packed, opening: Opening, run: Run, first: int, count: int, tally: Tally) -> None:
    """Play the games numbered from `first`, and add them to the tally."""
    game = local(Game)
    new_game(packed, game)
    key = key_of(game)
    for number in range(first, first + count):
        run.seat.game_number = number
        seed_dice(run.deal.dice, run.seed, number, 0)
        seed_dice(run.seat.dice, run.seed, number, 1)
        score, life = tally.score, tally.life
        _play_game(packed, opening, run, key, tally)
        if number - first < RECORDED:
            run.scores[number - first], run.lives[number - first] = tally.score - score, tally.life - life
