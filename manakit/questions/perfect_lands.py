"""Perfect lands: the yardstick for what a manabase costs."""

from dataclasses import replace

from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import BASIC_LAND_TYPES, Card, Face
from manakit_core.cards.rules import Rules
from manakit_engine.packing.question import Question

_FACE = Face(name="a perfect land", type_line=f"Basic Snow Land — {' '.join(BASIC_LAND_TYPES)}")
_LAND = PlayedFace(
    _FACE, frozenset({*map(str.lower, _FACE.types), "permanent"}), Rules(mana=(Mana(add=("C",)),))
)


def with_perfect_lands(question: Question) -> Question:
    """The same slots, but each land enters untapped, makes one of any mana, and can be found by any search."""
    perfect = {card.name: card for card in question.library}
    perfect = {name: _perfect(card) if card.is_land else card for name, card in perfect.items()}
    return replace(question, library=tuple(perfect[card.name] for card in question.library))


def _perfect(card: PlayedCard) -> PlayedCard:
    """A spell with a land face keeps its spell."""
    spells = tuple(face for face in card.faces if not face.face.is_land)
    faces = (*spells, _LAND)
    name = card.name if spells else _FACE.name
    return PlayedCard(Card(name=name, faces=tuple(face.face for face in faces), layout="modal_dfc"), faces)
