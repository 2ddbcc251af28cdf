"""Whether a card is of a kind that duels have, and whether a script suits that kind."""

from manakit import ManakitError, PlayedCard
from manakit_duel.cards.script import Script

# Each of these words in a type line brings rules of its own, which no text states and no duel plays.
_UNPLAYED_TYPES = (
    "Planeswalker",
    "Battle",
    "Saga",
    "Vehicle",
    "Spacecraft",
    "Fortification",
    "World",
    "Host",
)
_SPELL_TYPES = {"Instant", "Sorcery"}
_PERMANENT_TYPES = {"Creature", "Artifact", "Enchantment", "Land"}


def check_kind(card: PlayedCard, is_described: bool) -> None:
    """A card that TOML describes is whatever that says, so its type's own rules do not count."""
    face = card.faces[0].face
    types = set(face.types)
    if len(card.card.faces) > 1 and not card.is_land:
        raise ManakitError("it has two faces")
    has_own_rules = types.intersection(_UNPLAYED_TYPES) or ("Legendary" in types and types & _SPELL_TYPES)
    if (has_own_rules and not is_described) or not types & (_SPELL_TYPES | _PERMANENT_TYPES):
        raise ManakitError(f"duels do not play its type, {face.type_line}")


def check_fit(card: PlayedCard, script: Script) -> None:
    face = card.faces[0].face
    types = set(face.types)
    keys = {key for key in Script.model_fields if getattr(script, key) not in (None, (), False)}
    keys |= {"power", "toughness"} if script.power is not None else set()
    if face.is_land:
        # The engine plays all that a land does in play.
        own_entering = all(each.on == ("enter",) and each.about in (None, "this") for each in script.triggers)
        from_hand = all(each.zone == "hand" for each in script.abilities)
        if keys - {"triggers", "abilities"} or not (own_entering and from_hand):
            raise ManakitError(
                "a land's TOML may give only triggers on its own entering, and abilities from the hand"
            )
    elif card.is_land and not keys:
        return  # It is played only as a land.
    elif types & _SPELL_TYPES:
        if keys & {"power", "statics", "counters", "enters_tapped"}:
            raise ManakitError(f"its TOML is for a permanent, but its type is {face.type_line}")
        if not keys & {"effects", "modes"}:
            raise ManakitError("it has no effects")
    elif ("power" in keys) != ("Creature" in types):
        kind = "a creature" if "power" in keys else "no creature"
        raise ManakitError(f"its TOML is for {kind}, but its type is {face.type_line}")
    elif "Aura" in types:
        if [each.get("do") for each in script.effects] != ["attach"]:
            raise ManakitError('an Aura takes one effect, as in { do = "attach", target = "creature" }')
    elif keys & {"effects", "modes"}:
        raise ManakitError(f"its TOML is for an instant or a sorcery, but its type is {face.type_line}")
