"""Reads "Add ...", and the quantities that it may depend on."""

import re

from manakit import AddMana, Condition, GiveUp, Mana, Quantity
from manakit_lands.kinds import CardTypes, Devotion, Distinct
from manakit_lands.oracle_text import ANY_CARD, COLOR_WORDS, cards, mana_choices
from manakit_lands.sentences.costs import Costs
from manakit_lands.sentences.wordings import Wordings

quantity = Wordings[Quantity]("a quantity")
adding = Wordings[AddMana]("mana")

# Opponents play only lands, so any other permanent on the battlefield is the player's.
_IN_PLAY = "(?:you control|on the battlefield)"
_ONLY_FOR = (
    r"(?:\. Spend this mana only to cast (?P<only_for>[^.]+?)(?: or activate abilities of [A-Z]\w+)?)?"
)


@quantity("the number of (?P<things>.+)")
def _number_of(things: str) -> Quantity:
    return quantity.read(f"each {things}")


@quantity(r"each \w+ counters? on (?:~|it)")
def _counters() -> Quantity:
    return Quantity(fact="counters")


@quantity("each basic land types? among lands you control")
def _domain() -> Quantity:
    return Quantity(count=Distinct())


@quantity("each colors? among permanents you control")
def _colors() -> Quantity:
    return Quantity(count=Distinct(among=tuple(COLOR_WORDS)))


@quantity("each card types? among cards in your graveyard")
def _card_types() -> Quantity:
    return Quantity(count=CardTypes())


@quantity("each opponents? you have")
def _opponents() -> Quantity:
    return Quantity(fact="opponents")


@quantity(rf"each (?P<other>other )?(?P<what>.+) {_IN_PLAY}(?P<chosen> of the chosen type)?")
def _permanents(what: str, other: str = "", chosen: str = "") -> Quantity:
    return Quantity(control=cards(f"{what} card{chosen}"), other=bool(other))


@quantity("each (?P<what>.*cards?) in your (?P<zone>hand|graveyard)")
def _cards_in(what: str, zone: str) -> Quantity:
    return Quantity.model_validate({f"in_{zone}": ANY_CARD if what in ("card", "cards") else cards(what)})


@quantity("your devotion to (?P<color>white|blue|black|red|green)")
def _devotion(color: str) -> Quantity:
    return Quantity(count=Devotion.model_validate({"color": COLOR_WORDS[color]}))


@adding(
    rf"add (?P<mana>[^.]+?)(?: for (?P<times>each [^.]+))?{_ONLY_FOR}",
    rf"add an amount of (?P<mana>\{{\w\}}) equal to (?P<times>[^.]+){_ONLY_FOR}",
    rf"add (?P<mana>X [^.]+), where X is (?P<times>[^.]+){_ONLY_FOR}",
)
def _add(mana: str, times: str = "", only_for: str = "") -> AddMana:
    choices = mana_choices(re.sub("^X ", "one ", mana) if times else mana)
    if len(choices) > 1 and any(len(choice) > 1 for choice in choices):
        raise ValueError("a choice of several mana needs an ability for each")
    return AddMana(
        mana=choices[0] if len(choices) == 1 else f"{{{'/'.join(choices)}}}",
        times=quantity.read(times) if times else None,
        only_for=cards(only_for) if only_for else None,
    )


def as_mana_ability(costs: Costs, added: AddMana, when: Condition | None = None) -> Mana | None:
    """The same as a `Mana`, which is far cheaper to plan with, if that can say it."""
    give_up = costs.get("give_up", ())
    if not costs.get("tap") or costs.keys() - {"tap", "cost", "life", "counters", "give_up"}:
        return None
    if has_x(costs) or added.when or give_up not in ((), (GiveUp(do="sacrifice"),)):
        return None
    is_a_choice = re.fullmatch(r"\{\w(/\w)+\}", added.mana) and not added.times
    # Permanents are counted by `for_each`, which definitions by name use too.
    counted = added.times if added.times and added.times.control else None
    return Mana(
        add=tuple(re.findall(r"\w", added.mana)) if is_a_choice else (added.mana,),
        for_each=counted.control if counted else None,
        other=counted.other if counted else False,
        times=None if counted else added.times,
        cost=costs.get("cost", ""),
        life=costs.get("life", 0),
        counters=costs.get("counters", 0),
        sacrifice="always" if give_up else "never",
        when=when,
        only_for=added.only_for,
    )


def has_x(costs: Costs) -> bool:
    return costs.get("counters") == "X" or "{X}" in costs.get("cost", "")
