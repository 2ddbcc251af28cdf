"""Changing a list's text as its owner would: only the lines concerned, in the layout that it has.

Lists come in too many layouts to write each, so an edit is tried in a few ways, and read back to see which is right.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import groupby

from manakit import Deck, Entry, ManakitError, PlayedCard, Toolkit, name_key
from manakit_builder import decklist

_HEADINGS = {
    "commander": "Commander",
    "companion": "Companion",
    "main": "Deck",
    "sideboard": "Sideboard",
    "maybeboard": "Maybeboard",
}
# In a table, other columns may hold the same number as the count.
_COUNT_PLACES = 3


def as_plain_list(kit: Toolkit, text: str, source: str) -> str:
    """For XML and JSON, which nobody can read or mend in a box. Printings, the title and the maybeboard stay."""
    deck = kit.read_deck(text, source, allow_unknown=True, sideboard="")
    found = kit.read_list(text, source)
    top = [f"{key}: {value}" for key, value in (("NAME", found.title), ("FORMAT", found.format)) if value]
    entries = sorted(found.entries, key=lambda entry: list(_HEADINGS).index(entry.section))
    blocks = [
        [_HEADINGS[section], *map(_line_of, own)]
        for section, own in groupby(entries, lambda each: each.section)
    ]
    plain = "\n\n".join("\n".join(lines) for lines in (top, *blocks) if lines) + "\n"
    if not _reads_as(kit, plain, deck, None):
        plain = "".join(f"{line}\n" for line in top) + decklist(deck)
    # What could not be read stays in sight, to be marked and mended.
    return plain + "".join(f"{' '.join(each.text.split())}\n" for each in deck.unread)


def renamed(kit: Toolkit, text: str, line: int | None, wrong: str, right: str) -> str:
    """Put the right name in place of a wrong one, on its line. The text may space or punctuate it otherwise."""
    lines = _lines(text)
    expected = Counter(name_key(each.card.name) for each in kit.read_list(text).entries)
    expected.update({name_key(wrong): -1, name_key(right): 1})
    for place in [line - 1] if line and line <= len(lines) else range(len(lines)):
        for name in (_row([right], ","), right) if "," in lines[place] and "," not in wrong else (right,):
            new = _spelling_of(wrong).sub(name.replace("\\", r"\\"), lines[place], 1)
            tried = "".join([*lines[:place], new, *lines[place + 1 :]])
            if (
                new != lines[place]
                and Counter(name_key(each.card.name) for each in kit.read_list(tried).entries) == expected
            ):
                return tried
    raise ManakitError(f"{wrong} could not be mended for you. Type {right} in its place")


def changed(
    kit: Toolkit, text: str, changes: Mapping[PlayedCard, int], game_format: str | None
) -> tuple[str, bool]:
    """The text with cards added to its main deck and taken out, and whether its layout could be kept."""
    before = kit.read_deck(text, allow_unknown=True, sideboard="", format=game_format)
    after = kit.edit(before, changes)
    entries = [each for each in kit.read_list(text).entries if each.line and each.section == "main"]
    for tried in _ways_to_edit(_lines(text), entries, before, changes) if entries else ():
        if _reads_as(kit, tried, after, game_format):
            return tried, True
    return decklist(after), False


def _ways_to_edit(
    lines: list[str], entries: list[Entry], deck: Deck, changes: Mapping[PlayedCard, int]
) -> Iterator[str]:
    lands = [entry for entry in entries if any(_names(entry, each.card) for each in deck.lands)]
    last = (lands or entries)[-1]
    for nth in range(_COUNT_PLACES):
        for delimiter in ("", ",", "\t", ";"):
            edited, added = dict(enumerate(lines, 1)), ""
            for card, change in changes.items():
                for entry in (each for each in entries if _names(each, card) and change):
                    count = max(entry.count + change, 0)
                    change -= count - entry.count
                    edited[entry.line or 0] = _with_count(edited[entry.line or 0], entry.count, count, nth)
                if change:
                    added += _line_like(lines[(last.line or 0) - 1], last, card, change, delimiter) + "\n"
            place = last.line or 0
            if added and edited[place] and not edited[place].endswith("\n"):
                edited[place] += "\n"
            edited[place] += added
            yield "".join(edited.values())


def _with_count(line: str, old: int, new: int, nth: int) -> str:
    if not new:
        return ""
    found = list(re.finditer(rf"(?<![0-9]){old}(?![0-9])", line))
    if nth >= len(found):
        return f"{new} {line.lstrip()}"
    return f"{line[: found[nth].start()]}{new}{line[found[nth].end() :]}"


def _line_like(line: str, entry: Entry, card: PlayedCard, count: int, delimiter: str) -> str:
    """A line for a new card, after the pattern of another's but without its printing."""
    name = card.name if card.card.layout == "split" else card.card.faces[0].name
    if not delimiter:
        start = re.match(r"(\s*)[0-9]+(x?)(\s+)", line, re.IGNORECASE)
        return f"{start[1]}{count}{start[2]}{start[3]}{name}" if start else f"{count} {name}"
    cells = next(csv.reader([line.rstrip("\n")], delimiter=delimiter))
    is_name = _spelling_of(entry.card.name).fullmatch
    new = [name if is_name(cell.strip()) else "" for cell in cells]
    if str(entry.count) in cells:
        new[cells.index(str(entry.count))] = str(count)
    return _row(new, delimiter)


def _row(cells: list[str], delimiter: str) -> str:
    row = io.StringIO()
    csv.writer(row, delimiter=delimiter, lineterminator="").writerow(cells)
    return row.getvalue()


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\n]*\n|[^\n]+", text)


def _spelling_of(name: str) -> re.Pattern[str]:
    """Matches a name whatever stands between its words."""
    words = r"[\W_]*".join(map(re.escape, re.findall(r"[^\W_]+", name)))
    ending = re.search(r"[\W_]*$", name)
    return re.compile(f"{words}(?:{re.escape(ending[0] if ending else '')})?", re.IGNORECASE)


def _names(entry: Entry, card: PlayedCard) -> bool:
    return name_key(entry.card.name) in map(name_key, (card.name, *(face.name for face in card.card.faces)))


def _line_of(entry: Entry) -> str:
    card = entry.card
    printing = f" ({card.set_code.upper()}) {card.number or ''}".rstrip() if card.set_code else ""
    return f"{entry.count} {card.name}{printing}"


def _reads_as(kit: Toolkit, text: str, deck: Deck, game_format: str | None) -> bool:
    try:
        return _zones(kit.read_deck(text, allow_unknown=True, sideboard="", format=game_format)) == _zones(
            deck
        )
    except ManakitError:
        return False


def _zones(deck: Deck) -> object:
    piles = [{each.card.name: each.count for each in zone} for zone in (deck.main, deck.sideboard)]
    return piles, {card.name for card in deck.commanders}, deck.companion and deck.companion.name
