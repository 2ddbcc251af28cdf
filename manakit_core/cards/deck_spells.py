"""A face of a deck's card as the spells that its player plans for, each with its turn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import comb

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.cards.caveats import Caveats
from manakit_core.cards.costs import Cost
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Discount
from manakit_core.cards.spells import Spell, SpellSettings, ways_to_cast

# A spell with an X is also judged at these values, as far as they take no more than so much mana.
_MORE_X = (2, 4)
_MOST_MANA_FOR_MORE_X = 8
# Another card's discount sets a spell's turn only if about half of the games have one among so many cards.
# The number is the same for every spell, or a dear one could get an earlier turn than a cheap one.
_OFTEN_DRAWN = 0.45
_CARDS_SEEN = 10


@dataclass(frozen=True)
class Timing:
    """How a turn is found from games: it is the first, from `earliest`, by which half of them cast `spell`."""

    spell: Spell
    earliest: int


@dataclass(frozen=True)
class DeckSpell:
    """A castable face of a card, and the turn on which it is on curve.

    Where its price depends on the board, `turn` is only the latest that it can be. `Trial.on_usual_turns`
    finds the real one.
    """

    spell: Spell
    turn: int
    card: str
    count: int = 1
    zone: str = "main"
    # Why the deck does not cast it, if it does not.
    uncast: str | None = None
    timing: Timing | None = field(default=None, repr=False)


class Casting:
    """What the rest of a deck means for casting one of its cards. `library` has each card with its count."""

    def __init__(self, library: Sequence[tuple[PlayedCard, int]], commanders: Sequence[PlayedCard]) -> None:
        self._size = sum(count for _, count in library)
        self._caveats = Caveats([*commanders, *(card for card, _ in library)])
        self._in_library = [(found, count) for card, count in library if (found := _discounts(card))]
        self._in_command_zone = [(card.name, _discounts(card)) for card in commanders]

    def ways(
        self, card: PlayedCard, face: PlayedFace, zone: str, settings: SpellSettings, x: int
    ) -> list[DeckSpell]:
        """Each way to cast a face, to be judged alone. There are none if it has no cost.

        Raises `ManakitError` for a cost that cannot be judged.
        """
        more_tags = frozenset({"commander"} if zone == "commander" else ())

        def as_printed() -> list[DeckSpell]:
            spells = ways_to_cast(face, x, more_tags)
            return [self._timed(self._caveats.added(each, face), card, spells[0].cost) for each in spells]

        if settings.cost:  # A cost that the player gives is what the spell really costs them.
            spell = Spell(
                face.face.name, Cost.parse(settings.cost, x), face.tags | more_tags, face.face.type_line
            )
            ways = [DeckSpell(spell, max(spell.cost.mana_value, 1), card.name)]
            with suppress(ManakitError):  # The printed cost may be why they gave another.
                ways = [_no_sooner_than(ways[0], usual) for usual in as_printed()[:1]] or ways
        else:
            ways = as_printed()
        if ways and settings.turn:
            timing = ways[0].timing and replace(ways[0].timing, earliest=settings.turn)
            ways[0] = replace(ways[0], turn=settings.turn, timing=timing)
        return [replace(each, zone=zone) for each in ways]

    def with_more_x(self, first: DeckSpell, card: PlayedCard) -> list[DeckSpell]:
        """The same spell at larger values of X, if it has one."""
        spell = first.spell
        costs = [replace(spell.cost, x=x) for x in _MORE_X if spell.cost.has_x]
        timed = (self._timed(replace(spell, cost=cost), card, cost) for cost in costs)
        return [
            replace(first, spell=each.spell, turn=each.turn, timing=each.timing)
            for each in timed
            if each.spell.cost.mana_value <= _MOST_MANA_FOR_MORE_X
        ]

    def _timed(self, spell: Spell, card: PlayedCard, printed: Cost) -> DeckSpell:
        way = spell.way
        earliest = way.earliest if way else 1
        turn = max(spell.cost.mana_value, earliest)
        # Such a way can take longer than its mana does, but is of no use later than the printed cost.
        waits = bool(way and (way.give_up or way.when))
        if waits:
            turn = max(turn, printed.mana_value)
        depends_on_board = waits or spell.discounts or spell.paid_with or self._is_often_cheaper(spell, card)
        return DeckSpell(spell, turn, card.name, timing=Timing(spell, earliest) if depends_on_board else None)

    def _is_often_cheaper(self, spell: Spell, card: PlayedCard) -> bool:
        def applies(discounts: Sequence[Discount]) -> bool:
            # Any type may be the one that is chosen.
            return any(matches(each.spells or (), spell.tags | {"chosen"}) for each in discounts)

        if "" not in spell.cost.ways()[0]:
            return False
        if any(applies(discounts) for name, discounts in self._in_command_zone if name != card.name):
            return True
        copies = sum(count for discounts, count in self._in_library if applies(discounts))
        seen = min(_CARDS_SEEN, self._size)
        return 1 - comb(self._size - copies, seen) / comb(self._size, seen) >= _OFTEN_DRAWN


def _no_sooner_than(given: DeckSpell, usual: DeckSpell) -> DeckSpell:
    """A spell at the cost that its player gave, which keeps its usual turn unless that cost needs a later one."""
    timing = usual.timing and replace(usual.timing, earliest=max(usual.timing.earliest, given.turn))
    return replace(given, turn=max(given.turn, min(usual.turn, limits.TURN)), timing=timing)


def _discounts(card: PlayedCard) -> list[Discount]:
    """Those that it gives to other spells."""
    return [each for face in card.faces if face.rules for each in face.rules.discounts if each.spells]
