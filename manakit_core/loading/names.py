"""A deck that a program gives as names, rather than as a file's text."""

import re
from collections.abc import Iterable, Mapping
from numbers import Integral

from manakit_core.base.errors import ManakitError

# A name may begin with a year, so a count has at most three digits.
_COUNTED = re.compile(r"[0-9]{1,3}x? ")


def as_list_text(cards: Iterable[str] | Mapping[str, int], source: str) -> str:
    """A decklist with a line for each item, so that a line number in a message is the item's place."""
    if isinstance(cards, bytes | bytearray) or not isinstance(cards, Iterable):
        raise ManakitError(
            f"{source}: a deck is text, a list of names or a dict of counts, not {type(cards).__name__}; "
            "load_deck reads a file"
        )
    if isinstance(cards, Mapping):
        return "\n".join(
            f"{_count(count, name, source)} {_name(name, source)}" for name, count in cards.items()
        )
    names = (_name(name, source) for name in cards)
    return "\n".join(name if _COUNTED.match(name) else f"1 {name}" for name in names)


def _name(name: object, source: str) -> str:
    if not isinstance(name, str) or not name.strip():
        raise ManakitError(f"{source}: {name!r} is not the name of a card")
    return " ".join(name.split())


def _count(count: object, name: object, source: str) -> int:
    if isinstance(count, bool) or not isinstance(count, Integral) or int(count) < 0:
        raise ManakitError(
            f"{source}: the count of {name} is {count!r}; it must be a whole number, 0 or more"
        )
    return int(count)
