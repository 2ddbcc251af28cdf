"""An opponent's card that a goldfish can be made to play through."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, model_validator

from manakit_core.base import limits
from manakit_core.base.errors import ManakitError
from manakit_core.base.model import Model
from manakit_core.cards.rule_values import Match, listed
from manakit_core.cards.rules import Grant

_ON_A_TURN = re.compile(r"(?i)\s*(\S.*?)\s+on\s+(?:turn\s+|t)?([0-9]{1,4})\s*")


class Disruption(Model):
    """What an opponent's card does to your permanents: `grants` hold from its turn on, and it `destroys` once."""

    grants: Annotated[tuple[Grant, ...], BeforeValidator(listed), Field(max_length=2)] = ()
    destroys: Match | None = None

    @model_validator(mode="after")
    def _does_something_at_once(self) -> Self:
        if not (self.grants or self.destroys):
            raise ValueError("give grants or destroys")
        if any(grant.when or grant.other or "enchanted" in grant.to for grant in self.grants):
            raise ValueError("an opponent's grant takes no when or other, and is attached to nothing")
        return self


@dataclass(frozen=True)
class Against:
    """A card that an opponent has from the start of the player's `turn`."""

    name: str
    turn: int
    rules: Disruption

    def __str__(self) -> str:
        return f"{self.name} on {self.turn}"


def card_and_turn(text: str) -> tuple[str, int]:
    """Read `Blood Moon on 3`."""
    found = _ON_A_TURN.fullmatch(text)
    if not found or not 1 <= int(found[2]) <= limits.TURN:
        raise ManakitError(f'against takes "CARD on TURN", with a turn from 1 to {limits.TURN}, not {text!r}')
    return found[1], int(found[2])
