"""How each spell of a deck is played, for `spells`."""

from dataclasses import replace

from manakit import results
from manakit_core.cards.deck import Deck
from manakit_core.cards.describe import describe
from manakit_core.cards.played import PlayedCard, Support

# A card with two spells on it has the support of whichever comes first here.
_SUPPORTS: tuple[Support, ...] = ("approximate", "ignored", "exact", "plain")


def spells_report(deck: Deck) -> results.SpellsReport:
    outside = [(card, 1) for card in (*deck.commanders, deck.companion) if card]
    cards = [*outside, *((copies.card, copies.count) for copies in deck.main)]
    spells = [
        _spell(card, count, card.name in deck.unknown)
        for card, count in cards
        if not all(face.face.is_land for face in card.faces)
    ]
    return results.SpellsReport(spells=tuple(spells), warnings=deck.warnings)


def _spell(card: PlayedCard, count: int, is_unknown: bool) -> results.SpellSupport:
    faces = tuple(face for face in card.faces if not face.face.is_land)
    support = min((face.support for face in faces), key=_SUPPORTS.index)
    if support == "ignored" and any(face.rules for face in faces):
        support = "approximate"
    reason = " ".join(dict.fromkeys(face.approximate for face in faces if face.approximate))
    if is_unknown:
        support, reason = "ignored", "No such card is known."
    return results.SpellSupport(
        name=card.name,
        count=count,
        support=support,
        reason=reason or None,
        description=describe(replace(card, faces=faces)),
    )
