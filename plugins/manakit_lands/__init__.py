"""Behaviours of lands and of spells that make mana. Their families and patterns are in card_defs."""

from manakit import LandBehavior, Tag, hookimpl
from manakit_lands import abilities, cycles, entering, spells
from manakit_lands.tags import TAGS


@hookimpl
def manakit_land_behaviors() -> list[type[LandBehavior]]:
    return [*cycles.BEHAVIORS, *entering.BEHAVIORS, *abilities.BEHAVIORS, *spells.BEHAVIORS]


@hookimpl
def manakit_tags() -> list[Tag]:
    return TAGS
