"""The cards that a deck plainly holds for something other than casting them. In doubt, a card is cast."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from manakit_core.base.errors import ManakitError
from manakit_core.cards.caveats import some_of
from manakit_core.cards.costs import COLOR_WORDS, COLORS, Cost
from manakit_core.cards.formats import Format
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.ramp import is_lasting_ramp

# A permanent of this mana value or more is a target for enablers, and is too dear to be one.
_DEAR = 7
# Each of these is a count of copies in a deck of 60 cards or fewer. A larger deck needs more.
_DECK_SIZE = 60
_ENABLERS = 4
_DREDGERS = 8
# With so much lasting ramp, a deck really casts its dear spells.
_RAMP = 9
# A list with fewer lands than this is waiting for them, so its lands say nothing of its colours.
_FEWEST_LANDS = 8
# A colour with no more sources than this is not one that the deck relies on.
_FEW_SOURCES = 2
# In a list that waits for its lands, a colour is given up only for so few cards: of any other use, and if
# that is only to be put into play.
_FEW_CARDS = 8
_FEW_TARGETS = 3
# The text of an enabler that takes only cheap cards, or that costs as much as casting them.
_TAKES_NO_DEAR_CARD = re.compile(
    r"(mana value|power) (\w+ or less(?!, where X is \d plus)|equal to the number|less than)"
)


def uncast_cards(library: Sequence[tuple[PlayedCard, int]], game_format: Format) -> dict[str, str]:
    """The reason for each, by its name. `library` has each card with its count."""
    # Those games are long, and no plan comes together in most of them.
    if game_format.has_commander or not any(
        face.uses or _is_free(face) for card, _ in library for face in card.faces
    ):
        return {}
    deck = _Library(library)
    reasons = ((each.name, next(deck.reasons(each), None)) for each in deck.spells)
    return {name: f"not cast: {reason}" for name, reason in reasons if reason}


@dataclass(frozen=True)
class _HeldFace:
    """A spell of the library. `name` is that of its card."""

    name: str
    face: PlayedFace
    count: int
    cost: Cost


class _Library:
    def __init__(self, cards: Sequence[tuple[PlayedCard, int]]) -> None:
        self._cards = cards
        self._scale = max(sum(count for _, count in cards) // _DECK_SIZE, 1)
        self._faces = [
            _HeldFace(card.name, face, count, cost)
            for card, count in cards
            for face in card.faces
            if not face.face.is_land and (cost := _cost(face))
        ]
        # A card with more faces has a choice of uses, and is taken as cast.
        single = {card.name for card, _ in cards if len(card.faces) == 1}
        self.spells = [each for each in self._faces if each.name in single]

    def reasons(self, spell: _HeldFace) -> Iterator[str]:
        face = spell.face
        if "dredges" in face.uses and "creature" in face.tags and self._dredges:
            yield "it is there to be dredged"
        is_dear = spell.cost.mana_value >= _DEAR and not (face.rules and face.rules.changes_casting)
        if is_dear and not face.caveat and (enablers := self._enablers(spell)) and not self._ramps:
            yield f"it is there to be put into play by {enablers}"
        if (use := self._other_use(spell)) and (colors := self._colors_given_up(spell)):
            yield f"the deck is not built to make {colors} mana, and {use}"

    def _other_use(self, spell: _HeldFace) -> str | None:
        return _own_use(spell.face) or (
            (enablers := self._enablers(spell)) and f"{enablers} can put it into play"
        )

    def _enablers(self, target: _HeldFace) -> str | None:
        """Their names, if the deck has enough to count on."""
        found = [
            each for each in self._cheats if each.name != target.name and _can_take(each.face, target.face)
        ]
        # A deck that dredges sees most of its cards, so one is enough.
        if sum(each.count for each in found) < (1 if self._dredges else _ENABLERS * self._scale):
            return None
        return some_of(each.face.face.name for each in sorted(found, key=lambda each: -each.count))

    def _colors_given_up(self, spell: _HeldFace) -> str:
        pips = [pip for pip in spell.cost.ways()[-1] if pip and set(pip) <= self._unwanted_colors]
        return some_of(COLOR_WORDS[color] for color in COLORS if color in "".join(pips)) if pips else ""

    @cached_property
    def _unwanted_colors(self) -> set[str]:
        """Those that only cards with other uses need, and that few cards make."""
        others = [each for each in self.spells if self._other_use(each)]
        needed = {color for each in self._faces if each not in others for color in each.cost.colors}
        unwanted = {color for color in COLORS if color not in needed and not self._is_made(color)}
        if sum(count for card, count in self._cards if card.is_land) >= _FEWEST_LANDS:
            return unwanted

        def is_slight(color: str) -> bool:
            needing = [each for each in others if color in each.cost.colors]
            targets = sum(each.count for each in needing if not _own_use(each.face))
            return sum(each.count for each in needing) <= _FEW_CARDS and targets <= _FEW_TARGETS

        return set(filter(is_slight, unwanted)) if needed else set()

    def _is_made(self, color: str) -> bool:
        """Whether more than a few cards make it or find it. Even one basic land is there for its colour."""
        makers = [face for card, _ in self._cards for face in card.faces if color in face.summary().colors]

        def gives(face: PlayedFace) -> bool:
            searches = face.summary().searches
            return face in makers or any(each.matches(search.find) for search in searches for each in makers)

        sources = sum(count for card, count in self._cards if any(map(gives, card.faces)))
        return sources > _FEW_SOURCES or any("basic" in face.tags for face in makers)

    @cached_property
    def _cheats(self) -> list[_HeldFace]:
        return [each for each in self._faces if "cheats" in each.face.uses and each.cost.mana_value < _DEAR]

    @cached_property
    def _dredges(self) -> bool:
        return (
            sum(each.count for each in self._faces if "dredges" in each.face.uses) >= _DREDGERS * self._scale
        )

    @cached_property
    def _ramps(self) -> bool:
        return sum(count for card, count in self._cards if is_lasting_ramp(card)) >= _RAMP * self._scale


def _cost(face: PlayedFace) -> Cost | None:
    """The printed cost or, if there is none, that of its first way."""
    ways = face.rules.ways if face.rules else ()
    with suppress(ManakitError):
        return Cost.parse(face.face.mana_cost or (ways[0].cost if ways else ""))
    return None


def _own_use(face: PlayedFace) -> str | None:
    if face.uses & {"works_uncast", "dredges"}:
        return "it is of use without being cast"
    return "it can be cast without mana" if _is_free(face) else None


def _is_free(face: PlayedFace) -> bool:
    """Whether it has a way that takes no mana, or no mana cost, which is for other cards to cast it without."""
    ways = face.rules.ways if face.rules else ()
    return any(not face.face.mana_cost or not Cost.parse(way.cost).mana_value for way in ways)


def _can_take(enabler: PlayedFace, target: PlayedFace) -> bool:
    text = enabler.face.oracle_text
    if "permanent" not in target.tags:
        return False
    if text is None:
        return "creature" in target.tags
    kinds = {"permanent", *map(str.lower, target.face.types)} - {"legendary"}
    return not _TAKES_NO_DEAR_CARD.search(text) and not kinds.isdisjoint(re.findall(r"[a-z]+", text.lower()))
