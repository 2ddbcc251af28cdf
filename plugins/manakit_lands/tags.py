"""Tags for what rules ask of cards and a type line does not say."""

import re
from functools import lru_cache, partial

from manakit import Cost, Face, ManakitError, Tag


@lru_cache(1024)
def _mana_value(cost: str) -> int | None:
    try:
        return Cost.parse(cost, x=0).mana_value if cost else 0
    except ManakitError:
        # Joke cards have symbols such as half a mana.
        return None


def costs_at_least(least: int, face: Face) -> bool:
    return (_mana_value(face.mana_cost) or 0) >= least


def is_artifact_costing(value: int, face: Face) -> bool:
    return "Artifact" in face.types and _mana_value(face.mana_cost) == value


def is_trinket(face: Face) -> bool:
    """Whether Urza's Saga can find it. That goes by the printed cost, so {X} and {G} will not do."""
    return "Artifact" in face.types and face.mana_cost in ("{0}", "{1}")


def has_freerunning(face: Face) -> bool:
    return "Freerunning" in (face.oracle_text or "")


def is_attacker(face: Face) -> bool:
    """Whether it is sure to be able to attack, and to deal damage."""
    has_power = re.fullmatch(r"[1-9]\d*", face.power or "")
    is_held_back = re.search(r"(?m)(?:^|, )[Dd]efender\b|can't attack(?! you)", face.oracle_text or "")
    return "Creature" in face.types and bool(has_power) and not is_held_back


TAGS = [
    Tag("five-plus", partial(costs_at_least, 5)),
    Tag("seven-plus", partial(costs_at_least, 7)),
    *(Tag(f"{value}-mana", partial(is_artifact_costing, value)) for value in range(8)),
    Tag("trinket", is_trinket),
    Tag("freerunning", has_freerunning),
    Tag("attacker", is_attacker),
]
