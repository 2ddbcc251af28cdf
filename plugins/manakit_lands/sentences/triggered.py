"""Reads a triggered ability: "When ...", "Whenever ..." or "At ...". To teach it a moment, use `@moment`."""

import re
from typing import Any

from manakit import ActivatedAbility, AddMana, Condition, GiveUp, Rules
from manakit_lands.oracle_text import cards, condition
from manakit_lands.sentences.costs import read_costs
from manakit_lands.sentences.effects import Effects, read_effects
from manakit_lands.sentences.mana import adding
from manakit_lands.sentences.wordings import Wordings

Moment = dict[str, Any]
"""The fields `on`, `about` and `when` of an effect."""

moment = Wordings[Moment]("a trigger")


def read_triggered(event: str, text: str) -> Rules:
    fields = moment.read(event)
    conditions = [fields.pop("when")] if "when" in fields else []
    if found := re.fullmatch("if ([^,]+), (.+)", text):
        conditions.append(condition(found[1]))
        text = found[2]
    if found := re.fullmatch(r"(.+)\. This ability triggers only once each turn", text):
        once = ActivatedAbility(
            effects=tuple(read_effects(found[1])), when=_all_of(conditions), once_a_turn=True, **fields
        )
        return Rules(abilities=(once,))
    if found := re.fullmatch(r"you may ([^.]+)\. (?:If|When) you do, (.+)", text):
        costs = read_costs(found[1])
        if not (effects := read_effects(found[2])):
            return Rules()
        ability = ActivatedAbility(effects=tuple(effects), when=_all_of(conditions), **fields, **costs)
        return Rules(abilities=(ability,))
    if "about" not in fields:
        text = re.sub(r"^(sacrifice|untap) it\b", r"\1 ~", text)
    elif re.fullmatch(r"untap (?:it|that \w+)", text):
        fields["acts_on"] = "that"
        text = "untap ~"
    timed = []
    for effect in _extra_mana(text) if fields["on"] == "tapped_for_mana" else read_effects(text):
        when = _all_of([*conditions, effect.when] if effect.when else conditions)
        if fields["on"] == "dies" and isinstance(effect, GiveUp) and not effect.what:
            raise ValueError("it has left the battlefield already")
        timed.append(effect.model_validate(dict(effect) | fields | {"when": when}))
    return Rules(effects=tuple(timed))


def _all_of(conditions: list[Condition]) -> Condition | None:
    return Condition(all_of=tuple(conditions)) if len(conditions) > 1 else next(iter(conditions), None)


def _extra_mana(text: str) -> Effects:
    if not (found := re.fullmatch("(?:its controller |that player )?adds? (?:an additional )?(.+)", text)):
        return read_effects(text)
    if re.fullmatch(r"one mana of any type that \w+ produced", found[1]):
        return [AddMana(on="tapped_for_mana", mana="produced")]
    return [adding.read(f"add {found[1]}")]


@moment("when ~ enters", "when you cast this spell", "when you unlock this door")
def _enters() -> Moment:
    return {"on": "enter"}


@moment("when ~ enters untapped")
def _enters_untapped() -> Moment:
    return {"on": "enter", "when": Condition(fact="tapped", at_most=0)}


@moment("when ~ (?:dies|is put into a graveyard from the battlefield)")
def _dies() -> Moment:
    return {"on": "dies"}


@moment(
    "whenever (?:~ or another|an?) (?P<what>.+) you control enters(?P<tapped> tapped)?",
    "whenever (?:~ or another|an?) (?P<what>.+) enters(?P<tapped> tapped)?(?: and)? under your control",
)
def _another_enters(what: str, tapped: str = "") -> Moment:
    return {"on": "enter_tapped" if tapped else "enter", "about": cards(what)}


@moment("whenever you cast (?:or copy )?an? (?P<what>.*spell)")
def _cast(what: str) -> Moment:
    return {"on": "cast", "about": ("non-land",) if what == "spell" else cards(what)}


@moment(
    "whenever (?:you tap|a player taps) an? (?P<what>.+) for mana",
    "whenever an? (?P<what>.+) is tapped for mana",
)
def _tapped_for_mana(what: str) -> Moment:
    return {"on": "tapped_for_mana", "about": cards(what)}


@moment(r"whenever enchanted \w+ is tapped for mana")
def _enchanted_tapped_for_mana() -> Moment:
    return {"on": "tapped_for_mana", "about": ("enchanted",)}


@moment("at the beginning of your upkeep")
def _upkeep() -> Moment:
    return {"on": "upkeep"}


@moment("at the beginning of (?:your|each of your) (?:first|precombat) main phases?")
def _main_phase() -> Moment:
    return {"on": "turn"}


@moment("at the beginning of (?:your|the) end step")
def _end_step() -> Moment:
    return {"on": "end_step"}
