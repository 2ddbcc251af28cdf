"""What games leave out of casting a spell, by its own text and by the cards beside it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Face
from manakit_core.cards.sight import sight_of
from manakit_core.cards.spells import Spell

_MOST_NAMED = 3
_TOKEN = Face(name="")


class Caveats:
    """`cards` are those that a deck plays: its commanders and its library."""

    def __init__(self, cards: Sequence[PlayedCard]) -> None:
        faces = [face for card in cards for face in card.faces]
        self._fillers = [face.face.name for face in faces if "fills_graveyard" in face.uses]
        self._tokens = [
            (face.face.name, tags) for face in faces for tags in face.uncounted if "token" in tags
        ]

    def added(self, spell: Spell, face: PlayedFace) -> Spell:
        """One way to cast a face, with its `caveat`."""
        own = [spell.way.caveat if spell.way else None, face.caveat]
        caveat = "; ".join(dict.fromkeys(filter(None, [*own, *self._missed_help(spell)])))
        return replace(spell, caveat=caveat) if caveat else spell

    def _missed_help(self, spell: Spell) -> Iterator[str]:
        if not spell.rules.changes_casting:
            return
        sight = sight_of(spell.rules)
        if sight.graveyard and self._fillers:
            yield f"what {some_of(self._fillers)} can put in the graveyard is not counted"
        if makers := [name for name, tags in self._tokens if sight.sees_in_play(_TOKEN, tags)]:
            yield f"the tokens of {some_of(makers)} are not counted"


def is_fed_by_spells(spell: Spell, library: Iterable[PlayedCard]) -> bool:
    """Whether some spell, in play or in the graveyard, would help to pay for this one."""
    if not spell.rules.changes_casting:
        return False
    sight = sight_of(spell.rules)
    faces = (face for card in library for face in card.faces if not face.face.is_land)
    return any(sight.sees_in_play(face.face, face.tags) or sight.sees_buried(face.tags) for face in faces)


def some_of(names: Iterable[str]) -> str:
    """Names for a sentence, with a count in place of the last of many."""
    *first, last = dict.fromkeys(names)
    if len(first) >= _MOST_NAMED + 1:
        first, last = first[:_MOST_NAMED], f"{len(first) + 1 - _MOST_NAMED} other cards"
    return f"{', '.join(first)} and {last}" if first else last
