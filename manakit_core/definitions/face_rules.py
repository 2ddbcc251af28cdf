"""The rules to play a face by, given how much of its text was understood."""

from collections.abc import Iterable
from dataclasses import dataclass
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
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.printed import BASIC_LAND_TYPES, Face
from manakit_core.cards.rules import Rules
from manakit_core.definitions.patterns import Reading
from manakit_core.definitions.rule_tables import is_cracking
from manakit_core.definitions.schema import Family

# The family shown for a card whose rules are known, but are those of no family.
SINGLE = "single"
# The family shown for a land whose rules had to be guessed.
UNKNOWN = "unknown"
FROM_TEXT = "Oracle text"


@dataclass(frozen=True)
class FaceRules:
    """One face's rules, and what `PlayedCard` reports about them under the same names."""

    rules: Rules | None
    family: str | None = None
    approximate: str | None = None
    source: str | None = None
    unmodelled_mana: bool = False


def land_rules_from_text(reading: Reading, by_type: list[Family]) -> FaceRules:
    family = _name_of_highest_priority(reading.families + by_type) or (UNKNOWN if reading.unread else SINGLE)
    if not reading.unread:
        return FaceRules(reading.rules, family, next(iter(reading.caveats), None), FROM_TEXT)
    # What is not understood may be a drawback, so the land gets no benefit of the doubt.
    rules = reading.rules.model_copy(update={"enters_tapped": True, "unless": None, "unless_life": 0})
    caveat = "Part of its text is not understood, so it is played as entering tapped."
    return FaceRules(rules, family, caveat, FROM_TEXT)


def spell_rules_from_text(reading: Reading, face: Face) -> FaceRules:
    """Unread text is passed over, unless a family warns of mana or a drawback in it."""
    unread_mana = [family for family in reading.warnings if family.table.warns_of == "mana"]
    has_unread_drawback = any(family.table.warns_of == "drawback" for family in reading.warnings)
    rules = reading.rules
    caveats = reading.caveats + [family.table.approximate or "" for family in unread_mana]
    when_cast = rules.model_copy(update={"cycling": ()})
    if has_unread_drawback or not face.mana_cost or not _is_worth_casting(when_cast):
        # It is never cast. It may still be cycled, as no drawback of casting it applies to that.
        loses_mana = bool(unread_mana) or gives_mana(when_cast)
        if not rules.cycling:
            return FaceRules(None, unmodelled_mana=loses_mana)
        rules = Rules(cycling=rules.cycling)
        caveats = ["It is discarded to find a land, but never cast for mana."] if loses_mana else []
    elif (cracked_once := _cracked_one_way(rules)) != rules:
        rules = cracked_once
        caveats.insert(0, "Only the first of its ways to search is used.")
    return FaceRules(
        rules,
        family=_name_of_highest_priority(reading.families),
        approximate=next(filter(None, caveats), None),
        source=FROM_TEXT,
        unmodelled_mana=bool(unread_mana) and not gives_mana(rules),
    )


def gives_mana(rules: Rules) -> bool:
    """Whether the rules make or save mana or find lands, and do not merely draw cards or make plain tokens."""
    effects = (*rules.effects, *(effect for ability in rules.abilities for effect in ability.effects))
    statics = rules.mana or rules.grants or rules.cycling or rules.land_drops or rules.when_played.discounts
    return bool(statics or any(map(_leads_to_mana, effects)))


def _leads_to_mana(effect: Effect) -> bool:
    match effect:
        case Search() | PutCard() | Dig() | AddMana() | AddCounters() | EffectKind():
            return True
        case Create():
            return bool(effect.mana or effect.abilities)
        case Look() | GiveUp() | Pay():
            return False
        case _:
            assert_never(effect)


def has_basic_type(face: Face) -> bool:
    return any(word in BASIC_LAND_TYPES for word in face.types)


def guessed_rules(face: Face, cause: str) -> FaceRules:
    """Cautious rules for a face that has none to go by. `cause` says why it has none."""
    if not face.is_land:
        return FaceRules(None)
    if has_basic_type(face):
        return FaceRules(Rules(enters_tapped=True), UNKNOWN, f"{cause}, so it is played as entering tapped.")
    rules = Rules(enters_tapped=True, mana=(Mana(add=("generic",)),))
    return FaceRules(
        rules, UNKNOWN, f"{cause}, so it is played as a tapped land that pays only generic costs."
    )


def _cracked_one_way(rules: Rules) -> Rules:
    """A permanent can be sacrificed only once, so one search must not follow another."""
    cracks = [effect for effect in rules.effects if is_cracking(effect)]
    others = [crack for crack in cracks if crack.model_copy(update={"on": cracks[0].on}) != cracks[0]]
    return rules.model_copy(update={"effects": tuple(e for e in rules.effects if e not in others)})


def _is_worth_casting(rules: Rules) -> bool:
    draws = any(effect.do == "draw" for effect in rules.effects)
    return draws or gives_mana(rules)


def _name_of_highest_priority(families: Iterable[Family]) -> str | None:
    family = max(families, key=lambda family: family.table.priority, default=None)
    return family.name if family else None
