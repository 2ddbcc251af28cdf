"""Saving the time to pack a question that differs from an earlier one only in its turn."""

from dataclasses import replace

from manakit_core.plugins.playing import Goal
from manakit_engine.packing.pack import pack
from manakit_engine.packing.question import Question, Table


class SpareTables:
    """For questions that differ only in their goals and later turns. A table has one user at a time."""

    def __init__(self) -> None:
        self._tables: dict[Goal, Table] = {}

    def take(self, question: Question) -> Table:
        spare = self._tables.pop(_but_its_turn(question.goal), None)
        if spare is None:
            return pack(question)
        packed, turn = spare.packed, question.goal.turn
        packed.turn, packed.last_turn, packed.steps = turn, turn + question.later_turns, 0
        return replace(spare, question=question)

    def put_back(self, table: Table) -> None:
        self._tables[_but_its_turn(table.question.goal)] = table


def _but_its_turn(goal: Goal) -> Goal:
    return replace(goal, turn=0, label="")
