"""The `cast` objective: pay for one spell, or have one land in play, by a turn."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from manakit import Cost, Deck, DeckSpell, Goal, ManakitError, Model, Objective, Spell, limits

if TYPE_CHECKING:
    from manakit import Situation
    from manakit.kernels import Kernel, Table

# A land has no curve to go by.
_TURN_FOR_A_LAND = 4


class CastByTurn(Objective):
    """Pay for a spell by a turn: on curve, if none is given. You need not draw it, unless `drawn` is set.

    Any way to cast it from the hand counts, unless `way` names one.

    If `card` is a land, the goal is to have `copies` of it in play, and those must be drawn, found or copied.
    """

    name = "cast"
    reads_names = False

    class Options(Model):
        cost: str | None = None
        card: str | None = None
        turn: Annotated[int, Field(ge=1, le=limits.TURN)] | None = None
        copies: Annotated[int, Field(ge=1, le=limits.TURN)] = 1
        drawn: bool = False
        # The one way to cast `card` that counts, as in a row of an analysis: its name, or "printed".
        way: str | None = None

    def goal(self, deck: Deck) -> Goal:
        cost = self.options.cost
        card = self.options.card
        turn = self.options.turn
        if (cost is None) == (card is None) or (card is not None and not card.strip()):
            raise ManakitError("say what to cast, with either --cost (such as 1WW) or --card NAME")
        if card is not None and (land := deck.land(card)):
            return self._goal_for_land(land.face.name, turn or _TURN_FOR_A_LAND)
        if self.options.copies > 1:
            raise ManakitError("copies goes with a land of the deck as --card")
        if card is not None:
            found = deck.spell(card, self.options.drawn)
            if self.options.way:
                found = _by_one_way(deck, found, self.options.way)
            goal = self.goal_for_spell(found.spell, turn or found.turn)
            if self.options.drawn and found.zone != "main":
                return replace(goal, label=f"{goal.label} (a {found.zone} need not be drawn)")
            return goal
        if self.options.way:
            raise ManakitError("way goes with a spell as --card")
        if self.options.drawn:
            raise ManakitError("a cost cannot be drawn: name a card with --card, or leave out --drawn")
        spell = Spell("", Cost.parse(cost, deck.x))
        return self.goal_for_spell(spell, turn or min(max(spell.cost.mana_value, 1), limits.TURN))

    def _goal_for_land(self, name: str, turn: int) -> Goal:
        copies = self.options.copies
        what = f"{copies} of {name}" if copies > 1 else name
        return Goal(turn, (), f"Chance to have {what} in play by turn {turn}", in_play=(name, copies))

    @classmethod
    def goal_for_spell(cls, spell: Spell, turn: int) -> Goal:
        x = f" with X = {spell.cost.x}" if spell.cost.has_x else ""
        verb = "draw and cast" if spell.must_draw else "cast"
        what = f"{verb} {spell.name} {spell.cost}" if spell.name else f"pay {spell.cost}"
        ways = [each.way.name for each in spell.ways_from_hand if each.way]
        either = "" if spell.way else "or "
        how = f" ({either}by {' or '.join(ways)})" if ways else ""
        return Goal(turn, (spell,), f"Chance to {what}{x}{how} by turn {turn}", pays_one_cost=True)

    def score(self, situation: "Situation") -> float:
        if situation.goal.in_play:
            return situation.wanted_in_play >= situation.goal.in_play[1]
        return situation.can_pay(situation.goal.spells[0])

    def kernel(self, table: "Table") -> "Kernel":
        from manakit.kernels import Kernel
        from manakit_objectives.kernels import judge_cast, judge_in_play

        return Kernel.of(judge_in_play if table.question.goal.in_play else judge_cast)


def _by_one_way(deck: Deck, found: DeckSpell, way: str) -> DeckSpell:
    rows = [each for each in deck.ways_to_cast(with_sideboard=True)[0] if each.spell.name == found.spell.name]
    ways = {(each.spell.way.name if each.spell.way else "printed"): each for each in reversed(rows)}
    if way not in ways:
        known = f"its ways are {', '.join(reversed(ways))}" if ways else "it is not in the deck"
        raise ManakitError(f"{found.spell.name} has no way {way!r}: {known}")
    return replace(ways[way], spell=replace(ways[way].spell, must_draw=found.spell.must_draw))
