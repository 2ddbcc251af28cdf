"""The built-in objectives."""

from manakit import Objective, hookimpl
from manakit_objectives.cast import Cast


@hookimpl
def manakit_objectives() -> list[type[Objective]]:
    return [Cast]
