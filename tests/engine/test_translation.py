"""A function means the same whichever translator takes it, and manakit's own never need numba."""

import importlib
import itertools
import linecache
import math
import pkgutil
import runpy
from pathlib import Path
from textwrap import dedent

import pytest
from numba.core.errors import TypingError

from manakit_engine.jit.declaration import Declaration
from manakit_engine.jit.direct.statements import translate
from manakit_engine.jit.direct.values import NotPlain

PRELUDE = """
import math
from typing import Annotated
import numpy as np
from manakit.kernels import Record, Short, compiled, layout, local

BIG = np.uint64(0xBF58476D1CE4E5B9)
STEP = 3

class Cell(Record):
    narrow: Short
    share: float

class Sheet(Record):
    numbers: Annotated[list[int], 4]
    cells: Annotated[list[Cell], 2]

@compiled
def mixed(flag: bool, whole: int, share: float) -> float:
    return flag + 10 * whole + 100 * share
"""
SAMPLES = {
    "bool": [False, True],
    "int": [-7, -1, 0, 1, 2, 6],
    "float": [-2.5, -0.0, 0.5, 1.0, 3.5],
}
ANY_PAIR = list(itertools.product(SAMPLES, repeat=2))
WHOLE_PAIRS = list(itertools.product(("bool", "int"), repeat=2))


def text_of(body, kinds=("int", "int"), result="float"):
    lines = dedent(body).strip().replace("\n", "\n    ")
    return f"{PRELUDE}\n@compiled\ndef f(a: {kinds[0]}, b: {kinds[1]}) -> {result}:\n    {lines}\n"


def from_file(text):
    Path("kernel.py").write_text(text)
    linecache.clearcache()
    return runpy.run_path("kernel.py", run_name="in_a_file")["f"]


def without_source(text):
    """Only numba can translate it."""
    names = {"__name__": __name__}
    exec(text, names)
    return names["f"]


def assert_same(body, kinds=("int", "int"), result="float", samples=SAMPLES):
    text = text_of(body, kinds, result)
    direct, by_numba = from_file(text), without_source(text)
    translate(direct)
    with pytest.raises(NotPlain):
        translate(by_numba)
    for pair in itertools.product(*(samples[kind] for kind in kinds)):
        assert repr(direct(*pair)) == repr(by_numba(*pair)), (body, kinds, pair)


@pytest.mark.parametrize(
    "expression",
    [
        *(f"a {operator} b" for operator in ("+", "-", "*", "/", "and", "or")),
        "(a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a <= b) + 16 * (a > b) + 32 * (a >= b)",
        "min(a + 0, b + 0) + 10 * max(a + 0, b + 0, 1)",
        "-a if not b else int(a) + float(b + 0) + bool(a)",
        "(0 <= a < b) + 2 * (a in (b, b)) + 4 * (a not in (1, 2))",
        "mixed(a, b, a)",
    ],
)
def test_operators_on_any_numbers(expression):
    for kinds in ANY_PAIR:
        assert_same(f"return {expression}", kinds)


@pytest.mark.parametrize("expression", ["a // b", "a % b", "(a & b) + 16 * (a | b) + 256 * (a ^ b)"])
def test_operators_on_whole_numbers(expression):
    for kinds in WHOLE_PAIRS:
        assert_same(f"return {expression}", kinds)


def test_shifts():
    for kinds in WHOLE_PAIRS:
        assert_same("return (a << b) - 1000 + (a >> b)", kinds, samples=SAMPLES | {"int": [0, 1, 5]})


@pytest.mark.parametrize(
    "expression",
    [
        "a // b",
        "a % b",
        "a >> (b & 63)",
        "~a ^ abs(b | 1)",
        "a & (1 << 63) - 1",
        "np.int64((np.uint64(a) * BIG + np.uint64(b)) >> np.uint64(7))",
        "int(np.uint64(a)) >> np.uint64(60)",
    ],
)
def test_the_largest_integers(expression):
    extremes = {"int": [-(1 << 63), -(1 << 62) - 1, -1, 0, 3, (1 << 63) - 1]}
    assert_same(f"return {expression}", result="int", samples=extremes)


@pytest.mark.parametrize(
    "expression",
    [
        "a / b",
        "(a == b) + 2 * (a != b) + 4 * (a < b) + 8 * (a >= b)",
        "min(a, b)",
        "max(a, b)",
        "a or b",
        "abs(a)",
    ],
)
def test_floats_that_are_not_numbers(expression):
    odd = {"float": [math.nan, math.inf, -math.inf, 0.0, -0.0, 1.0]}
    assert_same(f"return {expression}", ("float", "float"), samples=odd)


@pytest.mark.parametrize("result", ["bool", "int", "float"])
def test_a_result_becomes_its_declared_kind(result):
    for kind in SAMPLES:
        assert_same("return a", (kind, "bool"), result)


@pytest.mark.parametrize("expression", ["(a + 0.1) ** (b & 7)", "b**2", "round(a)"])
def test_powers_and_rounding(expression):
    assert_same(f"return {expression}", ("float", "int"))


def test_a_negative_power():
    assert from_file(text_of("return a**b", ("float", "int")))(2.0, -3) == 0.125


@pytest.mark.parametrize("expression", ["a**b", "2**b", "math.exp(a)", "math.log(a)", "math.sqrt(a)"])
def test_functions_of_floats(expression):
    assert_same(f"return {expression}", ("float", "float"))


@pytest.mark.parametrize(
    "body",
    [
        """
        total = 0
        for i in range(a):
            for j in range(i, b):
                if j == 4:
                    break
                if (i + j) % 2 or not j:
                    continue
                total += 10 * i + j
                i = 1
        return total
        """,
        """
        total = 0
        for i in range(a, b, STEP):
            total = 7 * total + i
        for i in range(a, b, -2):
            total = 7 * total + i
            b = 100
        return total
        """,
        """
        count, share = False, 1
        while a < b:
            count += a > 0
            a, share, other = a + 1, share / 2, share
        return count + share
        """,
        """
        x = a
        y = x // 2
        x = x / 4
        if b > 0:
            y = 0.25
        elif b:
            return layout.LAND
        return x + y
        """,
        """
        while True:
            a = b = a + 1
            if a > 3:
                return b
        """,
        """
        sheet = local(Sheet)
        for i in range(len(sheet.numbers)):
            sheet.numbers[i] = a > i
        cell = sheet.cells[0]
        cell.narrow, cell.share = b * 20000, a
        sheet.cells[1] = cell
        cell.share /= 4
        sheet.numbers[1] += 2.5
        for i in range(2):
            cell = sheet.numbers[i]
            a += cell
        either = sheet.cells[0] if b > 0 else sheet.cells[1]
        return either.share + sheet.cells[1].narrow + a
        """,
    ],
    ids=["nested loops", "steps", "widening in a loop", "changing kind", "no way out", "records"],
)
def test_statements(body):
    assert_same(body)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return math.floor(b / 3)", 2),
        ("total = 0\nfor each in (a, b):\n    total += each\nreturn total", 10),
        ("for i in range(b):\n    last = i\n    if i == 100:\n        break\nreturn last", 7),
        ("return mixed(True, a, b) + a**3", 829),
    ],
)
def test_numba_takes_what_is_not_plain(body, expected):
    function = from_file(text_of(body))
    with pytest.raises(NotPlain):
        translate(function)
    assert function(2, 8) == expected


@pytest.mark.parametrize(
    ("body", "error", "message"),
    [
        ("return local(Cell).missing", TypingError, "Unknown attribute 'missing'"),
        ("return mixed(a)", TypingError, "mixed"),
        ("return unknown", TypingError, "unknown"),
        ("x = local(Cell) if a else 1\nreturn x", TypingError, "Cell"),
        ("for i in range(0, a, b):\n    return i\nreturn 0", TypeError, "may raise"),
    ],
)
def test_numba_says_what_is_wrong(body, error, message):
    with pytest.raises(error, match=message):
        from_file(text_of(body))(1, 2)


def test_a_file_that_has_changed_since_its_import_is_not_read():
    function = from_file(text_of("return a + b + 1000"))
    Path("kernel.py").write_text(text_of("return a - b"))
    assert function(5, 2) == 1007


@pytest.mark.parametrize(
    "package", ["manakit_engine", "manakit_lands", "manakit_objectives", "manakit_strategies"]
)
def test_built_in_functions_are_plain(package):
    """One that is not would add the import of numba, most of a second, to the first run."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    values = [value for module in found for value in vars(importlib.import_module(module.name)).values()]
    functions = {value for value in values if isinstance(value, Declaration)}
    assert functions
    for function in functions:
        try:
            translate(function)
        except NotPlain as reason:
            pytest.fail(f"{function.name} needs numba for {reason}")
