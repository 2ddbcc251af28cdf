"""One question, set up for one thread to play."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError, blaming
from manakit_core.plugins.playing import ByValue, Mulligan, Objective, Strategy
from manakit_engine.jit.records import address, zeroed
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question, Table
from manakit_engine.packing.rows import too_complex
from manakit_engine.running.bottoming import bottoming_order
from manakit_engine.running.callbacks import Callbacks
from manakit_engine.running.hand_values import HandValues
from manakit_engine.running.learning import Learner, cards_to_bottom, judge_by
from manakit_engine.running.opening import Opening, smooth, tabulate
from manakit_engine.running.sampling import GameSums, Run, play_games
from manakit_engine.running.seen_hands import SeenHands
from manakit_engine.running.segments import Segment

Integers = NDArray[np.int64]
Endings = NDArray[Any]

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
    # How many of those, from the end, go to the bottom.
    bottomed: int = 0
    # The mode of a land to play on turn 1 whatever the strategy would do, or 0.
    first_land: int = 0


class Runner:
    """`games` is about how many will be played, which sizes the cache. `sums` grows with each batch.

    Give `table` if the question is packed already.
    """

    def __init__(
        self, question: Question, players: Players, seed: int = 0, games: int = 0, table: Table | None = None
    ) -> None:
        self.table = table or pack(question)
        self._players = players
        self.opening = Opening.new(cards=question.hand_size, free_mulligans=players.free_mulligan)
        # By number of lands, how many times likelier a hand is than after a fair shuffle.
        self.smoothing = [1.0] * (question.hand_size + 1)
        self.by_value: ByValue | None = None
        self._seen_hands: SeenHands | None = None
        self._values: HandValues | None = None
        self._tutor: Runner | None = None
        with blaming(f"mulligan {players.mulligan.name}"):
            self._set_up_opening()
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

    def _set_up_opening(self) -> None:
        opening, players, library = self.opening, self._players, self.table.question.library
        mulligan, free, taken = players.mulligan, players.free_mulligan, players.mulligans_taken
        if players.hand is not None:
            opening.cards, opening.fixed, opening.bottomed = len(players.hand), 1, players.bottomed
            opening.hand[: len(players.hand)] = players.hand
            return
        self.smoothing = smooth(opening, mulligan, sum(card.is_land for card in library), len(library))
        self.by_value = mulligan.by_value()
        if self.by_value:
            if opening.cards > limits.HAND_SIZE_BY_VALUE:
                raise ManakitError(
                    f"mulligan {mulligan.name} takes hands of up to {limits.HAND_SIZE_BY_VALUE} cards"
                )
            return
        if mulligan.sees_cards():
            self._seen_hands = SeenHands(opening, library, mulligan, free, taken)
        else:
            tabulate(opening, mulligan, free, taken)
            opening.worth[: len(library)] = bottoming_order(self.table)

    @property
    def to_bottom(self) -> list[int]:
        """For a mulligan by value: the cards to bottom from each hand in turn."""
        assert self.by_value
        players, cards = self._players, int(self.opening.cards)
        return cards_to_bottom(
            cards, self.by_value.always_keep, players.free_mulligan, players.mulligans_taken
        )

    def learn_to_mulligan(self) -> None:
        """For a mulligan by value, before its first sampled game. Any other has nothing to learn."""
        if not self.by_value or self._values is not None:
            return
        # A runner of its own does the same work however the real games are shared among workers.
        tutor = Runner(self.table.question, self._players, self.run.seed, self.by_value.games)
        tutor.by_value, self._tutor = None, tutor
        learner = Learner(
            tutor.table,
            tutor.opening,
            self.run.seed,
            lambda numbers: tutor.play(numbers)["score"].astype(float),
            lambda: bool(self.run.seat.stop),
        )
        self._values, self._tutor = learner.learn(self.to_bottom, self.by_value.games), None
        judge_by(self.opening, self._values)

    def stop(self) -> None:
        """Have long searches return at once. Any thread may call this."""
        self.run.seat.stop = 1
        if tutor := self._tutor:
            tutor.stop()

    def check(self) -> None:
        """Raise what went wrong in Python code that the games called."""
        self.callbacks.check()
        if self._seen_hands:
            self._seen_hands.check()

    def _is_worth_caching(self, strategy: Strategy, games: int) -> bool:
        if not strategy.deterministic or strategy.sees_order:
            return False  # It may play one situation in different ways.
        if self.callbacks.is_slow or strategy.exhaustive:
            return True  # Even a few choices saved repay the memory.
        return self.table.situations < _TOO_MANY_SITUATIONS_PER_GAME * games

    def play(self, numbers: range | Integers, weights: int | Integers = 1) -> Endings:
        """Play up to LONGEST_BATCH games. Returns an `Ending` for each.

        Each game counts in `sums` as many times as its weight.
        """
        count = len(numbers)
        if count:
            self.learn_to_mulligan()
        run: Any = self.run
        run.numbers[:count] = (
            np.arange(numbers.start, numbers.stop) if isinstance(numbers, range) else numbers
        )
        run.weights[:count] = weights
        sums: Any = GameSums.new()
        play_games(self.table.packed, self.opening, run, count, sums)
        self.check()
        if sums.overflowed:
            raise too_complex("cards in play at once")
        for name, value in zip(GameSums.dtype.names or (), sums.item(), strict=True):
            # Arrays take Python's integers too, which cannot overflow.
            self.sums[name] += value if isinstance(value, int) else value.astype(object)
        return np.array(run.endings[:count])
