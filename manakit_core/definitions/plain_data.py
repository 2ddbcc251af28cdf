"""Cards and their rules as JSON, and back again without checking them a second time.

Unlike a pickle, it can make only manakit's own models, so a forged file runs no code of its author's.
"""

import json
from collections.abc import Collection, Sequence
from dataclasses import fields
from functools import cache
from importlib import import_module
from typing import Any

from manakit_core.base.model import Model
from manakit_core.cards.played import PlayedCard, PlayedFace


def to_data(value: Any, given: Sequence[object]) -> Any:
    """`given` are models that the reader will have too, so that only their places are written."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple | frozenset):
        return {type(value).__name__: [to_data(item, given) for item in value]}
    if value in given:
        return {"given": given.index(value)}
    if isinstance(value, Model):
        names, more = list(vars(value)), {"set": sorted(value.model_fields_set)}
    else:
        names, more = [field.name for field in fields(value)], {}
    values = [[name, to_data(getattr(value, name), given)] for name in names]
    return {"class": f"{type(value).__module__}:{type(value).__name__}", "fields": values, **more}


def from_data(text: str, given: Sequence[object], packages: Collection[str]) -> Any:
    """Raise `ValueError` unless it is what `to_data` makes, of classes in these packages."""

    def build(table: dict[str, Any]) -> Any:
        if "tuple" in table:
            return tuple(table["tuple"])
        if "frozenset" in table:
            return frozenset(table["frozenset"])
        if "given" in table:
            return given[table["given"]]
        if table["class"].partition(":")[0].partition(".")[0] not in packages:
            raise ValueError("not one of manakit's classes")
        kind, values = _class_named(table["class"]), dict(table["fields"])
        if issubclass(kind, Model):
            return kind.model_construct(set(table["set"]), **values)
        return kind(**values)

    try:
        return json.loads(text, object_hook=build)
    except (LookupError, TypeError, AttributeError, ImportError, RecursionError) as error:
        raise ValueError(error) from None


@cache
def _class_named(reference: str) -> Any:
    module, _, name = reference.partition(":")
    kind = getattr(import_module(module), name)
    if kind not in (PlayedCard, PlayedFace) and not issubclass(kind, Model):
        raise ValueError("not a card or a rule")
    return kind
