"""Checks a whole definitions file at once, so that a fault shows on loading and not in mid-run."""

from collections.abc import Callable, Iterator
from functools import partial

from manakit_core.base.errors import ManakitError
from manakit_core.cards.printed import Face
from manakit_core.cards.rules import Rules
from manakit_core.definitions.catalog import Catalog
from manakit_core.definitions.merging import MergedFace, merge_entries
from manakit_core.definitions.patterns import family_patterns
from manakit_core.definitions.regexes import Regex
from manakit_core.definitions.rule_tables import BadRuleTable, BrokenBehavior, build_rules, option_names
from manakit_core.definitions.schema import CardEntry, DefinitionFile, Family, RuleTable
from manakit_core.plugins.registry import Plugins


def check_file(file: DefinitionFile, catalog: Catalog, plugins: Plugins) -> None:
    """Raise `ManakitError` for the first fault in a file that is part of the catalog."""
    if fault := next(faults_in(file, catalog, plugins), None):
        raise ManakitError(fault)


def faults_in(file: DefinitionFile, catalog: Catalog, plugins: Plugins) -> Iterator[str]:
    """The first fault of each phrase, family and card, as `file: key: cause`."""
    for check in _checks(file, catalog, plugins):
        try:
            check()
        except ManakitError as error:
            yield str(error)


def _checks(file: DefinitionFile, catalog: Catalog, plugins: Plugins) -> Iterator[Callable[[], object]]:
    for name, text in file.phrases.items():
        yield Regex(text, catalog.phrases, f"{file.path}: phrases.{name}").compiled
    for number, text in enumerate(file.irrelevant):
        yield Regex(text, catalog.phrases, f"{file.path}: irrelevant.{number}").compiled
    for name in file.opponent_cards:
        yield partial(file.disruption, name)
    for family in file.families:
        yield partial(_check_family, catalog.families[family.name], catalog, plugins)
    if file.phrases:
        yield partial(_check_users_of_phrases, file, catalog)
    for entry in file.entries:
        yield partial(_check_entry, entry, catalog, plugins)
    for family in file.families:
        if family.raw:
            yield partial(_check_earlier_members, family, catalog, plugins)


def _check_entry(entry: CardEntry, catalog: Catalog, plugins: Plugins) -> None:
    if not all(entry.face_names) or len(entry.face_names) > 2:
        raise ManakitError(f'{entry.path}: {entry.key}: name a card "Name" or "Front // Back"')
    entries = catalog.named(entry.name)
    _check_faces(merge_entries(entries[: entries.index(entry) + 1], catalog.families).faces, plugins)


def _check_earlier_members(family: Family, catalog: Catalog, plugins: Plugins) -> None:
    """A file that changes a family changes the cards that other files have put in it."""
    try:
        for entries in catalog.entries_by_card:
            if entries[-1].listed_in == family.name and entries[-1].path != family.path:
                _check_faces(merge_entries(entries, catalog.families).faces, plugins)
    except ManakitError as error:
        raise ManakitError(f"{family.path}: {family.key}: no longer fits its cards: {error}") from None


def defined_rules(merged: MergedFace, plugins: Plugins) -> Rules:
    """The rules that a face's tables give. A fault is reported against the entry that chose them."""
    assert merged.entry is not None
    try:
        return build_rules(plugins, merged.rule_tables, merged.face)
    except BadRuleTable as error:
        raise ManakitError(f"{merged.entry.path}: {merged.entry.key}: {error}") from None


def _check_users_of_phrases(file: DefinitionFile, catalog: Catalog) -> None:
    """Other files' patterns may use a phrase that this one has changed."""
    try:
        for family in catalog.families.values():
            for pattern in family_patterns(family, catalog.phrases):
                pattern.regex.compiled()
            Regex(family.table.type_pattern or "", catalog.phrases, f"{family.path}: {family.key}").compiled()
        for path, text in catalog.irrelevant:
            Regex(text, catalog.phrases, f"{path}: irrelevant").compiled()
    except ManakitError as error:
        raise ManakitError(f"{file.path}: phrases: they break a pattern: {error}") from None


def _check_faces(faces: list[MergedFace], plugins: Plugins) -> None:
    for merged in faces:
        try:
            if merged.rule_tables:
                defined_rules(merged, plugins)
        except BrokenBehavior:
            # The file is not at fault. The plugin is named if the card is ever played.
            continue


def _check_family(family: Family, catalog: Catalog, plugins: Plugins) -> None:
    where = f"{family.path}: {family.key}"
    if not family.raw:
        raise ManakitError(f"{where}: no family has this name yet, so give it a behavior or rules")
    if family.table.type_pattern:
        Regex(family.table.type_pattern, catalog.phrases, f"{where}.type_pattern").compiled()
    _check_rule_table(family.table, [], plugins, where)
    for number, pattern in enumerate(family_patterns(family, catalog.phrases)):
        groups = list(pattern.regex.compiled().groupindex)
        _check_rule_table(pattern.rule_table, groups, plugins, f"{where}.patterns.{number}")


def _check_rule_table(rule_table: RuleTable, groups: list[str], plugins: Plugins, where: str) -> None:
    """Check what can be checked before a card or a match supplies the rest of the options."""
    try:
        options = option_names(plugins, rule_table.behavior)
        for group in groups:
            if group not in options:
                raise BadRuleTable(f"the group {group} is not an option of the behaviour")
        inline = {key: value for key, value in rule_table.other_keys.items() if key not in options}
        if rule_table.behavior:
            # The behaviour may be what has the land enter tapped.
            inline = {"enters_tapped": True} | inline
            _check_options(rule_table, options, plugins)
        build_rules(plugins, [RuleTable.model_validate(inline)], Face(name=""))
    except BadRuleTable as error:
        raise ManakitError(f"{where}: {error}") from None


def _check_options(rule_table: RuleTable, options: list[str], plugins: Plugins) -> None:
    given = [key for key in rule_table.other_keys if key in options]
    try:
        build_rules(plugins, [rule_table], Face(name=""))
    except BadRuleTable as error:
        # Options that are missing may yet come from a card. Only those that are given must be right.
        if str(error).startswith(tuple(f"{key}{mark}" for key in given for mark in ":.")):
            raise
    except BrokenBehavior:
        return
