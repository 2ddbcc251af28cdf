"""A quick answer first, then closer ones. With one seed, each round's games begin with those of the last."""

import time
from collections.abc import Iterator

from manakit import Deck

_FIRST, _FIRST_FOR_MANY_CARDS, _MANY_CARDS = 500, 200, 45
_GROWTH = 8
# Some decks take a hundred times as long a game as most, and still need something to show at once.
GLIMPSE = 40
# Unless a number of games was asked for, rounds beyond the fewest games are kept to about this long.
_FEWEST, _ROUND_SECONDS = 1_600, 15


def rounds(deck: Deck, asked: int | None, enough: int, glimpse: bool = False) -> Iterator[int]:
    """How many games to play next. The time until the next is asked for is taken as that round's."""
    goal = asked or enough
    games = min(_FIRST if len(deck.main) < _MANY_CARDS else _FIRST_FOR_MANY_CARDS, goal)
    if glimpse and games > 2 * GLIMPSE:
        yield GLIMPSE
    while True:
        started = time.monotonic()
        yield games
        wanted = min(_GROWTH * games, goal)
        if not asked:
            affordable = games * _ROUND_SECONDS / max(time.monotonic() - started, 1e-3)
            wanted = min(wanted, max(int(round(affordable, -3)), _FEWEST))
        if wanted <= games or (wanted < min(2 * games, goal) and games >= _FEWEST):
            return
        games = wanted
