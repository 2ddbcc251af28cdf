"""Statements, and so whole functions."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from llvmlite import ir

from manakit_engine.jit import checked_mode, index_checks, memory
from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.direct import arithmetic
from manakit_engine.jit.direct.expressions import Expressions
from manakit_engine.jit.direct.flow import Flow, Label, LoopKinds, Widened
from manakit_engine.jit.direct.source import syntax_of
from manakit_engine.jit.direct.values import NONE, NotPlain, Value, constant, convert, from_c, to_c


def translate(function: Declaration) -> str:
    """The function in LLVM's language. Raises NotPlain if it needs numba."""
    syntax = syntax_of(function.function)
    names = [argument.arg for argument in syntax.args.args]
    if names != [name for name in function.function.__annotations__ if name != "return"]:
        raise NotPlain("arguments that are not all positional and annotated")
    loop_kinds: LoopKinds = {}
    while True:
        with suppress(Widened):
            entry = memory.declare(ir.Module(), function)
            _Statements(function, entry, names, loop_kinds).finish(syntax.body)
            if checked_mode.IS_ON:
                index_checks.add_python_entry(entry)
            return str(entry.module)


class _Statements:
    def __init__(
        self, function: Declaration, entry: Any, names: Sequence[str], loop_kinds: LoopKinds
    ) -> None:
        self._flow = flow = Flow(entry, loop_kinds)
        self._builder = flow.builder
        self._expressions = Expressions(function.function, flow)
        self._result, hints = function.hints
        # Where `continue` and `break` go, for each loop that has begun.
        self._loops: list[tuple[Label, Label]] = []
        for name, held, hint in zip(names, entry.args, hints, strict=True):
            flow.variables[name] = from_c(flow.builder, held, hint)

    def finish(self, body: Sequence[ast.stmt]) -> None:
        self._run([*body, ast.Return(None)])

    def _run(self, body: Sequence[ast.stmt]) -> None:
        for statement in body:
            if self._flow.is_reachable:
                self._statement(statement)

    def _statement(self, node: ast.stmt) -> None:
        flow, builder, expressions = self._flow, self._builder, self._expressions
        match node:
            case ast.Assign(targets, source):
                value = expressions.value(source)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, ast.expr() as source):
                self._assign(target, expressions.value(source))
            case ast.AugAssign(ast.Name(name) as target, operator, source):
                operands = expressions.value(target), expressions.value(source)
                flow.variables[name] = arithmetic.binary(builder, type(operator), *operands)
            case ast.AugAssign(target, operator, source):
                place = expressions.place(target)
                operands = expressions.read(place), expressions.value(source)
                self._write(place, arithmetic.binary(builder, type(operator), *operands))
            case ast.If():
                self._if(node)
            case ast.For(ast.Name(name), ast.Call(callee, limits, []), _, []) if (
                expressions.value(callee).held is range
            ):
                self._for(node, name, [expressions.value(each) for each in limits])
            case ast.While(test, body, []):
                self._loop(node, lambda *ways: expressions.branch(test, *ways), lambda: self._run(body))
            case ast.Continue():
                flow.jump(self._loops[-1][0])
            case ast.Break():
                flow.jump(self._loops[-1][1])
            case ast.Return(source):
                builder.ret(to_c(builder, expressions.value(source) if source else NONE, self._result))
            case ast.Expr(source):
                expressions.value(source)
            case ast.Pass():
                pass
            case _:
                raise NotPlain(type(node).__name__)

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self._flow.variables[name] = value
            case ast.Tuple(targets) if value.kind is tuple and len(targets) == len(value.held):
                for pair in zip(targets, value.held, strict=True):
                    self._assign(*pair)
            case _:
                self._write(self._expressions.place(target), value)

    def _write(self, place: memory.Place, value: Value) -> None:
        memory.store(self._builder, place, convert(self._builder, value, place.kind))

    def _if(self, node: ast.If) -> None:
        flow = self._flow
        if_true, if_false, end = flow.label(), flow.label(), flow.label()
        self._expressions.branch(node.test, if_true, if_false)
        for label, body in ((if_true, node.body), (if_false, node.orelse)):
            flow.resume_at(label)
            self._run(body)
            flow.jump(end)
        flow.resume_at(end)

    def _for(self, node: ast.For, name: str, limits: list[Value]) -> None:
        if not 1 <= len(limits) <= 3 or any(each.kind is not int for each in limits):
            raise NotPlain("a range that is not of integers")
        start, stop, step = (
            [*limits, constant(1)][:3] if limits[1:] else (constant(0), limits[0], constant(1))
        )
        if not step.known:
            raise NotPlain("a range whose step is not a constant")
        flow, builder = self._flow, self._builder
        # The body may assign to the loop's variable, so the count is kept apart from it.
        counter = f"count of loop {len(self._loops)}"
        flow.variables[counter] = start

        def test(go_on: Label, end: Label) -> None:
            is_within = arithmetic.compare(
                builder, ast.Lt if step.known > 0 else ast.Gt, flow.variables[counter], stop
            )
            flow.branch(is_within.held, go_on, end)

        def body() -> None:
            flow.variables[name] = count = flow.variables[counter]
            flow.variables[counter] = arithmetic.binary(builder, ast.Add, count, step)
            self._run(node.body)

        self._loop(node, test, body, counter)
        flow.variables.pop(counter, None)

    def _loop(
        self, node: ast.stmt, test: Callable[[Label, Label], None], body: Callable[[], None], *counter: str
    ) -> None:
        flow = self._flow
        names = [each for each in ast.walk(node) if isinstance(each, ast.Name)]
        assigned = dict.fromkeys(each.id for each in names if isinstance(each.ctx, ast.Store))
        with flow.loop(node, [*counter, *assigned]) as top:
            go_on, next_round, end = flow.label(), flow.label(), flow.label()
            test(go_on, end)
            flow.resume_at(go_on)
            self._loops.append((next_round, end))
            if flow.is_reachable:
                body()
            self._loops.pop()
            # With one way back to the top, LLVM does not take it for several loops.
            flow.jump(next_round)
            flow.resume_at(next_round)
            flow.jump(top)
        flow.resume_at(end)
