"""Turns TOML tables into rules. A table may name a behaviour, give it options, and spell out more rules."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import ValidationError

from manakit_core.base.errors import ManakitError, explain
from manakit_core.cards.effects import Effect, Search
from manakit_core.cards.printed import Face
from manakit_core.cards.rules import Rules
from manakit_core.definitions.schema import RuleTable, Table
from manakit_core.plugins.registry import Plugins

# Inline values of these keys add to what the behaviour gives. The other keys replace it.
_LISTS = ("tags", "mana", "effects", "grants", "cycling", "abilities", "discounts", "ways", "paid_with")


class BadRuleTable(Exception):
    """The keys make no sense. The message is `key: cause`, or only a cause."""


class BrokenBehavior(Exception):
    """A plugin's code failed, through no fault of the definition."""


def build_rules(
    plugins: Plugins, tables: Sequence[RuleTable], face: Face, groups: Mapping[str, str] | None = None
) -> Rules:
    """Rules from tables laid one over another, such as a family's and then a card's."""
    name = behavior_name(tables)
    known = option_names(plugins, name)
    options = {key: value for table in tables for key, value in table.other_keys.items() if key in known}
    inline = [{key: value for key, value in table.other_keys.items() if key not in known} for table in tables]
    if unknown := [key for table in inline for key in table if key not in Rules.model_fields]:
        hint = (
            f"the options of {name} are {', '.join(known)}" if name else "options need a family or behavior"
        )
        raise BadRuleTable(f"{unknown[0]}: unknown key; {hint}")
    try:
        rules = _rules_of_behavior(plugins, name, options | dict(groups or {}), face) if name else Rules()
        for table in inline:
            rules = _with_inline_rules(plugins, rules, table)
    except ValidationError as error:
        raise BadRuleTable(explain(error)) from None
    return rules


def behavior_name(tables: Sequence[RuleTable]) -> str | None:
    return next((table.behavior for table in reversed(tables) if table.behavior), None)


def option_names(plugins: Plugins, behavior: str | None) -> list[str]:
    if behavior is None:
        return []
    try:
        return list(getattr(plugins.find("land_behaviors", behavior).Options, "model_fields", ()))
    except ManakitError as error:
        raise BadRuleTable(f"behavior: {error}") from None


def is_cracking(effect: Effect) -> bool:
    """Whether the effect is paid for by tapping and sacrificing its permanent, as a fetch land's is."""
    return isinstance(effect, Search) and effect.crack


def with_later_cracking(rules: Rules) -> Rules:
    """A permanent that enters tapped cannot be cracked at once, so offer that on later turns."""
    may_enter_untapped = rules.unless or rules.unless_life
    effects: list[Effect] = []
    for effect in rules.effects:
        if rules.enters_tapped and is_cracking(effect) and effect.on == "enter":
            if may_enter_untapped:
                effects.append(effect)
            later = effect.model_copy(update={"on": "turn"})
            if later not in rules.effects:
                effects.append(later)
        else:
            effects.append(effect)
    return rules.model_copy(update={"effects": tuple(effects)})


def _rules_of_behavior(plugins: Plugins, name: str, options: Table, face: Face) -> Rules:
    behavior = plugins.find("land_behaviors", name)
    try:
        rules: Any = behavior(behavior.Options.model_validate(options, context=_rule_kinds(plugins))).rules(
            face
        )
    except ValidationError:
        raise
    except (ValueError, ManakitError) as error:
        raise BadRuleTable(str(error)) from None
    except Exception as error:
        raise BrokenBehavior(f"land behaviour {name} failed: {type(error).__name__}: {error}") from None
    if not isinstance(rules, Rules):
        raise BrokenBehavior(f"land behaviour {name} returned {type(rules).__name__}, not Rules")
    return rules


def _with_inline_rules(plugins: Plugins, rules: Rules, table: Table) -> Rules:
    if not table:
        return rules
    kinds = _rule_kinds(plugins)
    added = Rules.model_validate({key: table[key] for key in table if key in _LISTS}, context=kinds)
    replaced = {key: table[key] for key in table if key not in _LISTS}
    return Rules.model_validate(dict(rules.plus(added)) | replaced, context=kinds)


def _rule_kinds(plugins: Plugins) -> Callable[[], list[type]]:
    """Lists the plugins' kinds of rule. It is called only for a table that names one, as they load slowly."""
    return lambda: [offer.value for offer in plugins.offers("rule_kinds")]
