"""A deck whose names have been resolved, and the spells in it."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from itertools import zip_longest
from operator import or_
from typing import Any

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError, Remedies
from manakit_core.cards.command_zone import chooses_a_color, is_signature_spell
from manakit_core.cards.costs import COLORS
from manakit_core.cards.deck_spells import Casting, DeckSpell
from manakit_core.cards.decklist import Entry, UnreadLine
from manakit_core.cards.formats import Format, most_copies
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import name_key, spelling
from manakit_core.cards.sight import Sight, sight_of
from manakit_core.cards.spell_notes import spell_notes
from manakit_core.cards.spells import Spell, SpellSettings
from manakit_core.cards.uncast import uncast_cards


@dataclass(frozen=True)
class Copies:
    card: PlayedCard
    count: int


@dataclass(frozen=True)
class Deck:
    """`main` is the library: commanders and the companion are outside it."""

    name: str
    format: Format
    format_reason: str
    main: tuple[Copies, ...]
    sideboard: tuple[Copies, ...] = ()
    commanders: tuple[PlayedCard, ...] = ()
    companion: PlayedCard | None = None
    unknown: tuple[str, ...] = ()
    # The lines that name the unknown cards.
    unknown_entries: tuple[Entry, ...] = ()
    unread: tuple[UnreadLine, ...] = ()
    warnings: tuple[str, ...] = ()
    x: int = 1
    overrides: Mapping[str, SpellSettings] = field(default_factory=dict)
    look_up: Callable[[str], PlayedCard] | None = field(default=None, repr=False, compare=False)
    _remedies: Remedies = field(default=Remedies(), repr=False, compare=False)
    # Whether the player chose `x`, even if they chose the default.
    _is_x_given: bool = field(default=False, repr=False)

    def __getstate__(self) -> dict[str, object]:
        """A copy for another process cannot look up more cards."""
        return vars(self) | {"look_up": None}

    @property
    def size(self) -> int:
        return sum(copies.count for copies in self.main)

    @property
    def lands(self) -> tuple[Copies, ...]:
        """The cards that can be a land drop, spells with a land face among them."""
        return tuple(copies for copies in self.main if copies.card.is_land)

    @property
    def identity(self) -> str:
        """The commanders' colours. With no commander marked or known, the deck's own stand in."""
        cards = [card for card in self.commanders if not is_signature_spell(card.card)]
        if self.format.has_commander and (not cards or any(card.name in self.unknown for card in cards)):
            cards += [*self.commanders, *(copies.card for copies in self.main)]
        colors = "".join([*(card.card.identity for card in cards), *self.chosen_colors.values()])
        return "".join(color for color in COLORS if color in colors)

    @property
    def chosen_colors(self) -> dict[str, str]:
        """For each commander whose colour is chosen before the game: that colour, or "" if none is needed.

        A list does not record the choice, so it is taken to be the colour that most cards still lack.
        """
        choosers = [card.name for card in self.commanders if chooses_a_color(card.card)]
        if not choosers:
            return {}
        printed = "".join(card.card.identity for card in self.commanders)
        needs = Counter(color for copies in self.main for color in copies.card.card.identity * copies.count)
        lacking = sorted(
            (color for color in COLORS if needs[color] and color not in printed), key=lambda c: -needs[c]
        )
        return dict(zip_longest(choosers, lacking[: len(choosers)], fillvalue=""))

    def most_copies(self, card: PlayedCard) -> int | None:
        """How many copies of a card the deck's format allows, with the sideboard. None for any number."""
        return most_copies(card.card, self.format)

    @property
    def spell_warnings(self) -> list[str]:
        """What is inexact about the help that spells give."""
        main = [(copies.card, copies.count) for copies in self.main]
        notes = spell_notes(main, self.commanders, self.companion, self._remedies.every_spell)
        notes += [
            f"{card.name} is judged by its cost alone, though a signature spell needs its oathbreaker in play"
            for card in self.commanders
            if is_signature_spell(card.card)
        ]
        return notes

    def spells(self) -> tuple[list[DeckSpell], list[str]]:
        """Every face that can be cast, with its other ways, and a note on each that cannot be judged."""
        found, skipped = self._spells
        return list(found), list(skipped)

    def ways_to_cast(self, with_sideboard: bool = False) -> tuple[list[DeckSpell], list[str]]:
        """As `spells`, but each way to cast a face stands alone, and so do some larger values of X."""
        cards = list(self._cards())
        if with_sideboard:
            cards += [
                (each.card, each.count, "sideboard") for each in self.sideboard if each.card != self.companion
            ]
        found, skipped = self._ways_of_each_face(cards, more_x=True)
        return [each for ways in found for each in ways], skipped

    def spell(self, name: str, drawn: bool = False) -> DeckSpell:
        """A spell by its card's or its face's name. It need not be in the deck, unless it is to be `drawn`.

        A commander or a companion is always at hand.
        """
        cards = [card for card, _, _ in self._cards() if card.name not in self.unknown]
        card = card_named(cards, name)
        if card and self.look_up and not _is_spelt_as(card, name):
            # The name may be exactly that of another card, which is not in the deck.
            with suppress(ManakitError):
                card = card_named([card, self.look_up(name)], name)
        if card is None:
            if self.look_up is None:
                raise ManakitError(f"{name} is not in the deck")
            card = self.look_up(name)
        faces = [face for face in card.faces if not face.face.is_land]
        if not faces and card not in cards:
            raise ManakitError(f"{card.name} is a land, and is not in the deck")
        if not faces:
            raise ManakitError(f"{card.name} is a land: it is played, not cast")
        face = next((face for face in faces if name_key(face.face.name) == name_key(name)), faces[0])
        places = [(count, zone) for each, count, zone in self._cards() if each is card]
        if drawn and not places:
            raise ManakitError(f"{card.name} is not in the library, so it cannot be drawn")
        found = _in_any_way(self._ways(card, face, *(places[0] if places else (1, "main"))))
        if drawn and found.zone == "main":
            return replace(found, spell=replace(found.spell, must_draw=True))
        return found

    def land(self, name: str) -> PlayedFace | None:
        """The land of the library that a name means, or None if it means a spell or no card of the library."""
        card = card_named((copies.card for copies in self.main), name)
        if card is None:
            return None
        named = [face for face in card.faces if name_key(face.face.name) == name_key(name)]
        return named[0] if named and named[0].face.is_land else _only_a_land(card)

    def likeness(self, spell: Spell) -> Hashable:
        """Equal for spells that this deck's mana cannot tell apart, so that they can share their games."""
        prices = tuple(map(_price_of, spell.ways_from_hand))
        # A card that must be drawn is told apart by its name. So is a commander, which cannot help itself, if
        # it could help another spell.
        is_named = spell.must_draw or ("commander" in spell.tags and self._may_help(spell))
        return prices, self._sight.view_of_spell(spell.tags), is_named and spell.name

    def _may_help(self, commander: Spell) -> bool:
        """Through its own rules, another commander's, or a price that counts it."""
        return not commander.is_plain or any(face.rules for card in self.commanders for face in card.faces)

    @cached_property
    def _sight(self) -> Sight:
        rules = (face.rules for card, _, _ in self._cards() for face in card.faces if face.rules)
        return reduce(or_, map(sight_of, rules), Sight())

    def _cards(self) -> Iterator[tuple[PlayedCard, int, str]]:
        yield from ((card, 1, "commander") for card in self.commanders)
        if self.companion:
            yield self.companion, 1, "companion"
        yield from ((copies.card, copies.count, "main") for copies in self.main)

    @cached_property
    def _spells(self) -> tuple[list[DeckSpell], list[str]]:
        found, skipped = self._ways_of_each_face(self._cards())
        return list(map(_in_any_way, found)), skipped

    @cached_property
    def _casting(self) -> Casting:
        return Casting([(copies.card, copies.count) for copies in self.main], self.commanders)

    @cached_property
    def _uncast(self) -> dict[str, str]:
        return uncast_cards([(copies.card, copies.count) for copies in self.main], self.format)

    def _ways_of_each_face(
        self, cards: Iterable[tuple[PlayedCard, int, str]], more_x: bool = False
    ) -> tuple[list[list[DeckSpell]], list[str]]:
        found = []
        skipped = []
        for card, count, zone in cards:
            for face in card.faces:
                if face.face.is_land or card.name in self.unknown:
                    continue
                try:
                    found.append(self._ways(card, face, count, zone, more_x))
                except ManakitError as error:
                    skipped.append(str(error))
        return found, list(dict.fromkeys(skipped))

    def _ways(
        self, card: PlayedCard, face: PlayedFace, count: int, zone: str, more_x: bool = False
    ) -> list[DeckSpell]:
        name = face.face.name
        override = self._override(card, face)
        x = self.x if override.x is None else override.x
        try:
            ways = self._casting.ways(card, face, zone, override, x)
        except ManakitError as error:
            raise ManakitError(f"{name}: {error}") from None
        if not ways:
            raise ManakitError(f"{name} has no mana cost; {self._remedies.no_mana_cost}")
        if any(each.turn > limits.TURN for each in ways):
            raise ManakitError(f"{name} would be on curve after turn {limits.TURN}, the limit")
        if more_x and override.x is None and self.x == 1 and not self._is_x_given:
            ways[1:1] = self._casting.with_more_x(ways[0], card)
        uncast = self._why_uncast(card, override)
        # A way that takes no mana is used whatever the lands, so it is not what a deck gives up on.
        return [
            replace(each, count=count, uncast=None if place and not each.spell.cost.mana_value else uncast)
            for place, each in enumerate(ways)
        ]

    def _why_uncast(self, card: PlayedCard, override: SpellSettings) -> str | None:
        if override.cast is not None:
            return None if override.cast else "not cast, as the settings say"
        # A player who says what a card costs them casts it.
        return None if override.cost else self._uncast.get(card.name)

    def _override(self, card: PlayedCard, face: PlayedFace) -> SpellSettings:
        """All the settings for a face, however each spells it.

        The whole card's name means its first face, except that `cast` then goes for them all.
        """
        keys = {name_key(face.face.name), name_key(card.name)}
        merged: dict[str, Any] = {}
        for name, settings in self.overrides.items():
            if name_key(name) in keys and card_named([card, *(c for c, _, _ in self._cards())], name) is card:
                is_for_face = face is card.faces[0] or name_key(name) == name_key(face.face.name)
                merged |= settings.model_dump(include=None if is_for_face else {"cast"}, exclude_none=True)
        return SpellSettings(**merged)


def _in_any_way(ways: list[DeckSpell]) -> DeckSpell:
    first, *others = ways
    return replace(first, spell=replace(first.spell, other_ways=tuple(each.spell for each in others)))


def _only_a_land(card: PlayedCard) -> PlayedFace | None:
    return card.faces[0] if all(face.face.is_land for face in card.faces) else None


def _is_spelt_as(card: PlayedCard, name: str) -> bool:
    return spelling(name) in map(spelling, [card.name, *(face.face.name for face in card.faces)])


def card_named(cards: Iterable[PlayedCard], name: str) -> PlayedCard | None:
    """The card that a name, or a face's, means. Of several, an exact spelling wins, and then a front face."""
    key = name_key(name)
    found = [
        (each != name and spelling(each) != spelling(name), place, card)
        for card in {id(card): card for card in cards}.values()
        for place, each in enumerate([card.name, *(face.name for face in card.card.faces)])
        if name_key(each) == key
    ]
    return min(found, key=lambda match: match[:2])[2] if found else None


def _price_of(spell: Spell) -> Hashable:
    """All that paying for one way to cast a spell depends on. A way's name is no part of that."""
    way = spell.way
    asks = (way.when, way.give_up, way.effects) if way else (None, (), ())
    return tuple(spell.cost.ways()), spell.discounts, spell.paid_with, spell.mana_from, asks
