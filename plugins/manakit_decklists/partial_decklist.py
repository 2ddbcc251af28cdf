"""Collects what a reader finds, so that every format treats odd counts and left-out cards alike."""

from dataclasses import dataclass, field

from manakit import CardRef, Decklist, Entry, ManakitError, UnreadLine
from manakit_decklists.headings import Zone
from manakit_decklists.positions import commanders_from_sideboard
from manakit_decklists.values import parse_count, squeeze

# Far more than any deck needs, and few enough to refuse a huge file before working through it.
MAX_ROWS = 20_000
_SHOWN_CHARACTERS = 120
_SHOWN_ITEMS = 12


def check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise ManakitError(f"more than {MAX_ROWS:,} rows, which is over the limit for a decklist")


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

    title: str | None = None
    format: str | None = None
    client: str | None = None
    entries: list[Entry] = field(default_factory=list)
    unread: list[UnreadLine] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    _passed_over: dict[str, list[str]] = field(default_factory=dict)
    _rows: int = 0

    def add(
        self, card: CardRef, count: object, zone: Zone, line: int | None = None, doubtful: bool = False
    ) -> None:
        """Add a card, or record why not. `count` is as the file gives it."""
        self._rows += 1
        check_rows(self._rows)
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
        check_rows(len(self.unread))
        self.unread.append(UnreadLine(line=line, text=shorten(squeeze(text)), reason=reason))

    def mention(self, why: str, text: str, line: int | None) -> None:
        """Everything mentioned for the same reason shares one note."""
        self._passed_over.setdefault(why, []).append(cite(text, line))

    def finish(self) -> Decklist:
        self.notes += commanders_from_sideboard(self.entries)
        self.notes += [f"{why}: {listing(items)}." for why, items in self._passed_over.items()]
        game_format = squeeze(self.format or "").lower()
        return Decklist(
            entries=tuple(self.entries),
            title=squeeze(self.title or "") or None,
            format="commander" if game_format == "edh" else game_format or None,
            unread=tuple(self.unread),
            notes=tuple(self.notes),
            client=self.client,
        )
