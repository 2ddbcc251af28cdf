"""Says in plain words how a card is played. It reads only the rules, so it cannot drift from them."""

from collections.abc import Sequence
from itertools import groupby
from typing import Literal, assert_never

from manakit_core.cards.costs import COLORS, MANA_TYPES, Cost
from manakit_core.cards.describe_quantities import condition_words, multiplied_by
from manakit_core.cards.effects import (
    ActivatedAbility,
    AddCounters,
    AddMana,
    Create,
    Dig,
    Effect,
    EffectKind,
    GiveUp,
    Look,
    Moment,
    Pay,
    PutCard,
    Search,
)
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.played import PlayedCard, PlayedFace
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.rule_kind import description_of
from manakit_core.cards.rule_values import ANY_CARD, ENCHANTED, FOR_AN_ABILITY, mana_units
from manakit_core.cards.rules import Discount, Grant, Rules
from manakit_core.cards.ways import PaidWith, WayToCast
from manakit_core.cards.wording import capital, card_words, counted, in_words, some, with_article

_MOMENTS: dict[Moment, str] = {
    "enter": "When {} enters",
    "enter_tapped": "When {} enters tapped",
    "tapped_for_mana": "When {} is tapped for mana",
    "dies": "When {} is put into the graveyard",
    "cast": "When you cast {} spell",
    "land_drop": "When you play another land",
    "upkeep": "In each upkeep",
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
    rules = played.rules or Rules()
    if played.face.is_land and played.rules:
        sentences = _permanent(played, rules)
    elif played.rules is None or _only_casting(rules):
        sentences = [
            "A spell that is played as making no mana" if unmodelled else "A spell that makes no mana"
        ]
    elif not rules.acts_in_play:
        sentences = ["It is never cast for mana"]
    else:
        cost = played.face.mana_cost
        sentences = [f"Cast for {cost}" if cost else "It has no cost to cast"]
        if any(way.required for way in rules.ways):
            sentences = []
        sentences += _permanent(played, rules) if "permanent" in played.tags else _instant_or_sorcery(rules)
    sentences += [
        f"From hand, you may pay {way.cost} and discard it to fetch {with_article(card_words(way.find))} to hand"
        for way in rules.cycling
    ]
    sentences += [_activated(ability) for ability in rules.abilities if ability.zone != "battlefield"]
    sentences += _casting(rules)
    if played.caveat:
        sentences.append(f"Caveat on its cost: {played.caveat}")
    return " ".join(f"{sentence}." for sentence in sentences)


def _only_casting(rules: Rules) -> bool:
    return rules.changes_casting and not (rules.acts_in_play or rules.cycling or rules.abilities)


def _casting(rules: Rules) -> list[str]:
    sentences = [_discount(discount) for discount in rules.own_discounts]
    sentences += map(_paid_with, rules.paid_with)
    if rules.mana_from:
        sentences.append(f"Only mana from {with_article(card_words(rules.mana_from))} may be spent on it")
    elif rules.mana_from is not None:
        sentences.append("No mana may be spent on it")
    return sentences + [_way(way) for way in rules.ways]


def _paid_with(cards: PaidWith) -> str:
    noun = "card" if cards.what == ANY_CARD else card_words(cards.what)
    used = "you tap" if cards.zone == "battlefield" else "you exile from your graveyard"
    return (
        f"Each {noun} that {used} pays for {{1}}{' or one mana of its colour' if cards.pays_colors else ''}"
    )


def _way(way: WayToCast) -> str:
    """For example: "Evoke: pay {2}{U}; when it enters, sacrifice it"."""
    prices = _prices(way.cost if Cost.parse(way.cost) != Cost() else "", way.life)
    costs = [f"pay {in_words(prices, 'and')}"] if prices else []
    text = in_words([*costs, *map(_give_up, way.give_up)], "and") or "pay nothing"
    if way.when:
        text += f", if {condition_words(way.when)}"
    if way.zone != "hand":
        text = f"from your {way.zone}, {text}"
    clauses = [text, *(each[0].lower() + each[1:] for each in map(_effect, way.effects))]
    if way.delay:
        clauses.append(f"it resolves {counted(way.delay, 'turn')} later")
    if way.loses:
        clauses.append(f"it does not count as {in_words(way.loses)}")
    label = f"{capital(way.name)}{', in place of its printed cost' if way.required else ''}"
    return f"{label}: {'; '.join(clauses)}" + (f" (never played: {way.caveat})" if way.caveat else "")


def _instant_or_sorcery(rules: Rules) -> list[str]:
    return [
        capital((f"if {condition_words(effect.when)}, " if effect.when else "") + _action(effect))
        for effect in rules.effects
        if effect.on == "enter"
    ]


def _permanent(played: PlayedFace, rules: Rules) -> list[str]:
    typed = [color for name, color in BASIC_LAND_TYPES.items() if name.lower() in played.tags]
    sentences = _entering(rules)
    if rules.tags:
        sentences.append(f"Also counts as {in_words(rules.tags, 'and')}")
    if typed:
        sentences.append(f"Taps for {in_words(typed)}")
    sentences += [capital(_ability(ability)) for ability in rules.mana]
    if not (typed or rules.choose == "basic_land_type" or rules.acts_in_play):
        sentences.append("Makes no mana")
    sentences += [_effect(effect) for effect in rules.effects]
    sentences += [_grant(grant) for grant in rules.grants]
    sentences += [_activated(ability) for ability in rules.when_played.abilities]
    sentences += [_discount(discount) for discount in rules.when_played.discounts]
    if rules.land_drops:
        sentences.append(f"You may play {counted(rules.land_drops, 'more land')} each turn")
    if rules.never_untaps:
        sentences.append("It does not untap in your untap step")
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
            ways.append(condition_words(rules.unless))
        if rules.unless_life:
            ways.append(f"you pay {rules.unless_life} life")
        sentences.append("Enters tapped" + (f" unless {' or '.join(ways)}" if ways else ""))
    if rules.counters:
        sentences.append(f"Enters with {counted(rules.counters, 'counter')}")
    if rules.choose:
        among = f" ({in_words(rules.choose_from)})" if rules.choose_from else ""
        gains = ", and it taps for that type's colour" if rules.choose == "basic_land_type" else ""
        sentences.append(f"You choose {_CHOICES[rules.choose]}{among} as it enters{gains}")
    return sentences


def _ability(ability: Mana) -> str:
    text = f"taps for {in_words(_output(choice) for choice in ability.add)}"
    other = "other " if ability.other else ""
    text += multiplied_by(ability.quantity)
    if ability.could_be_made_by:
        text += f" that {with_article(other + card_words(ability.could_be_made_by))} of yours could make"
    prices = _prices(ability.cost, ability.life, ability.counters)
    if prices:
        text += f", at a cost of {in_words(prices, 'and')}"
    if ability.when:
        text += f"{',' if prices else ''} if {condition_words(ability.when)}"
    if ability.only_for:
        text += _restriction(ability.only_for)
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


def _restriction(only_for: tuple[str, ...]) -> str:
    spells = [phrase for phrase in only_for if phrase != FOR_AN_ABILITY]
    uses = [f"{card_words(spells)} spells"] if spells else []
    if FOR_AN_ABILITY in only_for:
        uses.append("abilities")
    return f", only for {in_words(uses)}"


def _prices(mana: str, life: int, counters: int = 0) -> list[str]:
    prices = []
    if mana:
        prices.append(mana)
    if life:
        prices.append(f"{life} life")
    if counters:
        prices.append(counted(counters, "counter"))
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
    condition = f", if {condition_words(effect.when)}" if effect.when else ""
    return f"{_moment(effect.on, effect.about)}{condition}, {_action(effect)}"


def _moment(on: Moment, about: tuple[str, ...] | None) -> str:
    if about is None:
        return _MOMENTS[on].format("it")
    subject = "the enchanted permanent" if about == ENCHANTED else with_article(card_words(about))
    if "{}" in _MOMENTS[on]:
        return _MOMENTS[on].format(subject)
    return f"{_MOMENTS[on]}, for each {card_words(about)}"


def _activated(ability: ActivatedAbility) -> str:
    if ability.on == "opening":
        start = "From your opening hand, before the game"
    elif ability.on:
        start = _moment(ability.on, ability.about)
        if ability.once_a_turn:
            start += ", once a turn"
    elif ability.zone != "battlefield":
        start = f"From your {ability.zone}"
    else:
        start = "Once a turn" if ability.once_a_turn else "On any turn"
    if ability.when:
        start += f", if {condition_words(ability.when)}"
    prices = _prices(ability.cost, ability.life)
    costs = [f"pay {in_words(prices, 'and')}"] if prices else []
    if ability.tap:
        costs.append("tap it")
    if ability.counters:
        costs.append(
            "remove X counters"
            if ability.counters == "X"
            else f"remove {counted(ability.counters, 'counter')}"
        )
    costs += map(_give_up, ability.give_up)
    moves_itself = any(isinstance(effect, PutCard) and not effect.what for effect in ability.effects)
    if ability.zone != "battlefield" and not moves_itself:
        costs.append("exile it" if ability.exiles or ability.zone == "graveyard" else "discard it")
    effects = describe_effects(ability.effects) + (", X times" if ability.has_x else "")
    return (
        f"{start}, you may {in_words(costs, 'and')} to {effects}" if costs else f"{start}, you may {effects}"
    )


def describe_effects(effects: Sequence[Effect]) -> str:
    """What an ability does, such as "untap a Forest"."""
    steps = [(_step(effect), len(list(run))) for effect, run in groupby(effects)]
    return ", then ".join(
        text if times == 1 else f"{text.removesuffix(' once')} {times} times" for text, times in steps
    )


def _step(effect: Effect) -> str:
    return _action(effect) + (f" if {condition_words(effect.when)}" if effect.when else "")


def _discount(discount: Discount) -> str:
    subject = f"{capital(card_words(discount.spells))} spells cost" if discount.spells else "It costs"
    condition = f" if {condition_words(discount.when)}" if discount.when else ""
    eminence = ", even while it is in the command zone" if discount.eminence else ""
    return f"{subject} {{{discount.amount}}} less{multiplied_by(discount.times)}{condition}{eminence}"


def _action(effect: Effect) -> str:
    match effect:
        case Search():
            return _search(effect)
        case PutCard():
            return _put(effect)
        case Dig():
            rest = {"bottom": "on the bottom", "graveyard": "into the graveyard", "hand": "into hand"}
            taken = f"{some(effect.count, card_words(effect.find))} {_destination(effect.to, effect.tapped)}"
            return f"look at the top {counted(effect.depth, 'card')}, put {taken} and the rest {rest[effect.rest]}"
        case EffectKind():
            return description_of(effect)
        case GiveUp():
            return _give_up(effect)
        case Pay():
            return f"pay {effect.cost} or sacrifice it"
        case AddMana():
            return _add(effect)
        case AddCounters():
            return f"give it {counted(effect.count, 'counter')}"
        case Look():
            return f"{effect.do} {effect.count}"
        case Create():
            tokens = counted(effect.count, f"{'tapped ' if effect.tapped else ''}{effect.token} token")
            abilities = [*map(_ability, effect.mana), *map(_activated, effect.abilities)]
            return f"create {tokens} ({'; '.join(abilities) or 'no mana'})"
        case _:
            assert_never(effect)


def _add(effect: AddMana) -> str:
    if effect.on == "tapped_for_mana":
        return (
            "add one more of a type that it made"
            if effect.mana == "produced"
            else f"add {_output(effect.mana)} too"
        )
    restriction = _restriction(effect.only_for) if effect.only_for else ""
    return f"add {_output(effect.mana)}{multiplied_by(effect.times) or ' once'}{restriction}"


def _put(put: PutCard) -> str:
    what = f"{some(put.count, card_words(put.what))} from your {put.zone}" if put.what else "it"
    counters = f" with {counted(put.counters, 'counter')}" if put.counters else ""
    return f"put {what} {_destination(put.to, put.tapped)}{counters}"


def _destination(to: Literal["battlefield", "hand", "top"], tapped: bool) -> str:
    if to == "top":
        return "on top"
    if to == "hand":
        return "into hand"
    return "onto the battlefield tapped" if tapped else "onto the battlefield"


def _search(search: Search) -> str:
    text = f"fetch {some(search.count, card_words(search.find))}"
    match search.to:
        case "hand":
            text += " to hand"
        case "battlefield":
            if search.tapped:
                text += ", tapped"
        case _:
            assert_never(search.to)
    if search.untap_if:
        text += f" (untapped if {condition_words(search.untap_if)})"
    if not search.crack:
        return text
    if prices := _prices(search.cost, search.life):
        return f"you may pay {in_words(prices, 'and')} and sacrifice it to {text}"
    return f"you may sacrifice it to {text}"


def _give_up(effect: GiveUp) -> str:
    what = "it"
    if effect.what:
        adjectives = ("other " if effect.other else "") + ("untapped " if effect.untapped else "")
        what = some(effect.count, adjectives + card_words(effect.what))
        if effect.taken_from != "battlefield":
            what = some(effect.count, adjectives + _card_noun(effect.what))
        if effect.zone != "battlefield":
            what += f" from your {effect.zone}"
    text = f"{effect.do} {what}{' to hand' if effect.do == 'return' else ''}"
    if effect.earns_counters:
        text += f" to give it {counted(effect.earns_counters, 'counter')}"
    return {
        None: text,
        "nothing": f"you may {text}",
        "sacrifice": f"{text} or sacrifice it",
        "never_enters": f"first {text}, or it goes to the graveyard instead",
    }[effect.or_else]


def _card_noun(match: tuple[str, ...]) -> str:
    return "card" if match == ANY_CARD else f"{card_words(match)} card"


def _grant(grant: Grant) -> str:
    gifts = []
    if grant.replaces:
        gifts.append("loses its land types and its own rules")
    if grant.types:
        gifts.append(f"is also {with_article(in_words(grant.types, 'and'))}")
    gifts += [f"also {_ability(ability)}" for ability in grant.mana]
    if grant.enter_untapped:
        gifts.append("enters untapped")
    text = f"each {'other ' if grant.other else ''}{card_words(grant.to)} you control"
    if grant.to == ENCHANTED:
        text = "the enchanted permanent"
    text += f" {in_words(gifts, 'and') or 'gains nothing'}"
    return f"While {condition_words(grant.when)}, {text}" if grant.when else capital(text)
