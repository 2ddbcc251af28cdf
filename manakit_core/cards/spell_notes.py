"""What a result must say of a deck's spells: a line for each way in which they are not played in full."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from manakit_core.cards.effects import Create
from manakit_core.cards.mana_help import gives_mana
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Face
from manakit_core.cards.rules import Rules
from manakit_core.cards.sight import Sight, parts_of, sight_of

# The names on one line. A 60-card list seldom has more, and a Commander list would fill the screen.
_MOST_NAMED = 10


def spell_notes(
    main: Sequence[tuple[PlayedCard, int]],
    commanders: Sequence[PlayedCard],
    companion: PlayedCard | None,
    where_to_look: str,
) -> list[str]:
    """`main` has each card with its count."""
    outside = [*commanders, *filter(None, [companion])]
    # Among equals a commander comes first, as it is at hand in every game.
    counted = [*((card, 1) for card in outside), *main]
    cards = [card for card, _ in sorted(counted, key=lambda copies: -copies[1])]
    missed = []
    approximated = []
    ignored = []
    for card in cards:
        faces = [face for face in card.faces if not face.face.is_land]
        # A companion is never in play.
        unplayed = [face.rules for face in faces if face.rules and card is companion]
        if card.unmodelled_mana or any(map(gives_mana, unplayed)):
            missed.append(card)
        elif not unplayed and any(map(_is_approximated, faces)):
            approximated.append(card)
        elif any(face.approximate for face in faces) or any(r.when_played.discounts for r in unplayed):
            ignored.append(card)
    groups = {
        "these seem to make mana, but are not counted": missed,
        "these spells are approximated": approximated,
        "what these say of mana, lands, untapping or costs is left out": ignored,
    }
    notes = [f"{heading}: {_names(group)}; {where_to_look}" for heading, group in groups.items() if group]
    return notes + _notes_on_counting(cards, outside)


def _is_approximated(face: PlayedFace) -> bool:
    """A spell with rules only for casting it does nothing, so the rest of its text is simply left out."""
    return bool(face.approximate and face.rules and face.rules.but_casting != Rules())


def _notes_on_counting(cards: Sequence[PlayedCard], outside: Sequence[PlayedCard]) -> list[str]:
    """The permanents that the deck's own rules would count, but that games leave out."""
    sights = (
        sight_of(face.rules) for card in cards if card not in outside for face in card.faces if face.rules
    )
    sight = reduce(or_, sights, Sight())

    def is_seen(face: PlayedFace) -> bool:
        tokens = [part for part in parts_of(face.rules) if isinstance(part, Create)] if face.rules else []
        is_counted = sight.sees_in_play(face.face, face.tags) or sight.sees_cast(face.tags)
        return is_counted or any(map(sight.sees_token, tokens))

    def is_miscounted(face: PlayedFace) -> bool:
        return any(sight.sees_in_play(Face(name=""), tags) for tags in face.uncounted)

    groups = {
        "other cards would count these, which are in play only if the objective casts them": [
            card for card in outside if any(map(is_seen, card.faces))
        ],
        "other cards would count the permanents that these make, become or lose, which are left out": [
            card for card in cards if any(map(is_miscounted, card.faces))
        ],
    }
    return [f"{heading}: {_names(group)}" for heading, group in groups.items() if group]


def _names(cards: Iterable[PlayedCard]) -> str:
    names = list(dict.fromkeys(card.name for card in cards))
    if len(names) > _MOST_NAMED + 1:
        names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED} more"]
    return "; ".join(names)
