"""Tells Arena's own export from the lists of deck sites and players, which borrow parts of its layout."""

import re

from manakit_decklists.headings import zone_of

# Arena's word for the main deck, in each of its languages. Sites write Main or Mainboard.
_DECK = ("Deck", "Mazo", "Mazzo", "Колода", "デッキ", "덱")
# No `4x`, foil mark, tag, category, comment or lower-case set code.
_CARD = re.compile(r"\d+ [^()\[\]*#^|<\t]+(?: \([A-Z0-9_]{2,6}\) \w+)?")
_ABOUT = re.compile(r"About\nName .*\n\n")


def is_arena_export(text: str) -> bool:
    """Arena writes blocks with a blank line between them: a one-word heading, then plain card lines."""
    text = "\n".join(line.strip() for line in text.strip().split("\n"))
    if about := _ABOUT.match(text):
        text = text[about.end() :]
    blocks = [block.split("\n") for block in text.split("\n\n")]
    return any(block[0] in _DECK for block in blocks) and all(map(_is_arena_block, blocks))


def _is_arena_block(lines: list[str]) -> bool:
    heading, *cards = lines
    plain = heading.isalpha() and heading == heading.capitalize()
    known = zone_of(heading) in ("commander", "companion", "main", "sideboard")
    return plain and known and all(map(_CARD.fullmatch, cards))
