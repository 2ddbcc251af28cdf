"""The rules to play a face by, given how much of its text was understood."""

from collections.abc import Iterable
from dataclasses import dataclass

from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.played import Use
from manakit_core.cards.printed import BASIC_LAND_TYPES, Face
from manakit_core.cards.rules import Rules
from manakit_core.definitions.patterns import Reading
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
    caveat: str | None = None
    uses: frozenset[Use] = frozenset()


def land_rules_from_text(reading: Reading, by_type: list[Family]) -> FaceRules:
    family = name_of_highest_priority(reading.families + by_type) or (UNKNOWN if reading.unread else SINGLE)
    if not reading.unread:
        return FaceRules(reading.rules, family, next(iter(reading.caveats), None), FROM_TEXT)
    # What is not understood may be a drawback, so the land gets no benefit of the doubt.
    rules = reading.rules.model_copy(update={"enters_tapped": True, "unless": None, "unless_life": 0})
    caveat = "Part of its text is not understood, so it is played as entering tapped."
    return FaceRules(rules, family, caveat, FROM_TEXT)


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


def name_of_highest_priority(families: Iterable[Family]) -> str | None:
    family = max(families, key=lambda family: family.table.priority, default=None)
    return family.name if family else None
