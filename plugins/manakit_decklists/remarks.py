"""Judges the text that a reader has no use for: could it change a count, or move a card?

Every reader hands such text to `PartialDecklist.pass_over`, which names in a note whatever could.
"""

import re

from manakit_decklists.headings import Zone, is_zone_word, key, zone_of, zone_of_categories

# Longer text is a sentence, not a heading or a label.
MOST_WORDS = 6

# Most lists have no remarks, so the next four patterns are left for `re` to compile when they are used.
# Letters joined to digits are one word, so that the set CM2 is not the prefix CM.
_WORD = r"(?i)(?:side|main|maybe)[ -](?:board|deck)\b|command zone|signature spell|[^\W_]+"
# Words for being out of the deck that do not say where a card is instead.
_OUT = r"(?:side|wish)?board(?:ed|ing)|sided|maybe|cut|removed?|bench|nodeck"
# Not part of a word, a year, a date, a time, a price, a percentage or an address.
_COUNT = r"(?i)(?<![\w.,/:#$€£{=])(?<!\w-)[x×]?(\d{1,3})[x×]?(?![\w%}]|[.,/:-]\d)"
_OTHER_NUMBER = (
    r"(?i)\b(?:turn|cmc|mv|top|tier|bracket|game|round|version)s? \d+"
    r"|\b\d+[ -](?:drop|mana|cmc|mv|colou?r|damage|life)|https?://\S+"
)
_AROUND_ZONE = re.compile(r"^(?:is|in|qty|quantity|count)|(?:ed|qty|quantity|count|copies)$")


def zones_in(text: str) -> set[Zone]:
    """The zones that the text names anywhere."""
    return {zone for word in re.findall(_WORD, text) if is_zone_word(word) and (zone := zone_of(word))}


def counts_in(text: str) -> list[int]:
    """The numbers in the text that could be numbers of cards."""
    return [int(number) for number in re.findall(_COUNT, re.sub(_OTHER_NUMBER, "", text))]


def speaks_of_zone(text: str) -> bool:
    if zones_in(text) or zone_of_categories([text]):
        return True
    return any(re.fullmatch(_OUT, key(word)) for word in re.findall(_WORD, text))


def may_change_size(text: str) -> bool:
    return speaks_of_zone(text) or bool(counts_in(text))


def is_prose(text: str) -> bool:
    """A sentence about a card, which often has a number or the word commander in it and means neither."""
    return len(text.split()) > MOST_WORDS and zones_in(text).isdisjoint(("sideboard", "maybeboard"))


def zone_of_field(name: str) -> Zone | None:
    """The zone in the name of a column or a key, such as `Sideboarded`, `isCommander` or `Main Qty`."""
    zone = zone_of(name) or zone_of(_AROUND_ZONE.sub("", key(name)))
    return None if zone == "extras" else zone


def is_count_field(name: str) -> bool:
    """Cards for trade are among those that are owned, and a counter is not a card."""
    return bool(re.search("qty|quantity|count(?!er|ry)|copies", key(name))) and "trade" not in key(name)


def field_may_matter(name: str, value: str) -> bool:
    says_outside = value.isalpha() and zone_of(value) in ("sideboard", "maybeboard")
    return says_outside or is_count_field(name) or zone_of_field(name) not in (None, "main")
