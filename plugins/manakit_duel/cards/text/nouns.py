"""Reading English noun phrases, such as "nonblack creature an opponent controls", as a selector's phrases."""

import re
from collections.abc import Collection

from manakit import BASIC_LAND_TYPES
from manakit_duel.cards.selector import KEYWORD_WORDS, PRINTED_WORDS, STATE_WORDS, TYPE_WORDS


class Unread(Exception):
    """This text is not understood. A reading that is not sure is no reading."""


_WHOSE = {
    " you control": "yours",
    " an opponent controls": "theirs",
    " your opponents control": "theirs",
    " you don't control": "theirs",
}
# No deck in a duel has either, so a phrase for one is simply dropped.
_ABSENT = {"planeswalker", "battle"}
_NOUNS = TYPE_WORDS | _ABSENT | {"spell", "card", "player", "opponent", "token"}
_ADJECTIVES = PRINTED_WORDS | STATE_WORDS
_SYNONYMS = {"untapped": "non-tapped", "another": "other", "other": "other", "sorceries": "sorcery"}


def read_noun(text: str, subtypes: Collection[str], is_plural: bool = False) -> tuple[str, ...]:
    """`subtypes` are those whose plurals can be told, which are the card's own."""
    shared = []
    keyword = ""
    for _ in range(2):  # These two come in either order.
        for words, whose in _WHOSE.items():
            if text.endswith(words):
                text = text.removesuffix(words)
                shared.append(whose)
        if (found := re.fullmatch(r"(.+) with(out)? (\w+)", text)) and found[3] in KEYWORD_WORDS:
            text, keyword = found[1], f"non-{found[3]}" if found[2] else found[3]
    if found := re.fullmatch(r"(?:an)?other (.+)", text):
        text = found[1]
        shared.append("other")
    # Commas with no "or" only part adjectives, as in "noncreature, nonland card".
    joiner = r",? (?:or|and/or|and) |, " if is_plural else r",? or |, "
    parts = re.split(joiner, text) if re.search(r" (or|and/or|and) ", text) else [text.replace(",", "")]
    choices = _shared_out([_words(part, subtypes, is_plural) for part in parts])
    if keyword:
        choices[-1].append(keyword)
    phrases = tuple(" ".join(words + shared) for words in choices if not _ABSENT.intersection(words))
    if not phrases:
        raise Unread(text)
    return phrases


def _shared_out(choices: list[list[str]]) -> list[list[str]]:
    """Give the last choice's noun to those before it where it belongs to all, as in "red or green creature"."""
    *earlier, last = choices
    if any(len(words) > 1 for words in earlier):
        # In "nonblack creature or artifact" an adjective may or may not carry on.
        if any(len(words) == 1 and not _ABSENT.intersection(words) for words in choices):
            raise Unread(" ".join(last))
        return choices
    is_shared = last[-1] in ("spell", "card") or any(words[0] not in _NOUNS for words in earlier)
    return [words + last[1:] for words in earlier] + [last] if is_shared else choices


def _words(text: str, subtypes: Collection[str], is_plural: bool) -> list[str]:
    words = text.split()
    if not words:
        raise Unread(text)
    return [_word(word, subtypes, is_plural and word is words[-1]) for word in words]


def _word(word: str, subtypes: Collection[str], may_be_plural: bool) -> str:
    if word in _SYNONYMS:
        return _SYNONYMS[word]
    if word in _NOUNS or word in _ADJECTIVES:
        return word
    if may_be_plural and word.removesuffix("s") in _NOUNS:
        return word.removesuffix("s")
    if found := re.fullmatch("non-?(.+)", word):
        if (negated := _word(found[1], subtypes, False)) in _ABSENT:
            raise Unread(word)
        return f"non-{negated}"
    if not re.fullmatch("[A-Z][a-z]+", word):
        raise Unread(word)
    if not may_be_plural:
        return word
    known = {*subtypes, *BASIC_LAND_TYPES, "Equipment", "Aura"}
    for singular in (word, word.removesuffix("s"), re.sub("ves$", "f", word), re.sub("ies$", "y", word)):
        if singular in known:
            return singular
    raise Unread(word)
