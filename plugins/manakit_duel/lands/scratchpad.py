"""Writing one player's lands into the engine's game record, and running the engine's steps on it.

Records are reached through ctypes. Passing numpy's records to compiled code costs far more than the steps do.
"""

import ctypes
from collections.abc import Callable, Iterable
from functools import cache
from threading import Lock
from typing import Any

from numpy.ctypeslib import as_ctypes_type

from manakit import ManakitError, kernels
from manakit.kernels import Game, Kernel, Packed, compiled, layout, refresh_grants
from manakit_duel.lands.values import LandPosition

# The engine draws only from a library that has cards. Whether the real one has is for the duel to say.
_PLENTY = 1000
_structure: Callable[..., Any] = as_ctypes_type
_Packed, _Game, _Plays = (_structure(record.dtype) for record in (Packed, Game, kernels.Plays))
Play: Any = dict(_Plays._fields_)["items"]._type_


@compiled
def _refresh(packed: Packed, game: Game) -> None:
    refresh_grants(packed, game)


@cache
def _native(function: Callable[..., Any], result: Any, *more: Any) -> Any:
    """An entry point that takes the packed rules, a game, and `more`."""
    shape = ctypes.PYFUNCTYPE(result, ctypes.POINTER(_Packed), ctypes.POINTER(_Game), *more)
    return shape(Kernel.of(function).function)


def pending_in(game: Any) -> tuple[tuple[int, int, int, int], ...]:
    return tuple([(e.effect, e.source, e.done, e.cracked) for e in game.pending[: game.n_pending]])


class Scratchpad:
    def __init__(self, packed: Packed) -> None:
        self._memory = packed
        self.packed = _Packed.from_address(kernels.address(packed))
        self._refresh = _native(_refresh, None) if packed.n_grants else None
        self._settle = _native(kernels.settle, None)
        self._list = _native(kernels.legal_plays, None, ctypes.POINTER(_Plays))
        self._apply = _native(kernels.apply_play, None, ctypes.POINTER(Play))
        self._can_pay = _native(kernels.can_pay, ctypes.c_bool, ctypes.c_int64)
        self._added: dict[tuple[int, int, bool], int] = {}
        self._lock = Lock()

    def write(self, lands: LandPosition, library: Iterable[int] = ()) -> Any:
        """A game with these lands, in which a search can find one card of each of these kinds."""
        game = _Game()
        board, pool, pending, game.land_played, game.turn, hand = lands
        game.n_board, game.board[: len(board)] = len(board), board
        if pool or pending or hand:
            game.n_pool, game.pool[: len(pool)] = len(pool), pool
            game.n_pending, game.pending[: len(pending)] = len(pending), pending
            game.n_hand, game.hand[: len(hand)] = len(hand), hand
        game.top, game.library_size = layout.NO_CARD, _PLENTY
        for kind in library:
            game.library[kind] = 1
        if self._refresh:
            self._refresh(self.packed, game)
        return game

    def awaiting(self, lands: LandPosition, action: int, subject: int, tapped: bool = False) -> LandPosition:
        """The lands with an effect waiting that none of them has: to pay a price, or to have a land enter."""
        with self._lock:
            if (key := (action, subject, tapped)) not in self._added:
                # The deck's own effects fill the table from the other end.
                index = len(self.packed.effects) - 1 - len(self._added)
                effect = self.packed.effects[index]
                if effect.count:
                    raise ManakitError("this deck has more different cards than the engine holds")
                effect.action, effect.subject, effect.tapped = key
                effect.when, effect.count = layout.ALWAYS, 1
                self._added[key] = index
        return lands._replace(pending=(*lands.pending, (self._added[key], layout.NOTHING, 0, 0)))

    def can_pay(self, game: Any, price: int) -> bool:
        return bool(self._can_pay(self.packed, game, price))

    def plays(self, lands: LandPosition, library: Iterable[int] = ()) -> list[Any]:
        """The choices of the effect that waits: none if its condition fails."""
        game, plays = self.write(lands, library), _Plays()
        self._settle(self.packed, game)
        if game.n_pending:
            self._list(self.packed, game, plays)
        return list(plays.items[: plays.count])

    def after(self, lands: LandPosition, play: Any, library: Iterable[int] = ()) -> Any:
        game = self.write(lands, library)
        self._apply(self.packed, game, play)
        return game

    def carry_on(self, game: Any) -> tuple[tuple[Any, int], ...]:
        """Resolve all that needs no choice, and return the looks at the library that the duel must make.

        The offer to crack a land is dropped, since in a duel it can be taken up later.
        """
        looks = []
        while game.n_pending or game.draws:
            self._settle(self.packed, game)
            if game.draws:
                looks.append(("draw", game.draws))
                game.draws = 0
            elif game.n_pending:
                waiting = game.pending[game.n_pending - 1]
                effect = self.packed.effects[waiting.effect]
                if game.peeking:
                    looks.append((layout.ACTIONS[effect.action], effect.count))
                elif not effect.crack or waiting.cracked:
                    break
                game.peeking = 0
                game.n_pending -= 1
        if game.overflowed:
            raise ManakitError("this game has more lands in play at once than the engine holds")
        return tuple(looks)
