"""Readers for the decklists that deck sites and game clients export. See docs/decklists.md."""

from typing import TYPE_CHECKING

from manakit import hookimpl

if TYPE_CHECKING:
    from manakit import DecklistReader


@hookimpl
def manakit_decklist_readers() -> "list[type[DecklistReader]]":
    from manakit_decklists.json_decks import JsonReader
    from manakit_decklists.tables import TableReader
    from manakit_decklists.text import PlainTextReader
    from manakit_decklists.xml_decks import XmlReader

    return [XmlReader, JsonReader, TableReader, PlainTextReader]
