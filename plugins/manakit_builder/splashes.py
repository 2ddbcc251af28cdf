"""Warning of a colour that a deck has too few lands for."""

from collections.abc import Iterator, Sequence

from manakit import Deck
from manakit_builder import traits
from manakit_builder.results import BuiltSpell

# A colour that less than this share of the lands make is a splash.
_SPLASH = 0.25
# A spell that is on curve less often than this is worth a second thought.
_SELDOM = 0.6


def splash_notes(deck: Deck, spells: Sequence[BuiltSpell]) -> Iterator[str]:
    lands = sum(each.count for each in deck.lands)
    for color in "WUBRG":
        sources = sum(each.count for each in deck.lands if color in traits.reach(each.card, deck.identity))
        seldom = [each for each in spells if f"{{{color}}}" in each.cost and each.after < _SELDOM]
        if seldom and sources < _SPLASH * lands:
            chances = traits.some_of([f"{each.name} {each.after:.0%}" for each in seldom])
            count = "1 land makes" if sources == 1 else f"{sources} lands make"
            yield f"{count} {{{color}}}, as more would cost the other spells too much; " + (
                f"think of cutting the splash: {chances} on curve"
            )
