"""Checks the sizes that headings state, as in `Sideboard (15)`, against the cards that were read."""

from collections.abc import Iterator
from typing import NamedTuple

from manakit import Entry
from manakit_decklists.headings import Meaning
from manakit_decklists.positions import deck_size
from manakit_decklists.remarks import counts_in


class ListHeading(NamedTuple):
    """A heading, a total or, with no `meaning`, a comment. `start` is the index of the entry below it."""

    text: str
    line: int
    meaning: Meaning | None
    start: int


def misfits(headings: list[ListHeading], entries: list[Entry]) -> Iterator[tuple[ListHeading, int]]:
    """Each heading whose number fits nothing that it could be counting, with the number that was read."""
    main = [entry for entry in entries if entry.section == "main"]
    in_play = [entry for entry in entries if entry.section != "maybeboard"]
    totals = {deck_size(entries), _copies(main), _copies(in_play)}
    for place, heading in enumerate(headings):
        stated = counts_in(heading.text)
        if not stated or heading.meaning == "extras":
            continue
        # A heading covers the cards down to the next of its rank or higher, within one section.
        later = (headings[index] for index in range(place + 1, len(headings)))
        end = next((each.start for each in later if _rank(each) >= _rank(heading)), len(entries))
        below = entries[heading.start : end]
        own = [entry for entry in below if entry.section == below[0].section]
        fitting = {_copies(own), _copies([entry for entry in own if not entry.doubtful])}
        if heading.meaning is not None:
            # Some sites count the lines, and some the cards that have a section of their own.
            fitting |= {len(own), _copies(below)} if heading.meaning == "group" else {len(own)}
        if heading.meaning in (None, "label", "main"):
            fitting |= totals
        if fitting.isdisjoint(stated):
            yield heading, deck_size(entries) if heading.meaning == "label" else _copies(own)


def _rank(heading: ListHeading) -> int:
    if heading.meaning in (None, "label"):
        return 0
    return 1 if heading.meaning == "group" else 2


def _copies(entries: list[Entry]) -> int:
    return sum(entry.count for entry in entries)
