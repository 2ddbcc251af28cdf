"""Where the browser gets a card's picture. The server fetches none."""

import os

from manakit import Settings

# Scryfall's API answers with a redirect to this site.
_FILES = "https://cards.scryfall.io"


def address(settings: Settings) -> str:
    """That of Scryfall's API, or nothing when offline."""
    if settings.offline:
        return ""
    return (os.environ.get("MANAKIT_SCRYFALL_URL") or "https://api.scryfall.com").rstrip("/")


def sites(settings: Settings) -> list[str]:
    """For the page's content security policy."""
    return [f"{address(settings)}/", _FILES] if address(settings) else []
