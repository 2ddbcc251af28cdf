"""The phrases with which a card says what it targets, affects or watches, such as "non-black creature theirs".

They are the rule language's matches, with more words for whose a thing is, where it is and what it is doing.
"""

from functools import cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

ANY_CARD = ("land", "non-land")
PLAYER_WORDS = frozenset({"player", "you", "opponent"})
TYPE_WORDS = frozenset({"permanent", "creature", "artifact", "enchantment", "land", "instant", "sorcery"})
COLOR_WORDS = {"white": "W", "blue": "U", "black": "B", "red": "R", "green": "G"}
# What can be read off a card, apart from its types.
PRINTED_WORDS = frozenset(
    {*COLOR_WORDS, "colorless", "monocolored", "multicolored", "basic", "snow", "legendary"}
)
STATE_WORDS = frozenset({"token", "tapped", "attacking", "blocking"})
# The keywords that a phrase can ask for. A permanent may have gained them.
KEYWORD_WORDS = frozenset({"flying", "defender", "haste", "reach", "trample", "deathtouch", "vigilance"})
_RELATION_WORDS = frozenset({"yours", "theirs", "this", "other", "that", "attached"})
_WORDS = (
    PLAYER_WORDS
    | TYPE_WORDS
    | PRINTED_WORDS
    | STATE_WORDS
    | KEYWORD_WORDS
    | _RELATION_WORDS
    | {"spell", "card"}
)
# No land in a duel fits a phrase with one of these.
_NEVER_A_LAND = frozenset({"creature", "non-land", "this", "attached", "attacking", "blocking"})


class Sought(NamedTuple):
    """A selector's phrases, by where each one looks."""

    players: tuple[str, ...]
    permanents: tuple[str, ...]
    lands: tuple[str, ...]
    spells: tuple[str, ...]
    graveyard_cards: tuple[str, ...]
    reads_keywords: bool
    # Whether it asks what a thing is doing, or what it is to the card, and not only what, whose and if tapped.
    reads_state: bool


@cache
def sought(selector: str | tuple[str, ...]) -> Sought:
    phrases = (selector,) if isinstance(selector, str) else selector
    places: dict[str, list[str]] = {place: [] for place in Sought._fields[:-2]}
    used = set()
    for phrase in (
        each for given in phrases for each in (("player", "creature") if given == "any" else (given,))
    ):
        words = set(phrase.split())
        _check(phrase, words)
        used |= {word.removeprefix("non-") for word in words}
        if words & PLAYER_WORDS:
            places["players"].append(phrase)
        elif "spell" in words:
            places["spells"].append(phrase)
        elif "card" in words:
            places["graveyard_cards"].append(phrase)
        else:
            places["permanents"].append(phrase)
            if not words & _NEVER_A_LAND:
                places["lands"].append(phrase)
    players, permanents, lands, spells, cards = map(tuple, places.values())
    reads_state = not used.isdisjoint(
        KEYWORD_WORDS | {"attacking", "blocking"} | _RELATION_WORDS - {"yours", "theirs"}
    )
    return Sought(players, permanents, lands, spells, cards, not used.isdisjoint(KEYWORD_WORDS), reads_state)


def _check(phrase: str, words: set[str]) -> None:
    if not words:
        raise ValueError("a phrase needs a word, such as creature")
    for word in sorted(word.removeprefix("non-") for word in words):
        # A word with a capital is a subtype, and there is no list of those.
        if word not in _WORDS and not word[:1].isupper():
            raise ValueError(
                f"{word!r} in {phrase!r} is not known; use a Subtype, or {', '.join(sorted(_WORDS))}"
            )


def _checked(selector: str | tuple[str, ...]) -> str | tuple[str, ...]:
    if not selector:
        raise ValueError("give at least one phrase")
    sought(selector)
    return selector


Selector = Annotated[str | tuple[str, ...], AfterValidator(_checked)]


def in_words(selector: str | tuple[str, ...]) -> str:
    text = selector if isinstance(selector, str) else " or ".join(selector)
    return text.replace(" yours", " of yours").replace(" theirs", " of theirs")
