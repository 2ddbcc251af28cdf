"""The words that rules can match a face on."""

from manakit_core.cards.costs import COLOR_WORDS
from manakit_core.cards.printed import Face
from manakit_core.definitions.oracle import has_keyword

_PERMANENTS = {"artifact", "battle", "creature", "enchantment", "land", "planeswalker"}
_KEYWORDS = ("changeling", "devoid", "defender", "flying", "haste")
# Card data gives these one set of colours, but each half is cast with those of its own cost.
_COLORED_AS_A_WHOLE = {"split", "adventure", "omen"}


def as_tag(word: str) -> str:
    return word.lower().replace("’", "'")


def printed_tags(face: Face, layout: str) -> set[str]:
    """Types, colours and the keywords that rules ask about."""
    tags = {as_tag(word) for word in face.types}
    tags |= {keyword for keyword in _KEYWORDS if has_keyword(face, keyword)}
    if tags & _PERMANENTS:
        tags.add("permanent")
    source = face.mana_cost if face.colors is None or layout in _COLORED_AS_A_WHOLE else face.colors
    colors = [] if "devoid" in tags else [word for color, word in COLOR_WORDS.items() if color in source]
    how_many = {0: "colorless", 1: "monocolored"}.get(len(colors), "multicolored")
    return tags | {*colors, how_many}
