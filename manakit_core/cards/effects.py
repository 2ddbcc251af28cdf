"""What happens in a game: effects, the moments that trigger them, and abilities that are paid for."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, model_validator

from manakit_core.base.model import Model
from manakit_core.cards.costs import Cost
from manakit_core.cards.mana_ability import Mana
from manakit_core.cards.quantities import Condition, Quantity
from manakit_core.cards.rule_kind import RuleKind, kind_named, read_by
from manakit_core.cards.rule_values import (
    MOST_EFFECTS,
    Amount,
    CardZone,
    Count,
    Match,
    Output,
    Price,
    Words,
    listed,
)

Moment = Literal[
    # Something happens to a permanent: to this one, or with `about` to any that matches.
    "enter", "enter_tapped", "tapped_for_mana", "dies",
    # The player plays another land, or casts a spell that matches `about`.
    "land_drop", "cast",
    # A part of each turn begins. "turn" is the main phase.
    "upkeep", "turn", "end_step",
]  # fmt: skip


class Trigger(Model):
    """When something happens, and on what condition.

    With `about` it happens for each permanent that matches, in place of this one. `acts_on = "that"` then has
    it treat that permanent as its own.
    """

    on: Moment = "enter"
    when: Condition | None = None
    about: Match | None = None
    acts_on: Literal["this", "that"] = "this"

    @model_validator(mode="after")
    def _has_something_to_be_about(self) -> Self:
        if (self.acts_on == "that" or self.on == "cast") and not self.about:
            raise ValueError("say which cards it is about")
        if self.on == "cast" and self.acts_on == "that":
            raise ValueError("a spell that is cast cannot be acted on")
        if self.on == "land_drop" and self.about:
            raise ValueError('land_drop takes no about; for lands that enter, use on = "enter"')
        return self


class Search(Trigger):
    """Find lands in the library. With `crack` it is optional, and taps and sacrifices this permanent."""

    do: Literal["search"] = "search"
    find: Match
    count: Count = 1
    to: Literal["battlefield", "hand"] = "battlefield"
    tapped: bool = False
    untap_if: Condition | None = None
    crack: bool = False
    cost: Price = ""
    life: Amount = 0

    @model_validator(mode="after")
    def _only_cracking_costs(self) -> Self:
        if (self.cost or self.life) and not self.crack:
            raise ValueError("cost and life are the price of cracking: set crack = true")
        return self


class PutCard(Trigger):
    """You may put matching cards from `zone` onto the battlefield or into hand. With no `what`, this card."""

    do: Literal["put"] = "put"
    what: Match | None = None
    zone: Literal["hand", "graveyard"] = "hand"
    to: Literal["battlefield", "hand"] = "battlefield"
    count: Count = 1
    tapped: bool = False
    counters: Amount = 0

    @model_validator(mode="after")
    def _moves_the_card(self) -> Self:
        if self.what and self.zone == self.to:
            raise ValueError("the card is already in hand")
        return self


class Dig(Trigger):
    """Look at the top `depth` cards, take up to `count` that match, and put the `rest` away."""

    do: Literal["dig"] = "dig"
    depth: Count
    find: Match
    count: Count = 1
    to: Literal["battlefield", "hand", "top"] = "hand"
    tapped: bool = False
    rest: Literal["bottom", "graveyard", "hand"] = "bottom"

    @model_validator(mode="after")
    def _leaves_one_on_top(self) -> Self:
        if self.to == "top" and self.count > 1:
            raise ValueError("only one card can be left on top")
        return self


class GiveUp(Trigger):
    """Sacrifice, return to hand, tap, discard or exile cards that match `what`; with no `what`, this card.

    With `or_else` the player may refuse, and must if there are too few such cards.
    """

    do: Literal["sacrifice", "return", "tap", "discard", "exile"]
    what: Match | None = None
    count: Count = 1
    untapped: bool = False
    other: bool = False
    # Where cards are exiled from.
    zone: CardZone = "battlefield"
    or_else: Literal["sacrifice", "never_enters", "nothing"] | None = None
    earns_counters: Amount = 0

    @model_validator(mode="after")
    def _takes_from_the_right_zone(self) -> Self:
        if self.do == "discard" and not self.what:
            raise ValueError("say what to discard")
        if self.zone != "battlefield" and not (self.do == "exile" and self.what):
            raise ValueError("zone goes with exile and what")
        return self

    @property
    def taken_from(self) -> CardZone:
        return "hand" if self.do == "discard" else self.zone


class Pay(Trigger):
    """Pay mana, or sacrifice this permanent."""

    do: Literal["pay"] = "pay"
    cost: Price


class AddMana(Trigger):
    """Add mana once, or so many `times`, without tapping. It lasts for the turn.

    On `tapped_for_mana` it comes with the permanent's own mana, and may be `produced`: one of the same type.
    """

    do: Literal["add"] = "add"
    mana: Literal["produced"] | Output
    times: Quantity | None = None
    only_for: Match | None = None

    @model_validator(mode="after")
    def _fits_its_moment(self) -> Self:
        if self.on == "tapped_for_mana" and (self.times or self.only_for):
            raise ValueError("mana that is added on tapped_for_mana takes neither times nor only_for")
        if self.mana == "produced" and self.on != "tapped_for_mana":
            raise ValueError('produced goes with on = "tapped_for_mana"')
        return self


class AddCounters(Trigger):
    do: Literal["counter"] = "counter"
    count: Count = 1


class Look(Trigger):
    """Draw, scry, surveil or mill."""

    do: Literal["draw", "scry", "surveil", "mill"]
    count: Count = 1


class Create(Trigger):
    """Put tokens onto the battlefield."""

    do: Literal["create"] = "create"
    token: str
    types: Words = ()
    mana: Annotated[tuple[Mana, ...], BeforeValidator(listed)] = ()
    abilities: Annotated[tuple["ActivatedAbility", ...], BeforeValidator(listed)] = ()
    count: Count = 1
    tapped: bool = False


class EffectKind(RuleKind, Trigger):
    """A kind of effect. TOML uses it as `{ do = "NAME" }`, with its fields beside that.

    With `what`, the player chooses up to `count` different permanents that match, and it resolves once for
    each. With none it resolves `count` times, for its own permanent.
    """

    # True if it may make a permanent a copy of another, which brings the legend rule to cards of one copy.
    makes_copies: ClassVar[bool] = False
    # True if its permanent cannot stay in play with nothing chosen, as an Aura cannot.
    needs_target: ClassVar[bool] = False

    what: Match | None = None
    count: Count = 1
    other: bool = False

    @property
    def do(self) -> str:
        return self.name

    def resolves_first(self) -> bool:
        """True if it changes how its permanent enters, and so comes before all that the entering triggers."""
        return False

    def resolve(self, game: Any, target: Any) -> None:
        """Change a `manakit.RuleGame`. `target` is a `manakit.SeenCard`. It must depend on nothing else."""
        raise NotImplementedError


_BUILT_IN: dict[str, type[Trigger]] = {
    "search": Search,
    "put": PutCard,
    "dig": Dig,
    **dict.fromkeys(("sacrifice", "return", "tap", "discard", "exile"), GiveUp),
    "pay": Pay,
    "add": AddMana,
    "counter": AddCounters,
    **dict.fromkeys(("draw", "scry", "surveil", "mill"), Look),
    "create": Create,
}


def _read_effect(value: Any, info: ValidationInfo) -> Trigger:
    if isinstance(value, Trigger) and isinstance(value, (EffectKind, *_BUILT_IN.values())):
        return value
    if not isinstance(value, dict) or not isinstance(value.get("do"), str):
        raise ValueError(f"give a table whose `do` is {', '.join(_BUILT_IN)} or a plugin's kind of effect")
    if value["do"] in _BUILT_IN:
        return _BUILT_IN[value["do"]].model_validate(value, context=info.context)
    try:
        kind = kind_named(value["do"], EffectKind, "effect", info)
    except ValueError as error:
        raise ValueError(f"{error}, beside {', '.join(_BUILT_IN)}") from None
    return kind.model_validate({key: value[key] for key in value if key != "do"}, context=info.context)


Effect = Annotated[
    Search | PutCard | Dig | GiveUp | Pay | AddMana | AddCounters | Look | Create | EffectKind,
    read_by(_read_effect),
]
Effects = Annotated[tuple[Effect, ...], BeforeValidator(listed), Field(max_length=MOST_EFFECTS)]


class ActivatedAbility(Model):
    """Effects that the player may pay for: in any main phase, or with `on` only at that moment.

    An X in `cost` or `counters` multiplies each effect. From the hand or the graveyard it takes the card with
    it: to the graveyard from the hand, and otherwise, or if it `exiles`, out of the game.
    """

    effects: Annotated[Effects, Field(min_length=1)]
    zone: CardZone = "battlefield"
    # "opening" is before the game, from the opening hand.
    on: Literal["opening"] | Moment | None = None
    about: Match | None = None
    when: Condition | None = None
    once_a_turn: bool = False
    tap: bool = False
    cost: Price = ""
    life: Amount = 0
    counters: Amount | Literal["X"] = 0
    give_up: Annotated[tuple[GiveUp, ...], BeforeValidator(listed), Field(max_length=3)] = ()
    exiles: bool = False

    @model_validator(mode="after")
    def _can_be_paid_for(self) -> Self:
        if any(each.on != "enter" or each.about for each in (*self.give_up, *self.effects)):
            raise ValueError("on and about go on the ability, not on its parts")
        if any(each.or_else for each in self.give_up):
            raise ValueError("give_up is a cost, so it takes no or_else")
        if self.zone == "battlefield":
            if self.on == "opening" or self.exiles:
                raise ValueError('opening and exiles go with zone = "hand"')
            if self.on == "cast" and not self.about:
                raise ValueError("say which cards it is about")
            return self
        if self.on not in (None, "opening") or (self.on and self.zone != "hand") or self.about:
            raise ValueError('off the battlefield, the only moment is on = "opening", from the hand')
        uses_a_permanent = self.tap or self.counters or not all(each.what for each in self.give_up)
        if uses_a_permanent or self.once_a_turn or self.life:
            raise ValueError("off the battlefield, it can cost only mana and other cards")
        return self

    @property
    def has_x(self) -> bool:
        return self.counters == "X" or Cost.parse(self.cost or "0").has_x
