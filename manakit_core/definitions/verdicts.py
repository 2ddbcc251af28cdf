"""How far a reading of a face's text can be trusted, and what to play when there is none."""

from collections.abc import Iterable
from dataclasses import dataclass

from manakit_core.cards.printed import BASIC_LAND_TYPES, Face
from manakit_core.cards.rules import GiveUp, Look, Mana, Rules, Search
from manakit_core.definitions.patterns import Reading
from manakit_core.definitions.schema import Family

# Labels for cards that belong to no family.
SINGLE, UNKNOWN = "single", "unknown"
FROM_TEXT = "Oracle text"


@dataclass(frozen=True)
class Verdict:
    rules: Rules | None
    family: str | None = None
    approximate: str | None = None
    source: str | None = None
    unmodelled_mana: bool = False


def judge_land(reading: Reading, by_type: list[Family]) -> Verdict:
    family = _telling(reading.families + by_type) or (UNKNOWN if reading.unread else SINGLE)
    if not reading.unread:
        return Verdict(reading.rules, family, next(iter(reading.caveats), None), FROM_TEXT)
    # What is not understood may be a drawback, so the land gets no benefit of the doubt.
    rules = reading.rules.model_copy(update={"enters_tapped": True, "unless": None, "unless_life": 0})
    caveat = "Part of its text is not understood, so it is played as entering tapped."
    return Verdict(rules, family, caveat, FROM_TEXT)


def judge_spell(reading: Reading, face: Face) -> Verdict:
    """Unread text is passed over, unless a family warns of mana or a drawback in it."""
    hints = [family for family in reading.warnings if family.table.warns_of == "mana"]
    rules, caveats = reading.rules, reading.caveats + [family.table.approximate or "" for family in hints]
    if len(hints) < len(reading.warnings) or not face.mana_cost or not _is_worth_casting(rules):
        # Nothing that happens on casting it can spoil discarding it.
        rules = Rules(cycling=rules.cycling)
        lost = bool(hints) or gives_mana(reading.rules.model_copy(update={"cycling": ()}))
        if not rules.cycling:
            return Verdict(None, unmodelled_mana=lost)
        caveats = ["It is discarded to find a land, but never cast for mana."] if lost else []
    elif (once := _cracked_one_way(rules)) != rules:
        rules, caveats = once, ["Only the first of its ways to search is used.", *caveats]
    unmodelled = bool(hints) and not gives_mana(rules)
    return Verdict(
        rules, _telling(reading.families), next(filter(None, caveats), None), FROM_TEXT, unmodelled
    )


def gives_mana(rules: Rules) -> bool:
    """Whether the rules make mana or find lands, and do not merely draw cards."""
    helps = any(not isinstance(effect, Look | GiveUp) and effect.do != "pay" for effect in rules.effects)
    return bool(helps or rules.mana or rules.grants or rules.cycling)


def has_basic_type(face: Face) -> bool:
    return any(word in BASIC_LAND_TYPES for word in face.types)


def guess(face: Face, cause: str) -> Verdict:
    if not face.is_land:
        return Verdict(None)
    if has_basic_type(face):
        return Verdict(Rules(enters_tapped=True), UNKNOWN, f"{cause}, so it is played as entering tapped.")
    rules = Rules(enters_tapped=True, mana=(Mana(add=("generic",)),))
    return Verdict(rules, UNKNOWN, f"{cause}, so it is played as a tapped land that pays only generic costs.")


def _cracked_one_way(rules: Rules) -> Rules:
    """A permanent can be sacrificed only once, so one search must not follow another."""
    cracks = [effect for effect in rules.effects if isinstance(effect, Search) and effect.crack]
    others = [crack for crack in cracks if crack.model_copy(update={"on": cracks[0].on}) != cracks[0]]
    return rules.model_copy(update={"effects": tuple(e for e in rules.effects if e not in others)})


def _is_worth_casting(rules: Rules) -> bool:
    draws = any(effect.do == "draw" for effect in rules.effects)
    return draws or gives_mana(rules.model_copy(update={"cycling": ()}))


def _telling(families: Iterable[Family]) -> str | None:
    family = max(families, key=lambda family: family.table.priority, default=None)
    return family.name if family else None
