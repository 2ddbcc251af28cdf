"""Reads one ability of any sort."""

import re

from manakit import Face, Rules
from manakit_lands.sentences.activated import read_activated
from manakit_lands.sentences.effects import read_effects
from manakit_lands.sentences.triggered import read_triggered


def read_ability(text: str, face: Face) -> Rules:
    """`text` is as patterns see it: `~` for the card, and no ability word or final full stop."""
    if found := re.fullmatch(r"((?:When|Whenever|At) [^,]+), (.+)", text):
        return read_triggered(found[1], found[2])
    if found := re.fullmatch(r'([^:"]+): (.+)', text):
        return read_activated(found[1], found[2])
    if {"Instant", "Sorcery"}.isdisjoint(face.types):
        raise ValueError(f"{text[:60]!r} is neither an activated nor a triggered ability")
    return Rules(effects=tuple(read_effects(text)))
