"""When to stop playing, and which figures must be precise by then."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from manakit_core.plugins.playing import Goal
from manakit_engine.running.runner import Endings
from manakit_engine.running.segments import FLOOD, FULL_SCORE, SCREW
from manakit_engine.running.totals import Totals

# A row for each game or stratum, or none, and a column for each figure. The score comes first.
Figures = NDArray[np.float64]

# A 95% interval reaches this many standard errors to either side.
Z = 1.959964
# Figures other than the score are held to this many times its margin.
SIDE_MARGIN = 2
# Life counts as a figure in shares of this much.
_LIFE = 10
_CAUSES = 4


@dataclass(frozen=True)
class Effort:
    """Play until the answer is within `margin`, or until a limit. No clock is read, so a seed has one answer."""

    # With a margin, `reach` says how far the 95% interval of a group's answer goes to either side.
    margin: float = 0
    reach: Callable[[Sequence[Totals]], float] = lambda totals: inf
    games: float = inf
    # An interval from fewer games is too unsure of its own width to stop on.
    fewest_games: int = 400
    # Plays made in games and in searches, which measure work alike on every machine.
    steps: float = inf
    # A lower limit, which waits until there have been the fewest games.
    usual_steps: float = inf
    # What is shown: the score and any later turns; the causes of failure too; or also screw, flood and life.
    shows: Literal["score", "causes", "all"] = "score"

    def figures(self, endings: Endings, goal: Goal, later_turns: int) -> Figures:
        """Each is from 0 to 1. Whether the goal was met by each later turn follows the score."""
        met, lands = endings["turn_met"], endings["lands"]
        columns = [endings["score"] / FULL_SCORE]
        columns += [(met > 0) & (met <= goal.turn + 1 + later) for later in range(later_turns)]
        if self.shows != "score" and goal.pays_one_cost:
            columns += [endings["why_not"] == cause for cause in range(_CAUSES)]
        if self.shows == "all":
            columns += [lands <= goal.turn - SCREW, lands >= goal.turn + FLOOD]
            columns.append(np.minimum(endings["life"] / _LIFE, 1))
        return np.column_stack(columns)
