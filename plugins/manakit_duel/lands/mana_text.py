"""The engine's mana, which is a mask of what it can pay, in letters and symbols."""

from functools import cache

from manakit.kernels import layout


@cache
def letters(mana: int) -> str:
    """The types that it can be, such as "WU"."""
    types = mana & layout.ANY_TYPE
    return "".join(letter for bit, letter in enumerate(layout.SYMBOLS) if types >> bit & 1)


@cache
def symbol(mana: int) -> str:
    """Such as "{W/U}", or "{1}" for mana that pays only generic costs."""
    text = "{" + ("/".join(letters(mana)) or "1") + "}"
    return f"{text} (snow)" if mana & layout.SNOW else text
