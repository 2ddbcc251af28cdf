"""Letting compiled games call a strategy and an objective, whether those are compiled or plain Python."""

import ctypes
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from manakit_core.base.errors import ManakitError, blaming
from manakit_core.plugins.playing import Objective, Strategy
from manakit_engine.jit.functions import Kernel
from manakit_engine.jit.records import offset
from manakit_engine.packing.question import Table
from manakit_engine.rules.layout import GameState
from manakit_engine.running.segments import Seat
from manakit_engine.running.situation import Situation

_POINTER = ctypes.c_void_p
_CHOOSE = ctypes.CFUNCTYPE(ctypes.c_int64, _POINTER, _POINTER, _POINTER, _POINTER)
_JUDGE = ctypes.CFUNCTYPE(ctypes.c_double, _POINTER, _POINTER, _POINTER)
_COUNT_AT = offset(GameState, "count")
# A segment keeps the objective's count in 16 bits.
_MOST_COUNT = 1000


class Callbacks:
    """Fills in a `Seat`, and keeps alive all that it points to.

    Compiled code cannot carry an exception. When Python code fails, the games run on with stand-in
    answers until the batch ends, and `check` then raises.
    """

    def __init__(self, seat: Seat, table: Table, strategy: Strategy, objective: Objective) -> None:
        self._seat = seat
        self._table = table
        self._strategy = strategy
        self._objective = objective
        self._failure: ManakitError | None = None
        self._random = Random()
        self._game_seeded_for = -1
        with blaming(who := f"strategy {strategy.name}"):
            chooser = strategy.kernel(table) or self._callback(_CHOOSE, self._choose, who)
        with blaming(who := f"objective {objective.name}"):
            judge = objective.kernel(table) or self._callback(_JUDGE, self._judge, who)
        self._kernels = chooser, judge
        # Whether either of them is plain Python.
        self.is_slow = any(isinstance(kernel.keep_alive, (_CHOOSE, _JUDGE)) for kernel in self._kernels)
        seat.chooser, seat.chooser_memory = chooser.function, chooser.memory
        seat.judge, seat.judge_memory = judge.function, judge.memory

    def check(self) -> None:
        if self._failure:
            raise self._failure
        self._table.check()
        for kernel in self._kernels:
            if kernel.check:
                kernel.check()

    def _callback(self, shape: Any, answer: Callable[[Situation, int], float], who: str) -> Kernel:
        """Make `answer` a C function. It is given the situation, and the address of the game itself."""

        def guarded(packed: int, game: int, *rest: int) -> float:
            if self._failure:
                return 0
            try:
                memory = ctypes.string_at(game, GameState.dtype.itemsize)
                return answer(Situation(self._table, memory), game)
            except BaseException as error:
                self._failure = ManakitError(f"{who} failed: {type(error).__name__}: {error}")
                self._failure.__cause__ = error
                return 0

        function = shape(guarded)
        return Kernel(ctypes.cast(function, _POINTER).value or 0, 0, function)

    def _choose(self, situation: Situation, game: int) -> int:
        plays = situation.legal_plays()
        play = self._strategy.choose(situation, tuple(plays), self._random_stream())
        if play not in plays:
            raise ValueError(f"it chose {play!r}, which is not one of the plays offered")
        return play.index

    def _random_stream(self) -> Random:
        """Each game has its own, so that its choices do not depend on which worker plays it, or when."""
        if self._strategy.deterministic:
            return _NO_CHANCE
        if self._game_seeded_for != self._seat.game_number:
            self._game_seeded_for = self._seat.game_number
            self._random.seed(int(np.int64(self._seat.dice.state).view(np.uint64)))
        return self._random

    def _judge(self, situation: Situation, game: int) -> float:
        if situation.goal.count_label:
            count = min(max(self._objective.count(situation), 0), _MOST_COUNT)
            ctypes.c_int64.from_address(game + _COUNT_AT).value = count
        score = float(self._objective.score(situation))
        if not 0 <= score <= 1:
            raise ValueError(f"its score was {score}, and must be from 0 to 1")
        return score


class _NoChance(Random):
    """The stream for a deterministic strategy, which refuses to be used.

    Such a strategy's choices are cached, and one that had used chance would make results depend on the order of games.
    """

    def random(self) -> float:
        raise ValueError("it says that it is deterministic, but used the random stream")

    def getrandbits(self, k: int) -> int:
        return int(self.random())


_NO_CHANCE = _NoChance()
