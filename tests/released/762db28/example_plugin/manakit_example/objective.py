from manakit import Cost, Deck, Goal, Model, Objective, Situation, Spell


class KeepOpen(Objective):
    """Have the choice of several spells: each cost can be paid, though not all at once."""

    name = "keep-open"

    class Options(Model):
        costs: tuple[str, ...]
        turn: int = 4

    def goal(self, deck: Deck) -> Goal:
        costs, turn = self.options.costs, self.options.turn
        spells = tuple(Spell(cost, Cost.parse(cost)) for cost in costs)
        return Goal(turn, spells, f"Chance to keep {' and '.join(costs)} open by turn {turn}")

    def score(self, situation: Situation) -> float:
        return all(situation.can_pay(spell) for spell in situation.goal.spells)
