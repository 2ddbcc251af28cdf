"""A quick answer first, then closer ones. With one seed, each round's games begin with those of the last."""

import time
from collections.abc import Iterator

from manakit import Deck

_FIRST_GAMES = 500
# A deck of many different cards takes longer to analyse, so its first round is smaller.
_MANY_CARDS = 45
_FIRST_GAMES_FOR_MANY_CARDS = 200
# Each round has up to this many times the games of the last.
_GROWTH = 8
# The games of a round before the first. Some decks take a hundred times as long a game as most, and still need
# something to show at once.
GLIMPSE = 40
# Unless a number of games was asked for, a round is kept to about this long.
_ROUND_SECONDS = 15
# Rounds grow to this many games however long they take.
_FEWEST_GAMES = 1_600


def rounds_to_the_margin(deck: Deck, asked: int | None, glimpse: bool = False) -> Iterator[int | None]:
    """For a question that can play to its margin, which None stands for."""
    yield from rounds(deck, asked or _first_games(deck), 0, glimpse)
    if not asked:
        yield None


def _first_games(deck: Deck) -> int:
    return _FIRST_GAMES if len(deck.main) < _MANY_CARDS else _FIRST_GAMES_FOR_MANY_CARDS


def rounds(deck: Deck, asked: int | None, enough: int, glimpse: bool = False) -> Iterator[int]:
    """The number of games for each round. A round is timed from its being yielded until the next is wanted."""
    goal = asked or enough
    games = min(_first_games(deck), goal)
    if glimpse and games > 2 * GLIMPSE:
        yield GLIMPSE
    while True:
        started = time.monotonic()
        yield games
        wanted = min(_GROWTH * games, goal)
        if not asked:
            affordable = games * _ROUND_SECONDS / max(time.monotonic() - started, 1e-3)
            wanted = min(wanted, max(int(round(affordable, -3)), _FEWEST_GAMES))
        if wanted <= games or (wanted < min(2 * games, goal) and games >= _FEWEST_GAMES):
            return
        games = wanted
