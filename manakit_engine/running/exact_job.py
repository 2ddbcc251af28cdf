"""The job of enumerating every game of one setup, for an exact answer."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count, groupby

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

Figures = NDArray[np.float64]

# The largest memo takes nearly 900 MB. A question that fills it is given up.
_MOST_OUTLOOKS = 1 << 23
# For progress: the hands that a mulligan which sees the cards is taken to go through.
_USUAL_ATTEMPTS = 4


@dataclass
class Enumerating(Job):
    """Goes through every hand once for each number of mulligans."""

    setup: Setup
    totals: Totals | None = None

    @property
    def question(self) -> Question:
        return self.setup[0]

    def _prepare(self) -> Callable[[int], None]:
        (runner,) = self._runners = [Runner(*self.setup)]
        self._work = _enumeration(runner, self.setup[1].mulligan.sees_cards())
        # A memo no larger than needed keeps easy questions from touching memory all over.
        self._make_memo(min(1 << max((256 * runner.table.situations).bit_length(), 16), _MOST_OUTLOOKS))
        steps = self._steps(runner)

        def play(hands: int) -> None:
            self._hands = hands
            self.share_done = next(steps, 1)

        return play

    def _make_memo(self, size: int) -> None:
        self._memo = zeroed(size * exact.Outlook.dtype.itemsize)
        work = self._work
        work.memo, work.memo_size, work.memo_used = self._memo.ctypes.data, size, 0

    def _steps(self, runner: Runner) -> Iterator[float]:
        """Do a batch at each step, and give the share that is done."""
        work, attempts = self._work, _attempts(runner)
        # By number of mulligans: the figures of the hands that are kept, and the chance of sending one back.
        found: dict[int, tuple[Figures, float]] = {}
        # By value, a hand is kept if it beats all that follows, so the last hands go first.
        for mulligans in reversed(range(attempts)) if runner.by_value else count():
            work.mulligans = mulligans
            if runner.by_value:
                work.by_value, work.to_bottom = 1, runner.to_bottom[mulligans]
                work.least = _together(found)[exact.SCORE] if found else 0
            for covered in self._hands_in_turn(runner):
                yield min((len(found) + covered) / attempts, 0.999)  # Rounding must not end the job early.
            found[mulligans] = np.array(work.total.figures), float(work.sent_back)
            if not (work.sent_back or runner.by_value):
                break
        mulliganed = paid = found[0][1]
        if runner.opening.free_mulligans and mulliganed:
            paid *= found[1][1]
        self.totals = _exact_totals(_together(found), self.question.goal.turn, mulliganed, paid)

    def _hands_in_turn(self, runner: Runner) -> Iterator[float]:
        work, cards = self._work, int(runner.opening.cards)
        work.finished = work.covered = work.sent_back = work.trouble = 0
        work.total.figures[:] = [0] * exact.FIGURES
        work.places[:cards] = range(cards)
        while not work.finished:
            exact.expect_from_hands(runner.table.packed, runner.opening, runner.run.seat, work, self._hands)
            runner.check()
            if work.trouble == exact.OVERFLOWED:
                raise too_complex("cards in play at once")
            if work.trouble == exact.MEMO_FULL:
                if work.memo_size == _MOST_OUTLOOKS:
                    raise GivenUp
                self._make_memo(_MOST_OUTLOOKS)
                yield from self._hands_in_turn(runner)
                return
            yield float(work.covered)


def _enumeration(runner: Runner, by_name: bool) -> exact.Enumeration:
    """With `by_name`, cards that play alike are still told apart in the hand."""
    table, opening = runner.table, runner.opening
    work = exact.Enumeration.new(remembers_last_turn=runner.callbacks.is_slow)
    library = table.question.library
    groups = [(kind, card.name * by_name) for kind, card in zip(table.slots, library, strict=True)]
    slots = sorted(range(len(library)), key=lambda at: (library[at].is_land, opening.worth[at], groups[at]))
    work.slots[: len(slots)] = slots
    start = 0
    for _, group in groupby(groups[slot] for slot in slots):
        end = start + len(list(group))
        work.group_end[start:end] = [end] * (end - start)
        start = end
    work.smoothing[: len(runner.smoothing)] = runner.smoothing
    return work


def _attempts(runner: Runner) -> int:
    """How many hands a game may go through."""
    if runner.by_value:
        return len(runner.to_bottom)
    if runner.opening.judge:
        return _USUAL_ATTEMPTS
    return 1 + sum(MULLIGAN in attempt.by_lands["lands"] for attempt in runner.opening.attempts)  # type: ignore[call-overload]


def _together(found: dict[int, tuple[Figures, float]]) -> Figures:
    """The figures for a player who is about to see the first of these hands."""
    figures = np.zeros(exact.FIGURES)
    for mulligans in sorted(found, reverse=True):
        kept, sent_back = found[mulligans]
        figures = kept + sent_back * figures
    return figures


def _exact_totals(sums: Figures, turn: int, mulliganed: float, paid_mulligan: float) -> Totals:
    # Sums of floats can stray just outside their bounds.
    figures = [max(float(figure), 0) for figure in sums]
    score = min(figures[exact.SCORE], 1)
    return Totals(
        games=0,
        score=score,
        score_squared=score**2,
        games_with_lands=figures[exact.WITH_LANDS],
        score_with_lands=min(figures[exact.SCORE_WITH_LANDS], figures[exact.WITH_LANDS]),
        mulliganed=min(mulliganed, 1),
        paid_mulligan=min(paid_mulligan, 1),
        life=figures[exact.LIFE],
        count=figures[exact.COUNT],
        screwed=figures[exact.SCREWED],
        flooded=figures[exact.FLOODED],
        why_not=figures[exact.WHY_NOT : exact.MET_LATER],
        met_on=[0] * turn + [score, *figures[exact.MET_LATER :]],
    )
