"""The colours that a land is a source of, for counting. Games are played by the full rules, not by this."""

from collections.abc import Iterator

from manakit_core.cards.costs import COLORS, MANA_TYPES
from manakit_core.cards.deck import Deck
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.rules import Rules, Search, mana_units, matches


def land_colors(card: PlayedCard, deck: Deck | None) -> tuple[str, str]:
    """What a land makes or fetches freely, and what only on a condition or for mana. `C` is colourless."""
    found = [pair for face in card.faces if face.face.is_land for pair in _made(face, deck, fetching=True)]
    free = {color for colors, is_free in found if is_free for color in colors}
    bound = {color for colors, _ in found for color in colors} - free
    return "".join(filter(free.__contains__, MANA_TYPES)), "".join(filter(bound.__contains__, MANA_TYPES))


def _made(face: PlayedFace, deck: Deck | None, fetching: bool) -> Iterator[tuple[str, bool]]:
    rules = face.rules or Rules()
    tags = {*face.tags, *map(str.lower, rules.tags)}
    grants = [grant for grant in rules.grants if not grant.other and matches(grant.to, tags)]
    types = {*tags, *(name.lower() for grant in grants if not grant.when for name in grant.types)}
    if rules.choose == "basic_land_type":
        types |= {name.lower() for name in rules.choose_from or BASIC_LAND_TYPES}
    yield from ((color, True) for name, color in BASIC_LAND_TYPES.items() if name.lower() in types)

    words = {
        "chosen": "".join(rules.choose_from) if rules.choose == "color" and rules.choose_from else COLORS,
        "identity": deck.identity if deck else COLORS,
        "generic": "",
    }
    abilities = [(mana, True) for mana in rules.mana]
    abilities += [(mana, not grant.when) for grant in grants for mana in grant.mana]
    for mana, always in abilities:
        free = always and not (mana.when or mana.only_for or mana.cost or mana.could_be_made_by)
        yield from ((words.get(unit, unit), free) for choice in mana.add for unit in mana_units(choice))

    searches = [effect for effect in rules.effects if isinstance(effect, Search)] if fetching else []
    for search in searches:
        for target in (copies.card.faces[0] for copies in (deck.lands if deck else ())):
            if target.face.is_land and matches(search.find, target.tags):
                for colors, free in _made(target, deck, fetching=False):
                    yield colors, free and not (search.cost or search.when)
