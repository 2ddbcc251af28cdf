"""Where manakit keeps things."""

import os
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    """The folder for card data. `MANAKIT_CACHE_DIR` moves it."""
    return Path(os.environ.get("MANAKIT_CACHE_DIR") or platformdirs.user_cache_dir("manakit")).expanduser()


def bundled_definitions() -> Path:
    here = Path(__file__).parents[1]
    # A wheel carries the folder inside the package; a checkout has it alongside.
    return here / "card_defs" if (here / "card_defs").is_dir() else here.parent / "card_defs"
