"""Catching misspelt names and words in users' definitions, which are valid TOML and would quietly do nothing."""

import re
from collections.abc import Collection, Iterable, Iterator

from manakit_core.cards.costs import COLOR_WORDS
from manakit_core.cards.printed import BASIC_LAND_TYPES, Card, name_key
from manakit_core.definitions.tags import as_tag

# From this likeness, out of 100, an unknown name is reported as a slip for a known one.
SURELY_MEANT = 88
# Shorter words than this are too often one letter from another real type, as Bat is from Rat.
_SHORTEST_JUDGED = 5
_LONG_WORD = 9

# The keys whose values are matched against cards' tags, or become tags that others match.
_USING = (
    "control",
    "in_hand",
    "in_graveyard",
    "about",
    "spells",
    "for_each",
    "could_be_made_by",
    "only_for",
    "find",
    "what",
    "to",
    "types",
    "mana_from",
    "loses",
    "destroys",
    "read_on",
)
_GIVING = ("type", "tags", "token")
_GAME_WORDS = (
    "artifact battle creature enchantment instant kindred land planeswalker sorcery tribal basic legendary snow "
    "cave desert gate lair locus mine planet power-plant sphere tower town urza's aura equipment saga vehicle "
    "permanent token commander chosen enchanted ability "
    "colorless monocolored multicolored changeling devoid defender flying haste "
    # Where a search can put a card, and real types that are one letter from another.
    "hand battlefield lizard slith"
)


def same_words(one: str, other: str) -> bool:
    """Whether two spellings of a name break it into the same words. A hyphen may count as a break or not."""
    return one == other or any(
        _words(one, breaks) == _words(other, breaks) for breaks in (r"[\s,/]", r"[\s,/-]")
    )


def _words(name: str, breaks: str) -> list[str]:
    return [name_key(word) for word in re.split(breaks, name) if any(map(str.isalnum, word))]


def has_name(card: Card, name: str) -> bool:
    """Whether a definition under this name is about this card."""
    return any(same_words(name, own) for own in (card.name, *(face.name for face in card.faces)))


def known_words(bundled: Iterable[object], others: Iterable[object], tags: Iterable[str]) -> set[str]:
    """The words that are known to mean something, from the tables of the bundled files and of the others."""
    words = {*_GAME_WORDS.split(), *COLOR_WORDS.values(), *map(as_tag, (*BASIC_LAND_TYPES, *tags))}
    return (
        words
        | set(_words_under(tuple(bundled), _USING + _GIVING))
        | set(_words_under(tuple(others), _GIVING))
    )


def misspelt_words(table: object, known: Collection[str]) -> Iterator[str]:
    """A remark on each word that a table's rules match on, if it is unknown but very like a known one.

    Only such words are reported, since without card data there is no list of every creature type.
    """
    for word in dict.fromkeys(_words_under(table, _USING)):
        if word not in known and (
            meant := next((each for each in sorted(known) if _is_slip(word, each)), None)
        ):
            yield f'no card is known to be "{word}" (did you mean {meant}?)'


def _is_slip(word: str, meant: str) -> bool:
    """One letter added, dropped, changed or swapped with the next; or two, in a long word."""
    from rapidfuzz.distance import DamerauLevenshtein

    # A behaviour may have taken a final s for a plural, and dropped it.
    slips = min(DamerauLevenshtein.distance(each, meant) for each in (word, f"{word}s"))
    return len(word) >= _SHORTEST_JUDGED and slips <= (2 if len(word) >= _LONG_WORD else 1)


def _words_under(value: object, keys: Collection[str], is_under: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _words_under(inner, keys, key in keys)
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _words_under(inner, keys, is_under)
    elif isinstance(value, str) and is_under:
        yield from (as_tag(word).removeprefix("non-") for word in value.split())
