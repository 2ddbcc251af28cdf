"""Playing the many questions of an analysis: which share their games, and how many games each gets."""

from collections.abc import Hashable, Sequence
from dataclasses import replace

from manakit.questions.goldfish import GAMES, Goldfish
from manakit.questions.statistics import Z
from manakit_core.plugins.playing import Goal
from manakit_engine.running.sampling_job import Effort
from manakit_engine.running.totals import Totals

# All of these apply when the settings give no number of games.
# A deck of more cards than this has many costs to judge, so they get fewer games each.
_LARGE_DECK = 80
# The games that a large deck's costs share among them.
_SHARED_GAMES = 400_000
# A cost is judged on at least this many games.
_FEWEST_GAMES = 10_000
# A cost stops early once its 95% interval reaches no further than this to either side.
MARGIN = 0.003
# It also stops after this many steps of the engine, which is about a second's work.
_MOST_STEPS = 6_000_000
# A cost that is slower still, as in a combo deck, stops after these even with fewer than the fewest games.
_STEPS_AT_THE_VERY_MOST = 8_000_000
_EFFORT = Effort(0.98 * MARGIN / Z, _MOST_STEPS, _FEWEST_GAMES, _STEPS_AT_THE_VERY_MOST)
# A lesser question has far fewer steps, and is expected to come within this margin, that of the fewest games.
_LESSER_EFFORT = replace(_EFFORT, steps=_MOST_STEPS // 8, most_steps=_STEPS_AT_THE_VERY_MOST // 4)
LESSER_MARGIN = 0.01
# A rough question gets this share of the games. They all share these steps, but each gets 500 games at least.
_ROUGH_SHARE = 10
_ROUGH_STEPS = 1_500_000
_ROUGH_EFFORT = Effort(LESSER_MARGIN / Z, _ROUGH_STEPS, 5_000, _ROUGH_STEPS)


class RowGames:
    """`goals` are those of the rows. A goal is played once, with the effort that it is first asked for with."""

    def __init__(self, goldfish: Goldfish, goals: Sequence[Goal]) -> None:
        self._goldfish = goldfish
        self._played: dict[Hashable, Totals] = {}
        share = max(round(_SHARED_GAMES // max(len(set(map(self._key, goals))), 1), -4), _FEWEST_GAMES)
        self.games = goldfish.games(GAMES if goldfish.deck.size <= _LARGE_DECK else min(GAMES, share))

    def __getitem__(self, goal: Goal) -> Totals:
        return self._played[self._key(goal)]

    def play(self, goals: Sequence[Goal], later_turns: int = 0, lesser: bool = False) -> None:
        self._play(self._new(goals), self.games, _LESSER_EFFORT if lesser else _EFFORT, later_turns)

    def play_roughly(self, goals: Sequence[Goal]) -> None:
        new = self._new(goals)
        steps = _ROUGH_STEPS // max(len(new), 1)
        games = self.games // _ROUGH_SHARE
        if self._goldfish.settings.games:
            games = max(games, min(self.games, _FEWEST_GAMES))
        self._play(new, games, replace(_ROUGH_EFFORT, steps=steps, most_steps=steps), 0)

    def _new(self, goals: Sequence[Goal]) -> dict[Hashable, Goal]:
        return {key: goal for goal in goals if (key := self._key(goal)) not in self._played}

    def _play(self, goals: dict[Hashable, Goal], games: int, effort: Effort, later_turns: int) -> None:
        if not goals:
            return
        goldfish = self._goldfish
        groups = [
            [(goldfish.question(goal, later_turns=later_turns), goldfish.players)] for goal in goals.values()
        ]
        played = goldfish.play(groups, games, None if goldfish.settings.games else effort)
        self._played.update((key, own) for key, (own,) in zip(goals, played, strict=True))

    def _key(self, goal: Goal) -> Hashable:
        """All that a goal's result depends on, so that rows which share it share their games."""
        goldfish = self._goldfish
        if goldfish.strategy.reads_names or goldfish.objective.reads_names:
            return goal
        return goal.turn, goal.in_play, tuple(map(goldfish.deck.likeness, goal.spells))
