"""Sorts the lines of a text list into cards, headings and the rest, each line on its own."""

import re
from dataclasses import replace
from typing import Literal, NamedTuple

from manakit_decklists.card_lines import LONGEST_LINE, CardLine, parse_card_line
from manakit_decklists.headings import Meaning, is_card_name, may_be_category, meaning_of, zone_of
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.values import parse_count, squeeze

_COMMENT = re.compile(r"(?://+|#+|;|<!--) ?(.*)")
_RULE = re.compile(r"[-=_*~`—–─+|,;:. ]*")
_BULLET = re.compile(r"(?:[-*+–—>] (?:\[[ xX]\] )?|[•·▪●◦‣] ?|\d+[.)] (?=\d+x? ))")
_FIELD = re.compile(r"([^\W\d][\w ]{0,20}?) ?[:=] ?(.*)")
# SB 2 Duress, or [SB] Duress.
_PREFIX = re.compile(r"[(\[]?([^\W\d]+)(?:[)\]] | (?:- )?(?=\d+x? \D))(.+)")
_TOPDECKED = re.compile(r"Decklist -- (.*) -- Shared via .*")
_SIZED_HEADING = re.compile(r".+(?::| [(\[]\d+(?: cards?)?[)\]])|\[[^\[\]]+\]|\*\*.+\*\*")
_QUALIFIER = re.compile(r"(?:vs|versus|against)\b", re.IGNORECASE)
_TITLE_FIELDS = {"name", "title", "deck name", "deckname", "deck title"}
_FORMAT_FIELDS = {"format", "deck type"}
_OTHER_FIELDS = {"author", "creator", "player", "source", "date", "event", "description", "url"}
_LAYOUT_FIELDS = {"layout main", "layout sideboard"}


class Row(NamedTuple):
    """A line that matters. `gap` is the number of blank lines above it.

    A "bare" line has no count, and may be a card, a title or a "category": a heading in the player's words.
    """

    number: int
    text: str
    gap: int
    kind: Literal["card", "bare", "heading", "category", "comment"]
    line: CardLine | None = None
    meaning: Meaning | None = None
    doubtful: bool = False

    @property
    def copies(self) -> int:
        if self.line is None or self.kind != "card":
            return 0
        return parse_count(self.line.count or 1) or 0


def scan_rows(text: str, partial: PartialDecklist) -> list[Row]:
    """The title, the format and lines that cannot be read go straight into `partial`."""
    lines = text.split("\n")
    partial.check_rows(len(lines) - lines.count(""))
    rows: list[Row] = []
    gap = 0
    in_about = False
    for number, raw in enumerate(lines, start=1):
        line = _clean(raw) if raw else ""
        if not line or (_RULE.fullmatch(line) and line != "_____"):
            gap += 1
        elif _take_field(line, in_about, partial):
            continue
        elif len(line) > LONGEST_LINE and not _COMMENT.match(line):
            partial.reject(line, number, "too long to be a card")
        elif row := _row(number, line[:LONGEST_LINE], gap, partial):
            in_about = row.meaning == "about"
            if not in_about:
                rows.append(row)
                gap = 0
    return rows


def _clean(raw: str) -> str:
    # A tab before a last number is a spreadsheet's count column, which a space would hide.
    name, tab, last = raw.strip().rpartition("\t")
    counted_last = tab and last.isdecimal() and not name[:1].isdecimal() and not name.endswith(")")
    line = squeeze(f"{name} x{last}" if counted_last else raw).rstrip(",; ")
    # A row of a Markdown table.
    if line.startswith("|") and line.endswith("|"):
        line = " | ".join(filter(None, map(str.strip, line.split("|")))) or line
    if re.fullmatch(r'"\d+x? .*"', line):
        line = line[1:-1].replace('""', '"')
    return line


def _take_field(line: str, in_about: bool, partial: PartialDecklist) -> bool:
    """Read a line such as `// NAME: Burn`, Forge's `Name=Burn`, or `Name Burn` under Arena's `About`."""
    if comment := _COMMENT.match(line):
        line = comment[1]
    if shared := _TOPDECKED.fullmatch(line[:LONGEST_LINE]):
        line = f"name: {shared[1]}"
    elif in_about and re.match(r"Name [^:=]", line):
        line = f"name: {line.removeprefix('Name ')}"
    if not (match := _FIELD.fullmatch(line)):
        return False
    field, value = match[1].casefold(), match[2]
    if field in _TITLE_FIELDS or (field == "deck" and value[:1].isalpha()):
        partial.title = partial.title or value.removesuffix(" from deckstats.net")
    elif field in _FORMAT_FIELDS:
        partial.format = partial.format or value
    else:
        return field in _OTHER_FIELDS | _LAYOUT_FIELDS or (in_about and "=" in line)
    return True


def _row(number: int, text: str, gap: int, partial: PartialDecklist) -> Row | None:
    if comment := _COMMENT.match(text):
        meaning = meaning_of(comment[1])
        return Row(number, comment[1], gap, "heading" if meaning else "comment", meaning=meaning)
    bullet = _BULLET.match(text)
    body = text[bullet.end() :] if bullet else text
    field = _FIELD.fullmatch(body) or _PREFIX.fullmatch(body)
    if field and not meaning_of(body) and (zone := zone_of(field[1])) and not may_be_category(field[1]):
        # SB: 2 Duress, or Commander: Atraxa.
        line = parse_card_line(field[2])
        if line.count or zone != "sideboard" or not _QUALIFIER.match(field[2]):
            line = replace(line, count=line.count or "1", zone=line.zone or zone)
            return Row(number, text, gap, "card", line)
    line = parse_card_line(body)
    meaning = meaning_of(body)
    if meaning and not is_card_name(line.card.name if line.count else body):
        return Row(number, text, gap, "heading", line, meaning)
    if re.match(r"\d+[.)] ", body):
        partial.reject(text, number, "a list number or a count? Write a count with no mark after it")
    elif not any(character.isalpha() or character == "_" for character in line.card.name):
        partial.reject(text, number, "no card name")
    elif line.count is not None:
        return Row(number, text, gap, "card", line)
    else:
        return Row(number, text, gap, "category" if _SIZED_HEADING.fullmatch(body) else "bare", line)
    return None
