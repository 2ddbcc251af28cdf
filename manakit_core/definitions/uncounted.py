"""The permanents that a card's text brings or takes away and its rules do not, so that a count of them is off."""

import re
from collections.abc import Collection

from manakit_core.cards.costs import COLOR_WORDS
from manakit_core.cards.effects import Create
from manakit_core.cards.printed import Face
from manakit_core.cards.rules import Rules
from manakit_core.cards.sight import parts_of
from manakit_core.definitions.oracle import abilities

_TOKEN = re.compile(
    r"\b(?<!controller )(?<!opponent )(?<!owner )(?<!that player )[Cc]reates? ([^.\n]*?\btokens?\b[^.\n]*)"
)
_ANIMATED = re.compile(r'\b(?:becomes?|is) an? (?!copy)([^."\n]*?\b(?:creature|artifact)\b[^."\n]*)')
_LEAVES = re.compile(
    r"(?m)^(?:When ~ enters|At the beginning of)[^.:\n]*, (?:sacrifice|return|exile) (?:~|it\b)|~ isn't a creature"
)
# Words that put a permanent onto the battlefield, and what it then is.
_KEYWORD_TOKENS = {
    r"[Ii]nvestigates?": "Clue",
    r"[Ii]ncubates?": "artifact",
    r"[Aa]mass|[Mm]anifest|[Cc]loak|[Ee]arthbend|Fabricate|Offspring|Living weapon|Job select|For Mirrodin": "creature",
}
_QUALITIES = {"artifact", "creature", "enchantment", "land", "legendary", "colorless", *COLOR_WORDS.values()}
_ARTIFACT_TOKENS = {"blood", "clue", "food", "gold", "junk", "lander", "map", "powerstone", "treasure"}


def uncounted_permanents(
    face: Face, tags: Collection[str], rules: Rules | None
) -> tuple[frozenset[str], ...]:
    """The tags of what the text makes, turns a land into or takes away again, where the rules do not."""
    if not face.oracle_text:
        return ()
    text = "\n".join(abilities(face))
    tokens = _TOKEN.findall(text)
    for words, kind in _KEYWORD_TOKENS.items():
        tokens += [kind for _ in re.findall(rf"\b(?:{words})\b", text)]
    created = [part for part in parts_of(rules) if isinstance(part, Create)] if rules else []
    found = [_token_tags(token, tags) for token in tokens] if len(tokens) > len(created) else []
    if face.is_land:
        found += [_tags_in(words) for words in _ANIMATED.findall(text)]
    elif _LEAVES.search(text) or "Saga" in face.types:
        found.append(frozenset(tags))
    return tuple(dict.fromkeys(each | {"permanent"} for each in found))


def _token_tags(text: str, own_tags: Collection[str]) -> frozenset[str]:
    tags = frozenset(own_tags) if re.search(r"\bcop(?:y|ies) of ~", text) else _tags_in(text)
    return tags | {"token", "artifact"} if tags & _ARTIFACT_TOKENS else tags | {"token"}


def _tags_in(text: str) -> frozenset[str]:
    """The types and colours in words such as "2/2 red Goblin creature with haste"."""
    kind = re.split(r' with | until |"', text)[0]
    tags = {
        word.lower()
        for word in re.findall(r"\b[A-Za-z][\w-]+", kind)
        if word[0].isupper() or word in _QUALITIES
    }
    return frozenset(tags | {"changeling"} if re.search("all creature types|changeling", text) else tags)
