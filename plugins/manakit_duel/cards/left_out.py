"""The rules of a land that a duel does not play as a goldfish does. The engine plays only a duel's lands."""

from collections.abc import Iterator, Sequence

from manakit import (
    Create,
    Dig,
    EffectKind,
    GiveUp,
    Grant,
    Mana,
    Model,
    PutCard,
    Quantity,
    QuantityKind,
    Search,
    matches,
)
from manakit_duel.cards.card import DuelCard, land_rules

_Match = tuple[str, ...] | None


def rules_left_out(land: DuelCard, deck: Sequence[DuelCard]) -> list[str]:
    """A warning for each thing that would make a difference in this deck."""
    faults = (fault for rule in land_rules(land) for fault in _faults(rule, deck))
    return [f"{land.name} {fault} in a duel" for fault in dict.fromkeys(faults)]


def _faults(rule: Model, deck: Sequence[DuelCard]) -> Iterator[str]:
    creatures = [card for card in deck if card.is_creature]
    spells = [card for card in deck if not card.printed.faces[0].face.is_land]
    if any(_fits_any(match, creatures) for match in _permanents_sought(rule)):
        yield "does not see creatures"
    if isinstance(rule, Dig):
        yield "does not look through the top of the library"
    if isinstance(rule, Search | PutCard) and _fits_any(
        rule.find if isinstance(rule, Search) else rule.what, spells
    ):
        yield "brings only lands"
    if isinstance(rule, Create) and "creature" in map(str.lower, rule.types):
        yield "makes creatures that neither attack nor block"
    if isinstance(rule, Quantity) and rule.fact == "opponent_colors":
        yield "does not see the colours of the opponent's lands"
    if (
        isinstance(rule, EffectKind | QuantityKind)
        and rule.zone != "battlefield"
        and _fits_any(_seen_by(rule), spells)
    ):
        yield "does not see spells' mana costs"


def _seen_by(kind: EffectKind | QuantityKind) -> _Match:
    try:
        return tuple(map(str, kind.sees()))
    except Exception:
        return None  # The game will raise this again, with the name of the rule.


def _fits_any(match: _Match, cards: Sequence[DuelCard]) -> bool:
    # Any creature may be of the type that is chosen.
    return any(matches(match or (), card.printed.faces[0].tags | {"chosen"}) for card in cards)


def _permanents_sought(rule: Model) -> Iterator[_Match]:
    if isinstance(rule, Quantity):
        yield rule.control
    if isinstance(rule, Mana):
        yield from (rule.for_each, rule.could_be_made_by)
    if isinstance(rule, Grant):
        yield rule.to
    if isinstance(rule, EffectKind) or (isinstance(rule, GiveUp) and rule.taken_from == "battlefield"):
        yield rule.what
    if isinstance(rule, EffectKind | QuantityKind) and rule.zone == "battlefield":
        yield _seen_by(rule)
    if getattr(rule, "on", None) != "cast":
        yield getattr(rule, "about", None)
