"""Option types that take either the vocabulary, from TOML, or a phrase, from a pattern's group."""

import re
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import BeforeValidator

from manakit import BASIC_LAND_TYPES, Condition, Face, Mana
from manakit_lands import oracle_text

LAND_TYPE = {color: name for name, color in BASIC_LAND_TYPES.items()}


def _from_text(read: Callable[[str], Any]) -> BeforeValidator:
    return BeforeValidator(lambda value: read(value) if isinstance(value, str) else value)


def _colors(text: str) -> tuple[str, ...]:
    if re.fullmatch("[WUBRGC]*", text):
        return tuple(dict.fromkeys(text))
    if text in ("any", "chosen", "identity", "generic"):
        return (text,)
    try:
        return oracle_text.mana_choices(text)
    except ValueError:
        raise ValueError(f"{text[:40]!r} is not colours; write them like WU, or C, or any") from None


Colors = Annotated[tuple[str, ...], _from_text(_colors)]
"""A choice of mana: `WU` is white or blue."""
Cards = Annotated[tuple[str, ...], _from_text(oracle_text.cards)]
ConditionOption = Annotated[Condition, _from_text(oracle_text.condition)]
Number = Annotated[int, _from_text(oracle_text.number)]
Lines = Annotated[tuple[str, ...], _from_text(str.splitlines)]
Flag = Annotated[bool, _from_text(lambda text: text.lower() not in ("", "false", "no"))]
"""True if its group matched any text."""


def taps_for(colors: tuple[str, ...], face: Face, life: int = 0) -> tuple[Mana, ...]:
    """An ability for the colours that the face's basic land types do not already bring."""
    missing = tuple(color for color in colors if LAND_TYPE.get(color) not in face.types)
    return (Mana(add=missing, life=life),) if missing else ()


def land_types(colors: tuple[str, ...]) -> tuple[str, ...]:
    if not colors or not set(colors) <= LAND_TYPE.keys():
        raise ValueError("colors: give some of W, U, B, R and G")
    return tuple(LAND_TYPE[color] for color in colors)


def two_colors(colors: tuple[str, ...]) -> tuple[str, str]:
    if len(land_types(colors)) != 2:
        raise ValueError("colors: give two, such as WU")
    return colors[0], colors[1]
