"""Headings that name a section among other words, such as `// Sideboard (vs aggro)`."""

from manakit_decklists.headings import Meaning, Zone, key
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.positions import COMMAND_ZONE, DECK_SIZES
from manakit_decklists.remarks import MOST_WORDS, zones_in
from manakit_decklists.rows import Row

# No deck has more headings than this, and it bounds the work on a huge file.
_MOST_HEADINGS = 50


def read_loose_headings(rows: list[Row], partial: PartialDecklist) -> list[Row]:
    """Make headings of such lines, with a note, where the cards around them allow it."""
    rows = list(rows)
    named = [(index, zone) for index, row in enumerate(rows) if (zone := _zone_named(row))]
    for index, zone in named[:_MOST_HEADINGS]:
        if _may_head(rows, index, zone):
            row = rows[index]
            rows[index] = row._replace(kind="heading", meaning=zone)
            section = "main deck" if zone == "main" else zone
            partial.mention(f"Read as a heading for the {section}", row.text, row.number)
    return rows


def _zone_named(row: Row) -> Zone | None:
    if row.kind in ("card", "heading") or len(row.text.split()) > MOST_WORDS:
        return None
    zones = zones_in(row.text)
    if row.kind == "bare":
        # Side Quest and Commander Greven il-Vec are cards, and so is Negate (SB).
        is_plain = "board" in key(row.text) or "SB" in row.text.split()
        if not is_plain or (row.line and row.line.zone):
            return None
    return zones.pop() if len(zones) == 1 else None


def _may_head(rows: list[Row], index: int, zone: Zone) -> bool:
    below = rows[index + 1 :]
    end = next((place for place, row in enumerate(below) if _is_section(row)), len(below))
    if not below or below[0].kind not in ("card", "bare", "heading") or not _size(below[:end]):
        return False
    current: Meaning | None = "main"
    above = 0
    for row in rows[:index]:
        if _is_section(row):
            current = row.meaning
        elif current not in ("sideboard", "maybeboard", "extras"):
            above += _size([row])
    if zone == "main" or zone == current:
        return current != "main"
    if any(row.meaning == zone for row in below):
        return False
    if zone in ("sideboard", "maybeboard"):
        # It is a remark if the deck is whole only with the cards below it.
        needed = above not in DECK_SIZES and above + _size(below[:end]) in DECK_SIZES
        return (above > 0 or any(row.meaning == "main" for row in below)) and not needed
    # A commander's heading comes first, over a card or two that stand apart.
    apart = next((place for place, row in enumerate(below[:end]) if place and row.gap), end)
    return not _size(rows[:index]) and apart < len(below) and _size(below[:apart]) == apart < COMMAND_ZONE


def _is_section(row: Row) -> bool:
    return row.meaning not in (None, "group", "label", "about")


def _size(rows: list[Row]) -> int:
    return sum(1 if row.kind == "bare" else row.copies for row in rows)
