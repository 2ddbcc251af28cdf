"""The objective that advice goes by: a whole game's spells and spare mana, with early turns counting most."""

from math import ceil, exp
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from manakit import Deck, Goal, Model, Objective, Worth, limits
from manakit_objectives.bounds import MOST_MANA, Turn
from manakit_objectives.whole_hand import cast_in_games

if TYPE_CHECKING:
    from manakit import Situation
    from manakit.kernels import Kernel, Table

# Games are played for this many turns past the midpoint. Fewer than one in twenty would go on.
_TURNS_PAST_MIDPOINT = 2.5


class _Pace(NamedTuple):
    midpoint: float
    spare_mana: float


# benchmarks/land_count.py sets these beside players' own counts of lands.
_CONSTRUCTED = _Pace(midpoint=6.5, spare_mana=0.3)
_LIMITED = _Pace(midpoint=6.5, spare_mana=0.3)
_MULTIPLAYER = _Pace(midpoint=7.5, spare_mana=0.3)


class WholeGame(Objective):
    """What a game's spells and spare mana are worth, as a share of casting one spell on curve every turn."""

    name = "whole-game"
    reads_names = False

    class Options(Model):
        # What a spell is worth beyond its mana value.
        spell: Annotated[float, Field(ge=0, le=10)] = 1
        # What an unspent mana is worth, which stands for abilities, and the first turn on which it is.
        spare_mana: Annotated[float, Field(ge=0, le=1)] | None = None
        spare_from: Turn = 3
        # The turn that half of real games reach, and the last that is played.
        midpoint: Annotated[float, Field(ge=1, le=limits.TURN - 3)] | None = None
        turn: Turn | None = None

    def goal(self, deck: Deck) -> Goal:
        options, usual = self.options, _pace(deck)
        midpoint = options.midpoint or usual.midpoint
        spare = usual.spare_mana if options.spare_mana is None else options.spare_mana
        last = options.turn or ceil(midpoint + _TURNS_PAST_MIDPOINT)
        turns = range(1, last + 1)
        weights = tuple(1 / (1 + exp(turn - midpoint)) for turn in turns)
        on_curve = sum(weight * (turn + options.spell) for turn, weight in zip(turns, weights, strict=True))
        spells, given = cast_in_games(deck)
        return Goal(
            last,
            spells,
            f"Worth of a game through turn {last}, as a share of one spell on curve every turn",
            drawn="cast",
            given=given,
            counts="worth",
            count_label="Worth in mana",
            # The last turn is never passed, so its spare mana is not seen.
            worth=Worth(
                options.spell, tuple(spare * (options.spare_from <= t < last) for t in turns), weights
            ),
            par=on_curve / MOST_MANA,
        )

    def count(self, situation: "Situation") -> int:
        return round(situation.progress / Worth.UNITS)

    def score(self, situation: "Situation") -> float:
        return min(situation.progress / Worth.UNITS, MOST_MANA - 1) / MOST_MANA

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_whole_game

        return Kernel.of(judge_whole_game)


def _pace(deck: Deck) -> _Pace:
    if deck.format.opponents > 1:
        return _MULTIPLAYER
    return _LIMITED if deck.format.name == "limited" else _CONSTRUCTED
