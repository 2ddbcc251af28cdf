"""The objectives that judge the spells really drawn, with one sequence of lands for all of them."""

from typing import TYPE_CHECKING

from manakit import Deck, Goal, Model, Objective, Spell
from manakit_objectives.bounds import MOST_MANA, Turn

if TYPE_CHECKING:
    from manakit import Situation
    from manakit.kernels import Kernel, Table


class CastableHand(Objective):
    """The share of the spells in hand on a turn that could each be cast then. Those already cast count."""

    name = "castable-hand"
    reads_names = False

    class Options(Model):
        turn: Turn = 4

    def goal(self, deck: Deck) -> Goal:
        spells = tuple(each.spell for each in deck.spells()[0] if each.zone == "main" and not each.uncast)
        turn = self.options.turn
        label = f"Share of the spells in hand that are castable by turn {turn}"
        return Goal(turn, spells, label, drawn="held", counts="spells", count_label="Castable spells")

    def count(self, situation: "Situation") -> int:
        return situation.progress + sum(
            any(map(situation.can_pay, card)) for card in situation.spells_in_hand
        )

    def score(self, situation: "Situation") -> float:
        if situation.turn < situation.goal.turn:
            return 0
        spells = situation.progress + len(situation.spells_in_hand)
        return self.count(situation) / spells if spells else 1

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_castable_hand

        return Kernel.of(judge_castable_hand)


class CurveOut(Objective):
    """The mana spent on really casting spells, against the same draws with perfect lands."""

    name = "curve-out"
    reads_names = False

    class Options(Model):
        turn: Turn = 5

    def goal(self, deck: Deck) -> Goal:
        spells, given = cast_in_games(deck)
        return Goal(
            self.options.turn,
            spells,
            f"Mana spent through turn {self.options.turn}, as a share of that with perfect lands",
            drawn="cast",
            given=given,
            counts="mana",
            count_label="Mana spent",
            against_perfect_lands=True,
        )

    def count(self, situation: "Situation") -> int:
        return situation.progress

    def score(self, situation: "Situation") -> float:
        return min(situation.progress, MOST_MANA - 1) / MOST_MANA

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_curve_out

        return Kernel.of(judge_curve_out)


def cast_in_games(deck: Deck) -> tuple[tuple[Spell, ...], tuple[tuple[Spell, None], ...]]:
    """The `spells` of a goal that really casts them, and its commanders as `given`."""
    spells = [each for each in deck.spells()[0] if each.zone != "companion" and not each.uncast]
    commanders = {each.card: each.spell for each in reversed(spells) if each.zone == "commander"}
    return tuple(each.spell for each in spells), tuple((spell, None) for spell in commanders.values())
