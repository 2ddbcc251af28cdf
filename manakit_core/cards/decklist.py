"""A decklist as written: names and counts, before any card is looked up."""

from typing import Literal

from manakit_core.base.model import Model

Section = Literal["main", "sideboard", "commander", "companion", "maybeboard"]


class CardRef(Model):
    """A name as the list spells it, and the printing if the list gives one."""

    name: str
    set_code: str | None = None
    number: str | None = None


class Entry(Model):
    """One line of a decklist. `line` is None in files without lines, such as JSON."""

    card: CardRef
    count: int = 1
    section: Section = "main"
    line: int | None = None
    # The line had no count, so it is a card only if the name turns out to be one.
    doubtful: bool = False
    # Only its position makes it a commander; the card's text may show that it is not.
    by_position: bool = False


class UnreadLine(Model):
    line: int | None
    text: str
    reason: str = "not understood"


class Decklist(Model):
    """What a reader found. `format` is the game format, if the file states it."""

    entries: tuple[Entry, ...]
    title: str | None = None
    format: str | None = None
    unread: tuple[UnreadLine, ...] = ()
    # Choices that the reader made and the player should know of.
    notes: tuple[str, ...] = ()
    # The game client whose own export this plainly is, such as "arena".
    client: str | None = None
