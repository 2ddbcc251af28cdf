"""Game formats: how each starts a game and limits a deck, and telling which a list is for."""

from dataclasses import dataclass, replace

from manakit_core.base.errors import ManakitError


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


CONSTRUCTED = Format("constructed")
LIMITED = Format("limited", 40, None)
DUEL = Format("duel", 100, 1, has_commander=True)
BRAWL = replace(DUEL, name="brawl", free_mulligan=True)
STANDARD_BRAWL = replace(BRAWL, name="standardbrawl", deck_size=60)
COMMANDER = replace(BRAWL, name="commander", opponents=3, draws_on_turn_one=True)

_SIXTY = "standard pioneer modern legacy vintage pauper historic timeless alchemy explorer premodern penny oldschool"
FORMATS = {
    each.name: each
    for each in (
        *(CONSTRUCTED, LIMITED, COMMANDER, DUEL, BRAWL, STANDARD_BRAWL, Format("gladiator", 100, 1)),
        *(Format(name) for name in _SIXTY.split()),
        *(replace(COMMANDER, name=name) for name in ("paupercommander", "predh")),
        replace(COMMANDER, name="oathbreaker", deck_size=60),
    )
}
_ALIASES = {"edh": COMMANDER, "cedh": COMMANDER, "duelcommander": DUEL, "historicbrawl": BRAWL}
_ALIASES |= dict.fromkeys(("draft", "sealed", "cube"), LIMITED)


def known_format(name: str) -> Format | None:
    key = "".join(filter(str.isalpha, name.lower()))
    return FORMATS.get(key) or _ALIASES.get(key)


def format_named(name: str) -> Format:
    if found := known_format(name):
        return found
    raise ManakitError(f"no game format is called {name!r}; choose from {', '.join(FORMATS)}")


def detect_format(stated: str | None, size: int, has_commander: bool, singleton: bool) -> tuple[Format, str]:
    """The format that a list of `size` cards, commanders included, is plainly for, and the reason."""
    if stated and (found := known_format(stated)):
        return found, "the file says so"
    if has_commander:
        return (STANDARD_BRAWL if size == STANDARD_BRAWL.deck_size else COMMANDER), "the list has a commander"
    if singleton and COMMANDER.deck_size - 2 <= size <= COMMANDER.deck_size + 1:
        return COMMANDER, f"{size} cards, one of each"
    if LIMITED.deck_size <= size < 50:
        return LIMITED, f"{size} cards"
    return CONSTRUCTED, "the default"
