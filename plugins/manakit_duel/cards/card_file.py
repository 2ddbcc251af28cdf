"""Reading and checking the TOML files that say what cards do in a duel."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from manakit import CheckedFile, FileChecker, ManakitError, Model, Plugins, explain
from manakit_duel.cards.card_effect import CardEffect
from manakit_duel.cards.conditions import DuelCondition
from manakit_duel.cards.script import Script, TokenScript
from manakit_duel.cards.text.patterns import DuelPatterns


class CardFile(Model):
    """Its cards and tokens are still tables, as checking them all would slow every run."""

    whole_families: tuple[str, ...] = ()
    partly_played: tuple[str, ...] = ()
    whole_lands: tuple[str, ...] = ()
    cards: dict[str, dict[str, Any]] = Field(default_factory=dict)
    tokens: dict[str, dict[str, Any]] = Field(default_factory=dict)
    text: DuelPatterns = Field(default_factory=DuelPatterns)


def read_card_file(path: Path, table: Mapping[str, Any]) -> CardFile:
    try:
        return CardFile.model_validate(table)
    except ValidationError as error:
        raise ManakitError(f"{path}: {explain(error)}") from None


def faults_in(path: Path, file: CardFile, plugins: Plugins) -> list[str]:
    """The first fault of each of its cards and tokens, and of its patterns."""
    faults = [f"{path}: text.{fault}" for fault in file.text.faults()]
    for section, kind, tables in (("cards", Script, file.cards), ("tokens", TokenScript, file.tokens)):
        for name, table in tables.items():
            try:
                _check_effects(read_script(kind, table), plugins)
            except ManakitError as error:
                faults.append(f"{path}: {section}.{name}{_joined(error)}")
    return faults


def _joined(error: ManakitError) -> str:
    """An error that starts with one of a script's keys goes on from the card's name, as the key does in TOML."""
    key = str(error).partition(":")[0].partition(".")[0].partition("[")[0]
    return f".{error}" if key in TokenScript.model_fields else f": {error}"


def read_script(kind: type[Script], table: Mapping[str, Any]) -> Script:
    try:
        return kind.model_validate(table)
    except ValidationError as error:
        raise ManakitError(explain(error)) from None


def _check_effects(script: Script, plugins: Plugins) -> None:
    abilities = (each.effects for group in (script.triggers, script.abilities) for each in group)
    for tables in (script.effects, *script.modes, *abilities):
        for table in tables:
            make_effect(table, plugins)


def make_effect(table: dict[str, Any], plugins: Plugins) -> CardEffect:
    if "do" not in table:
        raise ManakitError('each effect needs a `do` key, as in { do = "draw", count = 2 }')
    options = dict(table)
    name = str(options.pop("do"))
    # A plugin's effect may have an option of its own by that name.
    is_conditional = "when" in options and "when" not in plugins.find("effects", name).Options.model_fields
    condition = options.pop("when") if is_conditional else None
    effect: CardEffect = plugins.create("effects", name, options)
    if is_conditional:
        try:
            effect.when = DuelCondition.model_validate(condition)
        except ValidationError as error:
            raise ManakitError(f"effect {name}: when: {explain(error)}") from None
    return effect


class DuelCardsChecker(FileChecker):
    name = "duel-cards"

    def check(self, path: Path, table: Mapping[str, Any], plugins: Plugins) -> CheckedFile | None:
        if not _is_for_duels(table):
            return None
        try:
            file = read_card_file(path, table)
        except ManakitError as error:
            return CheckedFile([str(error)], [])
        return CheckedFile(faults_in(path, file, plugins), list(file.cards))


def _is_for_duels(table: Mapping[str, Any]) -> bool:
    """Card definitions share some keys with these files, so go by the others, or by there being no other."""
    cards = table.get("cards")
    entries = cards.values() if isinstance(cards, dict) else ()
    keys = {key for entry in entries if isinstance(entry, dict) for key in entry}
    shared = {"effects", "abilities", "counters", "enters_tapped"}
    has_own_keys = (table.keys() & CardFile.model_fields) - {"cards"} or (
        keys & Script.model_fields.keys()
    ) - shared
    return bool(has_own_keys) or {*table, *keys} == {"cards", "effects"}
