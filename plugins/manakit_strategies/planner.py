"""What a search knows about its question before the first game."""

from typing import Annotated

from manakit.kernels import Record, Short, layout
from manakit_strategies.memo import Memo
from manakit_strategies.sketch import Sketcher

WHOLE_GAME = 99
NO_HELP = -999
# Sorts of mode: a source of one mana with no strings attached, a fetch land for those, or anything else.
UNUSUAL, SOURCE, FETCH = range(3)


class Planner(Record):
    # Turns to search after this one, and how many more while a land that the sketch draws badly is about.
    depth: int
    depth_when_odd: int
    # How many spells in a turn it looks at together.
    casts: int
    style: int
    # Whether tapping any source can cost it something on later turns.
    wears_out: int
    # How much the chance of a land falls for each one that a search takes.
    thinning: float
    # Situations searched, and how many may be before the search gives up; 0 for no limit.
    searched: int
    most_searched: int
    memo: Memo
    odd: Annotated[list[Short], layout.MAX_KINDS]
    # By mode: the most that playing it adds to this turn's mana, after its cost, or NO_HELP.
    gain: Annotated[list[Short], layout.MAX_MODES]
    best_land_gain: int
    sketcher: Sketcher
    # For `glance`, if it has slots: its choices. By mode: its sort, the lanes that it or its finds fill, and
    # one more than its types. By kind: whether it is a land with no unusual mode.
    glances: Memo
    sorts: Annotated[list[Short], layout.MAX_MODES]
    fills: Annotated[list[int], layout.MAX_MODES]
    types: Annotated[list[Short], layout.MAX_MODES]
    usual: Annotated[list[Short], layout.MAX_KINDS]
