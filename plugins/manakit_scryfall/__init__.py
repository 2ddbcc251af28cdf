"""Cards from Scryfall: a bulk file, the cache, then the API. See docs/card-data.md.

Every run loads this module, so whatever is slow to import is imported where it is used.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import manakit
from manakit import Command, hookimpl, lazy_names

if TYPE_CHECKING:
    from manakit_scryfall.source import Scryfall
else:
    __getattr__ = lazy_names(__name__)

__all__ = ["Scryfall", "update_cards"]


@hookimpl
def manakit_card_sources() -> "list[type[manakit.CardSource]]":
    from manakit_scryfall.source import Scryfall

    return [Scryfall]


@hookimpl
def manakit_commands() -> list[Command]:
    return [Command("cards", "manakit_scryfall.command:cards", "Manage the card data.")]


def update_cards(
    cache_dir: Path | None = None, progress: Callable[[int, int | None], None] | None = None
) -> int:
    """Download every card into the cache, and return how many it now holds.

    `progress` is given the bytes received and the bytes expected, if known. A failure raises
    `ManakitError` and leaves the old cache whole.
    """
    from manakit_scryfall.update import update

    return update(Path(cache_dir or manakit.cache_dir()), progress or (lambda received, total: None))
