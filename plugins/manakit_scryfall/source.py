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

    # Kept from `find` for `suggest`, which must not wait again on a network already found dead.
    _last: "CardFinder | None" = None

    def find(self, wanted: Sequence[CardRef], access: CardAccess) -> Found:
        from manakit_scryfall.lookup import CardFinder

        self._last = lookup = CardFinder(access)
        return lookup.find(wanted)

    def lands(self, access: CardAccess) -> list[Card]:
        from manakit_scryfall.lookup import CardFinder

        return CardFinder(access).lands()

    def advice_on_missing_cards(self, access: CardAccess) -> str:
        advice = "You can give a Scryfall bulk file with --cards FILE."
        return f"Scryfall was not asked, because of --offline. {advice}" if access.offline else advice

    def download_all(self, cache_dir: Path, progress: Callable[[int, int | None], None]) -> int:
        from manakit_scryfall.update import update

        return update(cache_dir, progress)

    def suggest(self, name: str, access: CardAccess) -> list[str]:
        from manakit_scryfall.lookup import CardFinder

        lookup = self._last
        if lookup is None or not lookup.serves(access):
            self._last = lookup = CardFinder(access)
        return lookup.suggest(name)
