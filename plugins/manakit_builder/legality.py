"""Which lands a deck's format allows, as far as the card data can tell."""

from collections.abc import Iterable, Iterator, Mapping

from manakit import Deck, Origin, PlayedCard
from manakit_builder.data_dates import in_words, legality_origins
from manakit_builder.traits import is_basic, is_named, some_of

# Narrowest first, so that the lands suit every format that the spells do.
_BY_SIZE = ("standard", "pauper", "pioneer", "modern", "legacy", "vintage")
# Fewer different cards than this may all be commons by chance.
_PAUPER_CARDS = 8
# These allow every land that build would add, so card data is not needed to tell.
_OPEN = {"constructed", "legacy", "vintage", "commander", "duel", "oathbreaker"}
# Formats that the card data does not list, and the listed one that has the same cards.
_SAME_CARDS = {"explorer": "pioneer"}


def fits_commander(card: PlayedCard, deck: Deck, identity: str) -> bool:
    return not deck.format.has_commander or set(card.card.identity) <= set(identity)


class Legality:
    """`lands` are the known lands by name, the deck's own among them, with their card data.

    `spells` has current card data for those of the deck's spells that have any.
    """

    def __init__(self, deck: Deck, lands: Mapping[str, PlayedCard], spells: Mapping[str, PlayedCard]) -> None:
        self._deck = deck
        self._spells = spells
        self._identity = deck.identity
        self._own = [lands[copies.card.name] for copies in deck.lands]
        self._format = _SAME_CARDS.get(deck.format.name, deck.format.name)
        self._is_stated = self._format not in ("constructed", "limited")
        if self._format == "constructed":
            self._format = self._smallest_format()
        nonbasic = [card.card for card in lands.values() if not is_basic(card)]
        self._has_data = not nonbasic or any(card.legal_in for card in nonbasic)

    def fault(self, card: PlayedCard) -> str | None:
        """Why a land would make the deck illegal."""
        if not fits_commander(card, self._deck, self._identity):
            return "outside the commander's colour identity"
        return self._not_legal([card]) if self._is_banned(card) else None

    def most_copies(self, card: PlayedCard) -> int | None:
        """None for any number. The format may be one that was guessed here, and that the deck does not know of."""
        return 1 if self._format in card.card.restricted_in else self._deck.most_copies(card)

    def allows_more(self, card: PlayedCard) -> bool:
        """Whether build may add copies unasked.

        If other lands have card data, one that has none is not taken to be legal in a named format.
        """
        legal = card.card.legal_in
        if self._format == "limited":
            return True
        if legal is not None:
            return bool(legal) if self._format == "constructed" else self._format in legal
        if card in self._own or (is_basic(card) and is_named(card)):
            return True
        return (
            self._format in _OPEN and is_named(card) and (self._format == "constructed" or not self._has_data)
        )

    def scope(self) -> str:
        """A phrase to follow the word "lands"."""
        if not self._has_data or self._format == "constructed":
            return ""
        guess = ", the smallest format that fits the list (--format changes it)"
        return f" legal in {self._format}{'' if self._is_stated else guess}"

    def origins(self, offered: Iterable[PlayedCard]) -> list[Origin]:
        """Of the legality that a choice among these lands rests on."""
        if self._format == "limited":
            return []
        return legality_origins([*offered, *self._own, *self._spells.values()])

    def warnings(self) -> Iterator[str]:
        if self._format == "limited":
            return
        if not self._has_data:
            only = "" if self._format in _OPEN else ", so only basics and the lands that you named were used"
            yield (
                f"there is no card data for lands, so their legality was not checked{only}; "
                "run `manakit cards update` or give --cards"
            )
        elif self._format == "constructed":
            yield "the format could not be told, so lands of any format were used; see --format"
        spells = [*self._deck.commanders, *(each.card for each in self._deck.main if not each.card.is_land)]
        if banned := [card for card in self._current(spells) if self._is_banned(card)]:
            yield f"these spells are {self._not_legal(banned)}: {some_of([card.name for card in banned])}"

    def _current(self, spells: Iterable[PlayedCard]) -> list[PlayedCard]:
        return [self._spells.get(card.name, card) for card in spells]

    def _not_legal(self, cards: Iterable[PlayedCard]) -> str:
        return f"not legal in {self._format} according to {in_words(legality_origins(cards))}"

    def _is_banned(self, card: PlayedCard) -> bool:
        legal = card.card.legal_in
        return self._is_stated and legal is not None and self._format not in legal

    def _smallest_format(self) -> str:
        spells = [each.card for each in (*self._deck.main, *self._deck.sideboard) if not each.card.is_land]
        known = [
            card.card.legal_in
            for card in (*self._current(spells), *self._own)
            if card.card.legal_in and not is_basic(card)
        ]
        names = [name for name in _BY_SIZE if name != "pauper" or len(known) >= _PAUPER_CARDS]
        return (
            min(names, key=lambda name: sum(name not in legal for legal in known)) if known else "constructed"
        )
