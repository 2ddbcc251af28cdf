"""What the built-in readers share: one way through a file, whether it is a deck or a collection."""

from manakit import Decklist, DecklistReader
from manakit_decklists.partial_decklist import PartialDecklist
from manakit_decklists.values import without_fences


class FillingReader(DecklistReader):
    def read(self, text: str) -> Decklist | None:
        return self._read(text, PartialDecklist())

    def read_collection(self, text: str) -> Decklist | None:
        return self._read(text, PartialDecklist(is_collection=True))

    def _read(self, text: str, partial: PartialDecklist) -> Decklist | None:
        return partial.finish() if self.fill(without_fences(text), partial) else None

    def fill(self, text: str, partial: PartialDecklist) -> bool:
        """Put what the text holds into `partial`. Return False if the text is not of this kind."""
        raise NotImplementedError
