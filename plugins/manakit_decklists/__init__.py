"""Readers for the decklists that deck sites and game clients export. See docs/decklists.md."""

from manakit import DecklistReader, hookimpl
from manakit_decklists.text import TextReader


@hookimpl
def manakit_decklist_readers() -> list[type[DecklistReader]]:
    return [TextReader]
