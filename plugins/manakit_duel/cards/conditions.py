"""Conditions and amounts: the rule language's, with what only a duel knows of a spell."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from manakit import Condition, Model, Quantity, parts_of


def listed(value: Any) -> Any:
    """A list of one item may be written as the item."""
    return (value,) if isinstance(value, str | dict) else value


Phrases = Annotated[tuple[str, ...], BeforeValidator(listed), Field(min_length=1)]


def counts_only_cards(rule: Model | None) -> bool:
    """Whether a duel can work out all the quantities in a rule. It counts cards in zones, and nothing else."""
    parts = parts_of(rule) if rule else ()
    return not any(isinstance(part, Quantity) and (part.fact or part.count) for part in parts)


class DuelCondition(Condition):
    """It may also ask about the spell or ability that has it."""

    # The way that it was cast, such as "kicker".
    way: str | None = None
    # A card that was given up to pay for it.
    gave_up: Phrases | None = None
    # Whether its controller agreed to the latest `may`.
    agreed: bool | None = None

    def _subjects(self) -> tuple[str, ...]:
        return "control", "in_hand", "in_graveyard", "all_of", "any_of", "none_of", "way", "gave_up", "agreed"

    @model_validator(mode="after")
    def _counts_only_cards(self) -> Self:
        if not counts_only_cards(self):
            raise ValueError("a duel's conditions take neither fact nor count")
        return self


class VaryingAmount(Model):
    """`base`, or `instead` if `when` holds, so many `times`."""

    base: Annotated[int, Field(ge=0, le=100)] = 1
    times: Quantity | None = None
    when: DuelCondition | None = None
    instead: Annotated[int, Field(ge=0, le=100)] | None = None

    @model_validator(mode="after")
    def _can_be_worked_out(self) -> Self:
        if (self.when is None) != (self.instead is None):
            raise ValueError("when and instead go together")
        if not counts_only_cards(self.times):
            raise ValueError("a duel's amounts take neither fact nor count")
        return self

    def __str__(self) -> str:
        text = f"{self.base} (or {self.instead} if {describe(self.when)})" if self.when else str(self.base)
        return f"{text} (for each {describe(self.times)})" if self.times else text


def table_or_value(value: Any) -> str:
    """For a key that takes either, so that an error speaks only of the one that was given."""
    return "table" if isinstance(value, dict | Model) else "value"


Amount = Annotated[
    Annotated[int, Field(ge=1, le=100), Tag("value")] | Annotated[VaryingAmount, Tag("table")],
    Discriminator(table_or_value),
]


def describe(rule: Quantity) -> str:
    if isinstance(rule, DuelCondition):
        if rule.way:
            return f"cast with {rule.way}"
        if rule.gave_up:
            return f"you gave up a {' or '.join(rule.gave_up)} card"
        if rule.agreed is not None:
            return "you do" if rule.agreed else "you don't"
    zones = {
        "you control": rule.control,
        "in your hand": rule.in_hand,
        "in your graveyard": rule.in_graveyard,
    }
    text = "".join(f"{' or '.join(match)} {where}" for where, match in zones.items() if match)
    text = f"other {text}" if rule.other else text
    if not isinstance(rule, Condition):
        return text
    for word, parts in (("all", rule.all_of), ("any", rule.any_of), ("none", rule.none_of)):
        if parts:
            return f"{word} of ({'; '.join(map(describe, parts))})"
    least, most = rule.bounds
    return f"{least} or more {text}" if most is None else f"{least} to {most} {text}"
