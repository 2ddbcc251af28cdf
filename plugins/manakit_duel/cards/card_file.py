"""Reading and checking the TOML files that say what cards do in a duel."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import Field, ValidationError

from manakit import CheckedFile, FileChecker, ManakitError, Model, Plugins, explain
from manakit_duel.cards.card import Script
from manakit_duel.cards.card_effect import CardEffect


class CardFile(Model):
    whole_families: tuple[str, ...] = ()
    partly_played: tuple[str, ...] = ()
    cards: dict[str, Script] = Field(default_factory=dict)


def read_card_file(path: Path, table: Mapping[str, Any], plugins: Plugins) -> tuple[CardFile, list[str]]:
    """The file, and the first fault of each of its cards."""
    try:
        file = CardFile.model_validate(table)
    except ValidationError as error:
        return CardFile(), [f"{path}: {explain(error)}"]
    faults = []
    for name, script in file.cards.items():
        try:
            _check_script(script, plugins)
        except ManakitError as error:
            faults.append(f"{path}: cards.{name}: {error}")
    return file, faults


def _check_script(script: Script, plugins: Plugins) -> None:
    is_creature = script.power is not None and script.toughness is not None and not script.effects
    is_sorcery = script.effects and script.model_fields_set == {"effects"}
    if not (is_creature or is_sorcery):
        raise ManakitError("give a creature power and toughness, or a sorcery effects")
    for table in script.effects:
        make_effect(table, plugins)


def make_effect(table: dict[str, Any], plugins: Plugins) -> CardEffect:
    if "do" not in table:
        raise ManakitError('each effect needs a `do` key, as in { do = "draw", count = 2 }')
    options = dict(table)
    effect: CardEffect = plugins.create("effects", str(options.pop("do")), options)
    return effect


class DuelCardsChecker(FileChecker):
    name = "duel-cards"

    def check(self, path: Path, table: Mapping[str, Any], plugins: Plugins) -> CheckedFile | None:
        if not _is_for_duels(table):
            return None
        file, faults = read_card_file(path, table, plugins)
        return CheckedFile(faults, list(file.cards))


def _is_for_duels(table: Mapping[str, Any]) -> bool:
    """Card definitions have `cards` and `effects` too, so go by the other keys, or by there being no other."""
    cards = table.get("cards")
    entries = cards.values() if isinstance(cards, dict) else ()
    keys = {*table, *(key for entry in entries if isinstance(entry, dict) for key in entry)}
    own = {*CardFile.model_fields, *Script.model_fields}
    shared = {"cards", "effects"}
    return keys == shared or bool(keys & (own - shared))
