"""Cleans up the text, counts, flags and card names that every format holds."""

import re
from functools import lru_cache

from manakit import CardRef

_HUGE = 10**12
_COUNT = re.compile(r"'?[x×]? ?([+-]?\d+)(?:[.,]00?)? ?[x×]?", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?[eE]\+\d\d?")
_SET_CODE = re.compile(r"[A-Za-z0-9]{2,6}")
# A terminal's colour codes, control characters, zero-width marks, and the half characters that JSON can hold.
_INVISIBLE = r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b-\u200f\u2060\ud800-\udfff]"
_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_LINK = r"\[\[([^\[\]]+)\]\]|\[([^\[\]]+)\]\(http[^()]*\)|\*\*([^*]+)\*\*"


def squeeze(text: str) -> str:
    """Make every run of spaces, tabs and non-breaking spaces one space, and drop invisible marks."""
    return " ".join((text if text.isprintable() else re.sub(_INVISIBLE, "", text)).split())


def without_fences(text: str) -> str:
    """Empty the lines that wrap a file pasted from a chat, keeping every line's number."""
    return _FENCE.sub("", text)


def without_markdown(text: str) -> str:
    """Only the words of links and of bold text."""
    if "[" not in text and "*" not in text:
        return text
    # Twice, for a link in bold.
    return re.sub(_LINK, _words_of_link, re.sub(_LINK, _words_of_link, text))


def _words_of_link(link: re.Match[str]) -> str:
    return link[1] or link[2] or link[3]


def parse_count(value: object) -> int | None:
    """A whole number as exports and spreadsheets write it: 4, `4x`, `4.0`, `4.00E+00`."""
    return _parse_count(str(value))


@lru_cache(maxsize=1_024)
def _parse_count(text: str) -> int | None:
    text = squeeze(text)
    if _SCIENTIFIC.fullmatch(text):
        text = f"{float(text.replace(',', '.')):.15g}"
    match = _COUNT.fullmatch(text)
    if not match:
        return None
    # Through float, since int() refuses very long numbers; the cap is still far over any deck's limit.
    return int(max(-_HUGE, min(float(match[1]), _HUGE)))


def is_yes(value: str) -> bool:
    return value.strip().casefold() in (
        "true",
        "yes",
        "y",
        "1",
        "1.0",
        "x",
        "✓",
        "✔",
        "wahr",
        "vrai",
        "verdadero",
    )


def is_no(value: str) -> bool:
    return value.strip().casefold() in (
        "",
        "-",
        "false",
        "no",
        "n",
        "0",
        "0.0",
        "0,0",
        "falsch",
        "faux",
        "falso",
    )


def card_ref(name: str, set_code: str | None = None, number: str | None = None) -> CardRef:
    """Some exports put a set's full name where others put its code; only a code is kept."""
    code = squeeze(set_code or "")
    return CardRef(
        name=squeeze(name),
        set_code=code.lower() if _SET_CODE.fullmatch(code) else None,
        number=squeeze(number or "") or None,
    )
