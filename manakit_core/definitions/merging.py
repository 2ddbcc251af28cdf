"""Merges all that the definitions files say about one card, over the printed card if there is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from manakit_core.base.errors import ManakitError
from manakit_core.cards.played import Use
from manakit_core.cards.printed import Card, Face, name_key
from manakit_core.cards.rules import Rules
from manakit_core.definitions.catalog import entry_with_most_faces
from manakit_core.definitions.schema import (
    CardEntry,
    CardTable,
    FaceTable,
    Family,
    RuleTable,
    halves,
    validate,
)

_ONE_FACE = 'for two faces, name the card "Front // Back"'


@dataclass
class MergedFace:
    """A face, and the tables that give its rules. With no tables, its Oracle text decides."""

    face: Face
    rule_tables: list[RuleTable] = field(default_factory=list)
    family: str | None = None
    approximate: str | None = None
    tags: tuple[str, ...] = ()
    uncounted: tuple[str, ...] = ()
    caveat: str | None = None
    uses: tuple[Use, ...] = ()
    # The entry that chose the tables, against which a fault in them is reported.
    entry: CardEntry | None = None


@dataclass
class MergedCard:
    card: Card
    faces: list[MergedFace]
    # False if no entry or printing gave a type, so that it had to be assumed.
    typed: bool = True


def merge_entries(
    entries: list[CardEntry], families: Mapping[str, Family], printed: Card | None = None
) -> MergedCard:
    """Later entries win. Types and costs are settled first, as they decide which face gets the rules."""
    names = entry_with_most_faces(entries).face_names if entries else []
    if printed and len(printed.faces) < len(names):
        printed = None
    card = printed or Card(
        name=" // ".join(names),
        faces=tuple(Face(name=name) for name in names),
        layout="modal_dfc" if len(names) > 1 else "normal",
    )
    faces = [MergedFace(face) for face in card.faces]
    tables = [(entry, entry.table(families)) for entry in entries]
    for entry, table in tables:
        # A printing knows its own type and cost better than the bundled copy does.
        if not (printed and entry.bundled):
            card = _with_card_facts(card, table)
            _set_face_facts(_named(faces, entry), entry, table, families)
    typed = all(merged.face.type_line for merged in faces)
    has_rules = any(part and part.gives_rules for _, t in tables for part in (t, t.front, t.back))
    for merged in faces:
        if entries and not merged.face.type_line:
            assumed = "Land" if has_rules and not merged.face.mana_cost else "Spell"
            merged.face = merged.face.model_copy(update={"type_line": assumed})
    for entry, table in tables:
        _set_rules(faces, entry, table, families)
    return MergedCard(card.model_copy(update={"faces": tuple(merged.face for merged in faces)}), faces, typed)


def _named(faces: list[MergedFace], entry: CardEntry) -> list[MergedFace]:
    """The one face that an entry names, or all of them."""
    return [merged for merged in faces if name_key(merged.face.name) == name_key(entry.name)][:1] or faces


def _with_card_facts(card: Card, table: CardTable) -> Card:
    if table.identity is not None:
        card = card.model_copy(update={"color_identity": tuple(table.identity)})
    return card.model_copy(update={"layout": table.layout}) if table.layout else card


def _family(name: str, entry: CardEntry, families: Mapping[str, Family]) -> Family:
    if name not in families:
        choices = ", ".join(sorted(families))
        raise ManakitError(
            f"{entry.path}: {entry.key}.family: none is called {name!r}; choose from {choices}"
        )
    return families[name]


def _set_face_facts(
    faces: list[MergedFace], entry: CardEntry, table: CardTable, families: Mapping[str, Family]
) -> None:
    def share_among_faces(targets: list[MergedFace], key: str, attribute: str, text: str | None) -> None:
        parts = [] if text is None else halves(text)
        if len(parts) > len(targets):
            raise ManakitError(f"{entry.path}: {entry.key}.{key}: {_ONE_FACE}")
        if key == "cost" and len(parts) == 1:
            targets = [merged for merged in targets if not merged.face.is_land] or targets
        for merged, part in zip(targets, parts, strict=False):
            merged.face = merged.face.model_copy(update={attribute: part})

    if table.back and len(faces) < 2:
        raise ManakitError(f"{entry.path}: {entry.key}.back: {_ONE_FACE}")
    for targets, part in ((faces, table), (faces[:1], table.front), (faces[1:2], table.back)):
        if part is None:
            continue
        if part.family and (usual := _family(part.family, entry, families).table.type):
            for merged, line in zip(targets, halves(usual), strict=False):
                merged.face = merged.face.model_copy(update={"type_line": merged.face.type_line or line})
        share_among_faces(targets, "type", "type_line", part.type)
        share_among_faces(targets, "cost", "mana_cost", part.cost)
        if part.color_indicator is not None:
            targets[0].face = targets[0].face.model_copy(update={"colors": tuple(part.color_indicator)})


def _set_rules(
    faces: list[MergedFace], entry: CardEntry, table: CardTable, families: Mapping[str, Family]
) -> None:
    named = _named(faces, entry)
    # Rules given for a whole card are for its land faces, even under the name of its spell face.
    all_lands = [merged for merged in faces if merged.face.is_land]
    lands = [merged for merged in named if merged.face.is_land] or all_lands
    for number, merged in enumerate(faces):
        parts: list[FaceTable] = []
        if any(merged is target for target in lands or named[:1]):
            parts.append(table)
        if own := {0: table.front, 1: table.back}.get(number):
            parts.append(own)
        merged.uncounted += tuple(phrase for part in parts for phrase in part.uncounted)
        merged.uses += tuple(use for part in parts for use in part.uses)
        if any(part.gives_rules for part in parts):
            merged.family = next((part.family for part in reversed(parts) if part.family), None)
            merged.rule_tables = [_family(merged.family, entry, families).table] if merged.family else []
            merged.rule_tables += parts
            caveats = (each.approximate for each in reversed(merged.rule_tables))
            merged.approximate = next(filter(None, caveats), None)
            merged.caveat = next(filter(None, (each.caveat for each in reversed(merged.rule_tables))), None)
            merged.entry = entry
            merged.tags = ()
        else:
            for part in parts:
                merged.approximate = part.approximate or merged.approximate
                merged.caveat = part.caveat or merged.caveat
                merged.tags += validate(Rules, part.other_keys, entry.path, entry.key).tags
