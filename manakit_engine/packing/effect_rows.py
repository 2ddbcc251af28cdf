"""Turning effects and activated abilities into rows."""

from collections.abc import Callable, Collection, Sequence
from itertools import takewhile
from typing import Any, assert_never

from manakit_core.cards.costs import Cost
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
from manakit_core.cards.quantities import Condition
from manakit_core.cards.rule_values import ENCHANTED, matches
from manakit_core.cards.rules import Rules
from manakit_core.cards.summary import intrinsic_mana
from manakit_engine.packing.price_rows import shared_price, source_tag
from manakit_engine.packing.rows import ZONES, Row, row, too_complex
from manakit_engine.packing.tables import Tables
from manakit_engine.packing.taps import Tap, unrestricted
from manakit_engine.packing.variants import Variant, token_of, with_each_x
from manakit_engine.rules import layout
from manakit_engine.rules.layout import ALWAYS, GENERIC, NEVER, NOTHING

_TRIGGERS: dict[Moment, int] = {
    "enter": layout.ON_ENTER,
    "enter_tapped": layout.ON_ENTER_TAPPED,
    "tapped_for_mana": layout.ON_TAPPED_FOR_MANA,
    "dies": layout.ON_DIES,
    "land_drop": layout.ON_LAND_DROP,
    "cast": layout.ON_CAST,
    "upkeep": layout.ON_UPKEEP,
    "turn": layout.ON_TURN,
    "end_step": layout.ON_END_STEP,
}
_OR_ELSE = {
    None: layout.MANDATORY,
    "sacrifice": layout.OR_SACRIFICE,
    "never_enters": layout.OR_NEVER_ENTER,
    "nothing": layout.OR_NOTHING,
}
# The bits that a permanent has for abilities that work once a turn.
_MOST_ONCE = 63 - layout.USED_AT

# The fields of a row that is still being put together, by name.
Draft = dict[str, Any]


class EffectRows:
    """`taps` gives the choices of mana abilities, and `add_cardless` the mode of a token.

    `mana_limits` has the `mana_from` of each spell that has one.
    """

    def __init__(
        self,
        tables: Tables,
        taps: Callable[[Variant, Sequence[Mana]], list[Tap]],
        add_cardless: Callable[[Variant], int],
        has_plugin_effects: bool,
        mana_limits: Collection[tuple[str, ...]],
    ) -> None:
        self._mana_limits = mana_limits
        self._tables = tables
        self._taps = taps
        self._add_cardless = add_cardless
        self._has_plugin_effects = has_plugin_effects
        # Masks of the triggers that have rows: all of them, and those with `about`.
        self.triggers = self.watched = 0
        # The ability that each row of activations stands for.
        self.activations: dict[int, ActivatedAbility] = {}

    def fields(self, owner: Variant) -> Draft:
        """The fields of a mode that say what it triggers and what can be activated."""
        effects = owner.rules.effects
        entering = len(list(takewhile(_shapes_entering, effects)))
        drafts = [
            draft
            for nth, effect in enumerate(effects)
            for draft in self._triggered(effect, owner, nth < entering)
        ]
        abilities = [each for ability in owner.rules.abilities for each in self._activations(ability, owner)]
        for ability, activation in abilities:
            if ability.on and ability.on != "opening":
                place, _ = self._span_activations([(ability, activation)])
                offer = {"action": layout.OFFER, "subject": place, "when": ALWAYS, "count": 1}
                drafts.append(offer | self._moment(ability.on, ability.about, owner))
        any_time = [(ability, activation) for ability, activation in abilities if not ability.on]
        any_time += [(each, self._activation(each, owner, 0, is_crack=True)) for each in _later_cracks(owner)]
        becomes = self._add_cardless(owner.becomes) if owner.becomes else 0
        first_effect, end_effect = self._span(drafts + self._waiting(owner, becomes))
        costs = [draft | {"on": NOTHING} for each in owner.give_up for draft in self._steps(each, owner)]
        first_cost, end_cost = self._span(costs)
        first_activation, end_activation = self._span_activations(any_time)
        return {
            "first_effect": first_effect,
            "end_effect": end_effect,
            "first_activation": first_activation,
            "end_activation": end_activation,
            "first_cost": first_cost,
            "end_cost": end_cost,
            "delay": owner.delay,
            "becomes": becomes,
            "has_entering": entering > 0,
            "boosts": any(
                each["on"] == layout.ON_TAPPED_FOR_MANA and each["action"] == layout.ADD for each in drafts
            ),
        }

    def inner_effect(self, action: int, subject: int = 0) -> int:
        """An effect that no card lists, such as paying for a spell."""
        return self._span(
            [{"action": action, "on": NOTHING, "when": ALWAYS, "count": 1, "subject": subject}]
        )[0]

    def _waiting(self, owner: Variant, becomes: int) -> list[Draft]:
        """A card that waits stands on the battlefield with no types, and counts the turns until it gives way."""
        if not owner.becomes:
            return []
        is_due = self._tables.condition(Condition(fact="counters", at_least=owner.delay), owner)
        steps = [
            {"action": layout.COUNTER, "when": ALWAYS},
            {"action": layout.ENTER, "subject": becomes, "when": is_due},
            {"action": layout.EXILE, "untapped": 1, "when": is_due},
        ]
        return [step | self._moment("turn", None, owner) | {"count": 1} for step in steps]

    def _span(self, drafts: Sequence[Draft]) -> tuple[int, int]:
        return self._tables.span("effects", [row(layout.PackedEffect, **draft) for draft in drafts])

    def _span_activations(self, abilities: Sequence[tuple[ActivatedAbility, Row]]) -> tuple[int, int]:
        first, end = self._tables.span("activations", [activation for _, activation in abilities])
        self.activations |= {first + nth: ability for nth, (ability, _) in enumerate(abilities)}
        return first, end

    def _moment(self, on: Moment, about: tuple[str, ...] | None, owner: Variant) -> Draft:
        self.triggers |= 1 << _TRIGGERS[on]
        if about:
            self.watched |= 1 << _TRIGGERS[on]
        if about == ENCHANTED:
            return {"on": _TRIGGERS[on], "about": layout.ENCHANTED}
        return {
            "on": _TRIGGERS[on],
            "about": self._tables.tag("spell" if on == "cast" else "board", about, owner),
        }

    def _triggered(self, effect: Effect, owner: Variant, as_it_enters: bool) -> list[Draft]:
        if as_it_enters:
            moment = {"on": layout.ON_ENTERING}
        elif isinstance(effect, Search) and effect.crack and effect.on != "enter":
            moment = {"on": NOTHING}  # It is one of `_later_cracks`.
        else:
            moment = self._moment(effect.on, effect.about, owner) | {"acts_on_that": effect.acts_on == "that"}
        return [draft | moment for draft in self._steps(effect, owner)]

    def _activations(self, ability: ActivatedAbility, owner: Variant) -> list[tuple[ActivatedAbility, Row]]:
        once = 0
        if ability.once_a_turn:
            nth = [each for each in owner.rules.abilities if each.once_a_turn].index(ability)
            if nth >= _MOST_ONCE:
                raise too_complex("abilities on one card that work once a turn")
            once = 1 << layout.USED_AT + nth
        return [(each, self._activation(each, owner, once)) for each in with_each_x(ability)]

    def _activation(
        self, ability: ActivatedAbility, owner: Variant, once: int, is_crack: bool = False
    ) -> Row:
        price = shared_price(self._tables, Cost.parse(ability.cost), None) if ability.cost else NOTHING
        # What gives itself up with its tap cannot be tapped for mana in response.
        given_up = [
            each if each.what else each.model_copy(update={"untapped": ability.tap})
            for each in ability.give_up
        ]
        costs = [draft for each in given_up for draft in self._steps(each, owner)]
        if ability.cost:
            costs.append({"action": layout.PAY, "subject": price, "when": ALWAYS, "count": 1})
        effects = [draft for each in ability.effects for draft in self._steps(each, owner)]
        for nth, cost in enumerate(costs):
            cost |= {"or_else": layout.OR_ABORT, "rest": len(costs) - nth - 1 + len(effects)}
        first_step, end_step = self._span([draft | {"on": NOTHING} for draft in costs + effects])
        return row(
            layout.Activation,
            when=self._tables.condition(ability.when, owner),
            tap=ability.tap,
            life=ability.life if self._tables.question.counts_life else 0,
            counters=ability.counters,
            price=price,
            first_step=first_step,
            end_step=end_step,
            once=once,
            repeats=self._could_repeat(ability),
            consumes=bool(ability.give_up or ability.counters),
            is_crack=is_crack,
        )

    def _could_repeat(self, ability: ActivatedAbility) -> bool:
        """False if it plainly cannot be used without end. A plugin's effect might untap what it taps."""
        if ability.once_a_turn or (ability.tap and not self._has_plugin_effects):
            return False
        # Other cards can come back, as tokens or from the graveyard, so only its own leaving is sure to end it.
        return all(each.what or each.do == "tap" for each in ability.give_up)

    def _steps(self, effect: Effect, owner: Variant) -> list[Draft]:
        shared = {"when": self._tables.condition(effect.when, owner), "count": getattr(effect, "count", 1)}
        return [shared | part for part in self._parts(effect, owner)]

    def _parts(self, effect: Effect, owner: Variant) -> list[Draft]:
        tables = self._tables
        match effect:
            case Search():
                return [self._search(effect, owner)]
            case PutCard():
                part = {"action": layout.PUT, "zone": ZONES[effect.zone], "subject": effect.counters}
                return [
                    part | _destination(effect) | {"tag": tables.zone_tag(effect.zone, effect.what, owner)}
                ]
            case Dig():
                part = {"action": layout.DIG, "zone": ZONES[effect.rest], "subject": effect.depth}
                return [part | _destination(effect) | {"tag": tables.tag("cards", effect.find, owner)}]
            case GiveUp():
                part = {
                    "action": layout.ACTIONS.index(effect.do),
                    "zone": ZONES[effect.taken_from],
                    "tag": tables.zone_tag(effect.taken_from, effect.what, owner),
                    "subject": effect.earns_counters,
                    "or_else": _OR_ELSE[effect.or_else],
                    "untapped": effect.untapped,
                    "other": effect.other,
                }
                return [part]
            case Pay():
                price = shared_price(tables, Cost.parse(effect.cost), None)
                return [{"action": layout.PAY, "subject": price, "or_else": layout.OR_SACRIFICE}]
            case AddMana():
                return [
                    part | {"times": tables.quantity(effect.times, owner)}
                    for part in self._mana(effect, owner)
                ]
            case Create():
                token = self._add_cardless(token_of(effect))
                return [{"action": layout.ENTER, "subject": token, "tapped": effect.tapped}] * effect.count
            case Look() if effect.do == "mill":
                return [{"action": layout.MILL, "subject": effect.count, "zone": layout.GRAVEYARD}]
            case AddCounters() | Look():
                return [{"action": layout.ACTIONS.index(effect.do)}]
            case EffectKind():
                part = {
                    "action": layout.TARGET,
                    "subject": tables.plugin_rule(effect, owner),
                    "other": effect.other,
                }
                or_else = layout.OR_NEVER_ENTER if effect.needs_target else layout.MANDATORY
                return [part | {"tag": tables.tag("board", effect.what, owner), "or_else": or_else}]
            case _:
                assert_never(effect)

    def _search(self, search: Search, owner: Variant) -> Draft:
        tables = self._tables
        paying = NOTHING
        if search.cost:
            paying = self.inner_effect(layout.PAY, shared_price(tables, Cost.parse(search.cost), None))
        return _destination(search) | {
            "action": layout.SEARCH,
            "tag": tables.tag("cards", search.find, owner),
            "subject": paying,
            "untap_if": tables.condition(search.untap_if, owner) if search.untap_if else NEVER,
            "crack": search.crack,
            "life": search.life if tables.question.counts_life else 0,
        }

    def _mana(self, effect: AddMana, owner: Variant) -> list[Draft]:
        if effect.mana == "produced":
            return [{"action": layout.ADD, "subject": layout.PRODUCED}]
        ability = Mana(add=(effect.mana,), only_for=effect.only_for)
        marks = {source_tag(limit) for limit in self._mana_limits if matches(limit, owner.tags)}
        if effect.only_for or (marks and effect.on != "tapped_for_mana"):
            # The pool cannot say what mana is for or where it came from, so it floats as a permanent's would.
            tags = frozenset({"permanent", *marks} if marks else ())
            holder = Variant(owner.name, Rules(mana=(ability,)), tags, chosen=owner.chosen)
            return [{"action": layout.FLOAT, "subject": self._add_cardless(holder)}]
        made = [mana for tap in self._taps(owner, [ability]) for mana in tap.made]
        snow = layout.SNOW if "snow" in owner.tags else 0
        return [{"action": layout.ADD, "subject": unrestricted(mana | snow | GENERIC)} for mana in made]


def _destination(effect: Search | PutCard | Dig) -> Draft:
    return {"to_hand": effect.to == "hand", "to_top": effect.to == "top", "tapped": effect.tapped}


def _shapes_entering(effect: Effect) -> bool:
    if effect.on != "enter" or effect.about:
        return False
    if isinstance(effect, EffectKind):
        return effect.resolves_first()
    return isinstance(effect, GiveUp) and effect.or_else == "never_enters"


def _later_cracks(owner: Variant) -> list[ActivatedAbility]:
    """Its searches as abilities for any turn. Only a true fetch land is cracked when played or not at all."""
    cracks = [effect for effect in owner.rules.effects if isinstance(effect, Search) and effect.crack]
    has_other_use = not owner.is_land or owner.rules.mana or intrinsic_mana(owner.tags)
    abilities = (
        ActivatedAbility(
            when=search.when,
            tap=True,
            cost=search.cost,
            life=search.life,
            give_up=(GiveUp(do="sacrifice"),),
            effects=(
                search.model_copy(
                    update={"on": "enter", "when": None, "crack": False, "cost": "", "life": 0}
                ),
            ),
        )
        for search in cracks
        if has_other_use or search.cost or search.on != "enter"
    )
    return list(dict.fromkeys(abilities))
