"""The card source that the core calls."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from manakit import Card, CardAccess, CardRef, CardSource, Found

if TYPE_CHECKING:
    from manakit_scryfall.lookup import Lookup


class Scryfall(CardSource):
    """Looks in the `--cards` file, then the cache, then Scryfall's API."""

    name = "scryfall"

    # Kept from `find` for `suggest`, which must not wait again on a network already found dead.
    _last: "Lookup | None" = None

    def find(self, wanted: Sequence[CardRef], access: CardAccess) -> Found:
        from manakit_scryfall.lookup import Lookup

        self._last = lookup = Lookup(access)
        return lookup.find(wanted)

    def lands(self, access: CardAccess) -> list[Card]:
        from manakit_scryfall.lookup import Lookup

        return Lookup(access).lands()

    def suggest(self, name: str, access: CardAccess) -> list[str]:
        from manakit_scryfall.lookup import Lookup

        lookup = self._last
        if lookup is None or not lookup.serves(access):
            self._last = lookup = Lookup(access)
        return lookup.suggest(name)
