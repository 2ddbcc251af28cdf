"""Branches and loops, and what each variable holds where paths meet.

A variable is only a name for the value that it was last given, so it may hold different kinds in different places.
Where paths meet it takes the kind that can hold what each path brings. If there is none, or a path never set it,
it cannot be read until it is set again.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from llvmlite import ir

from manakit_engine.jit.direct.values import Value, common_kind, convert, type_of

Variables = dict[str, Value]
# The kind that a variable must have at the top of a loop, or None if there is none. By the loop and the name.
LoopKinds = dict[tuple[Any, str], Any]


class Widened(Exception):
    """A loop's body gave a variable a kind that its top did not expect. `LoopKinds` now has it, so start again."""


@dataclass
class Label:
    """A place to jump to, with the block and the variables of each jump so far."""

    block: Any
    arrivals: list[tuple[Any, Variables]] = field(default_factory=list)


class Flow:
    def __init__(self, function: Any, loop_kinds: LoopKinds) -> None:
        self.builder = ir.IRBuilder(function.append_basic_block())
        self.variables: Variables = {}
        self._loop_kinds = loop_kinds

    @property
    def is_reachable(self) -> bool:
        return not self.builder.block.is_terminated

    def label(self) -> Label:
        return Label(self.builder.append_basic_block())

    def jump(self, label: Label) -> None:
        if self.is_reachable:
            label.arrivals.append((self.builder.block, dict(self.variables)))
            self.builder.branch(label.block)

    def branch(self, condition: Any, if_true: Label, if_false: Label) -> None:
        for label in (if_true, if_false):
            label.arrivals.append((self.builder.block, dict(self.variables)))
        self.builder.cbranch(condition, if_true.block, if_false.block)

    def resume_at(self, label: Label) -> None:
        """Go on from a label, once every jump to it has been made."""
        self.builder.position_at_end(label.block)
        if not label.arrivals:
            self.builder.unreachable()
            return
        self.variables = {}
        for name, first in label.arrivals[0][1].items():
            values = [variables[name] for _, variables in label.arrivals if name in variables]
            if len(values) < len(label.arrivals):
                continue
            if all(value is first for value in values):
                self.variables[name] = first
            elif kind := reduce(common_kind, [value.kind for value in values]):
                self.variables[name] = Value(kind, self.builder.phi(type_of(kind)))
                self._bring(name, self.variables[name], label)

    @contextmanager
    def loop(self, key: Any, assigned: Iterable[str]) -> Iterator[Label]:
        """The label of a loop's top. Jumps back to it come later, so `assigned` names all that they may change."""
        top = self.label()
        self.jump(top)
        self.builder.position_at_end(top.block)
        changing: Variables = {}
        for name in assigned:
            before = self.variables.pop(name, None)
            if before and (kind := common_kind(before.kind, self._loop_kinds.get((key, name), before.kind))):
                changing[name] = Value(kind, self.builder.phi(type_of(kind)))
        self.variables |= changing
        yield top
        for name, value in changing.items():
            kinds = [variables[name].kind if name in variables else None for _, variables in top.arrivals]
            if (kind := reduce(common_kind, kinds, value.kind)) != value.kind:
                self._loop_kinds[key, name] = kind
                raise Widened
            self._bring(name, value, top)

    def _bring(self, name: str, merged: Value, label: Label) -> None:
        """Have each jump to the label give its own value of a variable."""
        for block, variables in label.arrivals:
            before_jump = ir.IRBuilder()
            before_jump.position_before(block.terminator)
            merged.held.add_incoming(convert(before_jump, variables[name], merged.kind), block)
