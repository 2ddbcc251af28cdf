"""One question, set up for one thread to play."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from manakit_core.base.errors import blaming
from manakit_core.plugins.playing import Mulligan, Objective, Strategy
from manakit_engine.jit.records import address, zeroed
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question, Table
from manakit_engine.packing.rows import too_complex
from manakit_engine.running.bottoming import bottoming_order
from manakit_engine.running.callbacks import Callbacks
from manakit_engine.running.opening import Opening, tabulate
from manakit_engine.running.sampling import RECORDED, GameSums, Run, play_games
from manakit_engine.running.segments import Segment

# The largest cache of segments, which takes 64 MB.
_MOST_CACHED = 1 << 20
# With this many possible situations for each game played, too few recur for a cache to repay its memory's cost.
_TOO_MANY_SITUATIONS_PER_GAME = 150


@dataclass(frozen=True)
class Players:
    """Who makes the decisions, and how the game starts."""

    strategy: Strategy
    objective: Objective
    mulligan: Mulligan
    free_mulligan: bool
    mulligans_taken: int = 0
    # The slots of an opening hand that every game keeps, or None to deal hands.
    hand: tuple[int, ...] | None = None
    # The mode of a land to play on turn 1 whatever the strategy would do, or 0.
    first_land: int = 0


class Runner:
    """`games` is about how many will be played, which sizes the cache. `sums` grows with each batch."""

    def __init__(self, question: Question, players: Players, seed: int = 0, games: int = 0) -> None:
        self.table = pack(question)
        self.opening = _opening(self.table, players)
        self.run = run = Run.new(seed=seed)
        self.sums: Counter[str] = Counter()
        run.seat.first_land = players.first_land
        if players.strategy.sees_order:
            run.seat.deal = address(run.deal)
        self.callbacks = Callbacks(run.seat, self.table, players.strategy, players.objective)
        if games and self._is_worth_caching(players.strategy, games):
            likely_segments = min(games, 128 * self.table.situations)
            run.cache_size = min(_MOST_CACHED, 2 << likely_segments.bit_length())
            self._cache = zeroed(run.cache_size * Segment.dtype.itemsize)
            run.cache = self._cache.ctypes.data

    def _is_worth_caching(self, strategy: Strategy, games: int) -> bool:
        if not strategy.deterministic or strategy.sees_order:
            return False  # It may play one situation in different ways.
        if self.callbacks.is_slow or strategy.exhaustive:
            return True  # Even a few choices saved repay the memory.
        return self.table.situations < _TOO_MANY_SITUATIONS_PER_GAME * games

    def play(self, numbers: range) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Play these games. Returns the first RECORDED scores, out of FULL_SCORE, and their life paid."""
        sums: Any = GameSums.new()
        play_games(self.table.packed, self.opening, self.run, numbers.start, len(numbers), sums)
        self.callbacks.check()
        if sums.overflowed:
            raise too_complex("cards in play at once")
        for name, value in zip(GameSums.dtype.names or (), sums.item(), strict=True):
            # Arrays take Python's integers too, which cannot overflow.
            self.sums[name] += value if isinstance(value, int) else value.astype(object)
        recorded = min(len(numbers), RECORDED)
        return np.array(self.run.scores[:recorded]), np.array(self.run.lives[:recorded])


def _opening(table: Table, players: Players) -> Opening:
    if players.hand is not None:
        opening = Opening.new(cards=len(players.hand), fixed=1)
        opening.hand[: len(players.hand)] = players.hand
        return opening
    with blaming(f"mulligan {players.mulligan.name}"):
        opening = tabulate(
            players.mulligan, table.question.hand_size, players.free_mulligan, players.mulligans_taken
        )
    opening.worth[: len(table.slots)] = bottoming_order(table)
    return opening
