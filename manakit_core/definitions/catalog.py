"""Definition files laid one over another, and indexed by name."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from manakit_core.cards.printed import Card, name_key, spelling
from manakit_core.definitions.schema import CardEntry, DefinitionFile, Family, read_file
from manakit_core.definitions.spelling import same_words


class Catalog:
    """All that some files define. Later files win."""

    def __init__(self, files: Iterable[DefinitionFile]) -> None:
        self.files = list(files)
        self.families: dict[str, Family] = {}
        self.phrases: dict[str, str] = {}
        self.irrelevant: list[tuple[Path, str]] = []
        # For each card, every entry about it, lowest layer first. `_by_name` has the same lists.
        self.entries_by_card: list[list[CardEntry]] = []
        # A key ignores word breaks, so it may stand for several cards.
        self._by_name: dict[str, list[list[CardEntry]]] = {}
        self._by_other_name: dict[str, list[CardEntry]] = {}
        for file in self.files:
            self.phrases |= file.phrases
            self.irrelevant += [(file.path, text) for text in file.irrelevant]
            for family in file.families:
                self._add_family(family)
            for entry in file.entries:
                self._add_entry(entry)

    def named(self, name: str) -> list[CardEntry]:
        """The entries of the card that a name in a list means, however loosely it is spelt."""
        key = name_key(name)
        loosely = self._by_name.get(key, [[]])[0]
        return self._with_words_of(name) or loosely or self._by_other_name.get(key, [])

    def about(self, card: Card) -> list[CardEntry]:
        """The entries under a card's whole name, or else under its faces' names."""
        if whole := self._about(card.name):
            return whole
        entries_by_card = (self._about(face.name) for face in card.playable_faces)
        return list({id(entry): entry for entries in entries_by_card for entry in entries}.values())

    def _about(self, name: str) -> list[CardEntry]:
        entries = self._with_words_of(name)
        if entries and entries[0].bundled and not is_spelt(entries[0], name):
            # Users may leave out a comma, but bundled names are exact: one that is spelt otherwise is another card.
            return [entry for entry in entries if is_spelt(entry, name)]
        return entries

    def _with_words_of(self, name: str) -> list[CardEntry]:
        for entries in self._by_name.get(name_key(name), ()):
            if any(same_words(name, own) for entry in entries for own in (entry.name, *entry.face_names)):
                return entries
        return []

    def _add_family(self, family: Family) -> None:
        lower = self.families.get(family.name)
        if lower and not family.raw:
            return
        if lower and "behavior" not in family.raw:
            raw = lower.raw | family.raw
            if isinstance(added := family.raw.get("patterns"), list):
                kept = lower.raw.get("patterns")
                raw["patterns"] = added + (kept if isinstance(kept, list) else [])
            family = Family(family.name, family.path, raw)
        self.families[family.name] = family

    def _add_entry(self, entry: CardEntry) -> None:
        key = name_key(entry.name)
        # Every run indexes every card, and nearly all have one face and one entry.
        if key not in self._by_name and "/" not in entry.name:
            entries = [entry]
            self.entries_by_card.append(entries)
            self._by_name[key] = [entries]
        else:
            entries = self._join_its_card(entry)
        for name in entry.other_names:
            self._by_other_name[name_key(name)] = entries

    def _join_its_card(self, entry: CardEntry) -> list[CardEntry]:
        """Put an entry with any others about its card, and return them all."""
        entries = self._with_words_of(entry.name) or self._with_words_of(entry.face_names[0])
        if not entries:
            self.entries_by_card.append(entries)
        entries.append(entry)
        for key in {name_key(name) for name in (entry.name, *entry.face_names)}:
            cards = self._by_name.setdefault(key, [])
            if entries not in cards:
                cards.append(entries)
        return entries


@cache
def bundled_catalog(*files: Path) -> Catalog:
    """These files are part of the program, so a process reads them once, however many toolkits it makes."""
    return Catalog(read_file(file, bundled=True) for file in files)


def is_spelt(entry: CardEntry, name: str) -> bool:
    return spelling(name) in map(spelling, (entry.name, *entry.face_names))


def entry_with_most_faces(entries: list[CardEntry]) -> CardEntry:
    """The first entry that names all of the card's faces."""
    return max(entries, key=lambda entry: len(entry.face_names))
