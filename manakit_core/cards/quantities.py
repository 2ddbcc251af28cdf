"""Numbers that are read off a game. One notion serves conditions, amounts of mana and discounts."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, model_validator

from manakit_core.base.model import Model
from manakit_core.cards.rule_kind import RuleKind, kind_named, read_by
from manakit_core.cards.rule_values import Match

Fact = Literal[
    # Of the game.
    "turn", "on_the_play", "land_played",
    # Of the permanent whose rule it is.
    "counters", "entered_this_turn", "tapped",
    # Of opponents: how many, the lands of each and of all, and whether those make every colour.
    "opponents", "opponent_lands", "all_opponent_lands", "opponent_colors",
]  # fmt: skip
# The facts that rest on what is assumed of opponents.
ASSUMED_FACTS = ("opponent_lands", "all_opponent_lands", "opponent_colors")


class QuantityKind(RuleKind):
    """A kind of quantity. TOML uses it as `{ count = "NAME" }`, with its fields beside that."""

    def count(self, game: Any) -> int:
        """The number, 0 or more, in a `manakit.RuleGame`. It must depend on nothing else."""
        raise NotImplementedError


def _a_quantity_kind(value: Any, info: ValidationInfo) -> QuantityKind:
    if not isinstance(value, QuantityKind):
        raise ValueError("give the name of a kind of quantity")
    return value


class Quantity(Model):
    """The number of matching cards in a zone, a fact, or what a plugin's kind of quantity counts."""

    control: Match | None = None
    in_hand: Match | None = None
    in_graveyard: Match | None = None
    fact: Fact | None = None
    count: Annotated[QuantityKind, read_by(_a_quantity_kind)] | None = None
    other: bool = False

    @model_validator(mode="before")
    @classmethod
    def _makes_the_named_kind(cls, table: Any, info: ValidationInfo) -> Any:
        if not isinstance(table, dict) or not isinstance(table.get("count"), str):
            return table
        kind = kind_named(table["count"], QuantityKind, "quantity", info)
        own = {key: value for key, value in table.items() if key in cls.model_fields}
        fields = {key: value for key, value in table.items() if key not in own}
        return own | {"count": kind.model_validate(fields, context=info.context)}

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        subjects = self._subjects()
        if sum(getattr(self, key) is not None for key in subjects) != 1:
            raise ValueError(f"give exactly one of {', '.join(subjects[:-1])} and {subjects[-1]}")
        return self

    def _subjects(self) -> tuple[str, ...]:
        return "control", "in_hand", "in_graveyard", "fact", "count"


class Condition(Quantity):
    """A quantity within bounds (at least 1 if none is given), or a combination of conditions."""

    at_least: Annotated[int, Field(ge=0, le=1000)] | None = None
    at_most: Annotated[int, Field(ge=0, le=1000)] | None = None
    all_of: tuple["Condition", ...] | None = Field(default=None, min_length=1)
    any_of: tuple["Condition", ...] | None = Field(default=None, min_length=1)
    none_of: tuple["Condition", ...] | None = Field(default=None, min_length=1)

    @model_validator(mode="after")
    def _bounds_only_a_quantity(self) -> Self:
        is_combination = self.all_of or self.any_of or self.none_of
        if is_combination and (self.other or self.at_least is not None or self.at_most is not None):
            raise ValueError("other, at_least and at_most go with a quantity, such as control")
        return self

    def _subjects(self) -> tuple[str, ...]:
        return *super()._subjects(), "all_of", "any_of", "none_of"

    @property
    def bounds(self) -> tuple[int, int | None]:
        if self.at_least is None and self.at_most is None:
            return 1, None
        return self.at_least or 0, self.at_most
