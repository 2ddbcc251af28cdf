"""Playing the many questions of an analysis: which share their games, and how much work each gets."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from manakit import results
from manakit.questions.goldfish import Goldfish
from manakit_core.plugins.playing import Goal
from manakit_engine.running.effort import Effort
from manakit_engine.running.jobs import Setup
from manakit_engine.running.totals import Totals

# A row stops after this many steps of the engine, or after its share of those for all the rows.
_ROW_STEPS = 4_000_000
_TABLE_STEPS = 60_000_000
# The headline's games are slow and cannot be picked. It gets this many times a row's margin, and usually these steps.
_HEADLINE_MARGIN = 1.5
_HEADLINE_STEPS = 400_000
# A rough question is played to this margin, and they all share these steps once each has had the fewest games.
_ROUGH_MARGIN = 0.01
_ROUGH_STEPS = 1_500_000
# Where the settings give a number of games, a rough question gets this share of them, or else this many.
_ROUGH_SHARE = 10
_ROUGH_GAMES = 10_000


class Headline(NamedTuple):
    goal: Goal
    result: results.Simulation


@dataclass(frozen=True)
class _Asked:
    goal: Goal
    later_turns: int
    is_rough: bool


class RowGames:
    """`ask` for every goal, `play` them all, and then look up their totals."""

    def __init__(self, goldfish: Goldfish) -> None:
        self._goldfish = goldfish
        self._asked: dict[Hashable, _Asked] = {}
        self._played: dict[Hashable, Totals] = {}

    def __getitem__(self, goal: Goal) -> Totals:
        return self._played[self._key(goal)]

    def ask(self, goals: Sequence[Goal], later_turns: int = 0, roughly: bool = False) -> None:
        """A goal is played once, as it was first asked for other than roughly."""
        for goal in goals:
            before = self._asked.get(key := self._key(goal))
            if not before or (before.is_rough and not roughly):
                self._asked[key] = _Asked(goal, later_turns, roughly)

    def play(self, whole_games: Goldfish | None) -> Headline | None:
        """`whole_games` asks for a headline, which is played beside the rest so that no worker waits."""
        goldfish = self._goldfish
        if goldfish.has_set_games:
            self._play_set_games()
            return _headline(whole_games.goal(), whole_games.simulate()) if whole_games else None
        asked = [(self._group(each), self._effort(each)) for each in self._asked.values()]
        if whole_games:
            goal = whole_games.goal()
            asked.append((whole_games.group(goal), _headline_effort(whole_games, goal)))
        played = goldfish.estimate(asked)
        self._played = {key: totals for key, (totals, *_) in zip(self._asked, played, strict=False)}
        return _headline(goal, whole_games.simulation(goal, played[-1])) if whole_games else None

    def fell_short(self, goal: Goal) -> bool:
        """Whether its work ran out before it came within the margin."""
        effort = self._goldfish.effort(goal)
        return not self._goldfish.has_set_games and effort.reach([self[goal]]) > effort.margin

    def _play_set_games(self) -> None:
        games = self._goldfish.games()
        for is_rough in (False, True):
            asked = {key: each for key, each in self._asked.items() if each.is_rough == is_rough}
            count = max(games // _ROUGH_SHARE, min(games, _ROUGH_GAMES)) if is_rough else games
            played = self._goldfish.play(list(map(self._group, asked.values())), count) if asked else []
            self._played.update((key, totals) for key, (totals,) in zip(asked, played, strict=True))

    def _group(self, asked: _Asked) -> list[Setup]:
        return [(self._goldfish.question(asked.goal, later_turns=asked.later_turns), self._goldfish.players)]

    def _effort(self, asked: _Asked) -> Effort:
        alike = sum(each.is_rough == asked.is_rough for each in self._asked.values())
        effort = self._goldfish.effort(asked.goal, min(_ROW_STEPS, _TABLE_STEPS / alike))
        if not asked.is_rough:
            return replace(effort, shows="causes")
        margin = max(effort.margin, _ROUGH_MARGIN)
        return replace(effort, margin=margin, usual_steps=_ROUGH_STEPS / alike, shows="score")

    def _key(self, goal: Goal) -> Hashable:
        """All that a goal's result depends on, so that rows which share it share their games."""
        goldfish = self._goldfish
        if goldfish.strategy.reads_names or goldfish.objective.reads_names:
            return goal
        return goal.turn, goal.in_play, tuple(map(goldfish.deck.likeness, goal.spells))


def _headline_effort(goldfish: Goldfish, goal: Goal) -> Effort:
    effort = goldfish.effort(goal, _ROW_STEPS)
    if goldfish.settings.margin:
        return effort
    return replace(effort, margin=_HEADLINE_MARGIN * effort.margin, usual_steps=_HEADLINE_STEPS)


def _headline(goal: Goal, result: results.Simulation) -> Headline:
    """The analysis has its warnings."""
    return Headline(goal, result.model_copy(update={"warnings": ()}))
