"""One reader for every line-by-line format. Their syntaxes do not clash, and players mix them."""

from collections import Counter

from manakit_decklists import positions
from manakit_decklists.arena import is_arena_export
from manakit_decklists.headings import Meaning, Zone
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.reader import FillingReader
from manakit_decklists.remarks import speaks_of_zone
from manakit_decklists.row_roles import settle_roles, undo_double_spacing
from manakit_decklists.rows import Row, scan_rows

_MOST_CARDS: dict[Meaning | None, int] = {"commander": 4, "oathbreaker": 4, "companion": 1}


class PlainTextReader(FillingReader):
    """Plain lists, Arena, MTGO, Forge, XMage, Magic Workstation, and the text exports of deck sites."""

    name = "text"
    # It accepts any text, so it is asked last.
    priority = 0

    def fill(self, text: str, partial: PartialDecklist) -> bool:
        rows, partial.layout.evenly_spaced = undo_double_spacing(scan_rows(text, partial))
        partial.client = "arena" if is_arena_export(text) else None
        sections = _SectionTracker(partial)
        for row in _end_overfull_sections(settle_roles(rows, partial), partial):
            sections.step(row)
        return True


def _end_overfull_sections(rows: list[Row], partial: PartialDecklist) -> list[Row]:
    """A Commander heading with the whole deck under it is a title, or covers only the first card."""
    marked = Counter(row.meaning or (row.line and row.line.zone) for row in rows)
    ended: list[Row] = []
    last_under_heading = None
    for index, row in enumerate(rows):
        if row.meaning in _MOST_CARDS and _is_overfull(rows, index):
            above_all = all(other.kind != "card" for other in ended)
            if above_all and (rows[index + 1].gap or marked[row.meaning] > 1):
                partial.mention("Read as a title, as a whole deck follows it", row.text, row.number)
                continue
            partial.mention("Took only the first card under the heading", row.text, row.number)
            last_under_heading = rows[index + 1]
        ended.append(row)
        if row is last_under_heading:
            ended.append(row._replace(text="", gap=0, kind="heading", meaning="main"))
    return ended


def _is_overfull(rows: list[Row], heading: int) -> bool:
    most = _MOST_CARDS[rows[heading].meaning]
    run = rows[heading + 1 : heading + most + 2]
    return len(run) > most and all(row.kind == "card" for row in run) and not any(row.gap for row in run[1:])


class _SectionTracker:
    """Goes down the rows, keeping track of the section that each card falls in."""

    def __init__(self, partial: PartialDecklist) -> None:
        self._partial = partial
        self._zone: Zone = "main"
        self._cards_under_heading = 0
        self._has_subheadings = False
        self._sizes: Counter[Zone] = Counter()
        # Whether a blank line has come since the last card, and whether a heading explains it.
        self._gap = False
        self._labelled = False

    def step(self, row: Row) -> None:
        self._gap = self._gap or row.gap > 0
        if row.kind == "card":
            self._card(row)
            return
        partial = self._partial
        if row.kind == "heading":
            partial.layout.groups.add(len(partial.entries))
        elif row.meaning is None:
            partial.layout.breaks.add(len(partial.entries))
        if row.kind == "comment" and speaks_of_zone(row.text):
            partial.pass_over(row.text, row.number)
        else:
            partial.heading(row.text, row.number, row.meaning if row.kind == "heading" else None)
        if row.meaning == "group" or row.kind == "category":
            self._subheading(row)
        elif row.meaning not in (None, "group", "label", "about"):
            self._enter(row.meaning)

    def _enter(self, zone: Zone) -> None:
        self._zone = zone
        self._cards_under_heading = 0
        self._has_subheadings = False
        self._labelled = True

    def _subheading(self, row: Row) -> None:
        if self._cards_under_heading == 0:
            self._has_subheadings = True
        elif self._zone in _MOST_CARDS or not (self._has_subheadings or self._main_is_full()):
            # Sites that sort their categories by name put Sideboard and Maybeboard in the middle.
            if self._zone not in _MOST_CARDS and self._zone != "main":
                self._partial.suspect("Read as a return to the main deck", row.text, row.number)
            self._enter("main")
        # A lone unknown heading may well be the word for sideboard in another language.
        self._labelled = row.meaning == "group"

    def _main_is_full(self) -> bool:
        size = self._sizes["main"] + self._sizes["commander"] + self._sizes["oathbreaker"]
        if self._sizes["commander"]:
            return size >= positions.COMMANDER
        return size >= positions.CONSTRUCTED or size == positions.LIMITED

    def _card(self, row: Row) -> None:
        assert row.line is not None
        if self._gap and self._cards_under_heading and self._zone in _MOST_CARDS:
            self._enter("main")
        partial = self._partial
        if self._gap and not self._labelled:
            partial.layout.gaps.add(len(partial.entries))
        self._gap = self._labelled = False
        zone = row.line.zone or self._zone
        partial.add(row.line.card, row.line.count or "1", zone, row.number, row.doubtful)
        for remark in row.line.remarks:
            partial.pass_over(remark, row.number)
        if zone == "sideboard":
            # `Sideboard: 2 Duress` may be meant to cover the lines below it too.
            partial.layout.breaks.add(len(partial.entries))
        self._cards_under_heading += 1
        self._sizes[zone] += row.copies
