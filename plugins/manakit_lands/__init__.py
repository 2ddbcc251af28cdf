"""Behaviours of lands and of spells that make mana. Their families and patterns are in card_defs."""

from typing import TYPE_CHECKING

from manakit import hookimpl

if TYPE_CHECKING:
    from manakit import LandBehavior, Tag


@hookimpl
def manakit_land_behaviors() -> "list[type[LandBehavior]]":
    from manakit_lands import abilities, casting, cycles, entering, spells

    return [
        *cycles.BEHAVIORS,
        *entering.BEHAVIORS,
        *abilities.BEHAVIORS,
        *spells.BEHAVIORS,
        *casting.BEHAVIORS,
    ]


@hookimpl
def manakit_rule_kinds() -> list[type]:
    from manakit_lands.kinds import KINDS

    return KINDS


@hookimpl
def manakit_tags() -> "list[Tag]":
    from manakit_lands.tags import TAGS

    return TAGS
