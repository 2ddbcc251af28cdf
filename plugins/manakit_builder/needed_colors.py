"""The colours that a deck needs its lands to make."""

from collections import Counter
from collections.abc import Iterable

from manakit import Deck, Goal, Spell
from manakit_builder import traits
from manakit_builder.real_costs import cast_spells, costs_for_lands


def needed_symbols(deck: Deck, goal: Goal) -> set[str]:
    """The mana symbols to find lands for."""

    def symbols_of(spells: Iterable[Spell]) -> set[str]:
        """A hybrid symbol adds its colours only if no other symbol needs one of them."""
        pips = {
            pip for spell in spells for cost in costs_for_lands(spell) for way in cost.ways() for pip in way
        }
        plain = {pip for pip in pips if len(pip) == 1}
        return plain.union(*(pip for pip in pips if plain.isdisjoint(pip)))

    spells = cast_spells(deck)
    wanted = symbols_of(each.spell for each in spells)
    asked = goal.spells if goal.drawn == "ignored" else ()
    faces = Counter(each.card for each in spells)
    symbols = symbols_of([*asked, *(each.spell for each in spells if faces[each.card] == 1)])
    # An adventure or a split card that has one half in the deck's colours may be there for that half.
    served = {each.card for each in spells if symbols_of([each.spell]) <= symbols}
    symbols |= symbols_of(each.spell for each in spells if faces[each.card] > 1 and each.card not in served)
    symbols = symbols or wanted
    symbols |= {color for each in deck.lands for color in traits.shown_colors(each.card)} & wanted
    return symbols
