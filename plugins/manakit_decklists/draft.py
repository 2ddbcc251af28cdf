"""Collects what a reader finds, so that every format treats odd counts and left-out cards alike."""

import re
from dataclasses import dataclass, field

from manakit import CardRef, Decklist, Entry, ManakitError, UnreadLine
from manakit_decklists.headings import Zone
from manakit_decklists.positions import commanders_from_sideboard

# Far more than any deck needs, and few enough to refuse a huge file before working through it.
MAX_ROWS = 20_000
_HUGE = 10**12
_SHOWN_CHARACTERS = 120
_SHOWN_ITEMS = 12
_COUNT = re.compile(r"'?[x×]? ?([+-]?\d+)(?:[.,]00?)? ?[x×]?", re.IGNORECASE)
_SET_CODE = re.compile(r"[A-Za-z0-9]{2,6}")
# A terminal's colour codes, control characters, zero-width marks, and the half characters that JSON can hold.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ud800-\udfff]")
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


def squeeze(text: str) -> str:
    """Make every run of spaces, tabs and non-breaking spaces one space, and drop invisible marks."""
    return " ".join(_INVISIBLE.sub("", text).split())


def without_fences(text: str) -> str:
    """Empty the lines that wrap a file pasted from a chat, keeping every line's number."""
    return _FENCE.sub("", text)


def parse_count(value: object) -> int | None:
    """A whole number as exports and spreadsheets write it: 4, `4x`, `4.0`."""
    match = _COUNT.fullmatch(squeeze(str(value)))
    if not match:
        return None
    # Through float, since int() refuses very long numbers; the cap is still far over any deck's limit.
    return int(max(-_HUGE, min(float(match[1]), _HUGE)))


def is_yes(value: str) -> bool:
    return value.strip().casefold() in ("true", "yes", "y", "1", "1.0", "x", "wahr", "vrai", "verdadero")


def card_ref(name: str, set_code: str | None = None, number: str | None = None) -> CardRef:
    """Some exports put a set's full name where others put its code; only a code is kept."""
    code = squeeze(set_code or "")
    return CardRef(
        name=squeeze(name),
        set_code=code.lower() if _SET_CODE.fullmatch(code) else None,
        number=squeeze(number or "") or None,
    )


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
class Draft:
    """A decklist in the making."""

    title: str | None = None
    format: str | None = None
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
        )
