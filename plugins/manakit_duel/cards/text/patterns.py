"""The patterns that read Oracle text, as a TOML file's `text` table gives them."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from pydantic import Field

from manakit import Model

_NUMBER = r"an?|one|two|three|four|five|six|seven|eight|nine|ten|\d{1,2}"
# A slot never spans sentences.
_WORDS = r"[^.]+?"
# Where a pattern has one of these names in angle brackets, it takes such text. `slots.py` reads each.
SLOTS = {
    "amount": _NUMBER,
    "count": _NUMBER,
    "depth": _NUMBER,
    "at_least": _NUMBER,
    "nth": "first|second|third|fourth",
    "change": r"[+-]\d{1,2}/[+-]\d{1,2}",
    "mana": r"(?:\{[^}]+\})+",
    "unless": r"(?:\{[^}]+\})+",
    "energy": r"(?:\{E\})+",
    **dict.fromkeys(("anything", "player", "creature", "permanent", "spell", "card"), _WORDS),
    **dict.fromkeys(("about", "cast", "what", "find", "control", "in_graveyard", "each"), _WORDS),
    **dict.fromkeys(("keywords", "counters", "token"), _WORDS),
}

Tables = dict[str, dict[str, Any]]


class DuelPatterns(Model):
    """Each key is a regular expression for a whole phrase, in which `~` is the card itself."""

    # Words before a dash that have no rules meaning.
    ability_words: tuple[str, ...] = ()
    # A land's lines that the goldfish plays.
    land_lines: tuple[str, ...] = ()
    # Keywords and other short forms, each with the text that it stands for.
    rewrites: dict[str, str] = Field(default_factory=dict)
    # Lines that are the goldfish's to read, each with the names of the rules that it may have made of them.
    goldfish: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    # Each of these gives keys of a table: of the script itself, a static ability, a trigger, and so on.
    lines: Tables = Field(default_factory=dict)
    statics: Tables = Field(default_factory=dict)
    triggers: Tables = Field(default_factory=dict)
    conditions: Tables = Field(default_factory=dict)
    effects: Tables = Field(default_factory=dict)

    def plus(self, later: "DuelPatterns") -> "DuelPatterns":
        """Patterns are tried in order, so the later file's come first."""
        merged: dict[str, Any] = {"ability_words": self.ability_words + later.ability_words}
        merged["land_lines"] = self.land_lines + later.land_lines
        for name, own in self._tables():
            more = getattr(later, name)
            merged[name] = more | {key: value for key, value in own.items() if key not in more}
        return DuelPatterns.model_construct(**merged)

    def faults(self) -> Iterator[str]:
        for name, table in (("land_lines", dict.fromkeys(self.land_lines, "")), *self._tables()):
            for pattern, value in table.items():
                try:
                    regex = compiled(pattern)
                    if name == "rewrites":
                        regex.sub(value, "")
                except (re.error, IndexError) as error:
                    yield f"{name}: {pattern!r}: {error}"

    def _tables(self) -> Iterator[tuple[str, dict[str, Any]]]:
        return ((name, table) for name, table in self if isinstance(table, dict))


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    def group(slot: re.Match[str]) -> str:
        if slot[1] not in SLOTS:
            raise re.error(f"there is no slot {slot[0]}; choose from {', '.join(SLOTS)}")
        return f"(?P<{slot[1]}>{SLOTS[slot[1]]})"

    return re.compile(re.sub(r"(?<!\?P)<(\w+)>", group, pattern), re.IGNORECASE)
