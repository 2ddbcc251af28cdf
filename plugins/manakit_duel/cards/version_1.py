"""Decks as they were played when games were saved as version 1. Some lands' rules have been made truer since."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from manakit import PlayedFace, Rules, read_toml
from manakit_duel.cards.card import DuelCard, DuelDeck


def as_in_version_1(deck: DuelDeck) -> DuelDeck:
    """The deck itself if none of its lands has changed."""
    changed = {card: _card(card) for card in set(deck) if any(map(_has_changed, card.printed.faces))}
    if not changed:
        return deck
    names = "; ".join(sorted(card.name for card in changed))
    warning = f"these lands keep the simpler rules that the game was saved with: {names}"
    cards = tuple(changed.get(card, card) for card in deck)
    return replace(deck, cards=cards, warnings=(*deck.warnings, warning), has_version_1_lands=True)


def _card(card: DuelCard) -> DuelCard:
    faces = tuple(
        replace(face, rules=Rules.model_validate(_lands()[face.face.name])) if _has_changed(face) else face
        for face in card.printed.faces
    )
    return replace(card, printed=replace(card.printed, faces=faces))


def _has_changed(face: PlayedFace) -> bool:
    return face.face.is_land and face.face.name in _lands()


@cache
def _lands() -> dict[str, Any]:
    lands: dict[str, Any] = read_toml(Path(__file__).with_name("version_1_lands.toml"))["lands"]
    return lands
