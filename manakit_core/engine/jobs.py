"""One worker's share of a question: sampling a range of games, or enumerating them all."""

import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby
from math import comb
from typing import Any

import numpy as np

from manakit_core.engine import exact
from manakit_core.engine.chance import Deal
from manakit_core.engine.jit import zeroed
from manakit_core.engine.opening import MULLIGAN, Opening, tabulate
from manakit_core.engine.pack import Question, Table, pack
from manakit_core.engine.sampling import Run, Tally, play_games
from manakit_core.engine.seating import Seating
from manakit_core.engine.stretches import FULL_SCORE, Stretch
from manakit_core.engine.tables import too_complex
from manakit_core.engine.worth import bottoming_order
from manakit_core.errors import TooLarge
from manakit_core.playing import Mulligan, Objective, Strategy

_BATCH_SECONDS = 0.05
_MOST_CACHED = 1 << 20
_MOST_OUTLOOKS = 1 << 23


@dataclass(frozen=True)
class Players:
    """Who makes the decisions, and the hand that they start from."""

    strategy: Strategy
    objective: Objective
    mulligan: Mulligan
    hand_size: int
    free_mulligan: bool


@dataclass
class Totals:
    """Sums over games; an exact answer is one game's worth. `met_on` is by turn."""

    games: float
    score: float
    score_squared: float
    games_with_lands: float
    score_with_lands: float
    mulliganed: float
    life: float
    why_not: list[float]
    met_on: list[float]
    exact: bool = False


@dataclass
class Job:
    question: Question
    players: Players
    share_done: float = field(default=0, init=False)
    # When play began, after any compiling; None before that and once it is over.
    playing_since: float | None = field(default=None, init=False)
    _run: Run | None = field(default=None, init=False)
    _stopped: bool = field(default=False, init=False)

    def run(self) -> None:
        table, players = pack(self.question), self.players
        opening = tabulate(players.mulligan, players.hand_size, players.free_mulligan)
        opening.worth[: len(table.slots)] = bottoming_order(table)
        self._run = run = Run.new()
        _fill_deal(run.deal, table)
        seating = Seating(run.seat, table, players.strategy, players.objective)
        play = self._prepare(table, opening, run, seating)
        play(0)
        self.playing_since, batch = time.monotonic(), 4
        while self.share_done < 1 and not self._stopped:
            started = time.perf_counter()
            play(batch)
            seating.check()
            pace = _BATCH_SECONDS / max(time.perf_counter() - started, 1e-6)
            batch = max(1, min(int(batch * min(pace, 8)), 1 << 22))
        self.playing_since = self._run = None

    def stop(self) -> None:
        self._stopped = True
        if run := self._run:
            run.seat.stop = 1

    def _prepare(self, table: Table, opening: Opening, run: Run, seating: Seating) -> Callable[[int], None]:
        """Return a function that does a batch of about this size."""
        raise NotImplementedError


def _fill_deal(deal: Deal, table: Table) -> None:
    first: dict[int, int] = {}
    following = [0] * len(table.slots)
    for slot in reversed(range(len(table.slots))):
        following[slot], first[table.slots[slot]] = first.get(table.slots[slot], 0), slot
    deal.n_slots = len(table.slots)
    deal.kinds[: deal.n_slots] = table.slots
    deal.next_slot[: deal.n_slots] = following
    deal.first_slot[: len(table.cards)] = [first.get(kind, 0) for kind in range(len(table.cards))]


@dataclass
class Sampling(Job):
    seed: int
    numbers: range
    sums: Counter[str] = field(default_factory=Counter)

    def _prepare(self, table: Table, opening: Opening, run: Run, seating: Seating) -> Callable[[int], None]:
        run.seed = self.seed
        if self.players.strategy.deterministic:
            run.cache_size = min(_MOST_CACHED, 2 << len(self.numbers).bit_length())
        cache = zeroed(run.cache_size * Stretch.dtype.itemsize)

        def play(count: int) -> None:
            tally: Any = Tally.new()
            left = self.numbers[int(self.sums["games"]) :]
            run.cache = cache.ctypes.data
            play_games(table.packed, opening, run, left.start, min(count, len(left)), tally)
            if tally.overflowed:
                raise too_complex("cards in play at once")
            for name in Tally.dtype.names or ():
                self.sums[name] += np.asarray(tally[name]).astype(object)  # type: ignore[assignment]
            self.share_done = self.sums["games"] / len(self.numbers)

        return play


_SUMMED = [name for name in Totals.__annotations__ if name != "exact"]


def add_up(jobs: list[Sampling]) -> Totals:
    sums: dict[str, Any] = {name: sum(job.sums[name] for job in jobs) for name in _SUMMED}
    for name in ("score", "score_squared", "score_with_lands"):
        sums[name] /= FULL_SCORE
    return Totals(**sums | {name: list(sums[name]) for name in ("why_not", "met_on")})


@dataclass
class Enumerating(Job):
    totals: Totals | None = None

    def _prepare(self, table: Table, opening: Opening, run: Run, seating: Seating) -> Callable[[int], None]:
        work = exact.Enumeration.new(remembers_last_turn=seating.is_slow)
        # Starting small keeps easy questions from touching memory all over a large table.
        work.n_slots = min(_MOST_OUTLOOKS, 1 << (256 * table.count_situations()).bit_length())
        memo = zeroed(work.n_slots * exact.Outlook.dtype.itemsize)
        slots = sorted(
            range(len(table.slots)), key=lambda s: (table.question.library[s].is_land, opening.worth[s])
        )
        work.slots[: len(slots)], end = slots, 0
        for _, group in groupby(table.slots[slot] for slot in slots):
            start, end = end, end + len(list(group))
            work.group_end[start:end] = [end] * (end - start)
        work.places[: opening.cards] = range(opening.cards)
        reached = _chances_of_reaching(table, opening)
        work.reached[: len(reached)] = reached

        def play(count: int) -> None:
            work.memo = memo.ctypes.data
            exact.expect_from_hands(table.packed, opening, run.deal, run.seat, work, count)
            if work.trouble:
                raise (
                    TooLarge("--exact")
                    if work.trouble == exact.FULL
                    else too_complex("cards in play at once")
                )
            self.share_done = 1 if work.finished else min(work.covered, 0.999)
            if work.finished:
                self.totals = totals_of(work.total, table.question.goal.turn, sum(reached[1:2]))

        return play


def totals_of(outlook: exact.Outlook, turn: int, mulliganed: float) -> Totals:
    figures = [float(figure) for figure in outlook.figures]
    score = min(figures[exact.SCORE], 1)
    return Totals(
        games=1,
        score=score,
        score_squared=score**2,
        games_with_lands=figures[exact.WITH_LANDS],
        score_with_lands=min(figures[exact.SCORE_WITH_LANDS], figures[exact.WITH_LANDS]),
        mulliganed=mulliganed,
        life=figures[exact.LIFE],
        why_not=figures[exact.WHY_NOT : exact.MET_LATER],
        met_on=[0] * turn + [score, *figures[exact.MET_LATER :]],
        exact=True,
    )


def _chances_of_reaching(table: Table, opening: Opening) -> list[float]:
    """For each number of mulligans, the chance of taking at least that many."""
    size, cards = len(table.slots), int(opening.cards)
    lands = sum(card.is_land for card in table.question.library)
    odds = [comb(lands, n) * comb(size - lands, cards - n) / comb(size, cards) for n in range(cards + 1)]
    reached = [1.0]
    for attempt in opening.attempts:
        again = sum(chance for n, chance in enumerate(odds) if attempt.by_lands[n].lands == MULLIGAN)
        if not again:
            break
        reached.append(reached[-1] * again)
    return reached
