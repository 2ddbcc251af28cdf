"""The `cast` objective: pay for one spell by a turn."""

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from manakit import Cost, Deck, Goal, ManakitError, Model, Objective, Spell, limits

if TYPE_CHECKING:
    from manakit import Situation
    from manakit.kernels import Kernel, Table


class CastByTurn(Objective):
    """Pay for a spell by a turn: on curve, if none is given. You need not draw it."""

    name = "cast"
    reads_names = False

    class Options(Model):
        cost: str | None = None
        card: str | None = None
        turn: Annotated[int, Field(ge=1, le=limits.TURN)] | None = None

    def goal(self, deck: Deck) -> Goal:
        cost = self.options.cost
        card = self.options.card
        turn = self.options.turn
        if (cost is None) == (card is None):
            raise ManakitError("say what to cast, with either --cost (such as 1WW) or --card NAME")
        if card is not None:
            found = deck.spell(card)
            return self.goal_for_spell(found.spell, turn or found.turn)
        spell = Spell("", Cost.parse(cost, deck.x))
        return self.goal_for_spell(spell, turn or min(max(spell.cost.mana_value, 1), limits.TURN))

    @classmethod
    def goal_for_spell(cls, spell: Spell, turn: int) -> Goal:
        x = f" with X = {spell.cost.x}" if spell.cost.has_x else ""
        what = f"cast {spell.name} {spell.cost}" if spell.name else f"pay {spell.cost}"
        return Goal(turn, (spell,), f"Chance to {what}{x} by turn {turn}", pays_one_cost=True)

    def score(self, situation: "Situation") -> float:
        return situation.can_pay(situation.goal.spells[0])

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_cast

        return Kernel.of(judge_cast)
