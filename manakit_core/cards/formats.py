"""Game formats: how each starts a game and limits a deck."""

import re
from dataclasses import dataclass, replace

from manakit_core.base.errors import ManakitError
from manakit_core.cards.command_zone import text_of
from manakit_core.cards.printed import Card


@dataclass(frozen=True)
class Format:
    name: str
    deck_size: int = 60
    # How many copies of a card a deck may hold; None for any number.
    copies: int | None = 4
    has_commander: bool = False
    opponents: int = 1
    free_mulligan: bool = False
    draws_on_turn_one: bool = False
    # Whether it limits some cards to one copy.
    has_restricted_list: bool = False


CONSTRUCTED = Format("constructed")
LIMITED = Format("limited", 40, None)
DUEL = Format("duel", 100, 1, has_commander=True)
BRAWL = replace(DUEL, name="brawl", free_mulligan=True)
STANDARD_BRAWL = replace(BRAWL, name="standardbrawl", deck_size=60)
COMMANDER = replace(BRAWL, name="commander", opponents=3, draws_on_turn_one=True)
OATHBREAKER = replace(COMMANDER, name="oathbreaker", deck_size=60)

_SIXTY = "standard pioneer modern legacy vintage pauper historic timeless alchemy explorer premodern penny oldschool"
_RESTRICTING = ("vintage", "timeless", "oldschool")
FORMATS = {
    each.name: each
    for each in (
        *(CONSTRUCTED, LIMITED, COMMANDER, DUEL, BRAWL, STANDARD_BRAWL, Format("gladiator", 100, 1)),
        *(Format(name, has_restricted_list=name in _RESTRICTING) for name in (*_SIXTY.split(), "future")),
        *(replace(COMMANDER, name=name) for name in ("paupercommander", "predh")),
        OATHBREAKER,
        replace(BRAWL, name="competitivebrawl", free_mulligan=False),
        replace(DUEL, name="tlr", deck_size=50),
    )
}
_ALIASES = {"edh": COMMANDER, "cedh": COMMANDER, "duelcommander": DUEL, "historicbrawl": BRAWL}
_ALIASES |= dict.fromkeys(("draft", "sealed", "cube"), LIMITED)
_ALIASES |= dict.fromkeys(("tinyleaders", "tinyleadersreborn"), FORMATS["tlr"])

_OWN_LIMIT = re.compile(r"A deck can have (?:any number of|(?:up to|only) (?P<number>\w+))")
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}


def known_format(name: str) -> Format | None:
    key = "".join(filter(str.isalpha, name.lower()))
    return FORMATS.get(key) or _ALIASES.get(key)


def format_named(name: str) -> Format:
    if found := known_format(name):
        return found
    raise ManakitError(f"no game format is called {name!r}; choose from {', '.join(FORMATS)}")


def most_copies(card: Card, game_format: Format) -> int | None:
    """How many copies of a card a deck of this format may hold, with its sideboard. None for any number."""
    if game_format.copies is None or "Basic" in card.faces[0].types:
        return None
    if own_limit := _OWN_LIMIT.search(text_of(card)):
        return _NUMBERS.get(own_limit["number"])
    return 1 if game_format.name in card.restricted_in else game_format.copies
