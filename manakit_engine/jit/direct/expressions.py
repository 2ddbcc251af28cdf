"""Expressions: their values, the places that they name, and the branches that they decide."""

import ast
import builtins
from collections.abc import Callable
from types import ModuleType
from typing import Any

from manakit_engine.jit import memory
from manakit_engine.jit.direct import arithmetic, calls
from manakit_engine.jit.direct.flow import Flow, Label
from manakit_engine.jit.direct.values import NotPlain, Value, constant, convert, layout_of
from manakit_engine.jit.fingerprint import named_by

# The variable that carries the value of an `and`, an `or` or an `if` to where its paths meet.
_RESULT = "the result"


class Expressions:
    def __init__(self, function: Callable[..., Any], flow: Flow) -> None:
        self._flow, self._builder = flow, flow.builder
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._locals = function.__code__.co_varnames
        self._globals = vars(builtins) | named_by(function)

    def value(self, node: ast.expr) -> Value:
        builder = self._builder
        match node:
            case ast.Name(name):
                return self._named(name)
            case ast.Attribute(owner, name):
                record = self.value(owner)
                if isinstance(record.held, ModuleType) and name in vars(record.held):
                    return constant(vars(record.held)[name])
                return self.read(self._field(record, name))
            case ast.Constant(value):
                return constant(value)
            case ast.Subscript():
                return self.read(self.place(node))
            case ast.BinOp() if _is_literal(node):
                return _worked_out(node)
            case ast.BinOp(left, operator, right):
                return arithmetic.binary(builder, type(operator), self.value(left), self.value(right))
            case ast.UnaryOp(operator, operand):
                return arithmetic.unary(builder, type(operator), self.value(operand))
            case ast.Compare(left, [operator], [right]):
                return arithmetic.compare(builder, type(operator), self.value(left), self.value(right))
            case ast.Call(callee, arguments, []):
                return calls.call(builder, self.value(callee), [self.value(each) for each in arguments])
            case ast.Tuple(items):
                return Value(tuple, tuple(map(self.value, items)))
            case ast.BoolOp() | ast.IfExp() | ast.Compare():
                return self._by_paths(node)
        raise NotPlain(type(node).__name__)

    def branch(self, test: ast.expr, if_true: Label, if_false: Label) -> None:
        flow = self._flow
        match test:
            case ast.Constant(value):  # As in `while True`, which has no way out there.
                flow.jump(if_true if value else if_false)
            case ast.UnaryOp(ast.Not(), operand):
                self.branch(operand, if_false, if_true)
            case ast.BoolOp(operator, [*firsts, last]):
                for operand in firsts:
                    rest = flow.label()
                    self.branch(
                        operand, *((rest, if_false) if isinstance(operator, ast.And) else (if_true, rest))
                    )
                    self._resume_at(rest)
                self.branch(last, if_true, if_false)
            case _:
                flow.branch(convert(self._builder, self.value(test), bool), if_true, if_false)

    def place(self, node: ast.expr) -> memory.Place:
        match node:
            case ast.Attribute(owner, name):
                return self._field(self.value(owner), name)
            case ast.Subscript(owner, position):
                array, index = self.value(owner), self.value(position)
                if index.kind is int:
                    layout = layout_of(array, is_array=True)
                    return memory.item(self._builder, layout, array.held, index.held, self._name)
        raise NotPlain(f"{type(node).__name__} as a place in a record")

    def read(self, place: memory.Place) -> Value:
        return Value(place.kind, memory.load(self._builder, place))

    def _field(self, record: Value, name: str) -> memory.Place:
        layout = layout_of(record, is_array=False)
        if name not in layout.dtype.names:
            raise NotPlain(f"{layout} has no {name}")
        return memory.field(self._builder, layout, record.held, name)

    def _named(self, name: str) -> Value:
        if name in self._flow.variables:
            return self._flow.variables[name]
        if name in self._locals or name not in self._globals:
            raise NotPlain(f"{name} may not be set, or may be of two kinds")
        return constant(self._globals[name])

    def _by_paths(self, node: ast.BoolOp | ast.IfExp | ast.Compare) -> Value:
        """The value of an expression that may skip some of its operands."""
        flow, end = self._flow, self._flow.label()

        def end_if(value: Value, is_true: bool) -> None:
            rest = flow.label()
            flow.variables[_RESULT] = value
            flow.branch(convert(self._builder, value, bool), *((end, rest) if is_true else (rest, end)))
            self._resume_at(rest)

        def end_with(value: Value) -> None:
            flow.variables[_RESULT] = value
            flow.jump(end)

        if isinstance(node, ast.IfExp):
            if_true, if_false = flow.label(), flow.label()
            self.branch(node.test, if_true, if_false)
            for label, operand in ((if_true, node.body), (if_false, node.orelse)):
                self._resume_at(label)
                end_with(self.value(operand))
        elif isinstance(node, ast.BoolOp):
            for operand in node.values[:-1]:
                end_if(self.value(operand), isinstance(node.op, ast.Or))
            end_with(self.value(node.values[-1]))
        else:
            right = self.value(node.left)
            for operator, operand in zip(node.ops, node.comparators, strict=True):
                left, right = right, self.value(operand)
                end_if(arithmetic.compare(self._builder, type(operator), left, right), False)
            end_with(constant(True))
        flow.resume_at(end)
        if _RESULT not in flow.variables:
            raise NotPlain("an expression of two kinds")
        return flow.variables.pop(_RESULT)

    def _resume_at(self, label: Label) -> None:
        if not label.arrivals:
            raise NotPlain("an operand that is never used")
        self._flow.resume_at(label)


def _is_literal(node: ast.expr) -> bool:
    match node:
        case ast.BinOp(left, _, right):
            return _is_literal(left) and _is_literal(right)
        case ast.UnaryOp(_, operand):
            return _is_literal(operand)
    return isinstance(node, ast.Constant)


def _worked_out(node: ast.expr) -> Value:
    """Python works out literals before numba sees them, so `(1 << 63) - 1` does not overflow on the way."""
    try:
        return constant(eval(compile(ast.Expression(node), "", "eval")))
    except (ArithmeticError, TypeError, ValueError) as error:
        raise NotPlain(str(error)) from None
