"""A row of one of the engine's tables, as Python puts it together."""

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
    return tuple([values.get(name, 0) for name in record.dtype.names])


def too_complex(what: str) -> ManakitError:
    return ManakitError(f"this deck has more {what} than the engine holds; see docs/limits.md")
