"""One reader for every line-by-line format. Their syntaxes do not clash, and players mix them."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from manakit import Decklist, DecklistReader, Section
from manakit_decklists import positions
from manakit_decklists.arena import is_arena_export
from manakit_decklists.headings import Meaning, Zone
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.row_roles import settle_roles, undo_double_spacing
from manakit_decklists.rows import Row, scan_rows
from manakit_decklists.values import parse_count

_MOST_CARDS: dict[Meaning | None, int] = {"commander": 4, "oathbreaker": 4, "companion": 1}


class PlainTextReader(DecklistReader):
    """Plain lists, Arena, MTGO, Forge, XMage, Magic Workstation, and the text exports of deck sites."""

    name = "text"
    # It accepts any text, so it is asked last.
    priority = 0

    def read(self, text: str) -> Decklist:
        partial = PartialDecklist(client="arena" if is_arena_export(text) else None)
        rows, evenly_spaced = undo_double_spacing(scan_rows(text, partial))
        rows = _end_overfull_sections(settle_roles(rows, partial), partial)
        sections = _SectionTracker(partial)
        for row in rows:
            sections.step(row)
        measured = positions.without_remarks(partial.entries)
        partial.notes += positions.split_main(
            partial.entries, sections.blocks("main", measured), evenly_spaced
        )
        # Moxfield puts the commander last, after the sideboard and a blank line.
        if not evenly_spaced and (sideboard := sections.blocks("sideboard", measured)):
            partial.notes += positions.commanders_from_block(partial.entries, sideboard[-1])
        partial.unread.sort(key=lambda unread: unread.line or 0)
        return partial.finish()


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
            ended.append(replace(row, gap=0, kind="heading", meaning="main"))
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
        self._block = 0
        self._block_of_entry: list[int] = []
        # Whether a blank line has come since the last card, and whether a heading explains it.
        self._gap = False
        self._labelled = False

    def step(self, row: Row) -> None:
        self._gap = self._gap or row.gap > 0
        if row.kind == "card":
            self._card(row)
        elif row.meaning == "group" or row.kind == "category":
            self._subheading(row)
        elif row.meaning not in (None, "group", "label", "about"):
            self._enter(row.meaning)

    def blocks(self, section: Section, measured: set[int]) -> list[positions.Block]:
        """The section's entries, split at each blank line that no heading explains."""
        entries = self._partial.entries
        indexes = [index for index in sorted(measured) if entries[index].section == section]
        return [list(block) for _, block in groupby(indexes, self._block_of_entry.__getitem__)]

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
        if self._gap and not self._labelled:
            self._block += 1
        self._gap = self._labelled = False
        zone = row.line.zone or self._zone
        count = row.line.count or "1"
        self._partial.add(row.line.card, count, zone, row.number, row.doubtful)
        self._cards_under_heading += 1
        self._sizes[zone] += parse_count(count) or 0
        if len(self._partial.entries) > len(self._block_of_entry):
            self._block_of_entry.append(self._block)
