"""Cards from Scryfall: a bulk file, the cache, then the API. See docs/card-data.md.

Every run loads this module, so whatever is slow to import is imported where it is used.
"""

from typing import TYPE_CHECKING

from manakit import Command, hookimpl, lazy_names

if TYPE_CHECKING:
    from manakit import CardSource, update_cards
    from manakit_scryfall.source import Scryfall
else:
    __getattr__ = lazy_names(__name__)

__all__ = ["Scryfall", "update_cards"]


@hookimpl
def manakit_card_sources() -> "list[type[CardSource]]":
    from manakit_scryfall.source import Scryfall

    return [Scryfall]


@hookimpl
def manakit_commands() -> list[Command]:
    return [Command("cards", "manakit_scryfall.command:cards", "Manage the card data.")]
