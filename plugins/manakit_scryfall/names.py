"""The names a card goes by, and the ways a decklist may spell them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum

from manakit import name_key
from manakit_scryfall.objects import ScryfallCard

_SLASHES = re.compile(r"\s*/+\s*")
_REBALANCED = re.compile(r"(^|/)\s*A-(?=\w)", re.IGNORECASE)
_PLAIN = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "Æ": "Ae", "æ": "ae"})
# Arena's codes for the sets that Scryfall spells differently.
_ARENA_SETS = {"dar": "dom", "conf": "con"}

_LONGEST_NAME = 200  # the longest real one has 141 characters
_SUGGEST_SCORE = 75
NEAR_SCORE = 88  # out of 100: about one slip in nine letters


class Rank(IntEnum):
    """How a name belongs to a card. Names collide, and the lowest rank wins."""

    WHOLE = 0
    FRONT = 1
    BACK = 2
    ALIAS = 3  # a flavour name or a translation
    REPORTED = 4  # Scryfall matched it exactly, though the card it sent does not show the name


def names_of(card: ScryfallCard) -> Iterator[tuple[str, Rank]]:
    yield card.name, Rank.WHOLE
    faces = card.card_faces or ()
    for position, face in enumerate(faces):
        yield face.name, Rank.BACK if position else Rank.FRONT
    for field in ("flavor_name", "printed_name"):
        of_faces = [getattr(face, field) for face in faces]
        joined = " // ".join(of_faces) if all(of_faces) else None
        for alias in filter(None, [getattr(card, field), *of_faces, joined]):
            yield alias, Rank.ALIAS


def keys_of(name: str) -> list[str]:
    """The keys to try for a name. Exports write a reversible card as `Steam Vents // Steam Vents`."""
    once = " ".join(dict.fromkeys(_SLASHES.split(name)))
    return list(dict.fromkeys([name_key(name), name_key(once)]))


def without_rebalance(name: str) -> str:
    """The paper card behind an Alchemy name: `A-Luminarch Aspirant` without its prefix."""
    return _REBALANCED.sub(r"\1", name)


def plain(name: str) -> str:
    """A name as the API is asked for it, or "" if no card could have it."""
    text = " ".join(name.translate(_PLAIN).split())
    return text if len(text) <= _LONGEST_NAME and text.isprintable() else ""


def front_of(name: str) -> str:
    return _SLASHES.split(plain(name))[0]


def batch_name(card: ScryfallCard) -> str:
    """The name that `/cards/collection` knows a card by: its front's, unless it has over two faces."""
    return card.name if len(card.faces) > 2 else card.faces[0].name


def printing_of(set_code: str | None, number: str | None) -> tuple[str, str] | None:
    """A set and collector number in Scryfall's spelling, or None if they cannot be one."""
    code = (set_code or "").strip().lower()
    digits = (number or "").strip()
    if re.fullmatch(r"[a-z0-9]{3,6}", code) and re.fullmatch(r"[\w★†.-]{1,12}", digits):
        return _ARENA_SETS.get(code, code), re.sub(r"^0+(?=\d)", "", digits)
    return None


def is_near(name: str, others: Iterable[str]) -> bool:
    from rapidfuzz import fuzz

    return any(fuzz.ratio(name_key(name), name_key(other)) >= NEAR_SCORE for other in others)


class Speller:
    """Finds the real names nearest to a wrong one."""

    def __init__(self, names: Sequence[str]) -> None:
        # People type one face of a card as often as both.
        self._names = sorted({part for name in names for part in (name, *name.split(" // "))})
        self._keys = [name_key(name) for name in self._names]

    def nearest(self, name: str, least: int = _SUGGEST_SCORE, limit: int = 3) -> list[tuple[str, float]]:
        """Names with their scores out of 100, best first."""
        from rapidfuzz import fuzz, process

        key = name_key(name[:_LONGEST_NAME])
        hits = process.extract(key, self._keys, scorer=fuzz.ratio, limit=limit, score_cutoff=least)
        # Beside a good match, a much worse one is noise.
        return [(self._names[index], score) for _, score, index in hits if score >= hits[0][1] - 10]

    def completions(self, name: str, limit: int = 3) -> list[str]:
        """Names that begin with these words, as `Ragavan, Nimble Pilferer` begins with `Ragavan`."""
        start = re.compile(re.escape(plain(name)) + r"\b", re.IGNORECASE)
        hits = [each for each in self._names if start.match(each) and " // " not in each]
        return sorted(hits, key=len)[:limit] if plain(name) else []
