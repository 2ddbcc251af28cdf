"""Turns a behaviour, its options and inline vocabulary into rules."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from manakit_core.base.errors import ManakitError, explain
from manakit_core.cards.printed import Face
from manakit_core.cards.rules import Effect, Rules, Search
from manakit_core.definitions.schema import Recipe, Table
from manakit_core.plugins.registry import Plugins

# Inline values of these keys add to what the behaviour gives. The other keys replace it.
_LISTS = ("tags", "mana", "effects", "grants", "cycling")


class BadRecipe(Exception):
    """The keys make no sense. The message is `key: cause`, or only a cause."""


class BrokenBehavior(Exception):
    """A plugin's code failed, through no fault of the definition."""


def build_rules(
    plugins: Plugins, recipes: Sequence[Recipe], face: Face, groups: Mapping[str, str] | None = None
) -> Rules:
    """Rules from recipes laid one over another, such as a family's and then a card's."""
    name = behavior_name(recipes)
    known = option_names(plugins, name)
    options = {key: value for recipe in recipes for key, value in recipe.settings.items() if key in known}
    inline = [{key: value for key, value in r.settings.items() if key not in known} for r in recipes]
    for key in (key for table in inline for key in table if key not in Rules.model_fields):
        hint = (
            f"the options of {name} are {', '.join(known)}" if name else "options need a family or behavior"
        )
        raise BadRecipe(f"{key}: unknown key; {hint}")
    try:
        rules = _ask(plugins, name, options | dict(groups or {}), face) if name else Rules()
        for table in inline:
            rules = _extended(rules, table)
    except ValidationError as error:
        raise BadRecipe(explain(error)) from None
    return rules


def behavior_name(recipes: Sequence[Recipe]) -> str | None:
    return next((recipe.behavior for recipe in reversed(recipes) if recipe.behavior), None)


def option_names(plugins: Plugins, behavior: str | None) -> list[str]:
    if behavior is None:
        return []
    try:
        return list(getattr(plugins.find("land_behaviors", behavior).Options, "model_fields", ()))
    except ManakitError as error:
        raise BadRecipe(f"behavior: {error}") from None


def settled(rules: Rules) -> Rules:
    """A permanent that enters tapped cannot be cracked at once, so offer that on later turns."""
    effects: list[Effect] = []
    for effect in rules.effects:
        if rules.enters_tapped and isinstance(effect, Search) and effect.crack and effect.on == "enter":
            effects += [effect] if rules.unless or rules.unless_life else []
            later = effect.model_copy(update={"on": "turn"})
            effects += [] if later in rules.effects else [later]
        else:
            effects.append(effect)
    return rules.model_copy(update={"effects": tuple(effects)})


def _ask(plugins: Plugins, name: str, options: Table, face: Face) -> Rules:
    behavior = plugins.find("land_behaviors", name)
    try:
        rules: Any = behavior(behavior.Options.model_validate(options)).rules(face)
    except ValidationError:
        raise
    except (ValueError, ManakitError) as error:
        raise BadRecipe(str(error)) from None
    except Exception as error:
        raise BrokenBehavior(f"land behaviour {name} failed: {type(error).__name__}: {error}") from None
    if not isinstance(rules, Rules):
        raise BrokenBehavior(f"land behaviour {name} returned {type(rules).__name__}, not Rules")
    return rules


def _extended(rules: Rules, table: Table) -> Rules:
    if not table:
        return rules
    added = Rules.model_validate({key: table[key] for key in table if key in _LISTS})
    replaced = {key: table[key] for key in table if key not in _LISTS}
    return Rules.model_validate(dict(rules.plus(added)) | replaced)
