"""Lays a card's entries over one another, and over the printed card if there is one."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from manakit_core.base.errors import ManakitError
from manakit_core.cards.printed import Card, Face, name_key
from manakit_core.cards.rules import Rules
from manakit_core.definitions.catalog import fullest
from manakit_core.definitions.schema import CardEntry, CardTable, FaceTable, Family, Recipe, halves, validate

_ONE_FACE = 'for two faces, name the card "Front // Back"'


@dataclass
class FacePlan:
    """A face, and the recipes for its rules. With no recipes, its text decides."""

    face: Face
    recipes: list[Recipe] = field(default_factory=list)
    family: str | None = None
    approximate: str | None = None
    tags: tuple[str, ...] = ()
    entry: CardEntry | None = None


@dataclass
class CardPlan:
    card: Card
    faces: list[FacePlan]
    # False if no entry or printing gave a type, so that it had to be assumed.
    typed: bool = True


def plan_card(
    stack: list[CardEntry], families: Mapping[str, Family], printed: Card | None = None
) -> CardPlan:
    names = fullest(stack).face_names if stack else []
    if printed and len(printed.faces) < len(names):
        printed = None
    card = printed or Card(
        name=" // ".join(names),
        faces=tuple(Face(name=name) for name in names),
        layout="modal_dfc" if len(names) > 1 else "normal",
    )
    plans = [FacePlan(face) for face in card.faces]
    tables = [(entry, entry.table(families)) for entry in stack]
    for entry, table in tables:
        # A printing knows its own type and cost better than the bundled copy does.
        if not (printed and entry.bundled):
            card = _with_card_facts(card, table)
            _set_face_facts(_named(plans, entry), entry, table, families)
    typed = all(plan.face.type_line for plan in plans)
    has_rules = any(part and part.gives_rules for _, t in tables for part in (t, t.front, t.back))
    for plan in plans:
        if stack and not plan.face.type_line:
            assumed = "Land" if has_rules and not plan.face.mana_cost else "Spell"
            plan.face = plan.face.model_copy(update={"type_line": assumed})
    for entry, table in tables:
        _set_rules(plans, entry, table, families)
    return CardPlan(card.model_copy(update={"faces": tuple(plan.face for plan in plans)}), plans, typed)


def _named(plans: list[FacePlan], entry: CardEntry) -> list[FacePlan]:
    """The one face that an entry names, or all of them."""
    return [plan for plan in plans if name_key(plan.face.name) == name_key(entry.name)][:1] or plans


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
    plans: list[FacePlan], entry: CardEntry, table: CardTable, families: Mapping[str, Family]
) -> None:
    def spread(targets: list[FacePlan], key: str, attribute: str, text: str | None) -> None:
        parts = [] if text is None else halves(text)
        if len(parts) > len(targets):
            raise ManakitError(f"{entry.path}: {entry.key}.{key}: {_ONE_FACE}")
        if key == "cost" and len(parts) == 1:
            targets = [plan for plan in targets if not plan.face.is_land] or targets
        for plan, part in zip(targets, parts, strict=False):
            plan.face = plan.face.model_copy(update={attribute: part})

    if table.back and len(plans) < 2:
        raise ManakitError(f"{entry.path}: {entry.key}.back: {_ONE_FACE}")
    for targets, part in ((plans, table), (plans[:1], table.front), (plans[1:2], table.back)):
        if part is None:
            continue
        if part.family and (usual := _family(part.family, entry, families).table.type):
            for plan, line in zip(targets, halves(usual), strict=False):
                plan.face = plan.face.model_copy(update={"type_line": plan.face.type_line or line})
        spread(targets, "type", "type_line", part.type)
        spread(targets, "cost", "mana_cost", part.cost)
        if part.color_indicator is not None:
            targets[0].face = targets[0].face.model_copy(update={"colors": tuple(part.color_indicator)})


def _set_rules(
    plans: list[FacePlan], entry: CardEntry, table: CardTable, families: Mapping[str, Family]
) -> None:
    named = _named(plans, entry)
    # Rules given for a whole card are for its land faces, even under the name of its spell face.
    lands = [plan for plan in named if plan.face.is_land] or [plan for plan in plans if plan.face.is_land]
    for number, plan in enumerate(plans):
        parts: list[FaceTable] = [table] if any(plan is target for target in lands or named[:1]) else []
        own = (table.front, table.back)[number] if number < 2 else None
        parts += [own] if own else []
        if any(part.gives_rules for part in parts):
            plan.family = next((part.family for part in reversed(parts) if part.family), None)
            plan.recipes = [_family(plan.family, entry, families).table] if plan.family else []
            plan.recipes += parts
            plan.approximate = next((r.approximate for r in reversed(plan.recipes) if r.approximate), None)
            plan.entry, plan.tags = entry, ()
        else:
            for part in parts:
                plan.approximate = part.approximate or plan.approximate
                plan.tags += validate(Rules, part.settings, entry.path, entry.key).tags
