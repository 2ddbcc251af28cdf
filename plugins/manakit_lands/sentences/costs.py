"""Reads what an ability costs: the words before its colon, or between "you may" and "If you do"."""

import re
from typing import Any, Literal

from manakit import GiveUp
from manakit_lands.oracle_text import ANY_CARD, cards, number
from manakit_lands.sentences.wordings import NUMBER, SYMBOLS, Wordings

Costs = dict[str, Any]
"""Fields of an `ActivatedAbility`."""

cost = Wordings[Costs]("a cost")


def read_costs(text: str) -> Costs:
    costs: Costs = {}
    # A comma before a small letter is within one cost.
    for part in re.split(r", (?=[{A-Z])", text):
        more = cost.read(part)
        if "give_up" in costs and "give_up" in more:
            more["give_up"] = costs.pop("give_up") + more["give_up"]
        if costs.keys() & more.keys():
            raise ValueError(f"{text!r} has two costs of one kind")
        costs |= more
    return costs


@cost(r"\{T\}")
def _tap() -> Costs:
    return {"tap": True}


@cost(rf"(?:pay )?(?P<mana>{SYMBOLS})")
def _mana(mana: str) -> Costs:
    return {} if mana == "{0}" else {"cost": mana}


@cost(r"pay (?P<life>\d+) life")
def _life(life: str) -> Costs:
    return {"life": int(life)}


@cost(rf"remove (?P<count>{NUMBER}|X|any number of) \w+ counters? from ~")
def _counters(count: str) -> Costs:
    return {"counters": "X" if count in ("X", "any number of") else number(count)}


@cost("discard ~")
def _discard_itself() -> Costs:
    return {"zone": "hand"}


@cost("exile ~ from your (?P<zone>hand|graveyard)")
def _exile_itself(zone: str) -> Costs:
    return {"zone": zone, "exiles": True}


@cost("(?P<text>.+)")
def _cards(text: str) -> Costs:
    return {"give_up": (giving_up.read(text),)}


giving_up = Wordings[GiveUp]("a cost")
_SOME = rf"(?:(?P<other>another)|(?P<count>{NUMBER})(?P<others> other)?)"


@giving_up(
    "(?P<do>sacrifice|exile) ~",
    "(?P<do>return) ~ to its owner's hand",
    rf"(?P<do>sacrifice) {_SOME} (?P<what>.+)",
    rf"(?P<do>exile) {_SOME} (?P<what>.+) you control",
    rf"(?P<do>tap) {_SOME} (?P<untapped>untapped) (?P<what>.+) you control",
    rf"(?P<do>return) {_SOME} (?P<untapped>untapped )?(?P<what>.+) you control to (?:its|their) owner's hand",
    rf"(?P<do>discard) {_SOME} (?P<what>.*cards?)",
    rf"(?P<do>exile) {_SOME} (?P<what>.*cards?) from your (?P<zone>hand|graveyard)",
)
def _give_up(
    do: Literal["sacrifice", "return", "tap", "discard", "exile"],
    what: str = "",
    count: str = "a",
    other: str = "",
    others: str = "",
    untapped: str = "",
    zone: Literal["battlefield", "hand", "graveyard"] = "battlefield",
) -> GiveUp:
    if not what:
        return GiveUp(do=do)
    match = ANY_CARD if what in ("card", "cards") else cards(what)
    return GiveUp(
        do=do,
        what=match,
        count=number(count),
        other=bool(other or others),
        untapped=bool(untapped),
        zone=zone,
    )
