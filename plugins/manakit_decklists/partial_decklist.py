"""Collects what a reader finds, so that every format treats odd counts and unused text alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from manakit import CardRef, Decklist, Entry, ManakitError, UnreadLine, limits
from manakit_decklists import positions
from manakit_decklists.headings import Meaning, Zone
from manakit_decklists.remarks import field_may_matter, is_prose, may_change_size
from manakit_decklists.stated_sizes import ListHeading, misfits
from manakit_decklists.values import is_no, parse_count, squeeze

UNUSED = "Not used, though it may bear on a count or a section"
_SHOWN_CHARACTERS = 120
_SHOWN_ITEMS = 12
# From this many lines on, counts of 1, 2, 3 and so on are unlikely to be chance.
_FEWEST_NUMBERED = 5


def shorten(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def listing(items: list[str]) -> str:
    more = f" and {len(items) - _SHOWN_ITEMS} more" if len(items) > _SHOWN_ITEMS else ""
    return ", ".join(items[:_SHOWN_ITEMS]) + more


def cite(text: str, line: int | None) -> str:
    return f'"{shorten(text)}"' + ("" if line is None else f" (line {line})")


@dataclass
class PartialDecklist:
    """A decklist in the making."""

    is_collection: bool = False
    title: str | None = None
    format: str | None = None
    client: str | None = None
    entries: list[Entry] = field(default_factory=list)
    layout: positions.ListLayout = field(default_factory=positions.ListLayout)
    unread: list[UnreadLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _mentioned: dict[str, list[str]] = field(default_factory=dict)
    _suspected: list[tuple[str, str, int | None]] = field(default_factory=list)
    _headings: list[ListHeading] = field(default_factory=list)
    _rows: int = 0

    def check_rows(self, rows: int) -> None:
        most = limits.COLLECTION_ROWS if self.is_collection else limits.DECKLIST_ROWS
        if rows > most:
            kind = "collection" if self.is_collection else "decklist"
            raise ManakitError(f"more than {most:,} rows, which is over the limit for a {kind}")

    def add(
        self, card: CardRef, count: object, zone: Zone, line: int | None = None, doubtful: bool = False
    ) -> None:
        """Add a card, or record why not. `count` is as the file gives it."""
        self._rows += 1
        self.check_rows(self._rows)
        copies = parse_count(count)
        written = f"{count} {card.name}"
        if not card.name:
            self.reject(written, line, "no card name")
        elif copies is None:
            self.reject(written, line, "the count is not a whole number")
        elif copies < 0:
            self.reject(written, line, "the count is negative")
        elif copies == 0:
            self.mention("Left out, with a count of 0", card.name, line)
        elif zone == "extras":
            self.mention("Left out, as tokens or other extras", card.name, line)
        else:
            if zone == "oathbreaker":
                self.format = self.format or "oathbreaker"
                zone = "commander"
            self.entries.append(Entry(card=card, count=copies, section=zone, line=line, doubtful=doubtful))

    def reject(self, text: str, line: int | None, reason: str = "not understood") -> None:
        self.check_rows(len(self.unread))
        self.unread.append(UnreadLine(line=line, text=shorten(squeeze(text)), reason=reason))

    def mention(self, why: str, text: str, line: int | None) -> None:
        """Everything mentioned for the same reason shares one note."""
        self._mentioned.setdefault(why, []).append(cite(text, line))

    def pass_over(self, text: str, line: int | None) -> None:
        """Text that the reader has no use for. It is named if it speaks of a zone or a number."""
        if may_change_size(text):
            tell = self.suspect if is_prose(text) else self.mention
            tell(UNUSED, text, line)

    def pass_over_fields(self, card: str, fields: Mapping[str, object]) -> None:
        """The unused fields of a card in XML or JSON. Named are those that speak of a zone or a count."""
        for name, value in fields.items():
            if isinstance(value, str | int) and not is_no(str(value)) and field_may_matter(name, str(value)):
                self.mention(UNUSED, f"{card}: {name} = {value}", None)

    def heading(self, text: str, line: int, meaning: Meaning | None) -> None:
        """A heading, a total or a comment above the next card. Any size that it states is checked."""
        self._headings.append(ListHeading(text, line, meaning, len(self.entries)))

    def suspect(self, why: str, text: str, line: int | None) -> None:
        """A usual reading, which is mentioned only if the deck comes out at an unusual size."""
        self._suspected.append((why, text, line))

    def finish(self) -> Decklist:
        # Anything larger is a collection, or will be refused.
        if positions.deck_size(self.entries) <= limits.DECK_CARDS:
            self.notes += positions.settle(self.entries, self.layout)
            for heading, size in misfits(self._headings, self.entries):
                if heading.meaning is None:
                    self.pass_over(heading.text, heading.line)
                else:
                    stated = f"{cite(heading.text, heading.line)} has {size}"
                    self._mentioned.setdefault("The cards read differ from the size stated", []).append(
                        stated
                    )
        if positions.deck_size(self.entries) not in positions.DECK_SIZES:
            for why, text, line in self._suspected:
                self.mention(why, text, line)
        counts = [entry.count for entry in self.entries]
        if len(counts) >= _FEWEST_NUMBERED and counts == list(range(1, len(counts) + 1)):
            self.notes.append(
                f"The counts run from 1 to {len(counts)}. If they only number the lines, remove them."
            )
        self.notes += [f"{why}: {listing(items)}." for why, items in self._mentioned.items()]
        game_format = squeeze(self.format or "").lower()
        return Decklist(
            entries=tuple(self.entries),
            title=squeeze(self.title or "") or None,
            format="commander" if game_format == "edh" else game_format or None,
            unread=tuple(sorted(self.unread, key=lambda unread: unread.line or 0)),
            notes=tuple(self.notes),
            client=self.client,
        )
