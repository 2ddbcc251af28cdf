"""What plugins provide to read decks and write reports. `playing.py` has the parts that play games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from manakit_core.base.model import Model
from manakit_core.cards.decklist import CardRef, Decklist
from manakit_core.cards.printed import Card, Face
from manakit_core.cards.rules import Rules


class Component:
    """A named part with options. Subclass one of its children, set `name`, and nest an `Options` model."""

    name: ClassVar[str]
    Options: ClassVar[Any] = Model

    def __init__(self, options: Any = None) -> None:
        self.options = self.Options() if options is None else options


class LandBehavior(Component):
    """Turns a card's face and its options into rules. Options come from TOML or a pattern's groups."""

    def rules(self, face: Face) -> Rules:
        """Raise `ValueError` if the options make no sense: a pattern then counts as not matching."""
        raise NotImplementedError


class DecklistReader(Component):
    """Reads one kind of file. Readers are asked in order of `priority`, highest first."""

    priority: ClassVar[int] = 50

    def read(self, text: str) -> Decklist | None:
        """Return None if the text is not of this kind. Raise `ManakitError` if it is, but is broken."""
        raise NotImplementedError

    def read_collection(self, text: str) -> Decklist | None:
        """The same for a list of cards that a player owns, which may be far longer than a deck."""
        return self.read(text)


@dataclass(frozen=True)
class CardAccess:
    """Where a card source may look. `tell` shows the user a line about a slow step."""

    cache_dir: Path
    cards_file: Path | None = None
    offline: bool = False
    tell: Callable[[str], None] = lambda message: None


@dataclass
class Found:
    """A source's answer. `trouble` says why it could not look everywhere, such as a dead network."""

    cards: dict[CardRef, Card] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    trouble: str | None = None


class CardSource(Component):
    """Finds cards by name."""

    def find(self, wanted: Sequence[CardRef], access: CardAccess) -> Found:
        """Return only sure matches; a near miss belongs in `suggest`."""
        raise NotImplementedError

    def lands(self, access: CardAccess) -> Sequence[Card]:
        """Every card with a land face that it can list at once, without asking for each by name."""
        return ()

    def refresh(self, wanted: Sequence[CardRef], currency: str | None, access: CardAccess) -> list[str]:
        """Called before `lands` and `find` when legality and prices will be used.

        Bring the wanted cards up to date, as far as `access` allows. Given a currency, do the same for the
        list of all lands and their prices. Return a warning about whatever is left missing or old.
        """
        return []

    def suggest(self, name: str, access: CardAccess) -> list[str]:
        """Real names that `name` may be a misspelling of."""
        return []

    def advice_on_missing_cards(self, access: CardAccess) -> str | None:
        """A sentence for the error about unknown names, on how this source could be made to find more."""
        return None

    def download_all(self, cache_dir: Path, progress: Callable[[int, int | None], None]) -> int | None:
        """For `update_cards`: fetch every card into the cache and return how many, or None if it cannot."""
        return None


class ReportWriter(Component):
    """Writes reports in one file format, which its name gives."""

    def write(self, report: Any) -> str:
        """The file's text for a `manakit.Report`. Raise `ManakitError` for a kind of result that it cannot show."""
        raise NotImplementedError


@dataclass(frozen=True)
class Tag:
    """A word for rules to match on, given to every face that `applies` accepts."""

    name: str
    applies: Callable[[Face], bool]
