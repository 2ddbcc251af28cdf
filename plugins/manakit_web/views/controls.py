"""What the page's controls offer: the examples, and whatever the loaded plugins provide."""

import inspect
from dataclasses import dataclass
from typing import Any

from manakit import Plugins, Settings
from manakit_web import pictures
from manakit_web.request_bodies import options_schema, takes_a_path
from manakit_web.views.rendering import FOLDER

# The formats that are played most. The API takes any that manakit knows.
_FORMATS = "standard pioneer modern legacy vintage pauper historic timeless commander duel brawl limited"


@dataclass(frozen=True)
class Example:
    name: str
    text: str


@dataclass(frozen=True)
class OptionField:
    key: str
    is_number: bool
    value: object


@dataclass(frozen=True)
class MenuChoice:
    name: str
    about: str
    fields: tuple[OptionField, ...] = ()
    # For an objective: whether it is told what to cast.
    judges_spells: bool = False


def examples() -> list[Example]:
    """Each file's first line is its title."""
    texts = [file.read_text(encoding="utf-8") for file in sorted((FOLDER / "examples").glob("*.txt"))]
    return [Example(text.partition("\n")[0].removeprefix("NAME: "), text) for text in texts]


def controls(settings: Settings, plugins: Plugins) -> dict[str, Any]:
    def offered(kind: str) -> list[MenuChoice]:
        return [MenuChoice(offer.name, _about(offer.value)) for offer in plugins.offers(kind)]

    mulligans, mulligan = offered("mulligans"), settings.mulligan.name
    if "mulligan" not in settings.model_fields_set:
        # `hand` has a default of its own, so choosing no mulligan differs from choosing the usual one.
        mulligans.insert(0, MenuChoice("", f"“{mulligan}”, except that the Hand tab uses “best”."))
        mulligan = ""
    return {
        "examples": examples(),
        "formats": dict.fromkeys([*_FORMATS.split(), *filter(None, [settings.format])]),
        "mulligans": mulligans,
        "mulligan": mulligan,
        "strategies": offered("strategies"),
        "objectives": [_objective(offer.value, settings) for offer in plugins.offers("objectives")],
        "problems": plugins.problems,
        "pictures": pictures.address(settings),
    }


def _about(component: Any) -> str:
    return " ".join(inspect.cleandoc(component.__doc__ or "").partition("\n\n")[0].split())


def _objective(objective: Any, settings: Settings) -> MenuChoice:
    """One for whole games gets a box for each of its options. One for spells is asked about each spell."""
    if objective.judges_spells() or takes_a_path(objective):
        return MenuChoice(objective.name, _about(objective), judges_spells=objective.judges_spells())
    chosen = settings.objective.options if settings.objective.name == objective.name else {}
    fields = []
    for key, schema in options_schema(objective).get("properties", {}).items():
        kinds = {each.get("type") for each in schema.get("anyOf", [schema])}
        value = chosen.get(key, schema.get("default"))
        if isinstance(value, bool):
            value = str(value).lower()
        fields.append(
            OptionField(key, "integer" in kinds, value if isinstance(value, str | int | float) else "")
        )
    return MenuChoice(objective.name, _about(objective), tuple(fields))
