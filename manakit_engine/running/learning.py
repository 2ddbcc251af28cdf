"""Learning which hands to keep, on games that no result is taken from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from manakit_core.cards.costs import MANA_TYPES, Cost
from manakit_engine.jit.functions import Kernel
from manakit_engine.packing.question import Table
from manakit_engine.running.bottoming import mana_of
from manakit_engine.running.hand_values import (
    COLOR_BITS,
    HandValues,
    Lesson,
    foretell,
    judge_by_values,
    learn_from,
)
from manakit_engine.running.opening import Opening

Figures = NDArray[np.float64]

# Results number their games from 0, and a search for lands from 2 ** 40.
_FIRST_GAME = 1 << 50
_BATCH = 128
# Slow games stop after this many steps of the engine for each game that was allowed, once an eighth are played.
_STEPS_PER_GAME = 60
# Each further mulligan is rarer, and gets this share of the games of the one before.
_RARER = 0.6
# The model is taken through all its games again so many times, as early ones met a model that knew nothing.
_REVISIONS = 2
# The hands, which need not be played, that the worth of a mulligan is averaged over.
_HANDS = 1024


def cards_to_bottom(cards: int, always_keep: int, first_is_free: bool, taken: int) -> list[int]:
    """For each hand that a player could see from here on."""
    counts = [min(max(taken - first_is_free, 0), cards)]
    while cards - counts[-1] > always_keep:
        counts.append(max(taken + len(counts) - first_is_free, 0))
    return counts


@dataclass
class _Played:
    """Games in a row that bottomed so many cards."""

    bottomed: int
    numbers: range
    scores: Figures


@dataclass
class Learner:
    """`play` gives the scores of some games that start by `opening`, which this changes as it goes."""

    table: Table
    opening: Opening
    seed: int
    play: Callable[[range], Figures]
    is_stopped: Callable[[], bool]
    _next_game: int = field(default=_FIRST_GAME, init=False)

    def learn(self, to_bottom: Sequence[int], games: int) -> HandValues:
        """Values that keep or bottom as well as these games could tell."""
        values = _blank_values(self.table, int(self.opening.cards))
        sizes = sorted(set(to_bottom))
        shares = np.array([_RARER**nth for nth in range(len(sizes))])
        batches = np.ceil(games / _BATCH * shares / shares.sum()).astype(int)
        # The sizes are interleaved, so that stopping early leaves none out.
        order = sorted(
            (nth / count, size) for size, count in zip(sizes, batches, strict=True) for nth in range(count)
        )
        played: list[_Played] = []
        for share, size in order:
            is_slow = self.table.packed.steps > games * _STEPS_PER_GAME and share > 1 / 8
            if share and (is_slow or self.is_stopped()):
                break
            self._bottom_at_random(size)
            played.append(self._play(size))
        scores = np.concatenate([each.scores for each in played])
        mean, spread = scores.mean(), scores.std() or 1
        for _ in range(_REVISIONS + 1):
            values.weights["evidence"] /= 4  # type: ignore[call-overload]
            for each in played:
                self._bottom_at_random(each.bottomed)
                lesson = self._lesson(each.numbers)
                lesson.figures[:_BATCH] = (each.scores - mean) / spread
                learn_from(self.table.packed, self.opening, values, lesson)
        least = [-np.inf]
        for size in reversed(to_bottom[1:]):
            self._bottom_by(values, size)
            checks = [self._play(size) for _ in range(max(len(played) // (6 * len(sizes)), 1))]
            # Choosing the best cards by the model flatters it, so real games say by how much.
            real = np.mean([(each.scores - mean) / spread for each in checks])
            flattery = np.mean([self._foretold(values, each.numbers) for each in checks]) - real
            worths = self._foretold(values, range(self._next_game, self._next_game + _HANDS)) - flattery
            worth = np.maximum(worths, least[0]).mean()
            least[0] += flattery
            least.insert(0, worth)
        values.to_bottom[: len(to_bottom)] = to_bottom
        values.least[: len(least)] = least
        return values

    def _bottom_at_random(self, cards: int) -> None:
        self.opening.judge, self.opening.bottomed = 0, cards

    def _bottom_by(self, values: HandValues, cards: int) -> None:
        values.to_bottom[0], values.least[0] = cards, -np.inf
        self.opening.bottomed = 0
        judge_by(self.opening, values)

    def _play(self, bottomed: int) -> _Played:
        numbers = range(self._next_game, self._next_game + _BATCH)
        self._next_game = numbers.stop
        return _Played(bottomed, numbers, self.play(numbers))

    def _lesson(self, numbers: range) -> Lesson:
        return Lesson.new(seed=self.seed, first=numbers.start, count=len(numbers))

    def _foretold(self, values: HandValues, numbers: range) -> Figures:
        lesson = self._lesson(numbers)
        foretell(self.table.packed, self.opening, values, lesson)
        return np.array(lesson.figures[: len(numbers)])


def judge_by(opening: Opening, values: HandValues) -> None:
    """The values must be kept for as long as the opening is used."""
    kernel = Kernel.of(judge_by_values, values)
    opening.judge, opening.judge_memory = kernel.function, kernel.memory


def _blank_values(table: Table, cards: int) -> HandValues:
    goal = table.question.goal
    values = HandValues.new(cards=cards)
    values.slots[: len(table.slots)] = table.slots
    if goal.drawn == "ignored":
        asked = [_pips(spell.cost) for spell in goal.spells]
        values.asks = _by_color([max(counts) for counts in zip(*asked, strict=True)])
    for kind, card in enumerate(table.cards):
        traits, record = values.traits[kind], table.packed.kinds[kind]
        costs = [mode.cost for mode in table.modes[record.first_mode : record.end_mode] if mode.cost]
        if card and card.is_land:
            traits.is_land = 1
        elif costs:
            cheapest = min(costs, key=lambda cost: cost.mana_value)
            traits.slowness, traits.asks = cheapest.mana_value, _by_color(_pips(cheapest))
        colors, _, is_untapped = mana_of(table, kind)
        traits.makes = _by_color([colors >> nth & 1 for nth in range(len(MANA_TYPES))])
        traits.slowness += traits.is_land and not is_untapped
    return values


def _pips(cost: Cost) -> list[int]:
    return [min(cost.ways()[0].count(color), (1 << COLOR_BITS) - 1) for color in MANA_TYPES]


def _by_color(counts: Sequence[int]) -> int:
    return sum(count << nth * COLOR_BITS for nth, count in enumerate(counts))
