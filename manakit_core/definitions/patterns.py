"""Reads rules from Oracle text. Each ability is wholly matched, judged irrelevant, or reported."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError

from manakit_core.cards.printed import Card, Face
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Rules
from manakit_core.definitions.catalog import Catalog
from manakit_core.definitions.oracle import abilities
from manakit_core.definitions.regexes import Regex
from manakit_core.definitions.rule_tables import BadRuleTable, BrokenBehavior, build_rules
from manakit_core.definitions.schema import Family, RuleTable
from manakit_core.plugins.registry import Plugins


@dataclass(frozen=True)
class Pattern:
    family: Family
    rule_table: RuleTable
    regex: Regex
    # How many abilities in a row it covers.
    span: int


def family_patterns(family: Family, phrases: Mapping[str, str]) -> list[Pattern]:
    """A pattern given as a string takes its family's rules. One given as a table has its own."""
    patterns = []
    for number, item in enumerate(family.table.patterns):
        text, rule_table = (item, family.table) if isinstance(item, str) else (item.text, item)
        regex = Regex(text, phrases, f"{family.path}: {family.key}.patterns.{number}")
        patterns.append(Pattern(family, rule_table, regex, regex.text.count(r"\n") + 1))
    return patterns


@dataclass(frozen=True)
class Reading:
    """The result of reading a face's text. `unread` holds the abilities that nothing accounts for."""

    rules: Rules
    families: list[Family]
    caveats: list[str]
    unread: list[str]
    # The families that warn of something in an unread ability.
    warnings: list[Family]


class TextReader:
    def __init__(self, catalog: Catalog, plugins: Plugins, report: Callable[[str], None]) -> None:
        self._catalog = catalog
        self._plugins = plugins
        self._report = report
        self._compiled: dict[str, list[Pattern]] = {}

    def read(self, face: Face, tags: Collection[str]) -> Reading:
        tried = [family for family in self._families if matches(family.table.read_on, tags)]
        families = [family for family in tried if not family.table.warns_of]
        rules = Rules()
        matched = []
        caveats = []
        unread = []
        rest = abilities(face) if tried else []
        while rest:
            span = 1
            if found := self._first_match(families, rest, face, rules):
                pattern, rules = found
                span = pattern.span
                matched.append(pattern.family)
                if pattern.rule_table.approximate:
                    caveats.append(pattern.rule_table.approximate)
            elif not (face.is_land and self._is_irrelevant(rest[0])):
                unread.append(rest[0])
            rest = rest[span:]
        warned = [family for family in tried if family.table.warns_of and self._fits_any(family, unread)]
        return Reading(rules, matched, caveats, unread, warned)

    def families_by_type(self, card: Card) -> list[Family]:
        line = " // ".join(face.type_line for face in card.playable_faces)
        return [
            family
            for family in self._families
            if (text := family.table.type_pattern) and Regex(text, self._catalog.phrases, "").fullmatch(line)
        ]

    def _first_match(
        self, families: list[Family], lines: list[str], face: Face, so_far: Rules
    ) -> tuple[Pattern, Rules] | None:
        for family in families:
            # Families with a negative priority are catch-alls, so they must not take irrelevant lines.
            if family.table.priority < 0 and face.is_land and self._is_irrelevant(lines[0]):
                return None
            for pattern in self._patterns(family):
                if found := pattern.regex.fullmatch("\n".join(lines[: pattern.span])):
                    groups = {name: text for name, text in found.groupdict().items() if text}
                    try:
                        return pattern, so_far.plus(
                            build_rules(self._plugins, [pattern.rule_table], face, groups)
                        )
                    except (BadRuleTable, ValidationError):
                        continue
                    except BrokenBehavior as error:
                        self._report(str(error))
        return None

    def _fits_any(self, family: Family, lines: list[str]) -> bool:
        return any(pattern.regex.fullmatch(line) for line in lines for pattern in self._patterns(family))

    def _is_irrelevant(self, ability: str) -> bool:
        return any(regex.fullmatch(ability) for regex in self._irrelevant)

    @cached_property
    def _families(self) -> list[Family]:
        """In the order they are tried: highest priority first, then the latest file's."""
        place = {file.path: number for number, file in enumerate(self._catalog.files)}
        families = self._catalog.families.values()
        return sorted(families, key=lambda family: (-family.table.priority, -place[family.path]))

    def _patterns(self, family: Family) -> list[Pattern]:
        if family.name not in self._compiled:
            self._compiled[family.name] = family_patterns(family, self._catalog.phrases)
        return self._compiled[family.name]

    @cached_property
    def _irrelevant(self) -> list[Regex]:
        catalog = self._catalog
        return [Regex(text, catalog.phrases, f"{path}: irrelevant") for path, text in catalog.irrelevant]
