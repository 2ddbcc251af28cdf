"""Whether a spell's rules help with mana."""

from typing import assert_never

from manakit_core.cards.effects import (
    AddCounters,
    AddMana,
    Create,
    Dig,
    Effect,
    EffectKind,
    GiveUp,
    Look,
    Pay,
    PutCard,
    Search,
)
from manakit_core.cards.rules import Rules


def gives_mana(rules: Rules) -> bool:
    """Whether the rules make mana or find lands. Drawing cards, plain tokens and discounts do not count."""
    effects = (*rules.effects, *(effect for ability in rules.abilities for effect in ability.effects))
    statics = rules.mana or rules.grants or rules.cycling or rules.land_drops
    return bool(statics or any(map(_leads_to_mana, effects)))


def _leads_to_mana(effect: Effect) -> bool:
    match effect:
        case PutCard():
            # A card that only puts itself into play, as a Leyline does, helps no more than its other rules.
            return effect.what is not None
        case Search() | Dig() | AddMana() | EffectKind():
            return True
        case Create():
            return bool(effect.mana or effect.abilities)
        case Look() | GiveUp() | Pay() | AddCounters():
            return False
        case _:
            assert_never(effect)
