"""The shape of a card definitions file. docs/card-definitions.md is its manual."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from manakit_core.base.errors import ManakitError, explain
from manakit_core.base.files import parse_toml, read_toml
from manakit_core.base.model import Model
from manakit_core.cards.against import Disruption
from manakit_core.cards.costs import Cost
from manakit_core.cards.played import Use
from manakit_core.cards.rule_values import Match, Words, listed

Table = dict[str, Any]
M = TypeVar("M", bound=BaseModel)

_CARD_TYPE = re.compile(
    r"(?i)\b(land|creature|artifact|enchantment|instant|sorcery|planeswalker|battle|spell)\b"
)


def halves(text: str) -> list[str]:
    """Split `Sorcery // Land` into one part for each face."""
    return [part.strip() for part in text.split("//")]


def _costs(text: str) -> str:
    try:
        return " // ".join(str(Cost.parse(part)) if part else "" for part in halves(text))
    except ManakitError as error:
        raise ValueError(str(error)) from None


def _type_lines(text: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    # A misspelt Land would otherwise quietly be a spell.
    if not all(_CARD_TYPE.search(half) for half in halves(text)):
        raise ValueError("give a type line with a card type in it, such as Legendary Land")
    return text


Colors = Annotated[str, Field(pattern="^[WUBRG]*$")]


class RuleTable(Model):
    """Keys that say how a face is played. Any other key is an option or a word of the rule vocabulary."""

    model_config = ConfigDict(extra="allow")

    behavior: str | None = None
    approximate: Annotated[str, Field(min_length=1)] | None = None
    caveat: Annotated[str, Field(min_length=1)] | None = None

    @property
    def other_keys(self) -> Table:
        return self.model_extra or {}


class PatternTable(RuleTable):
    text: str


class FamilyTable(RuleTable):
    type: Annotated[str, AfterValidator(_type_lines)] | None = None
    short_for: str = "colors"
    priority: int = 50
    read_on: Match = ("land",)
    warns_of: Literal["mana", "mention", "drawback", "cost", "nothing"] | None = None
    casting: bool = False
    marks: Use | None = None
    type_pattern: str | None = None
    patterns: tuple[str | PatternTable, ...] = ()

    @model_validator(mode="after")
    def _has_one_purpose(self) -> Self:
        if sum(map(bool, (self.warns_of, self.casting, self.marks))) > 1:
            raise ValueError("give at most one of warns_of, casting and marks")
        return self

    @property
    def purpose(self) -> str:
        """Which reading of a card's text its patterns belong to."""
        return self.warns_of or ("marks" if self.marks else "casting" if self.casting else "rules")


class FaceTable(RuleTable):
    family: str | None = None
    type: Annotated[str, AfterValidator(_type_lines)] | None = None
    cost: Annotated[str, AfterValidator(_costs)] | None = None
    color_indicator: Colors | None = None
    uncounted: Words = ()
    uses: Annotated[tuple[Use, ...], BeforeValidator(listed)] = ()

    @property
    def gives_rules(self) -> bool:
        # Tags alone only label a card, so they leave its rules as they were.
        return bool(self.family or self.behavior or self.other_keys.keys() - {"tags"})


class CardTable(FaceTable):
    also_named: Words = ()
    identity: Colors | None = None
    layout: Literal["modal_dfc", "split", "adventure", "transform"] | None = None
    front: FaceTable | None = None
    back: FaceTable | None = None


def validate(model: type[M], table: object, path: Path, key: str) -> M:
    try:
        return model.model_validate(table)
    except ValidationError as error:
        raise ManakitError(f"{path}: {explain(error, key)}") from None


class Family:
    """A family's settings, checked when first used."""

    def __init__(self, name: str, path: Path, raw: Table) -> None:
        self.name = name
        self.path = path
        self.raw = raw

    @property
    def key(self) -> str:
        return f"families.{self.name}"

    @cached_property
    def table(self) -> FamilyTable:
        return validate(FamilyTable, self.raw, self.path, self.key)


class CardEntry(NamedTuple):
    """What one file says about one card, checked when first used."""

    name: str
    path: Path
    raw: object
    listed_in: str | None = None
    bundled: bool = False

    @property
    def key(self) -> str:
        holder = f"families.{self.listed_in}.cards" if self.listed_in else "cards"
        return f'{holder}."{self.name}"'

    @property
    def face_names(self) -> list[str]:
        # A slash separates faces only with spaces around it, as a few single names hold one.
        return re.split(r"\s+/+\s+", self.name.strip()) if "/" in self.name else [self.name.strip()]

    @property
    def other_names(self) -> list[str]:
        """Its `also_named`, read before the entry is checked. A fault in it is reported by that check."""
        if not isinstance(self.raw, dict) or "also_named" not in self.raw:
            return []
        names = self.raw["also_named"]
        return [name for name in (names if isinstance(names, list) else [names]) if isinstance(name, str)]

    def table(self, families: Mapping[str, Family]) -> CardTable:
        raw = self.raw
        if self.listed_in:
            if isinstance(raw, str):
                raw = _spelled_out(raw, families[self.listed_in].table.short_for)
            if isinstance(raw, dict):
                raw = {"family": self.listed_in, **raw}
        if not isinstance(raw, dict):
            raise ManakitError(f"{self.path}: {self.key}: should be a table")
        return validate(CardTable, raw, self.path, self.key)


def _spelled_out(short: str, key: str) -> Table:
    front, *others = halves(short)
    return {"front": {key: front}, "back": {key: others[0]}} if len(others) == 1 else {key: short}


class DefinitionFile(NamedTuple):
    path: Path
    families: list[Family]
    entries: list[CardEntry]
    phrases: dict[str, str]
    irrelevant: list[str]
    # By name, checked when first used.
    opponent_cards: Table

    def disruption(self, name: str) -> Disruption:
        return validate(Disruption, self.opponent_cards[name], self.path, f'opponent_cards."{name}"')


def toml_files(path: Path) -> list[Path]:
    """The file itself, or the TOML files in a folder and below it."""
    try:
        if not path.is_dir():
            return [path]
        found = [file for file in path.rglob("*") if file.suffix.lower() == ".toml"]
    except OSError as error:
        raise ManakitError(f"{path}: cannot read it: {error.strerror}") from None
    # Editors and macOS leave hidden copies beside the real files.
    return sorted(file for file in found if not file.name.startswith("."))


def read_file(path: Path, bundled: bool = False) -> DefinitionFile:
    """Read a file's outline. Its families and cards are checked later, so that start-up stays quick."""
    # The bundled files are known to be UTF-8, which spares start-up the import of the encoding detector.
    top = parse_toml(path.read_text(encoding="utf-8"), path) if bundled else read_toml(path)

    def take(holder: Table, name: str, within: str = "") -> Table:
        table = holder.pop(name, {})
        if not isinstance(table, dict):
            raise ManakitError(f"{path}: {within}{name}: should be a table")
        return table

    families = []
    entries = []
    listed = take(top, "families")
    for name in list(listed):
        raw = take(listed, name, "families.")
        cards = take(raw, "cards", f"families.{name}.")
        families.append(Family(name, path, raw))
        entries += [CardEntry(card, path, value, name, bundled) for card, value in cards.items()]
    entries += [CardEntry(card, path, value, None, bundled) for card, value in take(top, "cards").items()]
    phrases = take(top, "phrases")
    opponent_cards = take(top, "opponent_cards")
    irrelevant = top.pop("irrelevant", [])
    if top:
        known = "version, cards, families, phrases, irrelevant and opponent_cards"
        raise ManakitError(f"{path}: {next(iter(top))}: unknown key; a file takes {known}")
    if not isinstance(irrelevant, list) or not all(isinstance(text, str) for text in irrelevant):
        raise ManakitError(f"{path}: irrelevant: should be a list of patterns")
    for name, text in phrases.items():
        if not isinstance(text, str):
            raise ManakitError(f"{path}: phrases.{name}: should be a pattern")
    return DefinitionFile(path, families, entries, phrases, irrelevant, opponent_cards)
