"""Decides which card each line of a decklist means."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from manakit import Card, CardAccess, CardRef, Found, name_key
from manakit_scryfall.cache import Cache
from manakit_scryfall.names import (
    NEAR_SCORE,
    Rank,
    Speller,
    batch_name,
    is_near,
    printing_of,
    without_rebalance,
)
from manakit_scryfall.objects import CURRENCIES, ScryfallCard
from manakit_scryfall.searches import DIGITAL_NAMES, LAND_NAMES, land_search

if TYPE_CHECKING:
    from manakit_scryfall.remote import Remote

# With this many names that Scryfall does not know, the rest of a list is not worth the wait.
MOST_UNKNOWN = 200


class CardFinder:
    """One `find` and the suggestions that follow it, or one `refresh` and the look-ups that follow that."""

    def __init__(self, access: CardAccess) -> None:
        self._access = access
        self._cache = Cache(access)
        self._trouble: str | None = None
        self._reported: str | None = None
        self.has_refreshed_lands = False

    def serves(self, access: CardAccess) -> bool:
        """Whether it was made for the same card data and network settings."""
        return replace(access, tell=self._access.tell) == self._access

    def find(self, wanted: Sequence[CardRef]) -> Found:
        refs = list(dict.fromkeys(wanted))
        found = Found()
        with closing(self._cache):
            missing = [ref for ref in refs if not self._cache.named(ref.name)]
            if missing and not (self._access.offline or self._trouble):
                self._fetch(missing)
            for ref in refs:
                card, warning = self._choose(ref)
                if card:
                    found.cards[ref] = self._cache.latest(card)
                if warning:
                    found.warnings.append(warning)
        found.warnings = list(dict.fromkeys(self._cache.warnings + found.warnings))
        # A refresh reports its own trouble.
        if len(found.cards) < len(refs) and self._trouble != self._reported:
            found.trouble = self._trouble
        return found

    def lands(self) -> list[Card]:
        with closing(self._cache):
            return self._cache.lands()

    def refresh(self, wanted: Sequence[CardRef], currency: str | None) -> list[str]:
        self.has_refreshed_lands = currency is not None
        with closing(self._cache):
            if self._cache.has_bulk_file():
                return []
            if not self._access.offline:
                self._renew(wanted, currency)
            self._reported = self._trouble
            if currency is None or self._has_every_land():
                facts = "legality and prices" if currency else "legality"
                kept = f"{facts} could not be refreshed, so the cache was used: {self._trouble}"
                return [kept] if self._trouble else []
        cause = self._trouble or "Scryfall was not asked, because of --offline"
        return [
            f"lands are missing, as only those that manakit defines or has met before are known: {cause}; "
            "for all of them, run again with a network, run `manakit cards update`, or give a bulk file with --cards"
        ]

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

    def _has_every_land(self) -> bool:
        return self._cache.has_download() or any(
            self._cache.has_note(land_search(each).topic) for each in CURRENCIES
        )

    def _renew(self, wanted: Sequence[CardRef], currency: str | None) -> None:
        from manakit_scryfall.api import ApiError

        try:
            if currency:
                self._remote.fetch_lands(currency)
            known = filter(None, (self._cache.named(ref.name) for ref in wanted))
            old = [match.card for match in known if self._cache.is_old(match.card)]
            self._remote.refresh_names(batch_name(card) for card in old)
            if currency:
                self._remote.fetch_aliases(LAND_NAMES)
        except ApiError as error:
            self._trouble = str(error)

    def _fetch(self, missing: list[CardRef]) -> None:
        from manakit_scryfall.api import ApiError

        try:
            if self.has_refreshed_lands:
                # These names come from decks and definitions, so they need no second guess.
                self._remote.fetch_names(ref.name for ref in missing)
            else:
                self._fetch_lines(missing)
        except ApiError as error:
            self._trouble = str(error)

    def _fetch_lines(self, missing: list[CardRef]) -> None:
        """Ask in the order that `_choose` prefers, each time only for lines that still lack a card."""
        from manakit_scryfall.remote import BATCH, MOST_BATCHES

        # A set and number may still settle a name, at a second request for each batch.
        can_finish = 2 * len(missing) <= BATCH * MOST_BATCHES
        unsettled: list[CardRef] = []
        for start in range(0, len(missing), BATCH):
            if len(unsettled) >= MOST_UNKNOWN:
                # The list's real cards may still include a back face or a flavour name.
                self._remote.fetch_exactly((ref.name for ref in self._unsettled(unsettled)), most_misses=1)
                self._trouble = (
                    f"Scryfall does not know {MOST_UNKNOWN} or more of the names, so it was not asked about the last "
                    f"{len(missing) - start:,}; after `manakit cards update`, a list of any length is checked"
                )
                return
            batch = [ref for ref in missing[start : start + BATCH] if not self._cache.named(ref.name)]
            self._remote.fetch_names(ref.name for ref in batch)
            self._remote.fetch_names(without_rebalance(ref.name) for ref in self._unnamed(batch))
            printings = filter(None, (printing_of(ref.set_code, ref.number) for ref in self._unnamed(batch)))
            self._remote.fetch_printings(each for each in printings if not self._cache.printed(each))
            if any(not self._remote.is_back_face(ref.name) for ref in self._unsettled(batch)):
                self._remote.fetch_aliases(DIGITAL_NAMES)
            unsettled += self._unsettled(batch) if can_finish else self._unnamed(batch)
        self._remote.fetch_exactly(without_rebalance(ref.name) for ref in self._unsettled(unsettled))

    def _unnamed(self, refs: list[CardRef]) -> list[CardRef]:
        named = self._cache.named
        return [ref for ref in refs if not (named(ref.name) or named(without_rebalance(ref.name)))]

    def _unsettled(self, refs: list[CardRef]) -> list[CardRef]:
        return [
            ref
            for ref in self._unnamed(refs)
            if not self._printed(ref) or self._remote.is_back_face(ref.name)
        ]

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
        if not is_near(ref.name, own) and (near := self._speller.nearest(ref.name, NEAR_SCORE)):
            likeliest, _ = near[0]
            return None, f'"{ref.name}" looks like {likeliest}, but {printing} is {card.name}; using neither'
        return card, f'"{ref.name}" is not a known card name; using {card.name}, which is {printing}'
