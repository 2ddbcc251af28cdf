"""A game as the slow rules hold it: every card by name, in its own zone.

The slow_* modules check the engine, so they share nothing with it but the cards' declared rules.
"""

from collections import Counter
from typing import NamedTuple

NOWHERE = -1


class Permanent(NamedTuple):
    """Other things refer to it by its place on the board."""

    # The face whose rules it has, and the card that it is. They differ for a copy, and a token is no card.
    name: str
    card: str = ""
    chosen: str = ""
    tapped: bool = False
    new: bool = False
    counters: int = 0
    skips_untap: bool = False
    has_haste: bool = False
    # Activated abilities, by number: those that it kept on becoming a copy, and each use this turn.
    kept: tuple[int, ...] = ()
    used: tuple[int, ...] = ()
    # Not on the battlefield: a spell, or what is last known of a permanent whose effects still wait.
    absent: bool = False
    # A card from the hand or the graveyard, whose own ability is about to put it somewhere.
    is_set_aside: bool = False
    host: int = NOWHERE


class Pending(NamedTuple):
    """A spell or an ability on the stack. `steps` are the numbers of the rules that are still to resolve."""

    source: int
    steps: tuple[int, ...]
    x: int = 1
    is_spell: bool = False
    started: bool = False


class Game(NamedTuple):
    """Zones are kept sorted, so that equal games compare equal. `top` and `stack` are in order, top first."""

    board: tuple[Permanent, ...] = ()
    hand: tuple[str, ...] = ()
    graveyard: tuple[str, ...] = ()
    library: tuple[str, ...] = ()
    top: tuple[str, ...] = ()
    bottom: tuple[str, ...] = ()
    pool: tuple = ()
    stack: tuple[Pending, ...] = ()
    # What has triggered, and is not on the stack yet.
    triggered: tuple[Pending, ...] = ()
    to_draw: int = 0
    turn: int = 1
    phase: str = "turn"
    lands_played: int = 0
    extra_land_drops: int = 0
    turns_with_a_land: int = 0
    spells_cast: int = 0
    mana_spent: int = 0


def plus(zone, *items):
    return tuple(sorted((*zone, *items)))


def minus(zone, *items):
    rest = list(zone)
    for item in items:
        rest.remove(item)
    return tuple(rest)


def added(game, zone, *items):
    return game._replace(**{zone: plus(getattr(game, zone), *items)})


def removed(game, zone, *items):
    return game._replace(**{zone: minus(getattr(game, zone), *items)})


def changed(game, place, **changes):
    board = game.board
    return game._replace(board=(*board[:place], board[place]._replace(**changes), *board[place + 1 :]))


def with_permanent(game, permanent):
    """The game with one more entry on the board, and its place."""
    return game._replace(board=(*game.board, permanent)), len(game.board)


def present(game):
    return [place for place, each in enumerate(game.board) if not each.absent]


def tidy(game):
    """Sort the board, and forget what is absent and no longer referred to."""
    sources = {each.source for each in game.stack + game.triggered}
    order = [place for place, each in enumerate(game.board) if not each.absent or place in sources]
    order.sort(key=game.board.__getitem__)
    if order == list(range(len(game.board))):
        return game
    moved = {old: new for new, old in enumerate(order)}
    board = (game.board[old] for old in order)
    return game._replace(
        board=tuple(p if p.host == NOWHERE else p._replace(host=moved.get(p.host, NOWHERE)) for p in board),
        stack=tuple(each._replace(source=moved[each.source]) for each in game.stack),
        triggered=tuple(each._replace(source=moved[each.source]) for each in game.triggered),
    )


def is_quiet(game):
    """Whether nothing waits to resolve, so that a land or a spell may be played, or the phase ended."""
    return not (game.to_draw or game.stack or game.triggered)


def shuffled(game):
    return game._replace(library=plus(game.library, *game.top, *game.bottom), top=(), bottom=())


def next_cards(game):
    """Each game in which one more card from the top is known, with its chance."""
    if not game.library:
        # The model keeps no order among the cards on the bottom.
        game = game._replace(library=game.bottom, bottom=())
    return [
        (copies / len(game.library), game._replace(top=(*game.top, card), library=minus(game.library, card)))
        for card, copies in Counter(game.library).items()
    ]


def draw_known_card(game):
    return game._replace(hand=plus(game.hand, *game.top[:1]), top=game.top[1:], to_draw=game.to_draw - 1)


def reachable(starts, step):
    seen = set(starts)
    waiting = list(seen)
    while waiting:
        found = set(step(waiting.pop())) - seen
        seen |= found
        waiting += found
    return seen
