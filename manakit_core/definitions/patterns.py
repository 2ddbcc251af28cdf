"""Reads rules from Oracle text. Each ability is wholly matched, judged irrelevant, or reported."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from pydantic import ValidationError

from manakit_core.cards.played import Use
from manakit_core.cards.printed import Card, Face
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Rules
from manakit_core.definitions.catalog import Catalog
from manakit_core.definitions.oracle import abilities, later_pieces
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

    def caveat_for(self, found: re.Match[str]) -> str:
        """`$1` in a caveat stands for what the first group matched."""
        if not self.rule_table.caveat:
            return f"not modelled: “{found[0]}”"
        return self.rule_table.caveat.replace("$1", next(filter(None, found.groups()), ""))


def family_patterns(family: Family, phrases: Mapping[str, str]) -> list[Pattern]:
    """A pattern given as a string takes its family's rules. One given as a table has its own."""
    patterns = []
    for number, item in enumerate(family.table.patterns):
        text, rule_table = (item, family.table) if isinstance(item, str) else (item.text, item)
        regex = Regex(text, phrases, f"{family.path}: {family.key}.patterns.{number}")
        patterns.append(Pattern(family, rule_table, regex, regex.text.count(r"\n") + 1))
    return patterns


@dataclass(frozen=True)
class ReadText:
    """The abilities that one pattern matched, a line each, and the rules that it gave them."""

    text: str
    pattern: Pattern
    rules: Rules


@dataclass(frozen=True)
class Reading:
    """The result of reading a face's text. `unread` holds the abilities that nothing accounts for."""

    rules: Rules
    read: list[ReadText]
    unread: list[str]

    @property
    def families(self) -> list[Family]:
        return [each.pattern.family for each in self.read]

    @property
    def caveats(self) -> list[str]:
        return [caveat for each in self.read if (caveat := each.pattern.rule_table.approximate)]


class TextReader:
    def __init__(self, catalog: Catalog, plugins: Plugins, report: Callable[[str], None]) -> None:
        self._catalog = catalog
        self._plugins = plugins
        self._report = report
        self._compiled: dict[str, list[Pattern]] = {}

    def read(self, face: Face, tags: Collection[str]) -> Reading:
        return self._read(self._read_on(tags, "rules"), abilities(face), face)

    def read_casting(self, lines: list[str], face: Face, tags: Collection[str]) -> Reading:
        """What these abilities say of casting the card itself."""
        return self._read(self._read_on(tags, "casting"), lines, face)

    def _read(self, families: list[Family], rest: list[str], face: Face) -> Reading:
        rules = Rules()
        read = []
        unread = []
        while rest:
            span = 1
            if found := self._first_match(families, rest, face, rules):
                read.append(found)
                rules = rules.plus(found.rules)
                span = found.pattern.span
            elif not (face.is_land and self._is_irrelevant(rest[0])):
                unread.append(rest[0])
            rest = rest[span:]
        return Reading(rules, read, unread)

    def warnings(self, of: str, texts: Iterable[str], tags: Collection[str]) -> dict[str, Family]:
        """Those of the texts in which a family warns of this, each with the first such family."""
        patterns = self._warning_of(of, tags)

        def warning(text: str) -> Family | None:
            return next((each.family for each in patterns if each.regex.fullmatch(text)), None)

        found = {}
        for text in filter(warning, texts):
            rest = text
            if of == "mention":
                for innocent in self._warning_of("nothing", tags):
                    rest = innocent.regex.cut_from(rest)
            if family := warning(rest):
                found[text] = family
        return found

    def cost_caveats(self, texts: Iterable[str], tags: Collection[str]) -> list[str]:
        """For each text that bears on the card's cost, its pattern's `caveat` or else the text itself."""
        patterns = self._warning_of("cost", tags)
        caveats = []
        for text in texts:
            for pattern in patterns:
                if found := pattern.regex.fullmatch(text):
                    caveats.append(pattern.caveat_for(found))
                    break
        return caveats

    def uses(self, texts: Sequence[str], tags: Collection[str]) -> set[Use]:
        return {
            use
            for family in self._read_on(tags, "marks")
            if (use := family.table.marks)
            and any(each.regex.fullmatch(text) for each in self._patterns(family) for text in texts)
        }

    def passed_over(self, read: ReadText, face: Face, tags: Collection[str]) -> list[str]:
        """The modes and sentences that a loose pattern let by: without one, it gives the same rules."""
        families = self._read_on(tags, "rules")

        def is_idle(piece: str) -> bool:
            lines = [line.removesuffix(".") for line in read.text.replace(f" {piece}", "", 1).split("\n")]
            without = self._first_match(families, lines, face, Rules())
            return without is not None and without.rules == read.rules

        return [piece for piece in later_pieces(read.text) if is_idle(piece)]

    def families_by_type(self, card: Card) -> list[Family]:
        line = " // ".join(face.type_line for face in card.playable_faces)
        return [
            family
            for family in self._families
            if (text := family.table.type_pattern) and Regex(text, self._catalog.phrases, "").fullmatch(line)
        ]

    def _read_on(self, tags: Collection[str], purpose: str) -> list[Family]:
        return [each for each in self._by_purpose.get(purpose, ()) if matches(each.table.read_on, tags)]

    def _warning_of(self, of: str, tags: Collection[str]) -> list[Pattern]:
        return [pattern for family in self._read_on(tags, of) for pattern in self._patterns(family)]

    def _first_match(
        self, families: list[Family], lines: list[str], face: Face, so_far: Rules
    ) -> ReadText | None:
        for family in families:
            # Families with a negative priority are catch-alls, so they must not take irrelevant lines.
            if family.table.priority < 0 and face.is_land and self._is_irrelevant(lines[0]):
                return None
            for pattern in self._patterns(family):
                if found := pattern.regex.fullmatch("\n".join(lines[: pattern.span])):
                    groups = {name: text for name, text in found.groupdict().items() if text}
                    try:
                        rules = build_rules(self._plugins, [pattern.rule_table], face, groups)
                        # Together with the rest they may be more than a card can have.
                        so_far.plus(rules)
                    except (BadRuleTable, ValidationError):
                        continue
                    except BrokenBehavior as error:
                        self._report(str(error))
                    else:
                        return ReadText(found[0], pattern, rules)
        return None

    def _is_irrelevant(self, ability: str) -> bool:
        return any(regex.fullmatch(ability) for regex in self._irrelevant)

    @cached_property
    def _families(self) -> list[Family]:
        """In the order they are tried: highest priority first, then the latest file's."""
        place = {file.path: number for number, file in enumerate(self._catalog.files)}
        families = self._catalog.families.values()
        return sorted(families, key=lambda family: (-family.table.priority, -place[family.path]))

    @cached_property
    def _by_purpose(self) -> dict[str, list[Family]]:
        grouped: dict[str, list[Family]] = {}
        for family in self._families:
            grouped.setdefault(family.table.purpose, []).append(family)
        return grouped

    def _patterns(self, family: Family) -> list[Pattern]:
        if family.name not in self._compiled:
            self._compiled[family.name] = family_patterns(family, self._catalog.phrases)
        return self._compiled[family.name]

    @cached_property
    def _irrelevant(self) -> list[Regex]:
        catalog = self._catalog
        return [Regex(text, catalog.phrases, f"{path}: irrelevant") for path, text in catalog.irrelevant]
