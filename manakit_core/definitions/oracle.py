"""Brings Oracle text of any age to one wording, so that patterns need know only that one."""

import re
from functools import lru_cache

from manakit_core.cards.printed import Face

_REWORDINGS = (
    (r"[ \t]*\([^()]*\)", ""),
    (r"\b[Tt]his (?:land|card|permanent|artifact|creature|enchantment)\b", "~"),
    (r"\b[Tt]his (?:Aura|Case|Class|Equipment|Saga|Siege|Spacecraft|Vehicle)\b", "~"),
    (r"\b(enters?|entered) the battlefield", r"\1"),
    (r"\bcomes into play", "enters"),
    (r" to your mana pool", ""),
    (r"(?:\. Then|, then) shuffle(?: your library)?", ", then shuffle"),
    (r"Activate this ability only", "Activate only"),
    (r"[ \t\xa0]+", " "),
    # A mode means nothing without the line that offers it.
    (r"\s*•", " •"),
    # Some sources lose the line break between abilities.
    (r"(?<=\})(?=~)|(?<=\d/\d)(?=[{~])", "\n"),
    (r"(?:(?<=[a-z\d}~]\.)|(?<=\.\"))(?=[{A-Z~])|(?<=[a-z]{3})(?=[{A-Z~])|(?<=[\d}])(?=[A-Z][a-z])", "\n"),
)
_KEYWORDS = re.compile(r"(?!When|If |At )[\w{}/-]+(?: [\w{}/-]+){0,2}(?:, [\w{}/-]+(?: [\w{}/-]+){0,2})+")


def abilities(face: Face) -> list[str]:
    """The face's abilities, with `~` for itself, and without reminder text or final full stops."""
    return list(_abilities(face))


@lru_cache(16)
def _abilities(face: Face) -> tuple[str, ...]:
    text = (face.oracle_text or "").replace("’", "'").replace("“", '"').replace("”", '"')
    for name in _own_names(face):
        if name not in text:
            continue  # Most cards never say their name, and each name's pattern is slow to compile.
        # After "a" the word is a type: a land may be named after its own.
        text = re.sub(rf"(?<![^\Wa-z])(?<!\ba )(?<!\ban ){re.escape(name)}(?!\w)", "~", text)
    for old, new in _REWORDINGS:
        text = re.sub(old, new, text)
    return tuple(ability for line in text.splitlines() if (ability := line.strip().removesuffix(".")))


def later_pieces(text: str) -> list[str]:
    """Each mode of some abilities, and each sentence that does not open an ability or a mode."""
    modes = re.findall(r"•[^•\n]*[^•\s]", text)
    return modes + re.findall(r"(?<=\. )[A-Z~](?:[^.\n\"]|\"[^\"]*\")*\.?", text)


def keywords_apart(ability: str) -> list[str]:
    """Each keyword of a line such as "Flying, convoke", written as if it stood alone. Any other line stays whole."""
    if ", " not in ability or not _KEYWORDS.fullmatch(ability):
        return [ability]
    return [word[0].upper() + word[1:] for word in ability.split(", ")]


def has_keyword(face: Face, keyword: str) -> bool:
    if keyword not in (face.oracle_text or "").lower():
        return False
    return any(keyword in ability.lower().split(", ") for ability in abilities(face))


def _own_names(face: Face) -> list[str]:
    name = face.name.replace("’", "'")
    # A rebalanced card's text leaves the prefix off, and a legend's may use only its first name.
    names = [name, name.removeprefix("A-")]
    if "Legendary" in face.types:
        names.append(names[-1].partition(",")[0])
    return [name for name in dict.fromkeys(names) if name]
