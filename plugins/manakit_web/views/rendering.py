"""The templates, and the wording that they share. Whatever is put into one is escaped."""

import re
from collections.abc import Sequence
from math import ceil
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

import manakit
from manakit.shell import percent, plain
from manakit_web import limits
from manakit_web.views import charts

FOLDER = Path(__file__).parent.parent

COLOR_NAMES = {"W": "white", "U": "blue", "B": "black", "R": "red", "G": "green", "C": "colourless"}
_SPOKEN = COLOR_NAMES | {"S": "snow", "P": "2 life"}
_SYMBOL = re.compile(r"\{((?:[0-9]{1,2}|[WUBRGCSXYZ])(?:/[WUBRGCP])*)\}")
_LETTERS = re.compile(r"(?<= )[WUBRGC]+(?=[ ,.])")
# Only notes with these words may be folded away. Any other, such as an illegal card, is always shown.
_ROUTINE = (
    " is approximated: ",
    "manakit spells",
    "each opponent is taken to",
    "which are left out: ",
    "as mana spent, a discounted spell",
    "whole games give up cards only",
    "is not modelled in full, as their rows",
)


def render(template: str, **values: Any) -> str:
    return _templates.get_template(f"{template}.html").render(values)


def points(gap: float, places: int = 1) -> str:
    """A difference of shares, with its sign."""
    size = f"{abs(100 * gap):.{places}f}"
    return size if not float(size) else f"{'+' if gap > 0 else '−'}{size}"


def margin(ci95: Sequence[float], around: float, places: int = 1) -> str:
    """The interval in points, or nothing for an exact figure."""
    width = 100 * max(ci95[1] - around, around - ci95[0])
    return f"±{max(width, 10**-places):.{places}f}" if width > 0 else ""


def without_folders(name: str) -> str:
    """A deck with no title is named by its path, and a shared page should not show where that leads."""
    return next(
        (path.name for path in (PureWindowsPath(name), PurePosixPath(name)) if path.is_absolute()), name
    )


def _braced(description: str) -> str:
    """A land's description names its mana by letter, as in "Taps for W or U"."""
    return _LETTERS.sub(lambda found: "".join(f"{{{letter}}}" for letter in found[0]), description)


def _spoken(symbols: Sequence[str]) -> str:
    return ", ".join(" or ".join(_SPOKEN.get(part, part) for part in each.split("/")) for each in symbols)


def _as_shown(value: Any) -> Any:
    """Characters that hide or reorder text are spelt out. Markup, which is not plain `str`, passes."""
    return plain(value).plain if type(value) is str and not value.isprintable() else value


_templates = Environment(
    loader=FileSystemLoader(FOLDER / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=_as_shown,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals |= {"version": manakit.__version__, "limits": limits, "color_names": COLOR_NAMES}
_templates.globals["chart_of_counts"] = charts.land_counts
_templates.tests["routine"] = lambda note: any(words in note for words in _ROUTINE)
_templates.filters |= {
    "percent": percent,
    "points": points,
    "margin": margin,
    "without_folders": without_folders,
    "spoken": _spoken,
    "symbols": _SYMBOL.findall,
    "split_at_costs": re.compile(r"((?:\{[0-9WUBRGCSXYZP/]{1,5}\})+)").split,
    "braced": _braced,
    "front": lambda name: name.partition(" // ")[0],
    "reach": lambda by_turn: (by_turn.ci95[1] - by_turn.ci95[0]) / 2,
    "whole_percent": lambda share: (
        "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"
    ),
    "up_to_tenths": lambda share: f"±{ceil(1000 * share) / 10:.1f}",
    "thousands": "{:,}".format,
    "length_of": lambda share: f"{100 * min(max(share, 0), 1):.2f}%",
    "sentence": lambda text: text[:1].upper() + text[1:],
}
