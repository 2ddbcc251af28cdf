"""What a report records, so that its reader can get the same result."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from manakit import Settings
from manakit_web.views.rendering import without_folders

# Neither changes a result.
_UNRECORDED = {"workers", "offline"}
_LONGEST_OPTION = 200


def recorded(settings: Settings, seed: int, options: Mapping[str, Any]) -> dict[str, str]:
    """The settings that differ from the defaults, and the command's options. Files go by name alone."""
    defaults = Settings().model_dump()
    changed = settings.model_dump(exclude=_UNRECORDED)
    values = {key: value for key, value in changed.items() if value != defaults[key]} | {"seed": seed}
    values |= {key: value for key, value in options.items() if value not in (None, [], ())}
    return {key: _shown(value) for key, value in values.items()}


def _shown(value: Any) -> str:
    if isinstance(value, list | tuple):
        return "; ".join(map(_shown, value))
    if isinstance(value, dict):
        return ", ".join(f"{key} = {_shown(each)}" for key, each in value.items() if each is not None)
    if isinstance(value, Path):
        return value.name
    return (
        without_folders(value)[:_LONGEST_OPTION] if isinstance(value, str) else json.dumps(value, default=str)
    )
