"""From a card to its rules: TOML definitions first, then patterns on its Oracle text."""

from manakit_core.definitions.library import Definitions

__all__ = ["Definitions"]
