"""Callbacks a strategy and an objective at a game, whether they are compiled or plain Python."""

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


class Callbacks:
    """Fills in a `Seat`, and keeps alive all that it points to.

    Compiled code cannot carry an exception. When Python code fails, the games run on with stand-in
    answers until the batch ends, and `check` then raises.
    """

    def __init__(self, seat: Seat, table: Table, strategy: Strategy, objective: Objective) -> None:
        self._seat, self._table, self._strategy, self._objective = seat, table, strategy, objective
        self._failure: ManakitError | None = None
        self._random, self._random_game = Random(), -1
        with blaming(who := f"strategy {strategy.name}"):
            chooser = strategy.kernel(table) or self._callback(_CHOOSE, self._choose, who)
        with blaming(who := f"objective {objective.name}"):
            judge = objective.kernel(table) or self._callback(_JUDGE, self._judge, who)
        self._kernels = chooser, judge
        self.is_slow = any(isinstance(kernel.keep_alive, (_CHOOSE, _JUDGE)) for kernel in self._kernels)
        seat.chooser, seat.chooser_memory = chooser.function, chooser.memory
        seat.judge, seat.judge_memory = judge.function, judge.memory

    def check(self) -> None:
        if self._failure:
            raise self._failure
        for kernel in self._kernels:
            if kernel.check:
                kernel.check()

    def _callback(self, shape: Any, answer: Callable[[Situation, int], float], who: str) -> Kernel:
        def guarded(packed: int, game: int, *rest: int) -> float:
            if not self._failure:
                try:
                    return answer(
                        Situation(self._table, ctypes.string_at(game, GameState.dtype.itemsize)), game
                    )
                except BaseException as error:
                    self._failure = ManakitError(f"{who} failed: {type(error).__name__}: {error}")
                    self._failure.__cause__ = error
            return 0

        function = shape(guarded)
        return Kernel(ctypes.cast(function, _POINTER).value or 0, 0, function)

    def _choose(self, situation: Situation, game: int) -> int:
        if not self._strategy.deterministic and self._random_game != self._seat.game_number:
            self._random_game = self._seat.game_number
            self._random.seed(int(np.int64(self._seat.dice.state).view(np.uint64)))
        elif self._strategy.deterministic:
            self._random = _NO_CHANCE
        plays = situation.legal_plays()
        play = self._strategy.choose(situation, tuple(plays), self._random)
        if play not in plays:
            raise ValueError(f"it chose {play!r}, which is not one of the plays offered")
        return play.index

    def _judge(self, situation: Situation, game: int) -> float:
        if situation.goal.count_label:
            count = min(max(self._objective.count(situation), 0), 1000)
            ctypes.c_int64.from_address(game + _COUNT_AT).value = count
        score = float(self._objective.score(situation))
        if not 0 <= score <= 1:
            raise ValueError(f"its score was {score}, and must be from 0 to 1")
        return score


class _NoChance(Random):
    """A cached choice that had used chance would make results depend on the order of games."""

    def random(self) -> float:
        raise ValueError("it says that it is deterministic, but used the random stream")

    def getrandbits(self, k: int) -> int:
        return int(self.random())


_NO_CHANCE = _NoChance()
