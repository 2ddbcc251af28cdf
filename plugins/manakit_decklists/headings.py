"""The words that head a part of a list, whether as a line, a column value, an XML zone or a JSON key."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from manakit import Section

# "extras" are tokens and other cards that never start in a deck. "oathbreaker" is that format's command zone.
Zone = Section | Literal["extras", "oathbreaker"]
# A "group" sorts cards by type, a "label" says nothing about them, and "about" opens a file's metadata.
Meaning = Zone | Literal["group", "label", "about"]

# Each line starts with the English words; the rest are Arena's translations and their common variants.
_ZONES: dict[Zone, str] = {
    "main": "deck, main, mainboard, maindeck, decklist, md, mazo, mazzo, baralho, hauptdeck, deck principal,"
    " mazo principal, колода, デッキ, メインデッキ, 덱, 套牌, 主牌",
    "sideboard": "sideboard, side, sb, sidedeck, wishboard, outside, réserve, reserva, riserva, banquillo, sidebord,"
    " сайдборд, дополнительная колода, サイドボード, 사이드보드, 备牌, 備牌",
    "commander": "commander, commanders, command zone, cmdr, cm, kommandeur, commandant, comandante,"
    " командир, 統率者, 사령관, 커맨더, 指挥官, 指揮官",
    "oathbreaker": "oathbreaker, oathbreakers, signature spell, signature spells",
    "companion": "companion, companions, gefährte, compagnon, compañero, compagno, companheiro, спутник,"
    " 相棒, 단짝, 行侣, 行侶",
    "maybeboard": "maybeboard, maybe, considering, acquireboard, acquire, wishlist, scratchpad",
    "extras": "tokens, token, tokens & extras, tokens and extras, extras, emblems, attractions, stickers,"
    " contraptions, planes, schemes, avatar, conspiracy, dungeon",
}
# Players also give these names to categories inside the deck, such as spells that make tokens.
_ALSO_CATEGORIES = "maybe, tokens, token, extras, emblems, avatar, conspiracy, dungeon, outside, acquire"
# In a sentence, these are ordinary words.
_ALSO_WORDS = (
    "deck, decklist, cm, considering, planes, schemes, stickers, attractions, contraptions, mazo, mazzo"
)
_ALSO_CARDS = {"acquire", "conspiracy", "signature spells"}
_TYPES = (
    "(?:creature|land|nonland|spell|instant|artifact|enchant(?:ment)?|planeswalker|battle|other|basic"
    "|nonbasic|noncreature)s?|sorc(?:ery|eries)?|kindred|tribal|manabase"
)
_GROUP = re.compile(f"(?:{_TYPES})(?:(?:and)?(?:{_TYPES}))*")
_LABELS = "cards, total, total cards, cards total, name, card, card name, qty name, quantity name, count name"


@lru_cache(maxsize=4_096)
def key(text: str) -> str:
    """Only the letters, without case or accents: `Side Board (15):` and `SIDEBOARD` are the same."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", text.casefold())))


def _keys(words: str) -> set[str]:
    return {key(word) for word in words.split(",")}


_ZONE_OF = {word: zone for zone, words in _ZONES.items() for word in _keys(words)}
_CATEGORY_KEYS = _keys(_ALSO_CATEGORIES)
_ORDINARY_KEYS = _CATEGORY_KEYS | _keys(_ALSO_WORDS)
_LABEL_KEYS = _keys(_LABELS)


def zone_of(text: str) -> Zone | None:
    word = key(text)
    return _ZONE_OF.get(word) or _ZONE_OF.get(word.removesuffix("cards"))


def may_be_category(text: str) -> bool:
    return key(text) in _CATEGORY_KEYS


def is_zone_word(word: str) -> bool:
    """Whether the word means a zone wherever it stands. CM2 and MD1 are sets."""
    return key(word) in _ZONE_OF and key(word) not in _ORDINARY_KEYS and not any(map(str.isdigit, word))


def is_card_name(text: str) -> bool:
    """These are headings only when marked as such, with brackets, a colon or a comment sign."""
    return text.casefold() in _ALSO_CARDS


@lru_cache(maxsize=4_096)
def meaning_of(text: str) -> Meaning | None:
    """What a well-known heading means; None for any other text."""
    word = key(text)
    if zone := zone_of(word):
        return zone
    if word in ("about", "metadata"):
        return "about"
    if word in _LABEL_KEYS:
        return "label"
    return "group" if len(word) < 40 and _GROUP.fullmatch(word.removesuffix("cards")) else None


def zone_of_categories(categories: Iterable[str]) -> Zone | None:
    """Where Archidekt's categories put a card. `{noDeck}` marks one whose cards are not in the deck."""
    left_out = False
    for category in categories:
        name = category.partition("{")[0]
        # CM2 is a set, and "2 SB" speaks of only some of the copies.
        zone = None if may_be_category(name) or any(map(str.isdigit, name)) else zone_of(name)
        if zone not in (None, "main"):
            return zone
        left_out = left_out or "{nodeck}" in category.casefold()
    return "maybeboard" if left_out else None
