"""Says in plain words how a card is played. It reads only the rules, so it cannot drift from them."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from manakit_core.cards.costs import COLORS, MANA_TYPES
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.rules import (
    AddCounters,
    AddMana,
    Condition,
    Create,
    Effect,
    Fact,
    GiveUp,
    Grant,
    Look,
    Mana,
    Pay,
    Rules,
    Search,
    mana_units,
)

_MOMENTS = {
    "enter": "When it enters",
    "land_drop": "When you play another land",
    "turn": "On each later turn",
    "end_step": "At end of turn",
}
_CHOICES = {"color": "a colour", "basic_land_type": "a basic land type", "creature_type": "a creature type"}
_UNITS = {
    COLORS: "any colour",
    MANA_TYPES: "any type",
    "generic": "one mana for generic costs only",
    "chosen": "the chosen colour",
    "identity": "any of your commander's colours",
}


def describe(card: PlayedCard) -> str:
    """For example: "Enters tapped unless you control a Plains or Island. Taps for W or U." """
    if len(card.faces) == 1:
        return _face(card.faces[0], card.unmodelled_mana)
    return " ".join(f"As {face.face.name}: {_face(face, card.unmodelled_mana)}" for face in card.faces)


def _face(played: PlayedFace, unmodelled: bool) -> str:
    rules = played.rules
    if rules is None:
        return "A spell that is played as making no mana." if unmodelled else "A spell that makes no mana."
    if played.face.is_land:
        sentences = _permanent(played, rules)
    elif not (rules.mana or rules.effects or rules.grants):
        sentences = ["It is never cast for mana"]
    else:
        sentences = [
            f"Cast for {played.face.mana_cost}" if played.face.mana_cost else "It has no cost to cast"
        ]
        sentences += _permanent(played, rules) if "permanent" in played.tags else _instant_or_sorcery(rules)
    sentences += [
        f"From hand, you may pay {way.cost} and discard it to fetch {_a(_cards(way.find))} to hand"
        for way in rules.cycling
    ]
    return " ".join(f"{sentence}." for sentence in sentences)


def _instant_or_sorcery(rules: Rules) -> list[str]:
    return [
        _capital((f"if {_condition(effect.when)}, " if effect.when else "") + _action(effect))
        for effect in rules.effects
        if effect.on == "enter"
    ]


def _permanent(played: PlayedFace, rules: Rules) -> list[str]:
    typed = [color for name, color in BASIC_LAND_TYPES.items() if name.lower() in played.tags]
    sentences = _entering(rules)
    if rules.tags:
        sentences.append(f"Also counts as {_listed(rules.tags, 'and')}")
    if typed:
        sentences.append(f"Taps for {_listed(typed)}")
    sentences += [_capital(_ability(ability)) for ability in rules.mana]
    if not (typed or rules.mana or rules.choose == "basic_land_type" or rules.effects or rules.grants):
        sentences.append("Makes no mana")
    sentences += [_effect(effect) for effect in rules.effects]
    sentences += [_grant(grant) for grant in rules.grants]
    if "creature" in played.tags and "haste" not in played.tags and (typed or rules.mana):
        sentences.append("As a creature, it cannot tap on the turn it enters")
    if "legendary" in played.tags:
        sentences.append("Legendary: only one copy stays in play")
    return sentences


def _entering(rules: Rules) -> list[str]:
    sentences = []
    if rules.enters_tapped:
        ways = []
        if rules.unless:
            ways.append(_condition(rules.unless))
        if rules.unless_life:
            ways.append(f"you pay {rules.unless_life} life")
        sentences.append("Enters tapped" + (f" unless {' or '.join(ways)}" if ways else ""))
    if rules.counters:
        sentences.append(f"Enters with {_count(rules.counters, 'counter')}")
    if rules.choose:
        among = f" ({_listed(rules.choose_from)})" if rules.choose_from else ""
        gains = ", and it taps for that type's colour" if rules.choose == "basic_land_type" else ""
        sentences.append(f"You choose {_CHOICES[rules.choose]}{among} as it enters{gains}")
    return sentences


def _ability(ability: Mana) -> str:
    text = f"taps for {_listed(_output(choice) for choice in ability.add)}"
    other = "other " if ability.other else ""
    if ability.for_each:
        text += f" for each {other}{_cards(ability.for_each)} you control"
    if ability.could_be_made_by:
        text += f" that {_a(other + _cards(ability.could_be_made_by))} of yours could make"
    prices = _prices(ability.cost, ability.life, ability.counters)
    if prices:
        text += f", at a cost of {_listed(prices, 'and')}"
    if ability.when:
        text += f"{',' if prices else ''} if {_condition(ability.when)}"
    if ability.only_for:
        text += f", only for {_cards(ability.only_for)} spells"
    if ability.skips_untap:
        text += ", and then stays tapped for a turn"
    match ability.sacrifice:
        case "never":
            return text
        case "always":
            return f"{text}, and is then sacrificed"
        case "when_empty":
            return f"{text}, and is sacrificed with its last counter"
        case _:
            assert_never(ability.sacrifice)


def _prices(mana: str, life: int, counters: int = 0) -> list[str]:
    prices = []
    if mana:
        prices.append(mana)
    if life:
        prices.append(f"{life} life")
    if counters:
        prices.append(_count(counters, "counter"))
    return prices


def _output(choice: str) -> str:
    units = mana_units(choice)
    if set(units) == {"generic"}:
        return f"{len(units)} mana for generic costs only"
    if len(set(units)) == 1 and units[0] in _UNITS:
        return _UNITS[units[0]] if len(units) == 1 else f"{len(units)} mana, each of {_UNITS[units[0]]}"
    if all(len(unit) == 1 for unit in units):
        return "".join(units)
    return " plus ".join(_UNITS.get(unit) or "/".join(unit) for unit in units)


def _effect(effect: Effect) -> str:
    condition = f", if {_condition(effect.when)}" if effect.when else ""
    return f"{_MOMENTS[effect.on]}{condition}, {_action(effect)}"


def _action(effect: Effect) -> str:
    match effect:
        case Search():
            return _search(effect)
        case GiveUp():
            return _give_up(effect)
        case Pay():
            return f"pay {effect.cost} or sacrifice it"
        case AddMana():
            return f"add {_output(effect.mana)} once"
        case AddCounters():
            return f"it gets {_count(effect.count, 'counter')}"
        case Look():
            return f"{effect.do} {effect.count}"
        case Create():
            tokens = _count(effect.count, f"{'tapped ' if effect.tapped else ''}{effect.token} token")
            return f"create {tokens} ({'; '.join(map(_ability, effect.mana)) or 'no mana'})"
        case _:
            assert_never(effect)


def _search(search: Search) -> str:
    text = f"fetch {_some(search.count, _cards(search.find))}"
    match search.to:
        case "hand":
            text += " to hand"
        case "battlefield":
            if search.tapped:
                text += ", tapped"
        case _:
            assert_never(search.to)
    if search.untap_if:
        text += f" (untapped if {_condition(search.untap_if)})"
    if not search.crack:
        return text
    if prices := _prices(search.cost, search.life):
        return f"you may pay {_listed(prices, 'and')} and sacrifice it to {text}"
    return f"you may sacrifice it to {text}"


def _give_up(effect: GiveUp) -> str:
    what = "it"
    if effect.what:
        what = _some(effect.count, ("untapped " if effect.untapped else "") + _cards(effect.what))
        if effect.do == "discard":
            what = _some(effect.count, "card") if effect.what == ("land", "non-land") else f"{what} card"
    text = f"{effect.do} {what}{' to hand' if effect.do == 'return' else ''}"
    if effect.earns_counters:
        text += f" to give it {_count(effect.earns_counters, 'counter')}"
    return {
        None: text,
        "nothing": f"you may {text}",
        "sacrifice": f"{text} or sacrifice it",
        "never_enters": f"first {text}, or it goes to the graveyard instead",
    }[effect.or_else]


def _grant(grant: Grant) -> str:
    gifts = []
    if grant.types:
        gifts.append(f"is also {_a(_listed(grant.types, 'and'))}")
    gifts += [f"also {_ability(ability)}" for ability in grant.mana]
    if grant.enter_untapped:
        gifts.append("enters untapped")
    text = f"each {'other ' if grant.other else ''}{_cards(grant.to)} you control"
    text += f" {_listed(gifts, 'and') or 'gains nothing'}"
    return f"While {_condition(grant.when)}, {text}" if grant.when else _capital(text)


def _condition(test: Condition, nested: bool = False) -> str:
    if parts := test.all_of or test.any_of or test.none_of:
        text = (" and " if test.all_of else " or ").join(_condition(part, nested=True) for part in parts)
        text = f"it is not so that {text}" if test.none_of else text
        return f"({text})" if nested else text
    least, most = test.bounds
    other = "other " if test.other else ""
    if test.control:
        return f"you control {_bounded(least, most, other + _cards(test.control))}"
    if test.in_hand:
        return f"you hold {_bounded(least, most, f'{other}{_cards(test.in_hand)} card')}"
    assert test.fact is not None, "a condition has exactly one subject"
    return _fact(test.fact, least, most)


def _fact(fact: Fact, least: int, most: int | None) -> str:
    # A fact that is true or false counts as 1 or 0.
    must_be_false = most == 0
    match fact:
        case "on_the_play":
            return "you are on the draw" if must_be_false else "you are on the play"
        case "entered_this_turn":
            return "it entered on an earlier turn" if must_be_false else "it entered this turn"
        case "land_played":
            return f"you have {'not ' if must_be_false else ''}played a land this turn"
        case "turn":
            return f"it is turn {_turns(least, most)}"
        case "opponents":
            return f"you have {_bounded(least, most, 'opponent')}"
        case "counters":
            return f"it has {_bounded(least, most, 'counter')}"
        case _:
            assert_never(fact)


def _turns(first: int, last: int | None) -> str:
    if last is None:
        return f"{first} or later"
    if not first:
        return f"{last} or earlier"
    return str(first) if first == last else f"{first} to {last}"


def _bounded(least: int, most: int | None, noun: str) -> str:
    if most is None:
        return _a(noun) if least == 1 else f"{least} or more {_plural(noun)}"
    if not least:
        return f"{most} or fewer {_plural(noun)}" if most else f"no {_plural(noun)}"
    return f"exactly {_count(most, noun)}" if least == most else f"{least} to {most} {_plural(noun)}"


def _cards(match: Sequence[str]) -> str:
    # A changeling is every creature type, which players need not be told.
    phrases = [phrase for phrase in match if "changeling" not in phrase.split()] or match
    return _listed("chosen-type " + p.replace("chosen", "").strip() if "chosen" in p else p for p in phrases)


def _listed(items: Iterable[str], joint: str = "or") -> str:
    *first, last = [item.strip() for item in items] or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def _some(count: int, noun: str) -> str:
    return _a(noun) if count == 1 else _count(count, noun)


def _count(count: int, noun: str) -> str:
    return f"{count} {noun if count == 1 else _plural(noun)}"


def _a(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    return f"{'an' if noun.lower().startswith(tuple('aeiou')) else 'a'} {noun}"


def _plural(noun: str) -> str:
    return noun if noun.endswith("s") else f"{noun}s"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
