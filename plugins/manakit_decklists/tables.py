"""CSV exports, and what spreadsheets make of them."""

import csv
import io
import re
from collections.abc import Iterator

from manakit import Decklist, DecklistReader, ManakitError
from manakit_decklists.headings import Zone, is_card_name, key, meaning_of, zone_of, zone_of_categories
from manakit_decklists.partial_decklist import PartialDecklist, check_rows
from manakit_decklists.values import card_ref, is_yes, parse_count, squeeze, without_fences

# Each column's headers, best first: TCGplayer's Name has suffixes that its Simple Name lacks.
_HEADERS = {
    "name": "simplename name cardname card englishname productname karte carte carta nom nombre",
    "count": "quantity count qty amount copies totalqty totalquantity quantityx qte quantite anzahl cantidad",
    "set": "setcode editioncode setid set edition printing",
    "number": "collectornumber cardnumber collector collectorno cn number",
    "board": "board section zone boardtype",
    "category": "category categories",
    "sideboard": "sideboarded sideboard issideboard",
    "maybeboard": "maybeboard",
    "commander": "commander iscommander",
    "companion": "companion",
}
_FLAGS: tuple[Zone, ...] = ("commander", "companion", "sideboard", "maybeboard")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30
_LONGEST_HEADER = 5_000
_END = "\0"

Columns = dict[str, int]


class TableReader(DecklistReader):
    """Finds columns by their headers, in any order."""

    name = "csv"
    priority = 20

    def read(self, text: str) -> Decklist | None:
        text = without_fences(text)
        lines = text.split("\n")
        filled = [number for number, line in enumerate(lines) if line.strip()][:_HEADER_WITHIN]
        if not filled:
            return None
        declared = re.match(r'"?sep=([^"\w ])', lines[filled[0]], re.IGNORECASE)
        separators = (declared[1] if declared else "") + _SEPARATORS
        candidates = [(start, sep, _cells(lines[start], sep)) for start in filled for sep in separators]
        for start, separator, header in candidates:
            if _is_header(header):
                return _read_table(lines, start, separator, header)
        for start, _, header in candidates:
            if "count" in _columns(header) and sum(bool(key(cell)) for cell in header) > 2:
                raise ManakitError(f"line {start + 1}: the table has no Name column; give one that header")
        return _read_without_header(text, [lines[number] for number in filled])


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return []


def _columns(header: list[str]) -> Columns:
    keys = [key(cell) for cell in header]
    found = {
        column: [keys.index(w) for w in words.split() if w in keys] for column, words in _HEADERS.items()
    }
    columns = {column: places[0] for column, places in found.items() if places}
    if "count" not in columns and "#" in header:
        columns["count"] = header.index("#")
    return columns


def _is_header(cells: list[str]) -> bool:
    """A name column with another that we know, or with several more: `Name,Burn` is a title."""
    columns = _columns(cells)
    return "name" in columns and (len(columns) > 1 or sum(bool(key(cell)) for cell in cells) > 2)


def _records(text: str, separator: str, lines_above: int) -> Iterator[tuple[int, list[str]]]:
    """Each row that holds anything, with the number of the line it starts on."""
    # An unclosed quote would swallow the rest of the file unnoticed, were it not for a known last row.
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=separator, skipinitialspace=True)
    number = lines_above + 1
    try:
        for rows, cells in enumerate(reader):
            check_rows(rows)
            if cells == [_END]:
                return
            if any(cell.strip() for cell in cells):
                if cells[-1].endswith(_END):
                    raise csv.Error("a quotation mark is never closed")
                yield number, [squeeze(cell) for cell in cells]
            number = lines_above + reader.line_num + 1
    except csv.Error as error:
        raise ManakitError(f"line {number}: not valid CSV: {error}") from None


def _read_table(lines: list[str], start: int, separator: str, header: list[str]) -> Decklist:
    partial = PartialDecklist()
    for number, line in enumerate(lines[:start], start=1):
        title = line.strip(_SEPARATORS + ' "')
        if title and not title.casefold().startswith("sep="):
            partial.title = partial.title or title
            partial.mention("Read as titles above the table, not cards", title, number)
    columns = _columns(header)
    if "count" not in columns:
        partial.notes.append("The table has no Quantity or Count column, so each row is one copy.")
    zone: Zone = "main"
    for number, cells in _records("\n".join(lines[start + 1 :]), separator, start + 1):
        filled = [cell for cell in cells if cell]
        if len(filled) == 1 and meaning_of(filled[0]) and not is_card_name(filled[0]):
            zone = zone_of(filled[0]) or zone
        elif filled and list(map(key, cells)) != list(map(key, header)):
            _read_row(_rejoin(cells, len(header), columns["name"], separator), columns, zone, number, partial)
    return partial.finish()


def _rejoin(cells: list[str], width: int, name: int, separator: str) -> list[str]:
    """A row that is too long most likely has a name with a comma and no quotes."""
    if separator != "," or not any(cells[width:]):
        return cells
    end = name + len(cells) - width + 1
    return [*cells[:name], ", ".join(filter(None, cells[name:end])), *cells[end:]]


def _read_row(cells: list[str], columns: Columns, zone: Zone, number: int, partial: PartialDecklist) -> None:
    row = {column: cells[place] if place < len(cells) else "" for column, place in columns.items()}
    written = ", ".join(filter(None, cells))
    if meaning_of(row["name"]) == "label" or meaning_of(cells[0]) == "label":
        partial.mention("Read as a total, not a card", written, number)
    elif not row["name"] or row.get("count") == "":
        partial.reject(written, number, "no count" if row["name"] else "no card name")
    else:
        board = row.get("board", "")
        if board and not meaning_of(board):
            partial.mention("Put in the main deck, as the board is unknown", board, number)
        flag = next((flag for flag in _FLAGS if is_yes(row.get(flag, ""))), None)
        zone = flag or zone_of(board) or zone_of_categories(row.get("category", "").split(",")) or zone
        # MTGO writes 123/280, and a spreadsheet 123.0.
        collector_number = re.sub(r"/\d+$|[.,]0+$", "", row.get("number", ""))
        card = card_ref(row["name"], row.get("set"), collector_number)
        partial.add(card, row.get("count", 1), zone, number)


def _read_without_header(text: str, sample: list[str]) -> Decklist | None:
    """Rows that start with a count and a name, as Archidekt writes them. Two columns are just text."""
    for separator in ",;\t":
        rows = [list(filter(None, _cells(line, separator))) for line in sample]
        fitting = [cells for cells in rows if len(cells) > 2 and cells[0].strip().isdecimal()]
        # `1,Thalia, Guardian of Thraben` is two columns too.
        if len(fitting) > 0.8 * len(rows) and not all(f"{separator} " in line for line in sample):
            break
    else:
        return None
    partial = PartialDecklist(
        notes=["The table has no header: read its first two columns as count and name."]
    )
    for number, cells in _records(text, separator, 0):
        if len(cells) < 2 or parse_count(cells[0]) is None:
            partial.reject(", ".join(cells), number)
        else:
            partial.add(card_ref(cells[1]), cells[0], zone_of_categories(cells[2:]) or "main", number)
    return partial.finish()
