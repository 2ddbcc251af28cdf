"""The job of enumerating every game of one setup, for an exact answer."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from math import comb

import numpy as np
from numpy.typing import NDArray

from manakit_engine.jit.records import zeroed
from manakit_engine.packing.question import Question
from manakit_engine.packing.rows import too_complex
from manakit_engine.running import exact
from manakit_engine.running.jobs import GivenUp, Job, Setup
from manakit_engine.running.opening import MULLIGAN
from manakit_engine.running.runner import Runner
from manakit_engine.running.totals import Totals

# The largest memo takes nearly 900 MB. A question that fills it is given up.
_MOST_OUTLOOKS = 1 << 23


@dataclass
class Enumerating(Job):
    setup: Setup
    totals: Totals | None = None

    @property
    def question(self) -> Question:
        return self.setup[0]

    def _prepare(self) -> Callable[[int], None]:
        (runner,) = self._runners = [Runner(*self.setup)]
        table = runner.table
        reached = _chances_of_reaching(runner)
        mulliganed = reached[1] if len(reached) > 1 else 0
        # A memo no larger than needed keeps easy questions from touching memory all over.
        likely_size = 1 << max((256 * table.situations).bit_length(), 16)
        work, memo = _start(runner, reached, min(likely_size, _MOST_OUTLOOKS))

        def play(count: int) -> None:
            nonlocal work, memo
            exact.expect_from_hands(table.packed, runner.opening, runner.run.seat, work, count)
            runner.callbacks.check()
            if work.trouble == exact.OVERFLOWED:
                raise too_complex("cards in play at once")
            if work.trouble == exact.MEMO_FULL:
                if work.memo_size == _MOST_OUTLOOKS:
                    raise GivenUp
                work, memo = _start(runner, reached, _MOST_OUTLOOKS)
            if work.finished:
                self.totals = _exact_totals(work.total, table.question.goal.turn, mulliganed)
                self.share_done = 1
            else:
                self.share_done = min(work.covered, 0.999)  # Rounding must not end the job early.

        return play


def _start(
    runner: Runner, reached: list[float], memo_size: int
) -> tuple[exact.Enumeration, NDArray[np.uint8]]:
    """An enumeration at its first hand, and its memo, which must be kept for as long as it is."""
    table, opening = runner.table, runner.opening
    memo = zeroed(memo_size * exact.Outlook.dtype.itemsize)
    work = exact.Enumeration.new(
        memo=memo.ctypes.data, memo_size=memo_size, remembers_last_turn=runner.callbacks.is_slow
    )
    library = table.question.library
    slots = sorted(range(len(library)), key=lambda slot: (library[slot].is_land, opening.worth[slot]))
    work.slots[: len(slots)] = slots
    start = 0
    for _, group in groupby(table.slots[slot] for slot in slots):
        end = start + len(list(group))
        work.group_end[start:end] = [end] * (end - start)
        start = end
    work.places[: opening.cards] = range(opening.cards)
    work.reached[: len(reached)] = reached
    return work, memo


def _exact_totals(outlook: exact.Outlook, turn: int, mulliganed: float) -> Totals:
    # Sums of floats can stray just outside their bounds.
    figures = [max(float(figure), 0) for figure in outlook.figures]
    score = min(figures[exact.SCORE], 1)
    return Totals(
        games=0,
        score=score,
        score_squared=score**2,
        games_with_lands=figures[exact.WITH_LANDS],
        score_with_lands=min(figures[exact.SCORE_WITH_LANDS], figures[exact.WITH_LANDS]),
        mulliganed=mulliganed,
        life=figures[exact.LIFE],
        count=figures[exact.COUNT],
        screwed=figures[exact.SCREWED],
        flooded=figures[exact.FLOODED],
        why_not=figures[exact.WHY_NOT : exact.MET_LATER],
        met_on=[0] * turn + [score, *figures[exact.MET_LATER :]],
    )


def _chances_of_reaching(runner: Runner) -> list[float]:
    """For each number of mulligans, the chance of taking at least that many."""
    size = len(runner.table.slots)
    cards = int(runner.opening.cards)
    lands = sum(card.is_land for card in runner.table.question.library)
    # By number of lands, the chance of a hand with that many.
    odds = [comb(lands, n) * comb(size - lands, cards - n) / comb(size, cards) for n in range(cards + 1)]
    reached = [1.0]
    for attempt in runner.opening.attempts:
        again = sum(chance for n, chance in enumerate(odds) if attempt.by_lands[n].lands == MULLIGAN)
        if not again:
            break
        reached.append(reached[-1] * again)
    return reached
