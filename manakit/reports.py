"""Results as files to share. A command hands over a `Report`, and a plugin's writer gives it a form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from manakit.results import Warned
from manakit.toolkit import Toolkit
from manakit_core.cards.deck import Deck


@dataclass(frozen=True)
class Report:
    """A result and what it came from. `options` are the command's own, beside the toolkit's settings."""

    result: Warned
    decks: tuple[Deck, ...]
    kit: Toolkit
    options: Mapping[str, Any] = field(default_factory=dict)
