"""The card source that the core calls."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from manakit import Card, CardAccess, CardRef, CardSource, Found

if TYPE_CHECKING:
    from manakit_scryfall.lookup import CardFinder


class Scryfall(CardSource):
    """Looks in the `--cards` file, then the cache, then Scryfall's API."""

    name = "scryfall"

    # Kept for the calls that follow a `find` or a `refresh`, which must not wait again on a dead network.
    _last: "CardFinder | None" = None

    def find(self, wanted: Sequence[CardRef], access: CardAccess) -> Found:
        self._start_afresh_unless_refreshed()
        return self._finder(access).find(wanted)

    def refresh(self, wanted: Sequence[CardRef], currency: str | None, access: CardAccess) -> list[str]:
        self._last = None
        return self._finder(access).refresh(wanted, currency)

    def lands(self, access: CardAccess) -> list[Card]:
        self._start_afresh_unless_refreshed()
        return self._finder(access).lands()

    def advice_on_missing_cards(self, access: CardAccess) -> str:
        advice = "You can give a Scryfall bulk file with --cards FILE."
        return f"Scryfall was not asked, because of --offline. {advice}" if access.offline else advice

    def download_all(self, cache_dir: Path, progress: Callable[[int, int | None], None]) -> int:
        from manakit_scryfall.update import update

        return update(cache_dir, progress)

    def suggest(self, name: str, access: CardAccess) -> list[str]:
        return self._finder(access).suggest(name)

    def _finder(self, access: CardAccess) -> "CardFinder":
        from manakit_scryfall.lookup import CardFinder

        if self._last is None or not self._last.serves(access):
            self._last = CardFinder(access)
        return self._last

    def _start_afresh_unless_refreshed(self) -> None:
        if self._last and not self._last.has_refreshed_lands:
            self._last = None
