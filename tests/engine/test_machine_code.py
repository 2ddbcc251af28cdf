"""Saved machine code is used only while everything that went into it is unchanged."""

import importlib
import sys
from pathlib import Path

import pytest

from manakit.kernels import compiled
from manakit_engine.jit import compiler, fingerprint

FILES = {
    "near/__init__.py": "",
    "near/caller.py": """
from far import helper, sizes
from far.shapes import Pair
from manakit.kernels import compiled, local

@compiled
def answer(number: int) -> int:
    return helper.scaled(number) + sizes.BONUS + len(local(Pair).items)
""",
    "far/__init__.py": "",
    "far/sizes.py": "BONUS = 100\nFACTOR = 2\nUNUSED = 1\n",
    "far/shapes.py": """
from typing import Annotated
from manakit.kernels import Record

class Pair(Record):
    items: Annotated[list[int], 2]
""",
    "far/helper.py": """
from far.sizes import FACTOR
from manakit.kernels import compiled

@compiled
def _inner(number: int) -> int:
    return number + 0  # A comment.

@compiled
def scaled(number: int) -> int:
    return FACTOR * _inner(number)
""",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Imports the files afresh, as a new process would, and gives the answer and whether it was compiled."""
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    compiles, real = [], compiler.compile_whole
    monkeypatch.setattr(compiler, "compile_whole", lambda *given: compiles.append(given) or real(*given))

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] in ("near", "far")]:
            del sys.modules[name]
        fingerprint._compiler.cache_clear()

    def answer():
        forget()
        compiles.clear()
        return importlib.import_module("near.caller").answer(10), bool(compiles)

    assert answer() == (122, True)
    yield answer
    forget()


def edit(name, old, new):
    Path(name).write_text(FILES[name].replace(old, new))


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("far/helper.py", "number + 0", "number + 1", 124),
        ("far/sizes.py", "FACTOR = 2", "FACTOR = 3", 132),
        ("far/sizes.py", "BONUS = 100", "BONUS = 200", 222),
        ("far/shapes.py", "list[int], 2", "list[int], 5", 125),
    ],
    ids=["a callee's callee", "a callee's constant", "a module's constant", "a record"],
)
def test_a_change_in_another_folder_is_compiled_in(run, name, old, new, expected):
    edit(name, old, new)
    assert run() == (expected, True)


def test_a_change_to_what_is_not_used_compiles_nothing(run):
    edit("far/helper.py", "A comment.", "Another comment,\n    # on two lines.")
    edit("far/sizes.py", "UNUSED = 1", "UNUSED = 2")
    assert run() == (122, False)


def test_another_version_of_numba_compiles_again(run, monkeypatch):
    real = fingerprint.metadata.version
    monkeypatch.setattr(fingerprint.metadata, "version", lambda name: real(name) + ".1" * (name == "numba"))
    assert run() == (122, True)


def test_functions_from_one_factory_keep_their_own_code():
    def adding(amount):
        @compiled
        def add(number: int) -> int:
            return number + amount

        return add

    add_one, add_ten = adding(1), adding(10)

    @compiled
    def add_both(number: int) -> int:
        return add_one(add_ten(number))

    assert (add_one(0), add_ten(0), add_both(0)) == (1, 10, 11)
