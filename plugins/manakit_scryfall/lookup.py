"""Decides which card each line of a decklist means."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from manakit import Card, CardAccess, CardRef, Found, name_key
from manakit_scryfall.cache import Cache
from manakit_scryfall.names import NEAR_SCORE, Rank, Speller, printing_of, without_rebalance
from manakit_scryfall.objects import ScryfallCard

if TYPE_CHECKING:
    from manakit_scryfall.remote import Remote


class CardFinder:
    """One `find`, and the suggestions that follow it."""

    def __init__(self, access: CardAccess) -> None:
        self._access = access
        self._cache = Cache(access)
        self._trouble: str | None = None

    def serves(self, access: CardAccess) -> bool:
        """Whether it was made for the same card data and network settings."""
        return replace(access, tell=self._access.tell) == self._access

    def find(self, wanted: Sequence[CardRef]) -> Found:
        refs = list(dict.fromkeys(wanted))
        found = Found()
        with closing(self._cache):
            missing = [ref for ref in refs if not self._cache.named(ref.name)]
            if missing and not self._access.offline:
                self._fetch(missing)
            for ref in refs:
                card, warning = self._choose(ref)
                if card:
                    found.cards[ref] = card.to_card()
                if warning:
                    found.warnings.append(warning)
        found.warnings = list(dict.fromkeys(self._cache.warnings + found.warnings))
        found.trouble = self._trouble if len(found.cards) < len(refs) else None
        return found

    def lands(self) -> list[Card]:
        with closing(self._cache):
            return [card.to_card() for card in self._cache.lands()]

    def suggest(self, name: str) -> list[str]:
        with closing(self._cache):
            nearest = self._speller.nearest(name)
            near = [each for each, score in nearest if score >= NEAR_SCORE]
            likely = near or self._speller.completions(name) or self._guess(name)
        return list(dict.fromkeys(likely + [each for each, _ in nearest]))[:3]

    @cached_property
    def _speller(self) -> Speller:
        return Speller(self._cache.names())

    @cached_property
    def _remote(self) -> "Remote":
        from manakit_scryfall.remote import Remote

        return Remote(self._cache, self._access.tell)

    def _fetch(self, missing: list[CardRef]) -> None:
        """Ask in the order that `_choose` prefers, each time only for lines that still lack a card."""
        from manakit_scryfall.api import ApiError

        def unnamed() -> list[CardRef]:
            named = self._cache.named
            return [ref for ref in missing if not (named(ref.name) or named(without_rebalance(ref.name)))]

        try:
            self._remote.fetch_names(ref.name for ref in missing)
            self._remote.fetch_names(without_rebalance(ref.name) for ref in unnamed())
            printings = filter(None, (printing_of(ref.set_code, ref.number) for ref in unnamed()))
            self._remote.fetch_printings(each for each in printings if not self._cache.printed(each))
            self._remote.fetch_exactly(
                without_rebalance(ref.name)
                for ref in unnamed()
                if not self._printed(ref) or self._remote.is_back_face(ref.name)
            )
        except ApiError as error:
            self._trouble = str(error)

    def _guess(self, name: str) -> list[str]:
        if self._access.offline or self._trouble:
            return []
        from manakit_scryfall.api import ApiError

        try:
            guess = self._remote.guess(name)
        except ApiError as error:
            self._trouble = str(error)
            return []
        return [guess] if guess else []

    def _choose(self, ref: CardRef) -> tuple[ScryfallCard | None, str | None]:
        """The card, and a warning whenever it is not plainly the one that the line names."""
        if match := self._cache.named(ref.name):
            reported = f'"{ref.name}" is read as {match.card.name}, which Scryfall gives for that name'
            return match.card, reported if match.rank == Rank.REPORTED else None
        if match := self._cache.named(without_rebalance(ref.name)):
            warning = f'"{ref.name}" is not in the card data; using {match.card.name}, whose text may differ'
            return match.card, warning
        if card := self._printed(ref):
            return self._by_printing(ref, card)
        return None, None

    def _printed(self, ref: CardRef) -> ScryfallCard | None:
        printing = printing_of(ref.set_code, ref.number)
        return self._cache.printed(printing) if printing else None

    def _by_printing(self, ref: CardRef, card: ScryfallCard) -> tuple[ScryfallCard | None, str | None]:
        """Trust a set and number, unless the name looks like a misspelling of some other card."""
        own = {card.name, *(face.name for face in card.faces)}
        if name_key(ref.name) in map(name_key, own):
            return card, None
        printing = f"({(ref.set_code or '').upper()}) {ref.number}"
        near = [name for name, score in self._speller.nearest(ref.name) if score >= NEAR_SCORE]
        if near and own.isdisjoint(near):
            return None, f'"{ref.name}" looks like {near[0]}, but {printing} is {card.name}; using neither'
        return card, f'"{ref.name}" is not a known card name; using {card.name}, which is {printing}'
