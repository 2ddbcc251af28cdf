"""Reads an activated ability, "cost: effect", into the cheapest rule that can say it."""

import re

from manakit import ActivatedAbility, AddMana, Condition, GiveUp, Mana, PutCard, Rules, Search
from manakit_lands.kinds import Untap
from manakit_lands.oracle_text import condition
from manakit_lands.sentences.choices import ways
from manakit_lands.sentences.costs import Costs, read_costs
from manakit_lands.sentences.effects import Effects, read_effects
from manakit_lands.sentences.mana import as_mana_ability, has_x


def read_activated(price: str, text: str) -> Rules:
    texts = ways(text)
    mana: list[Mana] = []
    abilities = []
    for way in texts:
        costs = read_costs(price)
        way, _, limits = way.partition(". Activate only ")
        when = _read_limits(limits, costs)
        effects = _once_for_each_x(way) if has_x(costs) else read_effects(way)
        match effects:
            case []:
                continue
            case [AddMana() as added] if made := as_mana_ability(costs, added, when):
                mana.append(made)
            case [Search() as search] if len(texts) == 1 and not when and _is_cracking(costs):
                crack = {"crack": True, "cost": costs.get("cost", ""), "life": costs.get("life", 0)}
                return Rules(effects=(search.model_copy(update=crack),))
            case _:
                abilities.append(_ability(costs, effects, when))
    return Rules(mana=_merged(mana), abilities=tuple(abilities))


def _read_limits(limits: str, costs: Costs) -> Condition | None:
    """The condition among what follows "Activate only". A limit on how often goes into `costs`."""
    when = None
    for limit in filter(None, limits.split(" and only ")):
        if limit == "once each turn":
            costs["once_a_turn"] = True
        elif limit.startswith("if ") and not when:
            when = condition(limit.removeprefix("if "))
        elif limit not in ("as a sorcery", "as an instant", "during your turn"):
            raise ValueError(f"{limit!r} is not a limit that manakit can read")
    return when


def _once_for_each_x(text: str) -> Effects:
    once, changes = re.subn(r" for each \w+ counter removed this way", "", text)
    if not changes:
        once, changes = re.subn(r"^(Add|Create) X ", r"\1 one ", text)
    effects = read_effects(once)
    if changes != 1 or len(effects) != 1:
        raise ValueError("an X must multiply the whole effect")
    return effects


def _is_cracking(costs: Costs) -> bool:
    others = {key: value for key, value in costs.items() if key not in ("cost", "life")}
    return others == {"tap": True, "give_up": (GiveUp(do="sacrifice"),)} and not has_x(costs)


def _ability(costs: Costs, effects: Effects, when: Condition | None) -> ActivatedAbility:
    match effects:
        case [PutCard(what=None) as put]:
            # An ability that moves its own card works from where the card is.
            costs["zone"] = put.zone
            effects = [PutCard(to=put.to, tapped=put.tapped)]
        case [Untap(what=("land",) | ("permanent",) | ("legendary permanent",), count=1) as untap] if (
            "tap" in costs
        ):
            # To tap only to untap itself gains nothing, and would give a search many more ways to try.
            effects = [untap.model_copy(update={"other": True})]
    if "zone" not in costs and any(isinstance(each, PutCard) and not each.what for each in effects):
        raise ValueError("it moves its own card among other effects")
    return ActivatedAbility(effects=tuple(effects), when=when, **costs)


def _merged(abilities: list[Mana]) -> tuple[Mana, ...]:
    """Abilities that differ only in what they add are one ability with several choices."""
    choices: dict[Mana, tuple[str, ...]] = {}
    for ability in abilities:
        rest = ability.model_copy(update={"add": ()})
        choices[rest] = choices.get(rest, ()) + ability.add
    return tuple(rest.model_copy(update={"add": add}) for rest, add in choices.items())
