"""The objective that advice goes by: a whole game's spells and spare mana, with early turns counting most."""

from math import ceil, exp
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import Field

from manakit import Deck, Goal, Model, Objective, Worth, is_lasting_ramp, limits
from manakit_objectives.bounds import MOST_MANA, Turn
from manakit_objectives.whole_hand import cast_in_games

if TYPE_CHECKING:
    from manakit import Situation
    from manakit.kernels import Kernel, Table

# Games are played for this many turns past the midpoint. Fewer than one in twenty would go on.
_TURNS_PAST_MIDPOINT = 2.5


class _GameLength(NamedTuple):
    midpoint: float
    spare_mana: float


# benchmarks/land_count.py sets these beside players' own counts of lands.
_CONSTRUCTED = _GameLength(midpoint=5.5, spare_mana=0.5)
_LIMITED = _GameLength(midpoint=7.5, spare_mana=0.32)
_WITH_A_COMMANDER = _GameLength(midpoint=7.5, spare_mana=0.25)


class WholeGame(Objective):
    """What a game's spells and spare mana are worth, as a share of casting one spell on curve every turn."""

    name = "whole-game"
    reads_names = False

    class Options(Model):
        # What a spell is worth beyond its mana value.
        spell: Annotated[float, Field(ge=0, le=10)] = 1
        # Ramp that costs no more than this is worth only the mana that it brings.
        ramp_up_to: Annotated[int, Field(ge=-1, le=limits.MANA_VALUE)] = 3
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
        # The last turn is never passed, so its spare mana is not seen.
        spare_by_turn = tuple(spare * (options.spare_from <= turn < last) for turn in turns)
        spells, given = cast_in_games(deck)
        return Goal(
            last,
            spells,
            f"Worth of a game through turn {last}, as a share of one spell on curve every turn",
            drawn="cast",
            given=given,
            counts="worth",
            count_label="Worth in mana",
            worth=Worth(options.spell, spare_by_turn, weights, _ramp(deck, options.ramp_up_to)),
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


def _pace(deck: Deck) -> _GameLength:
    if deck.format.has_commander:
        return _WITH_A_COMMANDER
    return _LIMITED if deck.format.name == "limited" else _CONSTRUCTED


def _ramp(deck: Deck, most_mana: int) -> frozenset[str]:
    """The cheap spells that tap for mana or put a land into play, and are not commanders."""
    cheap = {each.spell.name for each in deck.spells()[0] if each.spell.cost.mana_value <= most_mana}
    faces = (face for each in deck.main if is_lasting_ramp(each.card) for face in each.card.faces)
    summaries = ((face.face.name, face.summary(deck.identity)) for face in faces if face.face.name in cheap)
    return frozenset(name for name, summary in summaries if summary.taps or summary.searches)
