"""The built-in objectives."""

from typing import TYPE_CHECKING

from manakit import hookimpl

if TYPE_CHECKING:
    from manakit import Objective


@hookimpl
def manakit_objectives() -> "list[type[Objective]]":
    from manakit_objectives.cast import CastByTurn
    from manakit_objectives.schedule import LandDrops, Sequence
    from manakit_objectives.whole_game import WholeGame
    from manakit_objectives.whole_hand import CastableHand, CurveOut

    return [CastByTurn, CastableHand, CurveOut, WholeGame, Sequence, LandDrops]
