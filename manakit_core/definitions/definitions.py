"""`Definitions`: the layers of TOML, and the way from a card to the rules it is played by."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

from manakit_core.base.errors import ManakitError
from manakit_core.base.paths import bundled_definitions
from manakit_core.cards.against import Against, card_and_turn
from manakit_core.cards.costs import COLORS
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import Card, Face, name_key
from manakit_core.cards.rule_values import mana_units
from manakit_core.cards.rules import Rules
from manakit_core.definitions.catalog import Catalog, bundled_catalog, entry_with_most_faces, is_spelt
from manakit_core.definitions.checks import check_file, defined_rules, faults_in
from manakit_core.definitions.face_rules import (
    SINGLE,
    FaceRules,
    guessed_rules,
    has_basic_type,
    land_rules_from_text,
)
from manakit_core.definitions.merging import MergedFace, merge_entries
from manakit_core.definitions.patterns import TextReader
from manakit_core.definitions.rule_tables import BrokenBehavior, with_later_cracking
from manakit_core.definitions.schema import DefinitionFile, read_file, toml_files
from manakit_core.definitions.spell_text import spell_rules_from_text, with_casting_from_text
from manakit_core.definitions.spelling import known_words, misspelt_words
from manakit_core.definitions.tags import as_tag, printed_tags
from manakit_core.definitions.uncounted import uncounted_permanents
from manakit_core.plugins.registry import Plugins

# How many cards to cache. A build asks about every land there is, so this is more than that.
_REMEMBERED = 4096


class Definitions:
    """The bundled definitions, then the plugins', then the user's. Later layers win.

    A fault in a user's file raises `ManakitError`. A plugin's fault is named in `problems` instead.
    """

    def __init__(self, plugins: Plugins, user_paths: Sequence[Path] = ()) -> None:
        self.problems: list[str] = []
        self._plugins = plugins
        for plugin, path in plugins.definition_paths:
            self._add_plugin_files(plugin, path)
        if files := [read_file(file) for path in user_paths for file in toml_files(Path(path))]:
            self._catalog = Catalog(self._catalog.files + files)
            for file in files:
                check_file(file, self._catalog, plugins)
        self.users_names = [entry.name for file in files for entry in file.entries]
        self.card = lru_cache(_REMEMBERED)(self._card)
        self.play = lru_cache(_REMEMBERED)(self._play)
        if files:
            self._report_misspelt_words(files)

    @cached_property
    def _catalog(self) -> Catalog:
        """The bundled files, until `__init__` lays others over them."""
        return bundled_catalog(*toml_files(bundled_definitions()))

    @cached_property
    def _reader(self) -> TextReader:
        return TextReader(self._catalog, self._plugins, self._report)

    def save(self) -> None:
        """Keep what has been worked out for later runs, where that is safe: see `saved.py`."""

    def faults(self, files: Sequence[DefinitionFile]) -> list[str]:
        """All that would be wrong with these files as one more layer."""
        catalog = Catalog([*self._catalog.files, *files])
        return [fault for file in files for fault in faults_in(file, catalog, self._plugins)]

    def names(self) -> list[str]:
        fullest = map(entry_with_most_faces, self._catalog.entries_by_card)
        return sorted(" // ".join(entry.face_names) for entry in fullest)

    def against(self, text: str) -> Against:
        """The opponent's card that `Blood Moon on 3` means."""
        name, turn = card_and_turn(text)
        known = {name_key(each): (each, file) for file in self._catalog.files for each in file.opponent_cards}
        if name_key(name) not in known:
            names = "; ".join(sorted(each for each, _ in known.values()))
            raise ManakitError(f"against: {name} is not defined as an opponent's card; choose from {names}")
        name, file = known[name_key(name)]
        return Against(name, turn, file.disruption(name))

    def land_names(self) -> list[str]:
        return list(self._land_names)

    @cached_property
    def _land_names(self) -> list[str]:
        catalog = self._catalog
        cards = (merge_entries(entries, catalog.families).card for entries in catalog.entries_by_card)
        return sorted(card.name for card in cards if card.is_land)

    def _card(self, name: str) -> Card | None:
        """The card as the definitions alone give it, by its whole name or either face's."""
        entries = self._catalog.named(name)
        if not entries:
            return None
        merged = merge_entries(entries, self._catalog.families)
        if merged.card.color_identity is not None:
            return merged.card
        found = merged.card.identity
        for face in merged.faces:
            if face.rule_tables and (rules := self._by_definition(face).rules):
                found += _colors_shown(rules)
        return merged.card.model_copy(update={"color_identity": tuple(c for c in COLORS if c in found)})

    def needs_lookup(self, name: str) -> bool:
        """Whether the name is defined without a type, which a card source should then supply."""
        entries = self._catalog.named(name)
        if all(entry.bundled for entry in entries):
            return False
        return not entries[0].bundled and not merge_entries(entries, self._catalog.families).typed

    def is_loose(self, name: str) -> bool:
        """Whether a defined card answers to the name, but is spelt with other word breaks or commas."""
        entries = self._catalog.named(name)
        is_other_name = any(name_key(name) in map(name_key, entry.other_names) for entry in entries)
        return bool(entries) and not is_other_name and not is_spelt(entry_with_most_faces(entries), name)

    def _play(self, card: Card) -> PlayedCard:
        """The rules for each face: from a definition, else from its text, else a flagged guess."""
        merged = merge_entries(self._catalog.about(card), self._catalog.families, card)
        return self._played(merged.card, merged.faces)

    def read(self, card: Card) -> PlayedCard:
        """As `play`, but from the card's text even if a definition names it."""
        return self._played(card, [MergedFace(face) for face in card.faces])

    def _played(self, card: Card, merged_faces: list[MergedFace]) -> PlayedCard:
        faces = []
        all_found = []
        for merged in merged_faces[: len(card.playable_faces)]:
            tags = printed_tags(merged.face, card.layout) | self._plugin_tags(merged.face)
            is_defined = bool(merged.rule_tables)
            found = self._by_definition(merged) if is_defined else self._by_text(card, merged.face, tags)
            if is_defined and found.rules and merged.face.oracle_text and not merged.face.is_land:
                found = with_casting_from_text(self._reader, found, merged.face, tags)
            rules = found.rules and with_later_cracking(found.rules)
            tags |= {as_tag(tag) for tag in merged.tags + (rules.tags if rules else ())}
            uncounted = tuple(
                frozenset({*as_tag(phrase).split(), "permanent"}) for phrase in merged.uncounted
            )
            uncounted = uncounted or uncounted_permanents(merged.face, tags, rules)
            reason = merged.approximate or found.approximate
            caveat, uses = merged.caveat or found.caveat, found.uses.union(merged.uses)
            faces.append(PlayedFace(merged.face, frozenset(tags), rules, reason, uncounted, caveat, uses))
            all_found.append(found)
        # A card that can be a land drop is reported as the land that it is.
        reported = [n for n, face in enumerate(faces) if face.face.is_land or not card.is_land]
        return PlayedCard(
            card,
            tuple(faces),
            family=_first(all_found[n].family for n in reported),
            approximate=_first(
                faces[n].approximate for n in reported if faces[n].rules or merged_faces[n].approximate
            ),
            source=_first(all_found[n].source for n in reported),
            unmodelled_mana=any(found.unmodelled_mana for found in all_found),
        )

    def _by_definition(self, merged: MergedFace) -> FaceRules:
        assert merged.entry is not None
        try:
            rules = defined_rules(merged, self._plugins)
        except (BrokenBehavior, ManakitError) as error:
            # Files were checked on loading, so the cause is a plugin that is broken, missing or replaced.
            self._report(str(error))
            return guessed_rules(merged.face, "Its definition could not be used")
        return FaceRules(rules, merged.family or SINGLE, source=merged.entry.path.name)

    def _by_text(self, card: Card, face: Face, tags: set[str]) -> FaceRules:
        if face.oracle_text is None and not ("basic" in tags and has_basic_type(face)):
            return guessed_rules(face, "Its rules text is not known")
        if face.is_land:
            return land_rules_from_text(self._reader.read(face, tags), self._reader.families_by_type(card))
        return spell_rules_from_text(self._reader, card, face, tags)

    def _plugin_tags(self, face: Face) -> set[str]:
        tags = set()
        for offer in self._plugins.offers("tags"):
            try:
                if offer.value.applies(face):
                    tags.add(as_tag(offer.name))
            except Exception as error:
                self._report(
                    f"tag {offer.name} of plugin {offer.plugin} failed: {type(error).__name__}: {error}"
                )
        return tags

    def _add_plugin_files(self, plugin: str, path: Path) -> None:
        files: list[DefinitionFile] = []

        def leave_out(error: ManakitError) -> None:
            self._report(f"a file of plugin {plugin} is left out: {error}")

        try:
            paths = toml_files(path)
        except ManakitError as error:
            return leave_out(error)
        for each in paths:
            try:
                files.append(read_file(each))
            except ManakitError as error:
                leave_out(error)
        # Files may use one another's families, so the rest are checked again when one is dropped.
        while files:
            catalog = Catalog(self._catalog.files + files)
            try:
                for file in files:
                    check_file(file, catalog, self._plugins)
            except ManakitError as error:
                leave_out(error)
                files.remove(next((each for each in files if str(error).startswith(f"{each.path}:")), file))
            else:
                self._catalog = catalog
                break

    def _report_misspelt_words(self, files: Sequence[DefinitionFile]) -> None:
        def tables(bundled: bool) -> Iterator[object]:
            for file in self._catalog.files:
                if file.path.is_relative_to(bundled_definitions()) == bundled:
                    yield from (family.raw for family in file.families)
                    yield from (entry.raw for entry in file.entries)

        known = known_words(tables(True), tables(False), (tag.name for tag in self._plugins.offers("tags")))
        for file in files:
            places: list[tuple[str, object]] = [(family.key, family.raw) for family in file.families]
            places += [(f'opponent_cards."{name}"', table) for name, table in file.opponent_cards.items()]
            # A card's finished rules hold what its options came to, as well as what was written out.
            for entry in file.entries:
                merged = merge_entries(self._catalog.named(entry.name), self._catalog.families)
                rules = (self._by_definition(face).rules for face in merged.faces if face.entry is entry)
                places += [(entry.key, each.model_dump()) for each in rules if each]
            for key, table in places:
                for remark in misspelt_words(table, known):
                    self._report(f"{file.path}: {key}: {remark}")

    def _report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _first(values: Iterable[str | None]) -> str | None:
    return next(filter(None, values), None)


def _colors_shown(rules: Rules) -> str:
    """The colours whose symbols such rules would print. "Any colour" prints none."""
    shown = ""
    for ability in rules.mana:
        made = {color for choice in ability.add for unit in mana_units(choice) for color in unit}
        shown += ability.cost + ("" if made >= set(COLORS) else "".join(made))
    return shown
