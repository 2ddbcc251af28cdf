"""Works out what each column of a table is for, from its header and from what it holds."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from manakit_decklists.headings import Zone, key, meaning_of, zone_of
from manakit_decklists.partial_decklist import UNUSED, PartialDecklist
from manakit_decklists.positions import DECK_SIZES, WHOLE_LISTS
from manakit_decklists.remarks import is_count_field, may_change_size, zone_of_field
from manakit_decklists.values import is_no, is_yes, parse_count, squeeze

# Each role's headers, best first: TCGplayer's Name has suffixes that its Simple Name lacks.
_HEADERS = {
    "name": "simplename name cardname card englishname productname karte carte carta nom nombre",
    "count": "quantity count qty amount copies totalqty totalquantity quantityx qte quantite anzahl cantidad",
    "set": "setcode editioncode setid set edition printing",
    "number": "collectornumber cardnumber collector collectorno cn number",
    "board": "board section zone boardtype",
    "category": "category categories",
    "binder": "bindertype",
}
# Columns that describe a card. Their numbers are not counts, and their words are not names of cards.
_DESCRIPTIVE = (
    r"price|cost|value|cmc|mana|power|toughness|loyalty|rarity|type|colou?r|text|artist|legal|rank|date|added"
    r"|updated|modified|condition|lang|foil|finish|variation|url|link|printing|edition|binder|folder|trade"
    r"|signed|signing|alter|misprint|promo|proxy|currency|premium|collector"
    r"|^(?:set|setname|mv|pt|sku|usd|eur|tix|low|mid|market|year|number|cardnumber)$|id$"
)
_ROW_NUMBER = re.compile(r"\s*(?:#|no|nr|n°|row|line|index|idx|id|pos|slot)\.?\s*", re.IGNORECASE)
_UNUSED_COLUMNS = f"{UNUSED}, in the columns"
# No deck or binder holds more copies of a card than this, so a larger number is something else.
_MOST_COPIES = 999


@dataclass(eq=False)
class TableColumn:
    header: str
    place: int
    cells: list[str]

    @cached_property
    def values(self) -> set[str]:
        return {squeeze(cell) for cell in set(self.cells)} - {""}

    @cached_property
    def counts(self) -> list[int]:
        """Each row's number; a yes is 1, and anything else 0."""
        return [parse_count(cell) or int(is_yes(cell)) for cell in self.cells]

    @property
    def label(self) -> str:
        return self.header or f"column {self.place + 1}"

    def holds_counts(self) -> bool:
        numbers = [parse_count(value) for value in self.values]
        return bool(numbers) and all(number is not None and 0 <= number <= _MOST_COPIES for number in numbers)

    def numbers_the_rows(self) -> bool:
        """Each row has the next number, though the rows may have been sorted since."""
        numbers = sorted(number for cell in self.cells if (number := parse_count(cell)) is not None)
        return len(numbers) > 2 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))

    def holds_zones(self) -> bool:
        zones = [zone_of(value) for value in self.values if value.replace(" ", "").isalpha()]
        return "sideboard" in zones or (len(zones) == len(self.values) and "main" in zones and all(zones))


@dataclass
class ColumnRoles:
    """`roles` are those of `_HEADERS`. A zone's own column either flags a row or counts the copies there."""

    roles: dict[str, TableColumn]
    flags: dict[Zone, TableColumn] = field(default_factory=dict)
    zone_counts: dict[Zone, TableColumn] = field(default_factory=dict)
    # Whether the count column includes the copies in `zone_counts`.
    count_is_total: bool = False


def places_of_roles(header: list[str]) -> dict[str, int]:
    keys = [key(cell) for cell in header]
    found = {role: [keys.index(w) for w in words.split() if w in keys] for role, words in _HEADERS.items()}
    return {role: places[0] for role, places in found.items() if places}


def is_header(cells: list[str]) -> bool:
    """A name column with another that we know, or with several more: `Name,Burn` is a title."""
    roles = places_of_roles(cells)
    known = len(roles) > 1 or any(_ROW_NUMBER.fullmatch(cell) or zone_of_field(cell) for cell in cells)
    return "name" in roles and (known or sum(bool(key(cell)) for cell in cells) > 2)


def understand(table: list[TableColumn], partial: PartialDecklist) -> ColumnRoles:
    """Give each column its role, and name in a note any without one that might bear on the deck."""
    places = places_of_roles([column.header for column in table])
    columns = ColumnRoles({role: table[place] for role, place in places.items()})
    spare = [column for place, column in enumerate(table) if place not in places.values()]
    spare = [column for column in spare if not _take_zone_column(column, columns)]
    seeks_board = "board" not in columns.roles and not partial.is_collection
    if seeks_board and (board := next(filter(_may_be_board, spare), None)):
        columns.roles["board"] = board
        spare.remove(board)
    if "count" not in columns.roles and "main" not in columns.zone_counts:
        _find_count(columns, spare, partial)
    if "count" in columns.roles and columns.zone_counts:
        _settle_zone_counts(columns, partial)
    for column in spare:
        if column is columns.roles.get("count"):
            continue
        if _may_matter(column, columns):
            partial.mention(_UNUSED_COLUMNS, column.label, None)
        elif not partial.is_collection and any(map(is_yes, column.values)) and not _describes(column):
            # It may tick the cards that made the deck.
            partial.suspect(_UNUSED_COLUMNS, column.label, None)
    return columns


def _take_zone_column(column: TableColumn, columns: ColumnRoles) -> bool:
    zone = zone_of_field(column.header)
    if zone is None or zone in columns.flags or zone in columns.zone_counts:
        return False
    values = {value for value in column.values if not is_no(value)}
    if all(is_yes(value) and parse_count(value) is None for value in values):
        columns.flags[zone] = column
    elif all(is_yes(value) or (parse_count(value) or 0) > 0 for value in values):
        columns.zone_counts[zone] = column
    else:
        return False
    return True


def _may_be_board(column: TableColumn) -> bool:
    # A binder may well be called Sideboard.
    return not re.search("name|id$", key(column.header)) and column.holds_zones()


def _find_count(columns: ColumnRoles, spare: list[TableColumn], partial: PartialDecklist) -> None:
    """With no header for the counts, `#` holds them, or else a column that adds up to a deck."""
    candidates = [column for column in spare if not _describes(column)]
    if "number" in columns.roles and "set" not in columns.roles:
        candidates.append(columns.roles["number"])
    candidates = [column for column in candidates if not column.numbers_the_rows()]
    for column in candidates:
        if column.header == "#" and not columns.zone_counts.keys() - {"sideboard"}:
            partial.suspect("Read as the counts, the column", column.label, None)
            columns.roles["count"] = column
            return
    for column in candidates:
        if column.holds_counts() and sum(column.counts) in WHOLE_LISTS:
            partial.mention("Read as the counts, the column", column.label, None)
            columns.roles = {role: each for role, each in columns.roles.items() if each is not column}
            columns.roles["count"] = column
            return
    partial.notes.append("The table has no Quantity or Count column, so each row is one copy.")
    _flag_with_ones(columns)


def _flag_with_ones(columns: ColumnRoles) -> None:
    for zone, column in list(columns.zone_counts.items()):
        if max(column.counts) == 1:
            columns.flags[zone] = columns.zone_counts.pop(zone)


def _settle_zone_counts(columns: ColumnRoles, partial: PartialDecklist) -> None:
    """Beside a count of 3, a 1 under Sideboard may mean yes, one more, or one of the three.

    The reading that leaves a whole deck is taken.
    """
    counts = columns.roles["count"].counts
    per_zone = [column.counts for column in columns.zone_counts.values()]
    placed = [sum(row) for row in zip(*per_zone, strict=True)]
    rows = list(zip(counts, placed, strict=True))
    in_deck = sum(
        sum(column.counts) for zone, column in columns.zone_counts.items() if zone in ("main", "commander")
    )
    labels = " and ".join(f'"{column.label}"' for column in columns.zone_counts.values())
    if "main" in columns.zone_counts and counts == placed:
        del columns.roles["count"]
        return
    sizes = {}
    if max(placed) == 1 and all(count for count, copies in rows if copies):
        outside = [c.counts for zone, c in columns.zone_counts.items() if zone not in ("main", "commander")]
        sizes["yes"] = sum(count for count, *flags in zip(counts, *outside, strict=True) if not any(flags))
    if "main" not in columns.zone_counts:
        sizes["more"] = sum(counts) + in_deck
    if all(copies <= count for count, copies in rows) or not sizes:
        sizes["among"] = sum(counts) - sum(placed) + in_deck
    reading = next((name for name, size in sizes.items() if size in DECK_SIZES), next(iter(sizes)))
    count = f'"{columns.roles["count"].label}"'
    if reading == "yes":
        _flag_with_ones(columns)
        if sizes["yes"] not in DECK_SIZES:
            partial.notes.append(f"Read a 1 under {labels} as yes, not as a count.")
    else:
        columns.count_is_total = reading == "among"
        relation = "among" if columns.count_is_total else "besides"
        partial.notes.append(f"Read the numbers under {labels} as copies {relation} those under {count}.")


def _may_matter(column: TableColumn, columns: ColumnRoles) -> bool:
    """Whether an unused column holds counts, zones or what look like names of cards."""
    header = key(column.header)
    if is_count_field(header):
        return not all(map(is_no, column.values))
    # TCGplayer's Name repeats its Simple Name.
    if _describes(column) or (header == "name" and key(columns.roles["name"].header) != "name"):
        return False
    if column.numbers_the_rows() and ("count" in columns.roles or columns.zone_counts):
        return False
    values = [value for value in column.values if not is_no(value)]
    if values and (zone_of_field(column.header) or header in _HEADERS["name"].split()):
        return True
    if (values and column.holds_counts()) or any(map(may_change_size, values)):
        return True
    # Names start with capitals and seldom repeat, where a player's categories do.
    names = [value for value in values if _looks_like_name(value)]
    return 2 * len(names) > sum(bool(cell.strip()) for cell in column.cells)


def _describes(column: TableColumn) -> bool:
    return bool(re.search(_DESCRIPTIVE, key(column.header)))


def _looks_like_name(value: str) -> bool:
    words = value.split()
    return words[0][0].isupper() and words[-1][0].isupper() and not (is_yes(value) or meaning_of(value))
