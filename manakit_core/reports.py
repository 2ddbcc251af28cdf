"""Results as files to share. A command hands over a `Report`, and a plugin's writer gives it a form."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from manakit_core.components import Component

if TYPE_CHECKING:
    from manakit_core.deck import Deck
    from manakit_core.results import Warned
    from manakit_core.toolkit import Toolkit


@dataclass(frozen=True)
class Report:
    """A result and what it came from. `options` are the command's own, beside the toolkit's settings."""

    result: "Warned"
    decks: tuple["Deck", ...]
    kit: "Toolkit"
    options: Mapping[str, Any] = field(default_factory=dict)


class ReportWriter(Component):
    """Writes reports in one file format, which its name gives."""

    def write(self, report: Report) -> str:
        """The file's text. Raise `ManakitError` for a kind of result that it cannot show."""
        raise NotImplementedError
