"""Saving the time to pack a question that differs from an earlier one only in its turn."""

from collections.abc import Hashable
from dataclasses import replace

from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question, Table


class SpareTables:
    """A table has one user at a time, who may put it back when done."""

    def __init__(self) -> None:
        self._tables: dict[Hashable, Table] = {}

    def take(self, question: Question) -> Table:
        spare = self._tables.pop(_but_its_turn(question), None)
        if spare is None:
            return pack(question)
        packed, turn = spare.packed, question.goal.turn
        packed.turn, packed.last_turn, packed.steps = turn, turn + question.later_turns, 0
        packed.looping[:] = [0] * len(packed.looping)
        return replace(spare, question=question)

    def put_back(self, table: Table) -> None:
        if key := _but_its_turn(table.question):
            self._tables[key] = table


def _but_its_turn(question: Question) -> Hashable:
    """None unless it is about one cost, as no other is asked for several turns."""
    goal = question.goal
    if not goal.pays_one_cost or goal.given or goal.worth:
        return None
    goal = replace(goal, turn=0, label="", spells=tuple(goal.spells), given=())
    # Cards go by identity, as hashing their rules is slow. The spare table keeps them alive.
    cards = tuple(tuple(map(id, zone)) for zone in (question.library, question.commanders))
    return cards, replace(question, goal=goal, later_turns=0, library=(), commanders=())
