"""Cleans up the text, counts, flags and card names that every format holds."""

import re

from manakit import CardRef

_HUGE = 10**12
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
