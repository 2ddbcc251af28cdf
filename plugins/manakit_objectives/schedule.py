"""The objectives that ask for something on each of several turns."""

import re
from collections import Counter
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import BeforeValidator, Field

from manakit import Cost, Deck, Goal, ManakitError, Model, Objective, Spell
from manakit_objectives.bounds import Turn

if TYPE_CHECKING:
    from manakit import Situation
    from manakit.kernels import Kernel, Table

_EXAMPLE = '"W on 1, UU on 2"'


class ScheduledCast(Model):
    """`cast` is a cost, or the name of a card."""

    cast: str
    turn: Turn


def _steps(value: Any) -> Any:
    """Read `W on 1, UU on 2`. Names may hold commas, so a step ends at its turn."""
    if isinstance(value, list | tuple) and all(isinstance(step, str) for step in value):
        value = ", ".join(value)
    if not isinstance(value, str):
        return value
    *pieces, rest = re.split(r"(?:\son\s(?:turn\s)?|@)\s*([0-9]{1,4})\s*(?:[,;]|$)", " ".join(value.split()))
    if rest.strip() or not pieces:
        raise ValueError(f"write steps like {_EXAMPLE}")
    casts = (text.strip().removeprefix("then ") for text in pieces[::2])
    pairs = zip(casts, pieces[1::2], strict=True)
    return [{"cast": cast, "turn": turn} for both, turn in pairs for cast in both.split(" + ")]


class Sequence(Objective):
    """Cast each spell on its own turn. Spells on the same turn are paid for together.

    They are taken as being at hand, unless `drawn` is set.
    """

    name = "sequence"
    reads_names = False

    class Options(Model):
        steps: Annotated[tuple[ScheduledCast, ...], BeforeValidator(_steps), Field(max_length=16)] = ()
        drawn: bool = False

    def goal(self, deck: Deck) -> Goal:
        if not self.options.steps:
            raise ManakitError(f"say what to cast and when, such as --steps {_EXAMPLE}")
        drawn = self.options.drawn
        given = tuple((_spell(step.cast, deck, drawn), step.turn) for step in self.options.steps)
        label = ", ".join(f"{spell.name or spell.cost} on turn {turn}" for spell, turn in given)
        spells = tuple(spell for spell, _ in given)
        _check_copies(spells, deck)
        verb = "draw and cast" if drawn else "cast"
        return Goal(max(turn for _, turn in given), spells, f"Chance to {verb} {label}", given=given)

    def score(self, situation: "Situation") -> float:
        return not situation.given_in_hand

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_sequence

        return Kernel.of(judge_sequence)


def _spell(text: str, deck: Deck, drawn: bool) -> Spell:
    try:
        cost = Cost.parse(text, deck.x)
    except ManakitError:
        if "{" in text or text[:1].isdigit():
            raise
        return deck.spell(text, drawn).spell
    if drawn:
        raise ManakitError(f"the cost {cost} cannot be drawn: name a card in each step, or leave out --drawn")
    return Spell("", cost)


def _check_copies(spells: tuple[Spell, ...], deck: Deck) -> None:
    to_draw = [deck.spell(spell.name) for spell in spells if spell.must_draw]
    for (card, copies), wanted in Counter((each.card, each.count) for each in to_draw).items():
        if wanted > copies:
            raise ManakitError(f"the steps ask for {wanted} of {card}, and the library has only {copies}")


class LandDrops(Objective):
    """Play a land on every turn up to this one."""

    name = "land-drops"
    reads_names = False

    class Options(Model):
        turn: Turn = 4

    def goal(self, deck: Deck) -> Goal:
        turn = self.options.turn
        return Goal(turn, (), f"Chance to make every land drop through turn {turn}", counts="land_drops")

    def score(self, situation: "Situation") -> float:
        return situation.progress >= situation.goal.turn

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_land_drops

        return Kernel.of(judge_land_drops)
