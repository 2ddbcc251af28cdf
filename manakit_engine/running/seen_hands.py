"""Letting compiled games ask a mulligan that sees the cards."""

import ctypes
from collections.abc import Sequence
from functools import lru_cache

from manakit_core.base.errors import ManakitError
from manakit_core.cards.played import PlayedCard
from manakit_core.plugins.playing import Mulligan
from manakit_engine.jit.records import offset
from manakit_engine.running.opening import MAX_MULLIGANS, MULLIGAN, Hand, Opening

_JUDGE = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_void_p, ctypes.c_void_p)
_MULLIGANS_AT, _SLOTS_AT = offset(Hand, "mulligans"), offset(Hand, "slots")
_REMEMBERED = 1 << 18


class SeenHands:
    """Becomes an opening's judge. Compiled code cannot carry an exception, so a fault waits for `check`."""

    def __init__(
        self, opening: Opening, library: Sequence[PlayedCard], mulligan: Mulligan, free: bool, taken: int
    ) -> None:
        self._names = [card.name for card in library]
        self._cards = {card.name: card for card in library}
        self._slots = ctypes.c_int64 * int(opening.cards)
        self._mulligan, self._first_is_free, self._taken = mulligan, free, taken
        self._failure: ManakitError | None = None
        self._bottomed = lru_cache(_REMEMBERED)(self._ask)
        self._function = _JUDGE(self._judge)
        opening.judge = ctypes.cast(self._function, ctypes.c_void_p).value or 0

    def check(self) -> None:
        if self._failure:
            raise self._failure

    def _judge(self, hand: int, memory: int) -> int:
        if self._failure:
            return 0
        try:
            names = [self._names[slot] for slot in self._slots.from_address(hand + _SLOTS_AT)]
            bottomed = self._bottomed(
                tuple(sorted(names)), ctypes.c_int64.from_address(hand + _MULLIGANS_AT).value
            )
            if bottomed is None:
                return MULLIGAN
            for name in bottomed:
                names[names.index(name)] = ""
            return sum(1 << place for place, name in enumerate(names) if not name)
        except BaseException as error:
            self._failure = ManakitError(
                f"mulligan {self._mulligan.name} failed: {type(error).__name__}: {error}"
            )
            self._failure.__cause__ = error
            return 0

    def _ask(self, names: tuple[str, ...], mulligans: int) -> list[str] | None:
        hand = tuple(self._cards[name] for name in names)
        cards = self._mulligan.decide_by_cards(hand, self._taken + mulligans, self._first_is_free)
        if cards is None:
            if mulligans + 1 == MAX_MULLIGANS:
                raise ValueError(f"it must keep any hand within {MAX_MULLIGANS} mulligans")
            return None
        bottomed = [card.name for card in cards]
        if any(bottomed.count(name) > names.count(name) for name in bottomed):
            raise ValueError("it bottoms cards that the hand does not hold")
        return bottomed
