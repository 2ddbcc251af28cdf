"""Decks as they were played when games were saved as version 1.

Since then some lands' rules have been made truer, lands have come to see other permanents, and cards have gained
triggers, mana abilities and other ways to be cast.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from manakit import PlayedFace, Rules, read_toml
from manakit_duel.cards.card import DuelCard, DuelDeck


def as_in_version_1(deck: DuelDeck) -> DuelDeck:
    changed = {card: _card(card) for card in set(deck) if _does_more_now(card)}
    names = "; ".join(sorted(card.name for card in changed))
    warnings = (
        (f"these cards keep the simpler rules that the game was saved with: {names}",) if changed else ()
    )
    cards = tuple(changed.get(card, card) for card in deck)
    return replace(deck, cards=cards, warnings=deck.warnings + warnings, is_version_1=True)


def _does_more_now(card: DuelCard) -> bool:
    has_more = card.triggers or card.abilities or card.rules.for_the_engine or not card.has_plain_cost
    return bool(has_more) or any(map(_has_changed, card.printed.faces))


def _card(card: DuelCard) -> DuelCard:
    faces = tuple(_face(face) if _has_changed(face) else face for face in card.printed.faces)
    return DuelCard(card.name, replace(card.printed, faces=faces), card.script, card.spell, card.effects)


def _face(face: PlayedFace) -> PlayedFace:
    # No land was indestructible then.
    return replace(
        face, rules=Rules.model_validate(_lands()[face.face.name]), tags=face.tags - {"indestructible"}
    )


def _has_changed(face: PlayedFace) -> bool:
    return face.face.is_land and face.face.name in _lands()


@cache
def _lands() -> dict[str, Any]:
    lands: dict[str, Any] = read_toml(Path(__file__).with_name("version_1_lands.toml"))["lands"]
    return lands
