"""Warnings of what a duel plays only in part: some rules of lands, and of spells that TOML describes."""

from collections.abc import Callable, Iterator, Sequence

from manakit import (
    ActivatedAbility,
    Create,
    Dig,
    EffectKind,
    Model,
    PutCard,
    Quantity,
    QuantityKind,
    Search,
    matches,
)
from manakit_duel.cards.card import DuelCard, DuelDeck, land_rules

_Match = tuple[str, ...] | None


def land_warnings(deck: DuelDeck, is_whole: Callable[[DuelCard], bool]) -> Iterator[str]:
    """A warning for each thing that would make a difference in this deck."""
    lands = [card for card in deck.with_tokens if card.is_land]
    for land in lands:
        if not land.spell and not all(
            f.face.is_land and "creature" not in f.tags for f in land.printed.faces
        ):
            yield f"{land.name} is played only as a land"
        faults = (fault for rule in land_rules(land) for fault in _faults(rule, deck))
        yield from (f"{land.name} {fault} in a duel" for fault in dict.fromkeys(faults))
    if partly := [land.name for land in lands if not is_whole(land)]:
        yield f"any text on these lands beyond making mana is left out: {'; '.join(partly)}"


def spell_warnings(deck: DuelDeck) -> Iterator[str]:
    cards = deck.with_tokens
    lands = [card.tags for card in cards if card.printed.faces[0].face.is_land]
    for card in cards:
        for effect in card.all_effects:
            find = getattr(effect.options, "find", ()) if effect.name == "search" else ()
            if find and not any(matches(find, tags) for tags in lands):
                yield f"{card.name} finds nothing: the deck has no {' or '.join(find)}"
        caveat = card.spell and not card.script.additional_cost and card.printed.faces[0].caveat
        if left_out := [*card.rules.left_out, *([caveat] if caveat else [])]:
            yield f"a duel leaves out these rules for the mana or the cost of {card.name}: {'; '.join(left_out)}"


def _faults(rule: Model, deck: DuelDeck) -> Iterator[str]:
    spells = [card for card in deck.with_tokens if not card.printed.faces[0].face.is_land]
    if isinstance(rule, Dig):
        yield "does not look through the top of the library"
    if isinstance(rule, Search | PutCard) and _fits_any(
        rule.find if isinstance(rule, Search) else rule.what, spells
    ):
        yield "brings only lands"
    if isinstance(rule, Create) and "creature" in map(str.lower, rule.types):
        yield "makes creatures that neither attack nor block"
    elif isinstance(rule, Create) and deck.needs_priority:
        yield "makes tokens that spells and triggers do not see"
    if isinstance(rule, Quantity) and rule.fact == "opponent_colors":
        yield "does not see the colours of the opponent's lands"
    if isinstance(rule, ActivatedAbility) and rule.on is None and deck.needs_priority:
        yield "is activated only in your main phases"
    if isinstance(rule, EffectKind) and rule.name != "untap" and _fits_any(rule.what, spells):
        yield "acts only on lands"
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
    return any(matches(match or (), card.tags | {"chosen"}) for card in cards)
