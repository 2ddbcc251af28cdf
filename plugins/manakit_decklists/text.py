"""One reader for every line-by-line format. Their syntaxes do not clash, and players mix them."""

from collections import Counter
from dataclasses import replace
from itertools import groupby

from manakit import Decklist, DecklistReader, Section
from manakit_decklists import positions
from manakit_decklists.draft import Draft, parse_count
from manakit_decklists.headings import Zone
from manakit_decklists.roles import close_up, settle
from manakit_decklists.rows import Row, scan

_MOST_CARDS: dict[Zone, int] = {"commander": 4, "companion": 1}


class TextReader(DecklistReader):
    """Plain lists, Arena, MTGO, Forge, XMage, Magic Workstation, and the text exports of deck sites."""

    name = "text"
    # It accepts any text, so it is asked last.
    priority = 0

    def read(self, text: str) -> Decklist:
        draft = Draft()
        rows, evenly_spaced = close_up(scan(text, draft))
        rows = _end_overfull_sections(settle(rows, draft), draft)
        walk = _Walk(draft)
        for row in rows:
            walk.step(row)
        measured = positions.without_remarks(draft.entries)
        draft.notes += positions.split_main(draft.entries, walk.blocks("main", measured), evenly_spaced)
        # Moxfield puts the commander last, after the sideboard and a blank line.
        if not evenly_spaced and (sideboard := walk.blocks("sideboard", measured)):
            draft.notes += positions.commanders_from_block(draft.entries, sideboard[-1])
        draft.unread.sort(key=lambda unread: unread.line or 0)
        return draft.finish()


def _end_overfull_sections(rows: list[Row], draft: Draft) -> list[Row]:
    """A Commander heading with the whole deck under it is a title, or covers only the first card."""
    marked = Counter(row.meaning or (row.line and row.line.zone) for row in rows)
    ended = []
    last_under_heading = None
    for index, row in enumerate(rows):
        if (row.meaning == "commander" or row.meaning == "companion") and _is_overfull(rows, index):
            if rows[index + 1].gap or marked[row.meaning] > 1:
                draft.mention("Read as a title, as a whole deck follows it", row.text, row.number)
                continue
            draft.mention("Took only the first card under the heading", row.text, row.number)
            last_under_heading = rows[index + 1]
        ended.append(row)
        if row is last_under_heading:
            ended.append(replace(row, gap=0, kind="heading", meaning="main"))
    return ended


def _is_overfull(rows: list[Row], heading: int) -> bool:
    most = _MOST_CARDS["commander" if rows[heading].meaning == "commander" else "companion"]
    run = rows[heading + 1 : heading + most + 2]
    return len(run) > most and all(row.kind == "card" for row in run) and not any(row.gap for row in run[1:])


class _Walk:
    """Goes down the rows, keeping track of the section that each card falls in."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._zone: Zone = "main"
        self._cards_under_heading = 0
        self._has_subheadings = False
        self._sizes: Counter[Zone] = Counter()
        self._block = 0
        self._block_of_entry: list[int] = []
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
        entries = self._draft.entries
        indexes = [index for index in sorted(measured) if entries[index].section == section]
        return [list(block) for _, block in groupby(indexes, self._block_of_entry.__getitem__)]

    def _enter(self, zone: Zone) -> None:
        self._zone, self._cards_under_heading = zone, 0
        self._has_subheadings, self._labelled = False, True

    def _subheading(self, row: Row) -> None:
        if self._cards_under_heading == 0:
            self._has_subheadings = True
        elif self._zone in _MOST_CARDS or not (self._has_subheadings or self._main_is_full()):
            # Sites that sort their categories by name put Sideboard and Maybeboard in the middle.
            self._enter("main")
        # A lone unknown heading may well be the word for sideboard in another language.
        self._labelled = row.meaning == "group"

    def _main_is_full(self) -> bool:
        size = self._sizes["main"] + self._sizes["commander"]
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
        zone, count = row.line.zone or self._zone, row.line.count or "1"
        self._draft.add(row.line.card, count, zone, row.number, row.doubtful)
        self._cards_under_heading += 1
        self._sizes[zone] += parse_count(count) or 0
        if len(self._draft.entries) > len(self._block_of_entry):
            self._block_of_entry.append(self._block)
