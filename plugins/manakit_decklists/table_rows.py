"""Turns the rows of a table into cards, keeping track of the headings between them."""

import re
from typing import NamedTuple

from manakit import CardRef
from manakit_decklists.columns import ColumnRoles, TableColumn, places_of_roles, understand
from manakit_decklists.headings import (
    Meaning,
    Zone,
    is_card_name,
    key,
    meaning_of,
    zone_of,
    zone_of_categories,
)
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.positions import DECK_SIZES, SIDEBOARD, deck_size
from manakit_decklists.remarks import speaks_of_zone
from manakit_decklists.values import card_ref, is_yes, parse_count, squeeze, without_markdown

# MTGO writes 123/280, and a spreadsheet 123.0.
_AFTER_NUMBER = re.compile(r"/\d+$|[.,]0+$")
# Where several are set, the first wins.
_FLAGS: tuple[Zone, ...] = ("oathbreaker", "commander", "companion", "sideboard", "maybeboard")


class TableRecord(NamedTuple):
    """A row, with the number of the line that it starts on."""

    number: int
    cells: list[str]
    after_gap: bool

    def part(self, left: int, right: int | None) -> "TableRecord":
        return self._replace(cells=self.cells[left:right])

    @property
    def written(self) -> str:
        return ", ".join(filter(None, map(squeeze, self.cells)))


def heading_of(cells: list[str]) -> Meaning | None:
    """What a row means that holds only a heading, perhaps with its size."""
    words = [cell for cell in cells if cell.strip() and parse_count(cell) is None]
    return meaning_of(words[0]) if len(words) == 1 and not is_card_name(words[0].strip()) else None


class TableRows:
    """Reads the tables of one file, in order."""

    def __init__(self, partial: PartialDecklist) -> None:
        self.partial = partial
        self._zone: Zone = "main"

    def read(
        self,
        header: list[str],
        records: list[TableRecord],
        caption: TableRecord | None,
        left: int,
        beside_others: bool,
    ) -> None:
        """`left` is the place of the table's first column in the file."""
        partial = self.partial
        start = len(partial.entries)
        records = [record for record in records if "".join(record.cells).strip()]
        name = places_of_roles(header)["name"]
        cards = [record for record in records if not _is_label(record, name)]
        width = max(len(header), *(len(record.cells) for record in records), 0)
        table = [
            TableColumn(header[place] if place < len(header) else "", left + place, _column(cards, place))
            for place in range(width)
        ]
        columns = understand(table, partial)
        if caption and caption.written:
            self._label(caption)
        elif beside_others:
            self._zone = "sideboard" if self._is_sideboard(columns) else "main"
        elif start:
            self._gap()
        self._read_records(records, cards, columns, spaced=not beside_others)
        if beside_others and (added := partial.entries[start:]):
            size = sum(entry.count for entry in added)
            sections = " and ".join(dict.fromkeys(entry.section for entry in added))
            partial.mention("Read the tables side by side", f"column {left + 1} on: {size} {sections}", None)

    def read_headless(self, records: list[TableRecord]) -> None:
        first = TableColumn("", 0, _column(records, 0))
        if first.numbers_the_rows():
            self.partial.notes.append("The table has no header: read its first column as row numbers.")
            name = next((place for place, cell in enumerate(records[0].cells) if key(cell)), 1)
            self.read([*[""] * name, "Name"], records, None, 0, beside_others=False)
            return
        self.partial.notes.append("The table has no header: read its first two columns as count and name.")
        width = max(len(record.cells) for record in records)
        header = ["Count", "Name", *[""] * (width - 2), "Category"]
        self.read(header, [_with_category(each, width) for each in records], None, 0, beside_others=False)

    def _is_sideboard(self, columns: ColumnRoles) -> bool:
        """A small table beside a whole deck."""
        count = columns.roles.get("count")
        size = sum(count.counts) if count else len(columns.roles["name"].cells)
        entries = self.partial.entries
        # The number of lines is asked first, so that a file of many tables is not added up for each.
        return size <= SIDEBOARD and len(entries) <= 2 * max(DECK_SIZES) and deck_size(entries) in DECK_SIZES

    def _gap(self) -> None:
        if self._zone in ("commander", "oathbreaker", "companion"):
            self._zone = "main"
        self.partial.layout.gaps.add(len(self.partial.entries))

    def _read_records(
        self, records: list[TableRecord], cards: list[TableRecord], columns: ColumnRoles, spaced: bool
    ) -> None:
        # A table that names each row's section does not use position as well.
        spaced = spaced and not (self.partial.is_collection or "board" in columns.roles or columns.flags)
        spaced = spaced and 5 * sum(record.after_gap for record in cards) < 4 * len(cards)
        row = 0
        under_label = True
        for record in records:
            is_card = row < len(cards) and record is cards[row]
            if is_card:
                if spaced and record.after_gap and not under_label:
                    self._gap()
                self._card(record, row, columns)
                row += 1
            else:
                self._label(record)
            under_label = not is_card

    def _label(self, record: TableRecord) -> None:
        meaning = heading_of(record.cells)
        if meaning is None or meaning == "label" or meaning == "about":
            self.partial.mention("Read as a total, not a card", record.written, record.number)
            return
        self.partial.heading(record.written, record.number, meaning)
        self.partial.layout.groups.add(len(self.partial.entries))
        if meaning != "group":
            self._zone = meaning
        elif self._zone in ("commander", "oathbreaker", "companion"):
            self._zone = "main"

    def _card(self, record: TableRecord, row: int, columns: ColumnRoles) -> None:
        partial = self.partial
        cells = {role: column.cells[row].strip() for role, column in columns.roles.items()}
        elsewhere = {zone: each.counts[row] for zone, each in columns.zone_counts.items() if each.counts[row]}
        count = cells.get("count", "" if elsewhere or "main" in columns.zone_counts else "1")
        if not cells["name"] or not (count or elsewhere):
            partial.reject(record.written, record.number, "no count" if cells["name"] else "no card name")
            partial.layout.breaks.add(len(partial.entries))
            return
        name = without_markdown(cells["name"])
        card = card_ref(name, cells.get("set"), _AFTER_NUMBER.sub("", cells.get("number", "")))
        zone = self._zone_of_row(card, cells, record.number, row, columns)
        copies = parse_count(count or 0)
        if copies is not None and columns.count_is_total:
            copies -= sum(elsewhere.values())
        if copies != 0 or not elsewhere:
            partial.add(card, count if copies is None else copies, zone, record.number)
        for other, copies in elsewhere.items():
            partial.add(card, copies, zone if other == "main" else other, record.number)

    def _zone_of_row(
        self, card: CardRef, cells: dict[str, str], line: int, row: int, columns: ColumnRoles
    ) -> Zone:
        if self.partial.is_collection and cells.get("binder", "").casefold() == "list":
            self.partial.mention("Not owned, as a ManaBox list is no binder or deck", card.name, line)
            return "maybeboard"
        zone = None
        if category := cells.get("category"):
            zone = zone_of_categories(category.split(","))
            if zone is None and zone_of(category) != "main" and speaks_of_zone(category):
                self.partial.pass_over(category, line)
        if board := cells.get("board"):
            if not meaning_of(board):
                self.partial.mention("Put in the main deck, as the board is unknown", board, line)
            zone = zone_of(board) or zone
        flagged = (
            flag for flag in _FLAGS if flag in columns.flags and is_yes(columns.flags[flag].cells[row])
        )
        zone = next(flagged, None) or zone
        if zone is None and (main := columns.flags.get("main")) and not is_yes(main.cells[row]):
            self.partial.mention(f'Counted, though not marked under "{main.label}"', card.name, line)
        return zone or self._zone


def _column(records: list[TableRecord], place: int) -> list[str]:
    return [record.cells[place] if place < len(record.cells) else "" for record in records]


def _with_category(record: TableRecord, width: int) -> TableRecord:
    """Any cell after the name may be one of Archidekt's categories. Move those that are zones to the end."""
    zones = [cell for cell in record.cells[2:] if zone_of_categories([cell])]
    cells = ["" if cell in zones else cell for cell in record.cells]
    return record._replace(cells=[*cells, *[""] * (width - len(cells)), ",".join(zones)])


def _is_label(record: TableRecord, name: int) -> bool:
    """A heading or a total, and no card."""
    cells = record.cells
    named = cells[name] if name < len(cells) else ""
    first = next(cell for cell in cells if cell.strip())
    if meaning_of(named) == "label" or meaning_of(first) == "label":
        return True
    return (not key(named) or meaning_of(named) is not None) and heading_of(cells) is not None
