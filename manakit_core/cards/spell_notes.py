"""What a result must say of a deck's spells: a line for each way in which they are not played in full."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from manakit_core.cards.mana_help import gives_mana
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Face
from manakit_core.cards.sight import Sight, sight_of

# The names on one line. A 60-card list seldom has more, and a Commander list would fill the screen.
_MOST_NAMED = 10


def spell_notes(
    main: Sequence[tuple[PlayedCard, int]], outside: Sequence[PlayedCard], where_to_look: str
) -> list[str]:
    """`main` has each card with its count. `outside` are the commanders and the companion."""
    library = [card for card, _ in sorted(main, key=lambda copies: -copies[1])]
    # A commander is at hand in every game, so it comes before any number of copies.
    cards = [*outside, *library]
    missed = [card for card in outside if card.unmodelled_mana or _would_give_mana(card)]
    missed += [card for card in library if card.unmodelled_mana]
    approximated = [card for card in library if _has(card, "approximate") and card not in missed]
    ignored = [card for card in outside if _has(card, "approximate") or _would_discount(card)]
    ignored += [card for card in cards if _has(card, "ignored")]
    ignored = [card for card in ignored if card not in missed and card not in approximated]
    groups = {
        "these seem to make mana, but are not counted": missed,
        "these spells are approximated": approximated,
        "what these say of mana, lands, untapping or costs is left out": ignored,
    }
    notes = [f"{heading}: {_names(group)}; {where_to_look}" for heading, group in groups.items() if group]
    return notes + _notes_on_counting(library, outside)


def _notes_on_counting(library: Sequence[PlayedCard], outside: Sequence[PlayedCard]) -> list[str]:
    """The permanents that the deck's own rules would count, but that games leave out."""
    sights = (sight_of(face.rules) for card in library for face in card.faces if face.rules)
    sight = reduce(or_, sights, Sight())

    def is_seen(face: PlayedFace) -> bool:
        return sight.sees_in_play(face.face, face.tags) or sight.sees_cast(face.tags)

    def is_miscounted(face: PlayedFace) -> bool:
        return any(sight.sees_in_play(Face(name=""), tags | {"permanent"}) for tags in face.uncounted)

    groups = {
        "other cards would count these, which are in play only if the objective casts them": [
            card for card in outside if any(map(is_seen, card.faces))
        ],
        "other cards would count the permanents that these make, become or lose, which are left out": [
            card for card in (*outside, *library) if any(map(is_miscounted, card.faces))
        ],
    }
    return [f"{heading}: {_names(group)}" for heading, group in groups.items() if group]


def _spell_faces(card: PlayedCard) -> list[PlayedFace]:
    return [face for face in card.faces if not face.face.is_land]


def _has(card: PlayedCard, support: str) -> bool:
    return any(face.support == support for face in _spell_faces(card))


def _would_give_mana(card: PlayedCard) -> bool:
    return any(face.rules and gives_mana(face.rules) for face in _spell_faces(card))


def _would_discount(card: PlayedCard) -> bool:
    return any(face.rules and face.rules.when_played.discounts for face in _spell_faces(card))


def _names(cards: Iterable[PlayedCard]) -> str:
    names = list(dict.fromkeys(card.name for card in cards))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED} more"]
    return "; ".join(names)
