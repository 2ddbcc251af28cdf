"""A row of one of the engine's tables, as Python puts it together."""

from functools import cache
from typing import Any

from manakit_core.base.errors import ManakitError
from manakit_engine.rules import layout

ZONES = {
    "battlefield": layout.BATTLEFIELD,
    "hand": layout.HAND,
    "graveyard": layout.GRAVEYARD,
    "bottom": layout.BOTTOM,
}

Row = tuple[Any, ...]


def row(record: type[Any], **values: Any) -> Row:
    """A record's fields in order, with 0 for those not given."""
    return tuple((_zeros(record.dtype.names) | values).values())


@cache
def _zeros(names: tuple[str, ...]) -> dict[str, Any]:
    return dict.fromkeys(names, 0)


def too_complex(what: str) -> ManakitError:
    return ManakitError(f"this deck has more {what} than the engine holds; see docs/limits.md")
