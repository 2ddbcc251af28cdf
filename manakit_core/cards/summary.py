"""The one reading of what a card's rules make, for all that must judge a card without playing it.

Reports count colours by it, the builder picks lands by it, and the engine packs a copy for mulligans and
planners. Games are played by the full rules, never by this.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Never

from manakit_core.cards.costs import COLORS, MANA_TYPES, Cost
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
    Pay,
    PutCard,
    Search,
)
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.printed import BASIC_LAND_TYPES
from manakit_core.cards.quantities import Condition
from manakit_core.cards.rule_values import matches
from manakit_core.cards.rules import Rules

# How a face gives mana: by tapping, once as it enters, through tokens made as it enters, or on later triggers.
Origin = Literal["tap", "once", "token", "later"]

_USUAL_MOMENTS = ("enter", "land_drop", "turn", "end_step")
# Not validated, since building the validator here would slow the start of every command.
_INTRINSIC = {name.lower(): Mana.model_construct(add=(color,)) for name, color in BASIC_LAND_TYPES.items()}


@dataclass(frozen=True)
class ManaOutput:
    """One way in which a face gives mana. `ability` has its costs and restrictions, as the rules write them."""

    ability: Mana
    origin: Origin
    # Each type of mana that it could be, in the order WUBRGC. Empty for mana that pays only generic costs.
    colors: str
    # Those of `colors` that it makes only if they are what was chosen as it entered.
    chosen_colors: str
    # The most mana that one use makes.
    amount: int
    # What must hold, be it the ability's own condition or that of the grant or trigger that brings it.
    when: Condition | None
    # Whether the permanent has the ability through a grant of its own.
    is_granted: bool = False
    # Whether its amount is a count that may be 0, as a count that takes in its own permanent cannot be.
    may_be_nothing: bool = False

    @property
    def net(self) -> int:
        """The mana that is left after paying for the ability."""
        return self.amount - Cost.parse(self.ability.cost or "0").mana_value

    @property
    def is_free(self) -> bool:
        """Whether it is there every turn, for any spell, at no cost in mana."""
        ability = self.ability
        return self.origin == "tap" and not (
            self.when or self.may_be_nothing or ability.only_for or ability.cost or ability.could_be_made_by
        )


# `summarize` remembers its answers, so summaries are compared and hashed by identity, which is far quicker.
@dataclass(frozen=True, eq=False)
class RuleSummary:
    """What a face offers and what it asks in return. `PlayedFace.summary` gives one."""

    outputs: tuple[ManaOutput, ...] = ()
    searches: tuple[Search, ...] = ()
    # What it takes from its player: payments, and cards to sacrifice, return, tap or discard.
    demands: tuple[GiveUp | Pay, ...] = ()
    looks: tuple[Look, ...] = ()
    gains_counters: bool = False
    # Whether it gives permanents types or abilities, or lets them enter untapped.
    has_grants: bool = False
    # Each rule whose worth this cannot state. If there is any, trust the rest only as far as it goes: a
    # planner must play the card to find out, and the builder must not cut it.
    not_understood: tuple[str, ...] = ()

    @property
    def colors(self) -> str:
        """Each type of mana that it could give in any way, without searching."""
        return in_order(output.colors for output in self.outputs)

    @property
    def taps(self) -> list[ManaOutput]:
        return [output for output in self.outputs if output.origin == "tap"]


def in_order(colors: Iterable[str]) -> str:
    """The types of mana that these strings name, once each, in the order WUBRGC."""
    named = "".join(colors)
    return "".join(color for color in MANA_TYPES if color in named)


@lru_cache(8192)
def intrinsic_mana(tags: frozenset[str] | tuple[str, ...]) -> tuple[Mana, ...]:
    """The mana abilities that come with basic land types."""
    types = {tag.lower() for tag in tags}
    return tuple(ability for name, ability in _INTRINSIC.items() if name in types)


@lru_cache(8192)
def summarize(rules: Rules, tags: frozenset[str], identity: str, chosen: str = "") -> RuleSummary:
    """`identity` is the commander's colours. Give `chosen` if the choice on entering has been made."""
    words = {
        "chosen": _colors_to_choose(rules, chosen),
        "identity": identity,
        "generic": "",
    }
    summary = RuleSummary(tuple(_taps(rules, tags, chosen, words)), has_grants=bool(rules.grants))
    for effect in rules.effects:
        summary = _with_effect(summary, effect, words)
    for ability in rules.abilities:
        summary = _with_ability(summary, ability, words)
    for reason in _unstated(rules):
        summary = _not_understood(summary, reason)
    return summary


def _unstated(rules: Rules) -> Iterator[str]:
    """The standing rules whose worth depends on the rest of the game."""
    if rules.land_drops:
        yield "it allows more land drops"
    if rules.discounts:
        yield "it makes spells cheaper"
    if rules.never_untaps:
        yield "it does not untap"
    if any(ability.times for ability in rules.all_mana):
        yield "the amount of its mana depends on the game"
    if any(grant.replaces for grant in rules.grants):
        yield "it takes away other permanents' rules"


def _with_ability(summary: RuleSummary, ability: ActivatedAbility, words: dict[str, str]) -> RuleSummary:
    """What an ability can bring is listed, though when it is worth its cost is for a planner to find out."""
    brings = RuleSummary()
    for effect in ability.effects:
        brings = _with_effect(brings, effect, words)
    outputs = (replace(output, origin="later") for output in brings.outputs)
    price = {"on": "turn", "crack": True, "cost": ability.cost or "0", "life": ability.life}
    searches = (search.model_copy(update=price) for search in brings.searches)
    summary = replace(summary, outputs=(*summary.outputs, *outputs), searches=(*summary.searches, *searches))
    return _not_understood(summary, "it has an ability to activate")


def _colors_to_choose(rules: Rules, chosen: str) -> str:
    if rules.choose not in ("color", "basic_land_type"):
        return ""
    choices = [chosen] if chosen else rules.choose_from or COLORS
    return in_order(BASIC_LAND_TYPES.get(each, each) for each in choices)


def _taps(rules: Rules, tags: frozenset[str], chosen: str, words: dict[str, str]) -> Iterator[ManaOutput]:
    """Every mana ability that the permanent has: by its land types, by its text, and by its own grants."""
    own = intrinsic_mana(tags)
    if rules.choose == "basic_land_type" and not chosen:
        own += (Mana(add=("chosen",)),)
    for ability in (*own, *rules.mana):
        counts_itself = ability.for_each and not ability.other and matches(ability.for_each, tags)
        may_be_nothing = bool(ability.for_each or ability.times) and not counts_itself
        yield replace(_output(ability, "tap", None, words), may_be_nothing=may_be_nothing)
    for grant in rules.grants:
        if not grant.other and matches(grant.to, tags):
            for ability in (*intrinsic_mana(grant.types), *grant.mana):
                yield replace(_output(ability, "tap", grant.when, words), is_granted=True)


def _with_effect(summary: RuleSummary, effect: Effect, words: dict[str, str]) -> RuleSummary:
    if effect.about or effect.on not in _USUAL_MOMENTS:
        summary = _not_understood(summary, "it is triggered by other cards, or at an unusual moment")
    match effect:
        case PutCard() | Dig() | EffectKind():
            return _not_understood(summary, f"it has an effect of the kind {effect.do}")
        case Search():
            return replace(summary, searches=(*summary.searches, effect))
        case GiveUp():
            summary = replace(summary, demands=(*summary.demands, effect))
            return _with_counters(summary, effect) if effect.earns_counters else summary
        case Pay():
            return replace(summary, demands=(*summary.demands, effect))
        case Look():
            return replace(summary, looks=(*summary.looks, effect))
        case AddCounters():
            return _with_counters(summary, effect)
        case AddMana():
            if effect.times:
                summary = _not_understood(summary, "the amount of its mana depends on the game")
            made = Mana(
                add=("generic" if effect.mana == "produced" else effect.mana,), only_for=effect.only_for
            )
            return _with_mana(summary, effect, [_output(made, "once", effect.when, words)])
        case Create():
            if effect.abilities:
                summary = _not_understood(summary, "its tokens have abilities to activate")
            of_one = (_output(ability, "token", effect.when, words) for ability in effect.mana)
            of_all = [replace(output, amount=output.amount * effect.count) for output in of_one]
            return _with_mana(summary, effect, of_all)
        case _:
            # The type checker rejects this line as soon as there is a kind of effect with no case above.
            unknown: Never = effect
            return _not_understood(summary, f"it has an effect of an unknown kind, {type(unknown).__name__}")


def _with_mana(summary: RuleSummary, effect: AddMana | Create, outputs: list[ManaOutput]) -> RuleSummary:
    if outputs and (effect.on != "enter" or effect.about):
        outputs = [replace(output, origin="later") for output in outputs]
        summary = _not_understood(summary, "it makes mana when something happens after it has entered")
    return replace(summary, outputs=(*summary.outputs, *outputs))


def _with_counters(summary: RuleSummary, effect: AddCounters | GiveUp) -> RuleSummary:
    if effect.on != "enter" and any(map(_depends_on_counters, summary.taps)):
        summary = _not_understood(summary, "its mana depends on counters that it gains after it has entered")
    return replace(summary, gains_counters=True)


def _not_understood(summary: RuleSummary, reason: str) -> RuleSummary:
    return replace(summary, not_understood=(*summary.not_understood, reason))


def _output(ability: Mana, origin: Origin, needs: Condition | None, words: dict[str, str]) -> ManaOutput:
    """`needs` is the condition of the grant or trigger that brings the ability."""
    units = {unit for choice in ability.choices for unit in choice}
    colors = in_order(words.get(unit, unit) for unit in units)
    without_choice = in_order(words.get(unit, unit) for unit in units - {"chosen"})
    return ManaOutput(
        ability=ability,
        origin=origin,
        colors=colors,
        chosen_colors=in_order(set(colors) - set(without_choice)),
        amount=max(map(len, ability.choices)),
        when=Condition(all_of=(needs, ability.when)) if needs and ability.when else needs or ability.when,
    )


def _depends_on_counters(output: ManaOutput) -> bool:
    return output.ability.counters > 0 or _reads_counters(output.when)


def _reads_counters(condition: Condition | None) -> bool:
    if condition is None:
        return False
    parts = condition.all_of or condition.any_of or condition.none_of or ()
    return condition.fact == "counters" or any(map(_reads_counters, parts))
