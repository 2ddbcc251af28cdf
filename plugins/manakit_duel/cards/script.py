"""What a card does in a duel, as data: an entry of a TOML file, or what patterns made of its text."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from manakit import Mana, Model
from manakit_duel.cards.conditions import DuelCondition, listed
from manakit_duel.cards.costs import DuelCost
from manakit_duel.cards.selector import Selector, sought
from manakit_duel.cards.stats import CounterKind, Keyword, Stats

Moment = Literal[
    # Of a permanent.
    "enter", "leave", "dies", "attack", "block", "combat_damage", "targeted",
    # Of a spell.
    "cast",
    # Of a player.
    "upkeep", "combat", "end_step", "draw", "gain_life",
]  # fmt: skip
PLAYERS_MOMENTS = ("upkeep", "combat", "end_step", "draw", "gain_life")

# Each effect is a table whose `do` key names its kind. Plugins bring kinds, so the tables are checked later.
EffectTables = Annotated[tuple[dict[str, Any], ...], BeforeValidator(listed)]
Keywords = Annotated[tuple[Keyword, ...], BeforeValidator(listed)]
Change = Annotated[int, Field(ge=-100, le=100)]
Size = Annotated[int, Field(ge=0, le=100)]


class TriggerScript(Model):
    """`when` must hold both as it triggers and as it resolves (603.4)."""

    on: Annotated[tuple[Moment, ...], BeforeValidator(listed), Field(min_length=1)] = ("enter",)
    # By default its own permanent, its controller, or any spell of theirs, as fits the moment.
    about: Selector | None = None
    when: DuelCondition | None = None
    # For a draw: which of the turn's cards.
    nth: Annotated[int, Field(ge=1)] | None = None
    zone: Literal["battlefield", "graveyard"] = "battlefield"
    effects: Annotated[EffectTables, Field(min_length=1)]

    @model_validator(mode="after")
    def _counts_only_draws(self) -> Self:
        if self.nth and self.on != ("draw",):
            raise ValueError('nth goes with on = "draw"')
        return self


class AbilityScript(DuelCost):
    """An activated ability. From the hand, it discards its card."""

    zone: Literal["battlefield", "hand"] = "battlefield"
    sorcery_speed: bool = False
    effects: Annotated[EffectTables, Field(min_length=1)]

    @model_validator(mode="after")
    def _has_a_permanent_to_use(self) -> Self:
        if self.zone == "hand" and (self.tap or self.sacrifices_itself):
            raise ValueError("a card in the hand can be neither tapped nor sacrificed")
        return self


class StatChange(Model):
    power: Change = 0
    toughness: Change = 0
    keywords: Keywords = ()

    @property
    def stats(self) -> Stats:
        return Stats(self.power, self.toughness, frozenset(self.keywords))


class StaticScript(StatChange):
    """A change to creatures that lasts while its permanent is in play, and `when` holds."""

    affects: Selector = "this"
    when: DuelCondition | None = None

    @model_validator(mode="after")
    def _depends_on_no_other(self) -> Self:
        if sought(self.affects).reads_keywords:
            raise ValueError("a static ability cannot choose creatures by their keywords")
        return self


class Script(Model):
    """Its cost, types, mana abilities and other ways to be cast are not here: they are the goldfish's."""

    power: Size | None = None
    toughness: Size | None = None
    keywords: Keywords = ()
    # What an instant or a sorcery does, or what an Aura is attached to. With `modes`, its caster picks one.
    effects: EffectTables = ()
    modes: tuple[EffectTables, ...] = ()
    triggers: Annotated[tuple[TriggerScript, ...], BeforeValidator(listed)] = ()
    abilities: Annotated[tuple[AbilityScript, ...], BeforeValidator(listed)] = ()
    statics: Annotated[tuple[StaticScript, ...], BeforeValidator(listed)] = ()
    enters_tapped: bool = False
    # The counters that it enters with.
    counters: Annotated[tuple[CounterKind, ...], BeforeValidator(listed)] = ()
    additional_cost: DuelCost | None = None

    @model_validator(mode="after")
    def _is_one_kind_of_card(self) -> Self:
        if (self.power is None) != (self.toughness is None) or (self.power is not None and self.effects):
            raise ValueError("give a creature power and toughness, or a spell effects")
        if self.effects and self.modes:
            raise ValueError("give effects or modes, not both")
        return self


class TokenScript(Script):
    """A token has no card to give it types, colours or mana abilities."""

    types: Annotated[str, Field(min_length=1)]
    colors: Annotated[str, Field(pattern="^[WUBRG]*$")] = ""
    mana: Annotated[tuple[Mana, ...], BeforeValidator(listed)] = ()

    @model_validator(mode="after")
    def _has_a_size_if_a_creature(self) -> Self:
        if ("creature" in self.types.lower().split()) != (self.power is not None):
            raise ValueError("give a token power and toughness if, and only if, its types have Creature")
        return self
