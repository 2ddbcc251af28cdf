"""What a plugin provides so that `check` knows its own kind of TOML file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from manakit_core.plugins.components import Component
from manakit_core.plugins.registry import Plugins


@dataclass(frozen=True)
class CheckedFile:
    """Each of `errors` reads `file: key: cause`. `card_names` are then checked for misspellings."""

    errors: list[str] = field(default_factory=list)
    card_names: list[str] = field(default_factory=list)


class FileChecker(Component):
    """It is asked only about files that are neither settings nor sound card definitions."""

    def check(self, path: Path, table: Mapping[str, Any], plugins: Plugins) -> CheckedFile | None:
        """`table` is what `read_toml` gave for the file. Return None if it is not of this kind."""
        raise NotImplementedError
