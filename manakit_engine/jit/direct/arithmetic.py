"""Operators, and Python's functions of numbers."""

import ast
import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from manakit_engine.jit.direct.values import (
    NUMBERS,
    NotPlain,
    Unsigned,
    Value,
    common_kind,
    constant,
    convert,
)
from manakit_engine.jit.llvm_types import BOOL, FLOAT, INT, call_named

# The names of the builder's methods.
_SUMS = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul"}
_BITWISE = {ast.BitAnd: "and_", ast.BitOr: "or_", ast.BitXor: "xor"}
_INSTRUCTIONS: dict[Any, dict[Any, str]] = {
    bool: _BITWISE,
    int: {**_SUMS, **_BITWISE, ast.LShift: "shl", ast.RShift: "ashr"},
    Unsigned: {**_SUMS, **_BITWISE, ast.LShift: "shl", ast.RShift: "lshr"},
    float: {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"},
}
_COMPARISONS: dict[Any, str] = {
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="
}  # fmt: skip


def binary(builder: Any, operator: type[ast.operator], left: Value, right: Value) -> Value:
    if operator is ast.Pow:
        return _power(builder, left, right)
    kind = common_kind(left.kind, right.kind)
    if operator is ast.Div and kind in NUMBERS:
        kind = float
    elif kind is bool and operator not in _BITWISE:
        kind = int
    if kind is int and operator in (ast.FloorDiv, ast.Mod):
        quotient, rest = _floor_divide(builder, convert(builder, left, int), convert(builder, right, int))
        return Value(int, rest if operator is ast.Mod else quotient)
    if operator not in _INSTRUCTIONS.get(kind, ()):
        raise NotPlain(f"{operator.__name__} of {left.kind} and {right.kind}")
    instruction = getattr(builder, _INSTRUCTIONS[kind][operator])
    # LLVM may assume that signed numbers never overflow.
    flags = ["nsw"] if kind is int and operator in _SUMS else []
    return Value(kind, instruction(convert(builder, left, kind), convert(builder, right, kind), flags=flags))


def _floor_divide(builder: Any, top: Any, bottom: Any) -> tuple[Any, Any]:
    """Rounding down, where the processor rounds toward zero. What the processor would refuse gives zeros."""
    overflows = builder.and_(
        builder.icmp_signed("==", top, INT(-(1 << 63))), builder.icmp_signed("==", bottom, INT(-1))
    )
    is_refused = builder.or_(builder.icmp_signed("==", bottom, INT(0)), overflows)
    top, bottom = builder.select(is_refused, INT(0), top), builder.select(is_refused, INT(1), bottom)
    quotient, rest = builder.sdiv(top, bottom), builder.srem(top, bottom)
    signs_differ = builder.icmp_signed("<", builder.xor(rest, bottom), INT(0))
    is_too_high = builder.and_(builder.icmp_signed("!=", rest, INT(0)), signs_differ)
    return (
        builder.select(is_too_high, builder.sub(quotient, INT(1)), quotient),
        builder.select(is_too_high, builder.add(rest, bottom), rest),
    )


def _power(builder: Any, base: Value, exponent: Value) -> Value:
    if exponent.kind is float and base.kind in (int, float):
        return Value(
            float, call_named(builder, "llvm.pow.f64", FLOAT, convert(builder, base, float), exponent.held)
        )
    if exponent.kind is int and base.kind is float:
        return Value(float, _whole_power(builder, base.held, exponent.held))
    if exponent.kind is int and base.kind is int and exponent.known == 2:
        return binary(builder, ast.Mult, base, base)
    raise NotPlain(f"{base.kind} to the power of {exponent.kind}")


def _whole_power(builder: Any, base: Any, exponent: Any) -> Any:
    """By repeated squaring, which is quicker than `pow` and rounds differently."""
    size = _absolute(builder, Value(int, exponent)).held
    before, loop, after = builder.block, builder.append_basic_block(), builder.append_basic_block()
    builder.branch(loop)
    builder.position_at_end(loop)
    product, square, bits = builder.phi(FLOAT), builder.phi(FLOAT), builder.phi(INT)
    result = builder.select(builder.trunc(bits, BOOL), builder.fmul(product, square), product)
    rest = builder.lshr(bits, INT(1))
    for variable, first, later in (
        (product, FLOAT(1), result),
        (square, base, builder.fmul(square, square)),
        (bits, size, rest),
    ):
        variable.add_incoming(first, before)
        variable.add_incoming(later, loop)
    builder.cbranch(builder.icmp_signed("!=", rest, INT(0)), loop, after)
    builder.position_at_end(after)
    return builder.select(builder.icmp_signed("<", exponent, INT(0)), builder.fdiv(FLOAT(1), result), result)


def unary(builder: Any, operator: type[ast.unaryop], value: Value) -> Value:
    if operator is ast.Not:
        return Value(bool, builder.not_(convert(builder, value, bool)))
    if operator is ast.Invert and value.kind is int:
        return Value(int, builder.not_(value.held))
    if operator is ast.USub and value.kind is float:
        return Value(float, builder.fneg(value.held))
    if operator is ast.USub and value.kind is int and value.known is not None:
        return constant(-value.known)  # It may be the step of a range.
    if operator is ast.USub and value.kind in (bool, int):
        return Value(int, builder.neg(convert(builder, value, int)))
    raise NotPlain(f"{operator.__name__} of {value.kind}")


def compare(builder: Any, operator: type[ast.cmpop], left: Value, right: Value) -> Value:
    if operator in (ast.In, ast.NotIn) and right.kind is tuple and right.held:
        is_in = reduce(builder.or_, [compare(builder, ast.Eq, left, each).held for each in right.held])
        return Value(bool, is_in if operator is ast.In else builder.not_(is_in))
    kind = common_kind(left.kind, right.kind)
    if operator not in _COMPARISONS or kind not in NUMBERS:
        raise NotPlain(f"{operator.__name__} of {left.kind} and {right.kind}")
    if kind is float:
        # Of all comparisons with a NaN, only `!=` is true.
        instruction = builder.fcmp_unordered if operator is ast.NotEq else builder.fcmp_ordered
    else:
        instruction, kind = builder.icmp_signed, int
    operands = convert(builder, left, kind), convert(builder, right, kind)
    return Value(bool, instruction(_COMPARISONS[operator], *operands))


def _extreme(beats: type[ast.cmpop]) -> Callable[..., Value]:
    def of_two(builder: Any, best: Value, other: Value) -> Value:
        is_better, kind = compare(builder, beats, other, best), common_kind(best.kind, other.kind)
        return Value(
            kind, builder.select(is_better.held, convert(builder, other, kind), convert(builder, best, kind))
        )

    return lambda builder, first, second, *rest: reduce(
        lambda best, other: of_two(builder, best, other), (second, *rest), first
    )


def _absolute(builder: Any, value: Value) -> Value:
    if value.kind is float:
        return Value(float, call_named(builder, "llvm.fabs.f64", FLOAT, value.held))
    if value.kind is int:
        is_negative = builder.icmp_signed("<", value.held, INT(0))
        return Value(int, builder.select(is_negative, builder.neg(value.held), value.held))
    raise NotPlain(f"abs of {value.kind}")


def _round(builder: Any, value: Value) -> Value:
    if value.kind is not float:
        raise NotPlain(f"round of {value.kind}")
    return Value(int, builder.fptosi(call_named(builder, "llvm.rint.f64", FLOAT, value.held), INT))


def _of_float(name: str) -> Callable[..., Value]:
    def body(builder: Any, value: Value) -> Value:
        return Value(float, call_named(builder, f"llvm.{name}.f64", FLOAT, convert(builder, value, float)))

    return body


def _conversion(kind: Any) -> Callable[..., Value]:
    return lambda builder, value: Value(kind, convert(builder, value, kind))


def _to_int(builder: Any, value: Value) -> Value:
    """numba's `int` leaves an unsigned number unsigned."""
    return value if value.kind is Unsigned else Value(int, convert(builder, value, int))


# Each takes the builder, and then the arguments of the call.
FUNCTIONS: dict[Any, Callable[..., Value]] = {
    abs: _absolute,
    bool: _conversion(bool),
    float: _conversion(float),
    int: _to_int,
    math.exp: _of_float("exp"),
    math.log: _of_float("log"),
    math.sqrt: _of_float("sqrt"),
    max: _extreme(ast.Gt),
    min: _extreme(ast.Lt),
    np.int64: _conversion(int),
    round: _round,
    Unsigned: _conversion(Unsigned),
}
