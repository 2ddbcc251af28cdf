"""Spells out a choice that an ability offers, as one text for each way to make it."""

import re

from manakit import BASIC_LAND_TYPES
from manakit_lands.oracle_text import COLOR_WORDS

# A wording, and what it becomes with each colour's word, its symbol and its basic land type.
_FOR_EACH_COLOR = (
    (
        r"Choose a color\. Add an amount of mana of that color (.+) that color",
        r"Add an amount of SYMBOL \1 WORD",
    ),
    (r"Choose a color\. Add an amount of mana of that color", "Add an amount of SYMBOL"),
    (r"Choose a color\. Add (\w+) mana of that color", r"Add \1 SYMBOL"),
    (r"\b(?!one\b)(\w+) mana of any one color", r"\1 SYMBOL"),
    (
        r"Add one mana of any color among (\w+) (\w+) and (\w+) you control$",
        r"Add SYMBOL. Activate only if you control a WORD \1 \2 or a WORD \1 \3",
    ),
    (
        r"Add one mana of any color among ([\w ]+) you control$",
        r"Add SYMBOL. Activate only if you control a WORD \1",
    ),
    (
        r"Add one mana of any color among ([\w ]+ in your graveyard)$",
        r"Add SYMBOL. Activate only if there are one or more WORD \1",
    ),
    (
        r"Choose a color of a permanent you control\. Add one mana of that color$",
        "Add SYMBOL. Activate only if you control a WORD permanent",
    ),
    (r"basic land cards that share a land type", "basic TYPE cards"),
)


def ways(text: str) -> list[str]:
    if "color" not in text and "share" not in text:
        return [text]
    for wording, template in _FOR_EACH_COLOR:
        if re.search(wording, text):
            return [re.sub(wording, _filled(template, word), text) for word in COLOR_WORDS]
    return [text]


def _filled(template: str, word: str) -> str:
    color = COLOR_WORDS[word]
    land_type = next(name for name, made in BASIC_LAND_TYPES.items() if made == color)
    return template.replace("SYMBOL", f"{{{color}}}").replace("WORD", word).replace("TYPE", land_type)
