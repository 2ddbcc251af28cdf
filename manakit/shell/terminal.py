"""Putting text on a terminal. What users wrote is shown, never obeyed."""

import os
import re
import sys
from typing import TYPE_CHECKING

# rich is slow to import, and a script that asks for JSON never needs it.
if TYPE_CHECKING:
    from rich.console import Console
    from rich.text import Text

_CONTROL = "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
_PIPED_WIDTH = 160


def plain(text: object, style: str = "") -> "Text":
    """Text with no markup, and with control characters spelt out."""
    from rich.text import Text

    return Text(_spelt_out(str(text)), style=style)


def _spelt_out(text: str) -> str:
    return text if text.isprintable() else re.sub(_CONTROL, lambda found: repr(found[0])[1:-1], text)


def percent(share: float | None) -> str:
    """One decimal place, but 0% and 100% only when they are exactly that."""
    if share is None:
        return "n/a"
    if share <= 1e-12 or share >= 1 - 1e-12:
        return f"{abs(share):.0%}"
    if share < 0.0005:
        return "<0.1%"
    return ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def console(errors: bool = False) -> "Console":
    from rich.console import Console

    stream = sys.stderr if errors else sys.stdout
    width = None if stream.isatty() else _PIPED_WIDTH
    return Console(stderr=errors, markup=False, emoji=False, highlight=False, width=width)


def say(label: str, style: str, message: object) -> None:
    """A line on standard error, such as a warning."""
    if sys.stderr.isatty() or os.environ.get("FORCE_COLOR"):
        console(errors=True).print(plain(label, style) + plain(message), soft_wrap=True)
    else:
        print(label + _spelt_out(str(message)), file=sys.stderr, flush=True)
