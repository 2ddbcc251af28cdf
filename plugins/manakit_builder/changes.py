"""Scoring what the search found on fresh draws, and keeping only the changes that clearly gain."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from manakit import Deck, Trial
from manakit_builder.comparing import compare_spells
from manakit_builder.library_layout import Library, aligned, likeness
from manakit_builder.real_costs import cast_spells
from manakit_builder.results import BuiltSpell, ComparedSpell, Difference, Swap
from manakit_builder.score_model import ScoreModel
from manakit_builder.scoring import Estimate, ScoreSums
from manakit_builder.space import Counts, Space

# A gain must be this large, as well as beyond its interval, to be worth changing a list for.
_LEAST_GAIN = 0.002
# The same for one swap.
_LEAST_GAIN_OF_A_SWAP = 0.0005
# Enough for a spell's chance to within a point.
_SPELL_GAMES = 10_000
# Far below any real difference in score, so that likeness only decides between swaps that are level.
_LIKENESS_WEIGHT = 1e-4


@dataclass(frozen=True)
class Judged:
    """Manabases on the same draws. The first is the one to beat, and the last the one to play."""

    manabases: Sequence[Counts]
    libraries: Sequence[Library]
    scores: Sequence[Estimate]
    sums: ScoreSums

    def gain(self, place: int, against: int) -> Difference:
        return self.sums.difference(self.scores[place], self.scores[against])

    def life(self, place: int) -> float:
        return self.sums.life(place % len(self.manabases))

    def is_clear(self, place: int, least: float) -> bool:
        gain = self.gain(place, place - 1)
        return gain.verdict == "better" and gain.difference >= least

    def first(self, count: int) -> "Judged":
        return replace(
            self,
            manabases=self.manabases[:count],
            libraries=self.libraries[:count],
            scores=self.scores[:count],
        )


def judge(
    trial: Trial,
    manabases: Sequence[Counts],
    library_of: Callable[[Counts], Library],
    life_price: float,
    play: Callable[[Sequence[Any]], ScoreSums],
) -> Judged:
    libraries = [tuple(sorted(library_of(manabases[0]), key=lambda card: card.name))]
    for manabase in manabases[1:]:
        libraries.append(aligned(library_of(manabase), libraries[-1]))
    entrants = [trial.entrant(library) for library in libraries]
    yardstick = None
    if trial.goal.against_perfect_lands:
        yardstick = len(entrants)
        entrants.append(trial.entrant(libraries[0], perfect_lands=True))
    sums = play(entrants)
    scores = [sums.score(row, life_price, yardstick) for row in range(len(manabases))]
    return Judged(manabases, libraries, scores, sums)


def clear_changes(
    space: Space,
    model: ScoreModel,
    baseline: Counts,
    best: Counts,
    score: Callable[[Sequence[Counts]], Judged],
) -> Judged:
    """From `baseline` to `best`, less any change that neither gains clearly nor is needed to keep to a limit."""
    if not space.swaps:
        judged = score([baseline, best] if (best != baseline).any() else [baseline])
        may_stay = len(judged.manabases) > 1 and (baseline == space.own).all() and not space.broken(baseline)
        return judged.first(1) if may_stay and not judged.is_clear(1, _LEAST_GAIN) else judged
    judged = score(_swap_by_swap(space, model, best))
    while True:
        swaps = [after - before for before, after in pairwise(judged.manabases)]
        kept = list(range(len(swaps)))
        for nth in reversed(range(len(swaps))):
            without = space.own + sum(swaps[each] for each in kept if each != nth)
            if not judged.is_clear(nth + 1, _LEAST_GAIN_OF_A_SWAP) and not space.broken(without):
                kept.remove(nth)
        if kept == list(range(len(kept))):
            return judged.first(len(kept) + 1)
        judged = score(list(accumulate((swaps[nth] for nth in kept), initial=space.own)))


def spells_on_curve(
    trial: Trial,
    deck: Deck,
    judged: Judged,
    in_turn: bool,
    games: int | None,
    executor: Executor | None,
    progress: Callable[[float], None],
) -> tuple[ComparedSpell, ...]:
    """Each spell's chance with each manabase, against the first or, `in_turn`, the one before."""
    played = [(trial, library) for library in judged.libraries]
    timed = trial.on_usual_turns(cast_spells(deck))
    games = games and min(games, _SPELL_GAMES)
    return compare_spells(
        deck, played, range(len(played)), timed, games, executor, progress, in_turn, _SPELL_GAMES
    )[1]


def before_and_after(spell: ComparedSpell) -> BuiltSpell:
    before, after = spell.decks[0].score, spell.decks[-1].score
    return BuiltSpell(name=spell.name, cost=spell.cost, turn=spell.turn, before=before, after=after)


def swaps_of(space: Space, judged: Judged, spells: Sequence[ComparedSpell]) -> list[Swap]:
    """`spells` set each manabase against the one before it."""
    swaps = []
    for place, (before, after) in enumerate(pairwise(judged.manabases), 1):
        gain, gap = judged.gain(place, place - 1), after - before
        changes = sorted(
            ((each.name, each.decks[place]) for each in spells), key=lambda row: -abs(row[1].difference)
        )
        effects = {
            field: {name: change.difference for name, change in changes if change.verdict == verdict}
            for field, verdict in (("helps", "better"), ("hurts", "worse"))
        }
        out, brought = space.lands[gap.argmin()].name, space.lands[gap.argmax()].name
        swaps.append(Swap(remove=out, add=brought, gain=gain.difference, ci95=gain.ci95, **effects))
    return swaps


def _swap_by_swap(space: Space, model: ScoreModel, best: Counts) -> list[Counts]:
    """From the list's own lands to `best`, a swap at a time: like for like, and the most promising first."""
    steps = [space.own]
    one = np.eye(len(best), dtype=np.int64)
    while (gap := best - steps[-1]).any():
        pairs = [(out, new) for out in np.flatnonzero(gap < 0) for new in np.flatnonzero(gap > 0)]
        near = np.array([steps[-1] - one[out] + one[new] for out, new in pairs])
        alike = np.array([likeness(space.lands[out], space.lands[new]) for out, new in pairs])
        steps.append(near[(model.expected(near) + _LIKENESS_WEIGHT * alike).argmax()])
    return steps
