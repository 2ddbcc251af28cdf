"""Filling the cache of cards ahead of need."""

from collections.abc import Callable
from pathlib import Path

from manakit_core.base import paths
from manakit_core.base.errors import ManakitError
from manakit_core.plugins.registry import Plugins


def update_cards(
    cache_dir: Path | None = None, progress: Callable[[int, int | None], None] | None = None
) -> int:
    """Download every card into the cache, and return how many it now holds.

    `progress` is given the bytes received and the bytes expected, if known. A failure raises
    `ManakitError` and leaves the old cache whole.
    """
    folder = Path(cache_dir or paths.cache_dir())
    for offer in Plugins().offers("card_sources"):
        count: int | None = offer.value().download_all(folder, progress or (lambda received, total: None))
        if count is not None:
            return count
    raise ManakitError("no card source can download its cards; see `manakit plugins`")
