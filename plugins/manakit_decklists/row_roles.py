"""Settles the lines whose role only the whole list can show: titles, categories and cards with no count."""

import re
from dataclasses import replace
from itertools import accumulate

from manakit_decklists.card_lines import parse_card_line
from manakit_decklists.headings import may_be_category
from manakit_decklists.loose_headings import read_loose_headings
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.positions import DECK_SIZES, WHOLE_LISTS, is_basic
from manakit_decklists.rows import Row
from manakit_decklists.values import parse_count

_NOT_CARDS = "Read as titles or headings, not cards"
_LONGEST_PREAMBLE = 3
# A year, or a number of colours, is how a title comes to start with a number.
_NUMBERED_TITLE = re.compile(r"(?:199\d|20\d\d) (?!World Champion$).*|[2-5] colou?rs?\b.*", re.IGNORECASE)
_TRAILING_COUNT = re.compile(r"(.*?[^)\]])(?: [-–—]|:)? (?:(\d\d?)|\((\d\d?)\))")
_GLUED_COUNT = re.compile(r"\d+(?!x|X )[^\W\d]")


def undo_double_spacing(rows: list[Row]) -> tuple[list[Row], bool]:
    """In a list with blank lines after nearly every row, keep only the wider gaps, which are the real breaks.

    The flag is True if all the gaps are equal and there is no heading, so that spacing tells nothing.
    """
    gaps = [row.gap for row in rows[1:]]
    if len(gaps) < 5 or gaps.count(0) > len(gaps) // 5:
        return rows, False
    usual = min(gap for gap in gaps if gap)
    if max(gaps) == usual and all(row.kind != "heading" for row in rows):
        return rows, True
    return [row._replace(gap=max(0, row.gap - usual)) for row in rows], False


def settle_roles(rows: list[Row], partial: PartialDecklist) -> list[Row]:
    """Return rows that are all cards, headings, categories or comments."""
    rows = _take_numbered_title(_read_trailing_counts(rows), partial)
    rows = read_loose_headings([_read_odd_name(row) for row in rows], partial)
    counted = sum(row.kind == "card" for row in rows)
    if counted > 1 and counted >= sum(row.kind == "bare" for row in rows):
        rows = _settle_in_counted_list(_take_preamble(rows, partial))
    else:
        rows = _settle_in_list_of_names(rows, counted, partial)
    for row in rows:
        if row.kind == "category":
            partial.mention(_NOT_CARDS, row.text, row.number)
    return _settle_categories(rows, partial)


def _read_trailing_counts(rows: list[Row]) -> list[Row]:
    """`Opt 4` and `Opt (4)` are counts only where most lines are so: Pain 101 is a name."""
    matches = {
        row.number: match
        for row in rows
        if row.kind in ("bare", "category") and (match := _TRAILING_COUNT.fullmatch(row.text))
    }
    if 2 * len(matches) <= len(rows):
        return rows
    return [
        row._replace(kind="card", line=parse_card_line(f"{match[2] or match[3]} {match[1]}"))
        if (match := matches.get(row.number))
        else row
        for row in rows
    ]


def _read_odd_name(row: Row) -> Row:
    """The one card whose name starts with a number."""
    if row.line and row.text.casefold() == "1996 world champion":
        card = row.line.card.model_copy(update={"name": row.text})
        return row._replace(kind="bare", line=replace(row.line, card=card, count=None))
    return row


def _take_numbered_title(rows: list[Row], partial: PartialDecklist) -> list[Row]:
    start = next((index for index, row in enumerate(rows) if row.kind != "comment"), len(rows))
    if len(rows) < start + 2:
        return rows
    first, *rest = rows[start:]
    if first.kind != "card" or not first.line or first.line.card.set_code or is_basic(first.line.card.name):
        return rows
    if _NUMBERED_TITLE.fullmatch(first.text):
        _take_title(first, partial)
        return rest
    # 8 Rack, set apart above a whole deck: only card data can tell it from a card.
    apart = rest[0].gap > 0 or rest[0].kind == "heading"
    # So is 12Post, above lines that keep their counts apart.
    if _GLUED_COUNT.match(first.text) and not _GLUED_COUNT.match(rest[0].text):
        return [first._replace(doubtful=True), *rest]
    if apart and parse_count(first.line.count) != 1 and _starts_with_whole_deck(rest):
        return [first._replace(doubtful=True), *rest]
    return rows


def _starts_with_whole_deck(rows: list[Row]) -> bool:
    sizes = accumulate(row.copies for row in rows)
    ends = [row.gap > 0 or row.kind != "card" for row in rows[1:]] + [True]
    return any(end and size in DECK_SIZES[1:] for size, end in zip(sizes, ends, strict=True))


def _take_preamble(rows: list[Row], partial: PartialDecklist) -> list[Row]:
    """A few lines with no count above the list are its title, byline and the like."""
    end = next(index for index, row in enumerate(rows) if row.kind in ("card", "heading", "category"))
    bare = [row for row in rows[:end] if row.kind == "bare" and not _has_printing(row)]
    if len(bare) > _LONGEST_PREAMBLE:
        return rows
    # Where several run straight into the cards, all but the first may be cards too.
    titles = bare if rows[end].gap or rows[end].kind != "card" else bare[:1]
    for row in titles:
        _take_title(row, partial)
    numbers = {row.number for row in titles}
    return [row for row in rows if row.number not in numbers]


def _take_title(row: Row, partial: PartialDecklist) -> None:
    partial.title = partial.title or row.text
    partial.mention(_NOT_CARDS, row.text, row.number)


def _settle_in_counted_list(rows: list[Row]) -> list[Row]:
    settled: list[Row] = []
    for index, row in enumerate(rows):
        if row.kind == "bare":
            opens_cards = index + 1 < len(rows) and rows[index + 1].kind == "card"
            named_above = index > 0 and rows[index - 1].meaning in ("commander", "oathbreaker", "companion")
            if row.gap and opens_cards and not named_above and not _has_printing(row):
                row = row._replace(kind="category")
            else:
                row = row._replace(kind="card", doubtful=True)
        settled.append(row)
    return settled


def _settle_in_list_of_names(rows: list[Row], counted: int, partial: PartialDecklist) -> list[Row]:
    first = next((row for row in rows if row.kind != "comment"), None)
    settled: list[Row] = []
    for row in rows:
        if row.kind == "bare":
            doubtful = (row is first or counted > 0) and not _has_printing(row)
            row = row._replace(kind="card", doubtful=doubtful)
        settled.append(row)
    if first and first.kind == "bare" and _may_be_title(first, settled):
        partial.mention("May be a title, but is counted if a card has this name", first.text, first.number)
    return settled


def _may_be_title(first: Row, rows: list[Row]) -> bool:
    rest = [row for row in rows if row.number > first.number]
    size = sum(row.copies for row in rest)
    return bool(rest) and (rest[0].gap > 0 or size in WHOLE_LISTS)


def _settle_categories(rows: list[Row], partial: PartialDecklist) -> list[Row]:
    """Among a player's own categories, Tokens and Maybe are two more, and comments are headings too."""
    own = [row for row in rows[1:] if row.kind == "category" or (row.kind == "comment" and row.gap)]
    if len(own) < 2:
        return rows
    numbers = {row.number for row in own}
    settled = []
    for row in rows:
        if row.kind == "heading" and may_be_category(row.text):
            # A real token is no card, so it cannot pass unnoticed.
            if row.meaning != "extras":
                partial.suspect("Read as a category within the deck", row.text, row.number)
            row = row._replace(meaning="group")
        elif row.number in numbers:
            row = row._replace(meaning="group")
        settled.append(row)
    return settled


def _has_printing(row: Row) -> bool:
    return bool(row.line and (row.line.card.number or row.line.zone))
