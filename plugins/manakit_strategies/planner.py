"""What a search knows about its question before the first game."""

from typing import Annotated

from manakit.kernels import Record, Short, layout
from manakit_strategies.engines import Engines
from manakit_strategies.feeding import Feeding
from manakit_strategies.mana_model import ManaModel
from manakit_strategies.memo import Memo, MemoEntry
from manakit_strategies.stakes import Stakes

# As a depth: search every turn to the end, and prune nothing.
WHOLE_GAME = 99
# As a gain: the card cannot help on the turn that it is played.
NO_HELP = -999
# As a gain: more than any card adds, for one whose summary cannot tell.
UNKNOWN_GAIN = 9
# How many estimates are remembered: few enough to stay in the processor's cache.
RECENT = 1024
# The roles of a mode for `quick_pick`: a source of one mana with no conditions, a fetch land, or anything else.
UNUSUAL, SOURCE, FETCH = range(3)


class Planner(Record):
    # Turns to search after this one, and how many more while a land marked in `search_deeper` is about.
    depth: int
    extra_depth: int
    # Whether those depths are still to be tried on a few hands, and the cards in one.
    is_on_trial: int
    hand_size: int
    # The steps that a trial of the whole game may take, and the depths to try next if it fails.
    whole_game_steps: int
    lesser_depth: int
    lesser_extra_depth: int
    # During a trial, the step at which it fails; otherwise 0.
    last_step: int
    # How many ways to play out the goal's turn a choice may try.
    lines: int
    # Whether a goal that is sure after a blank draw is taken to be sure after any, short of the whole game.
    trusts_blanks: int
    # How many spells in a turn it looks at together.
    casts: int
    # What the goal is about: see `estimate.style_of`.
    style: int
    # Whether the score is in proportion to the game's progress.
    adds_up: int
    # Whether tapping any source can cost it something on later turns.
    wears_out: int
    # How much the chance of a land falls for each one that a search takes.
    thinning: float
    # Situations searched, and how many may be before the search gives up; 0 for no limit.
    searched: int
    most_searched: int
    memo: Memo
    # The latest estimates or plans, each in the place that its key gives.
    estimates: Annotated[list[MemoEntry], RECENT]
    # By kind: whether the mana model is a poor guide to this land.
    search_deeper: Annotated[list[Short], layout.MAX_KINDS]
    # By mode: the most that playing it adds to this turn's mana, after its cost, or NO_HELP.
    gain: Annotated[list[Short], layout.MAX_MODES]
    best_land_gain: int
    # By mode, the most that its abilities add once it is in play; and by ability, the least that it takes away.
    gain_in_play: Annotated[list[Short], layout.MAX_MODES]
    loss: Annotated[list[Short], layout.MAX_ACTIVATIONS]
    model: ManaModel
    engines: Engines
    feeding: Feeding
    stakes: Stakes
    # The rest is for `quick_pick`, which is in use if this memo of its choices has entries.
    quick_picks: Memo
    # By mode: its role, the lanes that it or its finds fill, and one more than its number of types.
    roles: Annotated[list[Short], layout.MAX_MODES]
    fills: Annotated[list[int], layout.MAX_MODES]
    types: Annotated[list[Short], layout.MAX_MODES]
    # By kind: whether it is a land with no unusual mode.
    usual: Annotated[list[Short], layout.MAX_KINDS]
