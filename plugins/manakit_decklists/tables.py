"""CSV exports, Markdown tables, and what spreadsheets make of them."""

import csv
import re
import sys
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from typing import NamedTuple

from manakit import ManakitError
from manakit_decklists.columns import is_header, places_of_roles
from manakit_decklists.headings import key, zone_of
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.reader import FillingReader
from manakit_decklists.table_rows import TableRecord, TableRows, heading_of
from manakit_decklists.values import squeeze, without_markdown

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
_LONGEST_HEADER = 5_000
_MOST_COLUMNS = 100
_END = "\0"
# The line under a Markdown table's header.
_RULE = re.compile(r"[|+: ]*-[-|+: ]*")
_NAME_HEADER = re.compile(r"\b(?:name|card|karte|carte|carta|nom|nombre)\b|cardname", re.IGNORECASE)


class _FoundTable(NamedTuple):
    header: list[str]
    # The row just above the header, which may say what the table is.
    caption: TableRecord | None
    records: list[TableRecord]


class TableReader(FillingReader):
    """Finds columns by their headers, in any order."""

    name = "csv"
    priority = 20

    def fill(self, text: str, partial: PartialDecklist) -> bool:
        lines = text.split("\n")
        filled = list(islice((number for number, line in enumerate(lines) if line.strip()), _HEADER_WITHIN))
        if not filled:
            return False
        partial.layout.is_table = True
        declared = re.match(r'"?sep=([^"\w ])', lines[filled[0]], re.IGNORECASE)
        separators = (declared[1] if declared else "") + _SEPARATORS
        candidates = [(start, sep, _cells(lines[start], sep)) for start in filled for sep in separators]
        for start, separator, header in candidates:
            if is_header(header):
                _read_with_header(lines, start, separator, partial)
                return True
        for start, _, header in candidates:
            others = sum(bool(key(cell)) for cell in header) - 1
            if "count" in places_of_roles(header) and (others > 1 or any(map(zone_of, header))):
                raise ManakitError(f"line {start + 1}: the table has no Name column; give one that header")
        return _read_without_header(lines, [lines[number] for number in filled], partial)


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _records(lines: list[str], start: int, separator: str, partial: PartialDecklist) -> Iterator[TableRecord]:
    """Each row from `start` on that holds anything."""
    lines = lines[start:]
    if separator == "|":
        lines = [without_markdown(line) for line in lines]
    # An unclosed quote would swallow the rest of the file unnoticed, were it not for a known last row.
    reader = csv.reader(
        chain((f"{line}\n" for line in lines), [_END]), delimiter=separator, skipinitialspace=True
    )
    number = start + 1
    rows = 0
    after_gap = False
    try:
        for cells in reader:
            if cells == [_END]:
                return
            content = "".join(cells).strip()
            if content.endswith(_END):
                raise csv.Error("a quotation mark is never closed")
            if any(cells[_MOST_COLUMNS:]):
                raise ManakitError(
                    f"line {number}: more than {_MOST_COLUMNS} columns, which is over the limit"
                )
            if not content:
                after_gap = True
            elif not _RULE.fullmatch(content):
                partial.check_rows(rows)
                rows += 1
                # Most of a collection's cells repeat, and sharing them saves most of the memory.
                yield TableRecord(number, list(map(sys.intern, cells[:_MOST_COLUMNS])), after_gap)
                after_gap = False
            number = start + reader.line_num + 1
    except csv.Error as error:
        raise ManakitError(f"line {number}: not valid CSV: {error}") from None


def _read_with_header(lines: list[str], start: int, separator: str, partial: PartialDecklist) -> None:
    rows = TableRows(partial)
    caption = None
    for number, line in enumerate(lines[:start], start=1):
        title = line.strip(_SEPARATORS + ' "')
        if title and not title.casefold().startswith("sep=") and not _RULE.fullmatch(title):
            caption = TableRecord(number, _cells(line, separator), after_gap=False)
            if not _is_caption(caption):
                partial.title = partial.title or title
                partial.mention("Read as titles above the table, not cards", title, number)
    # Gathered first, so that a file over the limit is refused before any work is done on it.
    records = list(_records(lines, start, separator, partial))
    tables = [_FoundTable(records[0].cells, caption if caption and _is_caption(caption) else None, [])]
    for record in records[1:]:
        above = tables[-1].records
        if _may_be_header(record.cells) and is_header(record.cells):
            tables.append(
                _FoundTable(record.cells, above.pop() if above and _is_caption(above[-1]) else None, [])
            )
        else:
            above.append(record)
    for table in tables:
        _read_table(table, separator, rows)


def _may_be_header(cells: list[str]) -> bool:
    """A quick test, since it is put to every row. No header holds a number alone."""
    return not any(map(str.isdecimal, cells)) and bool(_NAME_HEADER.search(" ".join(cells)))


def _is_caption(record: TableRecord) -> bool:
    return all(heading_of([cell]) for cell in record.cells if cell.strip())


def _read_table(table: _FoundTable, separator: str, rows: TableRows) -> None:
    header = [squeeze(cell) for cell in table.header]
    name = places_of_roles(header)["name"]
    records = table.records
    if separator == ",":
        records = [_rejoin(record, len(header), name) for record in records]
    # Tables side by side repeat the name's header, each as far from its own left edge.
    names = [place for place, cell in enumerate(header) if key(cell) == key(header[name])]
    indent = name - next(place for place, cell in enumerate(header) if cell)
    edges = [max(place - indent, before + 1) for before, place in pairwise(names)]
    for left, right in zip([0, *edges], [*edges, None], strict=True):
        part = [record.part(left, right) for record in records] if len(names) > 1 else records
        caption = table.caption.part(left, right) if table.caption else None
        rows.read(header[left:right], part, caption, left, beside_others=len(names) > 1)


def _rejoin(record: TableRecord, width: int, name: int) -> TableRecord:
    """A row that is too long most likely has a name with a comma and no quotes."""
    cells = record.cells
    if not any(cells[width:]):
        return record
    end = name + len(cells) - width + 1
    return record._replace(cells=[*cells[:name], ", ".join(filter(None, cells[name:end])), *cells[end:]])


def _read_without_header(lines: list[str], sample: list[str], partial: PartialDecklist) -> bool:
    """Rows that start with a count and a name, as Archidekt writes them. Two columns are just text."""
    for separator in _SEPARATORS:
        rows = [[cell for cell in _cells(line, separator) if cell.strip()] for line in sample]
        fitting = [cells for cells in rows if len(cells) > 2 and cells[0].strip().isdecimal()]
        # `1,Thalia, Guardian of Thraben` is two columns too.
        split_names = separator == "," and all(", " in line for line in sample)
        if len(fitting) > 0.8 * len(rows) and not split_names:
            break
    else:
        return False
    records = list(_records(lines, 0, separator, partial))
    # A Markdown row starts with an empty cell.
    margin = min(next(place for place, cell in enumerate(each.cells) if cell.strip()) for each in records)
    TableRows(partial).read_headless([record.part(margin, None) for record in records])
    return True
