"""The built-in objectives."""

from manakit import Objective, hookimpl
from manakit_objectives.cast import Cast
from manakit_objectives.schedule import LandDrops, Sequence
from manakit_objectives.whole_hand import CastableHand, CurveOut


@hookimpl
def manakit_objectives() -> list[type[Objective]]:
    return [Cast, CastableHand, CurveOut, Sequence, LandDrops]
