"""From a card to its rules: TOML definitions first, then patterns on its Oracle text."""

from manakit_core.definitions.definitions import Definitions

__all__ = ["Definitions"]
