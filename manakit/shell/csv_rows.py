"""`analyze --csv`: a row for each spell, safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable

from manakit import results
from manakit.shell.terminal import plain

_CAUSES = ("too_few_lands", "wrong_colors", "tapped_lands")
_SPELL = ("name", "count", "zone", "cost", "x", "turn", "probability")
_CONDITIONS = ("on_the_play", "mulligan", "strategy", "games", "seed")
_LATER = ("one_turn_later", "two_turns_later")
_EARLIER = ("one_turn_earlier", "two_turns_earlier")
# Spreadsheets refer to columns by their places, so new ones go at the end.
_COLUMNS = (
    "deck",
    *_SPELL,
    "ci95_low",
    "ci95_high",
    "probability_given_lands",
    *_CAUSES,
    *_LATER,
    *_CONDITIONS,
    "card",
    "way",
    "cast",
    "caveat",
    "missing_cards",
    *_EARLIER,
    "against",
)


def spreadsheet(analyses: Iterable[results.Analysis]) -> str:
    """The analyses as CSV. A byte-order mark leads it if Excel would otherwise garble a name."""
    text = io.StringIO()
    rows = csv.DictWriter(text, _COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    rows.writeheader()
    for analysis in analyses:
        shared = analysis.model_dump(include={"deck", "against", *_CONDITIONS})
        for spell in analysis.cards:
            row = shared | spell.model_dump() | (spell.failures.model_dump() if spell.failures else {})
            row |= {"ci95_low": spell.ci95[0], "ci95_high": spell.ci95[1]}
            row |= {key: later.probability for key, later in zip(_LATER, spell.later, strict=False)}
            row |= {key: each.probability for key, each in zip(_EARLIER, spell.earlier, strict=False)}
            rows.writerow({key: _cell(value) for key, value in row.items()})
    whole = text.getvalue()
    return whole if whole.isascii() else f"\ufeff{whole}"


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 6)
    if not isinstance(value, str):
        return value
    # Where lists are parted by semicolons, a spreadsheet starts a new cell after one, even inside quotes.
    return ";".join(map(_defused, plain(value.replace("\n", " ")).plain.split(";")))


def _defused(text: str) -> str:
    """With an apostrophe in front, a spreadsheet never takes text for a formula."""
    return f"'{text}" if text.lstrip(' "').startswith(tuple("=+-@＝＋－＠")) else text
