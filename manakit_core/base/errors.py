"""The one error that users are meant to see."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pydantic import ValidationError


class ManakitError(Exception):
    """Bad input or a failed look-up. The message names the cause and, where there is one, the way on."""


class Remedies(NamedTuple):
    """The end of each message that says what to do next. A front end words these in its own controls."""

    no_mana_cost: str = "give it one in the settings"
    unknown_spell: str = "Give its cost instead."
    unknown_cards: str = "Mend the spelling, or define the card in TOML."
    # What the front end calls the place where sideboard swaps are given.
    sideboarding: str = "sideboard"
    every_spell: str = "the report on spells has each, with the reason"


@contextmanager
def blaming(who: str) -> Iterator[None]:
    """Turn a fault in a plugin's code into an error that names it."""
    try:
        yield
    except ManakitError:
        raise
    except Exception as error:
        raise ManakitError(f"{who} failed: {type(error).__name__}: {error}") from error


def explain(error: "ValidationError", where: str = "") -> str:
    """Turn pydantic's report into `key: cause` phrases. `where` is the key that holds the model."""
    phrases = []
    for fault in error.errors():
        key = ".".join(str(part) for part in (where, *fault["loc"]) if part != "")
        cause = "unknown key" if fault["type"] == "extra_forbidden" else fault["msg"]
        cause = cause.removeprefix("Value error, ")
        phrases.append(f"{key}: {cause}" if key else cause)
    return "; ".join(dict.fromkeys(phrases))
